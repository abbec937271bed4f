"""Writes the graded folder's files, and never over one that it did not write."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder.store import FILE, Store
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.files import write_whole
from pacgrade.runtime.formats.text import first_few

GRADES, CANVAS, CHANGES, REPORT = "grades.csv", "canvas.csv", "changes.csv", "report.html"
WORKBOOK = "grades.xlsx"
CLASS_FILES = [GRADES, CANVAS, CHANGES, REPORT, WORKBOOK]
OVERRIDES = "overrides.csv"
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
        path = self._out / name
        if not os.path.lexists(path):
            return True
        record = self._records.get(name)
        if not record or not path.is_file():
            return False
        return (
            record.get("status") == _status(path) or digest(path.read_bytes()) in record["digests"]
        )

    def adopt(self, name: str) -> None:
        """Take the file for ours as it stands."""
        path = self._out / name
        if path.is_file():
            self._records.put(name, {"digests": [digest(path.read_bytes())]})

    def write(self, name: str, basis: str, make: Callable[[], bytes]) -> None:
        """`basis` is a digest of all that `make` uses. If it is as before, nothing is made."""
        path = self._out / name
        self.check_ours([name])
        record = self._records.get(name, {"digests": []})
        if record.get("basis") == basis and path.exists():
            return
        data = make()
        # Recorded first, so that after a kill either the old bytes or the new are known as ours.
        self._records.put(name, {"digests": [*record["digests"], digest(data)]})
        self._store.commit()
        path.parent.mkdir(exist_ok=True)
        write_whole(path, data)
        self._records.put(
            name, {"digests": [digest(data)], "basis": basis, "status": _status(path)}
        )

    def write_bytes(self, name: str, data: bytes) -> None:
        self.write(name, digest(data), lambda: data)

    def remove(self, name: str) -> None:
        if self._is_ours(name):
            (self._out / name).unlink(missing_ok=True)
        self._records.remove(name)


def _status(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]
