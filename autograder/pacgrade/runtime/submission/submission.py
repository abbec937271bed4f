"""The file to grade, with the modules beside it."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pacgrade.runtime.formats.flags import Flag
from pacgrade.runtime.formats.text import printable
from pacgrade.runtime.submission.cells import place_in

_VARIANT_LINE = re.compile(
    rb"""^(?:\xef\xbb\xbf)?VARIANT *(?::[^=\n]*)?= *["'](?P<name>[\w-]{1,40})["']"""
    rb"""(?: *\# *seed (?P<seed>[0-9a-f]{6}))?""",
    re.MULTILINE,
)


@dataclass
class Submission:
    path: str
    source: bytes
    helpers: dict[str, bytes] = field(default_factory=dict)  # by path from the file's folder
    notes: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)

    @classmethod
    def among(cls, sources: dict[str, bytes], path: str) -> "Submission":
        """That one of the files, with the others of its folder as helpers."""
        folder = path[: path.rfind("/") + 1]
        helpers = {
            other.removeprefix(folder).removesuffix(".txt"): sources[other]
            for other in sorted(sources, reverse=True)  # so that tools.py wins over tools.py.txt
            if other != path and other.startswith(folder)
        }
        return cls(printable(path), sources[path], helpers)

    @property
    def filename(self) -> str:
        return PurePosixPath(self.path).name

    def place(self, line: int) -> str:
        return place_in(self.filename, self.source, line)

    @property
    def declared_variant(self) -> str:
        return self._declared("name")

    @property
    def declared_seed(self) -> str:
        """The digest of the seed that the file's variant was built with, if it says."""
        return self._declared("seed")

    def _declared(self, part: str) -> str:
        found = _VARIANT_LINE.search(self.source.replace(b"\r", b"\n"))
        return found[part].decode() if found and found[part] else ""
