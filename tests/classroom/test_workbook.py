import io

import openpyxl

from pacgrade.classroom.handback.workbook import to_workbook


def test_text_stays_text():
    texts = ["=1+1", "{=A1}", "007", "#N/A", "http://example.edu", "<r><b</r>", "é"]
    saved = to_workbook([{"text": text, "score": 1.5, "none": None} for text in texts])
    _header, *rows = openpyxl.load_workbook(io.BytesIO(saved)).active.iter_rows()
    assert [row[0].value.strip() for row in rows] == texts
    assert {(row[0].data_type, row[1].value, row[2].value) for row in rows} == {("s", 1.5, None)}
