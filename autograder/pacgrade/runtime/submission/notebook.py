"""Takes the student's code out of a notebook, or out of a script exported from one."""

import json
import re
from typing import Any

from pacgrade.runtime.submission.cells import as_script, is_notebook

# The first line of the statement that unpacks the checks. It would do nothing on the server.
SETUP = 'if __name__ == "__main__":  # set up the checks'
ANSWER_PLACEHOLDER = "*Write your answer here.*"  # under each written question

_OURS = re.compile(
    rb"(?m)^(?:%s.*(?:\s*\n[ \t].*)*" % re.escape(SETUP.encode())
    + rb"|%check\b.*|get_ipython\(\)\.run_line_magic\('check'.*)"
)
_IMAGE = re.compile(rb"data:image/[\w+.-]+;base64,[\w+/=]+")


class NotANotebook(ValueError):
    pass


def is_renamed_notebook(data: bytes) -> bool:
    return data[:20].lstrip().startswith(b"{") and b'"nbformat"' in data


def code_in(path: str, data: bytes) -> bytes:
    """With no outputs, images, setup or `%check`. Lines keep their places."""
    if is_notebook(path):
        data = as_script(code_cells(data))
    data = _IMAGE.sub(b"", data)
    if b"check" not in data:
        return data
    return _OURS.sub(lambda found: b"\n" * found[0].count(b"\n"), data)


def code_cells(data: bytes) -> list[tuple[str, str]]:
    """Each with its position among all the cells, which is what editors show."""
    try:
        cells = json.loads(data)["cells"]
        return [
            (str(number), _text(cell))
            for number, cell in enumerate(cells, 1)
            if cell["cell_type"] not in ("markdown", "raw")
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise NotANotebook("it is damaged, or is not a notebook of format 4") from None


def _text(cell: dict[str, Any]) -> str:
    return "".join(cell.get("source") or "")
