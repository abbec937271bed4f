from commands import ROOT
from pacgrade.runtime.formats.autograder_zip import open_autograder


def has_digests(autograder):
    with open_autograder(autograder) as bundle:
        tasks = bundle.frozen().tasks
    return any(case_set.passing_digests for task in tasks for case_set in task.case_sets)


def test_a_digest_of_the_former_wire_passes_nothing(built):
    """Formats 1 and 2 sent CBOR, in which -20 is the byte that is now sent for 3."""
    assert not has_digests(ROOT / "tests/stored/format-2/grid.zip")
    assert has_digests(built / "autograder.zip")
