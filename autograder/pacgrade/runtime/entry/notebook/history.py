"""Finds, among the cells that a kernel has run, those that a task's answer depends on."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from pacgrade.runtime.entry.notebook.names import GlobalNames, global_names
from pacgrade.runtime.submission.cells import as_script
from pacgrade.runtime.submission.ipython_code import Mended
from pacgrade.runtime.submission.notebook import code_in

_DEFINITION = re.compile(rb"(?m)^(?:def|class) +(\w+)")
_STAR_IMPORT = re.compile(r"\bimport +\*|^%run ", re.MULTILINE)


def _code(text: str) -> bytes:
    """As the server would take it, less the line that names the cell."""
    return code_in("cell.py", as_script([("", text)])).split(b"\n", 2)[2]


@lru_cache(maxsize=4096)
def _names(text: str) -> GlobalNames:
    mended = Mended("cell.ipynb", code_in("cell.py", as_script([("", text)])))
    names = global_names(mended.source)
    if not mended.lost_definition:
        return names
    # It counts as the latest version, so that the check tells of its error.
    return names._replace(bound={name.decode() for name in _DEFINITION.findall(_code(text))})


class History:
    """A cell is known by its count, as in In [7], since not every editor says which cell ran."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        resets = [count for count, text in enumerate(texts) if re.match(r"%reset\b", text)]
        self._first = max(resets, default=0)

    def last_binding(self, name: str, before: int | None = None) -> int | None:
        counts = range(self._first, len(self._texts) if before is None else before)
        return next((n for n in reversed(counts) if name in _names(self._texts[n]).bound), None)

    def script_for(self, names: Collection[str]) -> bytes:
        """Experiments are left out, since they may be slow or need what the grader lacks."""
        counts = range(self._first, len(self._texts))
        stars = {self._texts[n]: n for n in reversed(counts) if _STAR_IMPORT.search(self._texts[n])}
        needed = set(stars.values())
        wanted = {(name, len(self._texts)) for name in [*names, "VARIANT"]}  # each as of a count
        pending = list(wanted)
        while pending:
            name, now = pending.pop()
            for count in self._shaping(name, now):
                needed.add(count)
                used = _names(self._texts[count])
                more = {(each, count) for each in used.read}
                # A function looks its names up when it is called: by its own cell, or later.
                more |= {(each, at) for each in used.read_in_functions for at in (count + 1, now)}
                pending += more - wanted
                wanted |= more
        return as_script((f"[{count}]", self._texts[count]) for count in sorted(needed))

    def _shaping(self, name: str, now: int) -> Iterator[int]:
        """The cell that last bound the name, and those since that may have changed its value."""
        if (bound_in := self.last_binding(name, now)) is None:
            return
        yield bound_in
        is_variable = name in _names(self._texts[bound_in]).variables
        for count in range(bound_in + 1, now):
            later = _names(self._texts[count])
            if name in later.read and (is_variable or later.sets_attribute):
                yield count

    def unsaved(self, names: Collection[str], saved: bytes) -> list[str]:
        """Those of the names whose last definition in the kernel is not in the saved code."""
        squeezed = b"".join(saved.split())
        return [
            name
            for name in names
            if (count := self.last_binding(name)) is not None
            if b"".join(_code(self._texts[count]).split()) not in squeezed
        ]
