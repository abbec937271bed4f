"""The student's own files, as they stand in a folder at home."""

from collections.abc import Iterable
from pathlib import Path

from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.bundle import DATA, Bundle
from pacgrade.runtime.submission.choice import Refused, choose
from pacgrade.runtime.submission.entries import file_entry
from pacgrade.runtime.submission.submission import Submission
from pacgrade.runtime.submission.upload import Contents, read_entries


def read_work(bundle: Bundle) -> Submission:
    """The module or the notebook beside check.py: the one that the server would grade."""
    name = bundle.assignment
    paths = [bundle.root / f"{name}.py", bundle.root / f"{name}.ipynb"]
    if not any(path.is_file() for path in paths):
        raise UserError(
            f"There is no {name}.py beside check.py. Your answers go in a file of that name."
        )
    return work_among(read_files(filter(Path.is_file, paths)), bundle, bundle.root)


def read_files(paths: Iterable[Path]) -> Contents:
    return read_entries([file_entry(path.name, path, path.stat()) for path in paths])


def work_among(contents: Contents, bundle: Bundle, folder: Path) -> Submission:
    """With the folder's other modules as its helpers."""
    try:
        submission = choose(contents, bundle)
    except Refused as refusal:
        raise UserError(str(refusal)) from None
    not_helpers = {"pacgrade", DATA, f"{bundle.assignment}.py", *bundle.index.libraries}
    submission.helpers = {}
    for path in [*folder.glob("*.py"), *folder.glob("*/*.py")]:
        relative = path.relative_to(folder)
        if relative.parts[0] not in not_helpers and path.is_file():
            submission.helpers[relative.as_posix()] = path.read_bytes()
    return submission
