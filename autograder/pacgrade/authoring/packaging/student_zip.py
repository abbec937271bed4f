"""student.zip: an allowlist of files, with everything hidden cut out of the cases."""

from dataclasses import replace

from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.packaging.notebook import notebook_file
from pacgrade.authoring.packaging.shipped import bundle_files, fill
from pacgrade.authoring.packaging.zips import Files
from pacgrade.runtime.formats.frozen import CaseSet, FrozenVariant, Task

_OPTIONAL = ["matplotlib", "pytest"]


def release_files(source: VariantSource, frozen: FrozenVariant, handout: str) -> Files:
    assignment = source.assignment
    bundle = bundle_files(assignment, [released_part(frozen)], ["checks", "figures"])
    answers = {}
    if frozen.questions:
        answers["answers.md"] = fill("answers.md", frozen=frozen, questions=source.questions)
    return {
        **answers,
        **bundle,
        f"{assignment.name}.ipynb": notebook_file(source, frozen, bundle),
        f"{assignment.name}.py": source.stub.encode(),
        "handout.html": handout.encode(),
        "README.md": fill("README.md", frozen=frozen, first=frozen.tasks[0]),
        "check.py": fill("check.py.txt"),
        f"test_{assignment.name}.py": fill("test.py.txt"),
        "pytest.ini": fill("pytest.ini"),
        "requirements.txt": _optional_packages(frozen),
    }


def _optional_packages(frozen: FrozenVariant) -> bytes:
    """Unpinned, so that pip takes whatever suits the student's machine, or is already there."""
    lines = ["# All optional: check.py needs only Python.", *frozen.packages, *_OPTIONAL]
    return "".join(f"{line}\n" for line in lines).encode()


def released_part(frozen: FrozenVariant) -> FrozenVariant:
    return replace(frozen, tasks=[_released_task(task) for task in frozen.tasks])


def _released_task(task: Task) -> Task:
    case_sets = [_released_cases(each) for each in task.case_sets if not each.hidden]
    hints = {name: task.hints[name] for each in case_sets for name in each.wrong_answers}
    return replace(task, case_sets=case_sets, hints=hints)


def _released_cases(case_set: CaseSet) -> CaseSet:
    count = case_set.released
    return replace(
        case_set,
        cases=case_set.cases[:count],
        calls=case_set.calls[:count],
        passing_digests=case_set.passing_digests[:count],
        wrong_answers={
            name: by_case
            for name, by_case in case_set.wrong_answers.items()
            if min(by_case) < count
        },
    )
