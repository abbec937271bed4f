import pytest

from commands import ROOT
from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import variant_sources
from pacgrade.authoring.packaging.freeze import freeze


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["", "2027"])
@pytest.mark.parametrize("assignment", Course(ROOT).assignments(), ids=lambda x: x.name)
def test_every_variant_builds_and_catches_every_misconception(assignment, seed):
    count = len(assignment.all_variants(seed))
    assert count >= 20
    for source in variant_sources(assignment, count, seed):
        for task in freeze(source).tasks:
            caught = {name for line in task.case_sets for name in line.wrong_answers}
            assert caught == set(task.hints), (source.name, task.name)
            for case_set in task.case_sets:  # a student's Python may have no numpy
                assert not any(b"numpy" in each for each in case_set.cases + case_set.calls)
