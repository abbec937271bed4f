"""Finds, among the cells that a kernel has run, those that a task's answer depends on."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pacgrade.runtime.submission.cells import as_script
from pacgrade.runtime.submission.compiled import GlobalNames, global_names
from pacgrade.runtime.submission.ipython_code import Mended
from pacgrade.runtime.submission.notebook import code_in

_DEFINITION = re.compile(r"(?m)^ ?(?:def|class) +(\w+)")
_IMPORTS = re.compile(r"\bimport +\*")


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    definitions: frozenset[str]  # its functions and classes, even if it is broken
    names: GlobalNames
    is_broken: bool

    @property
    def binds(self) -> frozenset[str]:
        return self.names.bound | self.definitions

    def replaces(self, earlier: "Cell") -> bool:
        """Whether it looks like the same cell, edited. Not every editor says which cell ran."""
        if self.is_broken or earlier.is_broken:
            return bool(self.definitions & earlier.definitions)
        return bool(earlier.definitions) and self.binds >= earlier.binds


@lru_cache(maxsize=4096)
def _cell(text: str) -> Cell:
    mended = Mended("cell.ipynb", code_in("cell.py", as_script([("", text)])))
    is_broken = bool(mended.lost_definition)
    names = global_names(mended.source)
    definitions = frozenset(_DEFINITION.findall(text))
    return Cell(text, definitions if is_broken else definitions & names.bound, names, is_broken)


def current_cells(history: Sequence[str]) -> dict[Cell, int]:
    """The last run of each cell that no later one replaces, with its count, in their order."""
    current: dict[Cell, int] = {}
    for count, text in enumerate(history):
        cell = _cell(text)
        current.pop(cell, None)
        if cell.definitions:
            current = {each: at for each, at in current.items() if not cell.replaces(each)}
        current[cell] = count
    return current


def script_for(names: Collection[str], history: Sequence[str]) -> bytes:
    """Experiments are left out, since they may be slow or need what the grader lacks."""
    current = current_cells(history)
    wanted = {*names, "VARIANT"}
    variables: set[str] = set()  # those that a function reads; another cell may fill them
    needed = {cell for cell in current if _IMPORTS.search(cell.text)}
    while found := [
        cell
        for cell in current.keys() - needed
        if cell.binds & wanted or cell.names.read & variables
    ]:
        needed.update(found)
        wanted.update(*(cell.names.read | cell.names.read_in_functions for cell in needed))
        assigned = set().union(*(cell.names.assigned - cell.definitions for cell in needed))
        variables = assigned & set().union(*(cell.names.read_in_functions for cell in needed))
    return as_script((f"[{count}]", cell.text) for cell, count in current.items() if cell in needed)


def unsaved(names: Collection[str], history: Sequence[str], saved: bytes) -> list[str]:
    """Those of the names whose last definition in the kernel is not in the saved code."""
    last = {name: cell for cell in current_cells(history) for name in cell.definitions}
    squeezed = b"".join(saved.split())
    return [
        name
        for name in names
        if name in last
        if b"".join(code_in("cell.py", last[name].text.encode(errors="replace")).split())
        not in squeezed
    ]
