"""Keeps files on disk until all are ready to be written: a class's do not fit in little memory."""

import os
import tempfile
import weakref
from collections.abc import Iterator, Mapping


class StagedFiles(Mapping[str, bytes]):
    """By name. They are in one private file, which is gone with this object."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._places: dict[str, tuple[int, int]] = {}

    def add(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            self._places[name] = self._file.seek(0, os.SEEK_END), len(data)
            self._file.write(data)
        self._file.flush()  # or a fork might write it again

    def __getitem__(self, name: str) -> bytes:
        start, size = self._places[name]
        self._file.seek(start)
        return self._file.read(size)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
