"""A notebook's code as one script, which still knows the cell that each line is in."""

import re
from collections.abc import Iterable, Sequence

SUFFIXES = (".ipynb", ".ipynb.json", ".ipynb.txt")  # browsers add the last two

MARKER = "# %% cell "


def is_notebook(path: str) -> bool:
    return path.lower().endswith(SUFFIXES)


def as_script(cells: Iterable[tuple[str, str]]) -> bytes:
    """From each cell's label and text."""
    # The blank line keeps a comment in the first cell from being read as the script's encoding.
    script = "".join(f"\n{MARKER}{label}\n{_lines_of(text)}\n" for label, text in cells)
    return script.encode(errors="replace")


def _lines_of(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if indented := re.match(r"(?:[ \t]*\n)*([ \t]+)\S", text):  # IPython forgives that
        text = re.sub(f"(?m)^{indented[1]}", "", text)
    if text.lstrip().startswith(">>>"):  # and that
        text = re.sub(r"(?m)^(?:>>>|\.\.\.)(?: |$)", "", text)
    return f"\n{text}".replace(f"\n{MARKER}", "\n# cell ")[1:]


def place(filename: str, lines: Sequence[str], line: int) -> str:
    """Such as "srm.py, line 30", or "srm.ipynb, cell 7, line 3"."""
    if is_notebook(filename):
        for index in reversed(range(min(line, len(lines)))):
            if lines[index].startswith(MARKER):
                cell = lines[index].removeprefix(MARKER).strip()
                return f"{filename}, cell {cell}, line {line - index - 1}"
    return f"{filename}, line {line}"


def place_in(filename: str, source: bytes, line: int) -> str:
    return place(filename, source.decode(errors="replace").split("\n"), line)
