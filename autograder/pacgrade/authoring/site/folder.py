"""Writes a site's folder, a part at a time, and never over a file that it did not write."""

import os
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from pacgrade.authoring.packaging.destination import write_files
from pacgrade.authoring.site.records import SITE_RECORD, SiteRecord, read_record, write_record
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.text import first_few

Parts = dict[str, Mapping[str, bytes]]


def digest(data: bytes) -> str:
    """Whatever the line ends, which git changes in a clone on Windows."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


class SiteFolder:
    """A part is a set of files that is replaced whole, such as an assignment's."""

    def __init__(self, root: Path) -> None:
        if os.path.lexists(root) and not root.is_dir():
            raise UserError(f"{root} is not a folder. Choose another --out.")
        self.root = root
        self.record = read_record(root / SITE_RECORD, SiteRecord)

    def written(self, part: str, name: str) -> bytes | None:
        """The file, if it is still as it was written."""
        path = self.root / name
        data = path.read_bytes() if path.is_file() else None
        known = self.record.digests.get(part, {}).get(name, [])
        return data if data is not None and digest(data) in known else None

    def is_intact(self, part: str) -> bool:
        """Whether it was written to the end, and is still so."""
        known = self.record.digests.get(part, {})
        return bool(known) and all(
            len(digests) == 1 and self.written(part, name) is not None
            for name, digests in known.items()
        )

    def others_files(self) -> Iterator[Path]:
        """All that a server would give out, but for what is still as it was written."""
        parts = {name: part for part, names in self.record.digests.items() for name in names}
        for folder, subfolders, names in os.walk(self.root):
            links = [name for name in subfolders if Path(folder, name).is_symlink()]
            subfolders[:] = sorted(set(subfolders) - {".git"})
            for path in (Path(folder, name) for name in sorted([*names, *links])):
                name = path.relative_to(self.root).as_posix()
                is_ours = name in parts and self.written(parts[name], name) is not None
                if name != SITE_RECORD and (path.is_symlink() or not is_ours):
                    yield path

    def check_replaceable(self, parts: Parts) -> None:
        taken = [
            name
            for part, files in parts.items()
            for name in sorted({*files, *self.record.digests.get(part, {})})
            if not self._is_replaceable(part, name, files.get(name))
        ]
        if taken:
            raise UserError(
                f"{first_few(taken)} in {self.root}: pacgrade did not write this, or it was "
                "edited since. Move it, or choose another --out."
            )

    def replace(self, parts: Parts) -> None:
        """Call `check_replaceable` first. If this is cut short, the next run can finish it."""
        new = {
            part: {name: [digest(data)] for name, data in files.items()}
            for part, files in parts.items()
        }
        for part, digests in new.items():
            known = self.record.digests.setdefault(part, {})
            known |= {name: [*known.get(name, []), *each] for name, each in digests.items()}
        write_record(self.root / SITE_RECORD, self.record)
        for part, files in parts.items():
            write_files(self.root, files)
            for name in self.record.digests[part].keys() - files.keys():
                self._delete(name)
        self.record.digests = {
            part: digests for part, digests in (self.record.digests | new).items() if digests
        }
        write_record(self.root / SITE_RECORD, self.record)

    def _is_replaceable(self, part: str, name: str, new: bytes | None) -> bool:
        path = self.root / name
        if not path.resolve().is_relative_to(self.root.resolve()):
            return False
        if not os.path.lexists(path):
            return not any((self.root / parent).is_file() for parent in Path(name).parents)
        return self.written(part, name) is not None or (path.is_file() and path.read_bytes() == new)

    def _delete(self, name: str) -> None:
        (self.root / name).unlink(missing_ok=True)
        for parent in list(Path(name).parents)[:-1]:
            if (self.root / parent).is_dir() and not os.listdir(self.root / parent):
                (self.root / parent).rmdir()
