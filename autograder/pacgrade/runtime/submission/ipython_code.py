"""Makes Python of what was written for IPython: magics, shell lines and broken cells are skipped.

Only a line that Python itself refuses is ever changed, and every line keeps its place.
"""

import re
from bisect import bisect_right
from itertools import pairwise
from pathlib import PurePosixPath

from pacgrade.runtime.submission.cells import is_notebook, place_in
from pacgrade.runtime.submission.compiled import compile_error
from pacgrade.runtime.submission.exports import PYTHON_INSIDE, is_from_colab, with_magics_restored

MAX_COMPILED_BYTES = 8 * 2**20  # each skipped line costs another compiling
MAX_NOTES = 10

_CELL_START = re.compile(rb"# (?:%%(?!\w)|In\[[ \d]*\]:)")  # ours and VS Code's; Jupyter's
_MAGIC = re.compile(
    rb"([ \t]*)(?:(?:[\w, ]+= *)?[%!](?!=)|\?|[\w.*]+\?+\s*$|(?:await|pip|conda|cd|ls) )"
)
_TIMED = re.compile(rb"(?:^|(?<=[ \t=]))%time +")
_RUN = re.compile(rb"%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)?\s*$")
_FUTURE = re.compile(rb"from __future__ import [\w, ]+(?:#.*)?$")
_MAY_BE_IPYTHON = re.compile(
    rb"(?m)^[ \t]*[%!]|= *[%!][a-z]|get_ipython|by Colab|^" + _CELL_START.pattern
)


class Mended:
    def __init__(self, path: str, source: bytes) -> None:
        self.source = source
        self.notes: list[str] = []
        self.lost_definition = ""  # the first error that cost a function or class
        self._filename = PurePosixPath(path).name
        self._bytes_left = MAX_COMPILED_BYTES
        if not is_notebook(path) and not _MAY_BE_IPYTHON.search(source):
            return
        self.source = with_magics_restored(source)
        if compile_error(self.source):
            self._lines = self.source.splitlines()
            self._mend()
            self.source = b"\n".join([*self._lines, b""])

    def _mend(self) -> None:
        everything = range(len(self._lines))
        starts = [index for index in everything if _CELL_START.match(self._lines[index])]
        if is_from_colab(self.source) and not is_notebook(self._filename):
            self._mend_export_from_colab()
        elif starts:
            self._mend_cells([range(*ends) for ends in pairwise([0, *starts, len(everything)])])
        else:
            self._skip_magics(everything)

    def _mend_cells(self, cells: list[range]) -> None:
        lines = self._lines
        for cell in cells:
            first = next((i for i in cell if lines[i].strip()[:1] not in (b"", b"#")), None)
            if first is None:
                continue
            if lines[first].startswith(b"%%") and not re.match(PYTHON_INSIDE, lines[first]):
                self._note(first, "The cell was skipped, because it is not Python")
                self._blank(cell)
            elif error := self._skip_magics(cell):
                self._skip_broken(cell, *error)
        # It must come first in a script, and changes nothing: annotations are never evaluated.
        self._lines = [b"" if _FUTURE.match(line) else line for line in lines]

    def _mend_export_from_colab(self) -> None:
        """It does not say where cells end, so a top-level statement stands in for one."""
        lines = self._lines
        for index in range(1, len(lines)):
            if lines[index].startswith(b'"""') and not lines[index - 1]:
                lines[index] = b"r" + lines[index]  # a text cell, whose TeX is no escape
        starts = [0, *(i for i, line in enumerate(lines) if re.match(rb'[\w@"]', line)), len(lines)]
        while (error := self._skip_magics(range(len(lines)))) and self._bytes_left > 0:
            after = bisect_right(starts, error[0])
            self._skip_broken(range(starts[after - 1], starts[after]), *error)

    def _skip_magics(self, cell: range) -> tuple[int, str] | None:
        """Returns the index and the text of an error that is left."""
        lines = self._lines
        while True:
            code = b"\n".join(lines[cell.start : cell.stop])
            self._bytes_left -= len(code)
            if not (error := compile_error(code)):
                return None
            index = min(cell.start + max(error[0], 1), cell.stop) - 1
            magic = _MAGIC.match(lines[index][:500])
            if _FUTURE.match(lines[index]):
                lines[index] = b""
            elif not magic or self._bytes_left < 0:
                return index, error[1]
            elif script := _RUN.match(lines[index]):
                lines[index] = b"from %s import *" % script[1]
            elif _TIMED.search(lines[index]):
                lines[index] = _TIMED.sub(b"", lines[index])
            else:
                self._note(index, "The line was skipped, because only a notebook can run it")
                last = index
                while lines[last].endswith(b"\\") and last + 1 < cell.stop:
                    last += 1
                self._blank(range(index, last + 1))
                lines[index] = magic[1] + b"pass"

    def _skip_broken(self, cell: range, index: int, error: str) -> None:
        has_definition = any(re.match(rb"(?:def|class) ", self._lines[i]) for i in cell)
        if has_definition and not self.lost_definition:
            self.lost_definition = self._place(index)
        self._note(index, f"The whole cell was skipped, because of {error}", is_urgent=True)
        self._blank(cell)

    def _blank(self, cell: range) -> None:
        for index in cell:
            if not _CELL_START.match(self._lines[index]):
                self._lines[index] = b""

    def _place(self, index: int) -> str:
        return place_in(self._filename, self.source, index + 1)

    def _note(self, index: int, text: str, is_urgent: bool = False) -> None:
        if len(self.notes) < (2 if is_urgent else 1) * MAX_NOTES:
            quoted = self.source.splitlines()[index].decode(errors="replace").strip()[:200]
            self.notes.append(f"{self._place(index)}: {text}.\n  {quoted}")
