"""grades.xlsx: the rows of grades.csv, in a file that a double click opens unharmed."""

import io
import re
from typing import Any

_WIDEST = 40
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_workbook(rows: list[dict[str, object]]) -> bytes:
    from xlsxwriter import Workbook  # openpyxl takes six times as long to import

    header = list(dict.fromkeys(name for row in rows for name in row))
    saved = io.BytesIO()
    with Workbook(saved, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Grades")
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), max(len(header) - 1, 0))
        for column, name in enumerate(header):
            longest = max(len(name), *(len(str(row.get(name) or "")) for row in rows))
            sheet.set_column(column, column, min(longest, _WIDEST) + 3)
            _write(sheet, 0, column, name)
        for number, row in enumerate(rows, 1):
            for column, name in enumerate(header):
                _write(sheet, number, column, row.get(name))
    return saved.getvalue()


def _write(sheet: Any, row: int, column: int, value: object) -> None:
    """Text stays text, even if it looks like a formula, an error or a number."""
    if not isinstance(value, str):
        sheet.write(row, column, value)
    elif value:
        text = _NOT_IN_XML.sub("?", value)
        is_markup = text.startswith("<r>") and text.endswith("</r>")  # it would go in unescaped
        sheet.write_string(row, column, f"{text} " if is_markup else text)
