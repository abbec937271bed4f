"""grades.xlsx: the rows of grades.csv, in a file that a double click opens unharmed."""

import io
import re
from typing import Any

_WIDEST = 40
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_workbook(rows: list[dict[str, object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    header = list(dict.fromkeys(name for row in rows for name in row))
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Grades")
    sheet.freeze_panes = "B2"
    for number, name in enumerate(header, 1):
        longest = max(len(name), *(len(str(row.get(name) or "")) for row in rows))
        sheet.column_dimensions[get_column_letter(number)].width = min(longest, _WIDEST) + 3
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header) or 1)}{len(rows) + 1}"
    sheet.append([_cell(sheet, name) for name in header])
    for row in rows:
        sheet.append([_cell(sheet, row.get(name)) for name in header])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def _cell(sheet: Any, value: object) -> Any:
    """Text stays text, even if it looks like a formula, an error or a number."""
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return value
    if not value:
        return None
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("?", value))
    cell.data_type = "s"
    return cell
