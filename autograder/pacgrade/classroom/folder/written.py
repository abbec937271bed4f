"""Writes the graded folder's files, and never over one that it did not write."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any

from pacgrade.classroom.digests import digest, digest_of_stream
from pacgrade.classroom.folder.store import FILE, Store
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.files import write_whole
from pacgrade.runtime.formats.text import first_few

GRADES, CANVAS, CHANGES, REPORT = "grades.csv", "canvas.csv", "changes.csv", "report.html"
MOODLE, BLACKBOARD, BRIGHTSPACE = "moodle.csv", "blackboard.csv", "brightspace.csv"
WORKBOOK, FEEDBACK_ZIP = "grades.xlsx", "feedback.zip"
CLASS_FILES = [GRADES, WORKBOOK, CHANGES, REPORT]
CLASS_FILES += [CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, FEEDBACK_ZIP]
OVERRIDES = "overrides.csv"
_DRAFT = ".pacgrade-draft"  # as `write_whole` has it, so that the next write clears it away
RESULTS, FEEDBACK, ANSWERS = "results", "feedback", "written"


def check_unused(out: Path) -> None:
    """For a folder that has not been graded into: it has nothing where our files would go."""
    if (out / FILE).exists():
        return
    taken = [name for name in CLASS_FILES if os.path.lexists(out / name)]
    for name in RESULTS, FEEDBACK:
        if os.path.lexists(out / name) and not (
            (out / name).is_dir() and not os.listdir(out / name)
        ):
            taken.append(f"{name}/")
    if taken:
        raise UserError(
            f"{out} already has {', '.join(taken)}, which pacgrade did not write and would "
            "overwrite. Choose another --out."
        )


class WrittenFiles:
    """A file is ours while its bytes are ones that we wrote."""

    def __init__(self, out: Path, store: Store) -> None:
        self._out = out
        self._store = store
        self._records = store.written

    def names(self) -> list[str]:
        return self._records.names()

    def check_ours(self, names: Iterable[str]) -> None:
        if others := [name for name in names if not self._is_ours(name)]:
            raise UserError(
                f"{first_few(others)} in {self._out}: pacgrade did not write this, or it was "
                f"edited since. Move or delete it, and run again. Decisions go in {OVERRIDES}."
            )

    def _is_ours(self, name: str) -> bool:
        record = self._records.get(name)
        if self._is_untouched(name, record):
            return True
        path = self._out / name
        if not os.path.lexists(path):
            return True
        if not record or not path.is_file():
            return False
        with path.open("rb") as stream:
            return _content_digest(stream, name) in record["digests"]

    def _is_untouched(self, name: str, record: dict[str, Any] | None) -> bool:
        """Told without reading the file."""
        try:
            return bool(record and record.get("status") == _status(f"{self._out}/{name}"))
        except OSError:
            return False

    def adopt(self, name: str) -> None:
        """Take the file for ours as it stands."""
        path = self._out / name
        if path.is_file():
            self._records.put(name, {"digests": [digest(path.read_bytes())]})

    def write(self, name: str, basis: str, make: Callable[[], bytes]) -> None:
        """`basis` is a digest of all that `make` uses. If it is as before, nothing is made."""
        if not self._is_current(name, basis):
            data = make()
            self._replace(name, basis, digest(data), lambda path: write_whole(path, data))

    def write_streamed(self, name: str, basis: str, make: Callable[[IO[bytes]], None]) -> None:
        """For an archive, which is never in memory whole."""
        if self._is_current(name, basis):
            return
        draft = self._out / _DRAFT
        with draft.open("w+b") as stream:
            make(stream)
            stream.seek(0)
            contents = _content_digest(stream, name)
        self._replace(name, basis, contents, draft.replace)

    def _is_current(self, name: str, basis: str) -> bool:
        record = self._records.get(name, {})
        if self._is_untouched(name, record):
            return bool(record["basis"] == basis)
        self.check_ours([name])
        return record.get("basis") == basis and (self._out / name).exists()

    def _replace(self, name: str, basis: str, contents: str, put: Callable[[Path], object]) -> None:
        path, earlier = self._out / name, self._records.get(name, {"digests": []})["digests"]
        # Recorded first, so that after a kill either the old bytes or the new are known as ours.
        self._records.put(name, {"digests": [*earlier, contents]})
        self._store.commit()
        path.parent.mkdir(parents=True, exist_ok=True)
        put(path)
        self._records.put(name, {"digests": [contents], "basis": basis, "status": _status(path)})

    def basis_of(self, name: str) -> str:
        return str(self._records.get(name, {}).get("basis", ""))

    def read(self, name: str) -> bytes:
        return (self._out / name).read_bytes()

    def write_bytes(self, name: str, data: bytes) -> None:
        self.write(name, digest(data), lambda: data)

    def remove(self, name: str) -> None:
        if self._is_ours(name):
            (self._out / name).unlink(missing_ok=True)
        self._records.remove(name)


def _content_digest(stream: IO[bytes], name: str) -> str:
    if name != FEEDBACK_ZIP:
        return digest_of_stream(stream)
    # Folders have this zip's digest stored in this form.
    return digest([digest(block) for block in iter(lambda: stream.read(2**20), b"")])


def _status(path: Path | str) -> list[int]:
    status = os.stat(path)
    return [status.st_size, status.st_mtime_ns]
