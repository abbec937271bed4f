"""What each LMS does with an uploaded file, by the rules in docs/lms.md. No pacgrade code is used.

A gradebook is a dict by (student, column), which an import changes in place.
"""

import csv
import io
import re
import zipfile
from collections import defaultdict


def rows_of(path):
    header, *rows = csv.reader(io.StringIO(path.read_bytes().decode(), newline=""))
    assert all(len(row) == len(header) for row in rows)
    return header, rows


def files_of(path):
    with zipfile.ZipFile(path) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def canvas_grades(path, book):
    """Every cell that is sent is posted, and an empty one clears the grade."""
    header, rows = rows_of(path)
    id_at = 2 if header[:2] == ["LastName", "FirstName"] else 1
    assert len(header) > 3 and (id_at == 2 or "Student" in header[0]) and "ID" in header[id_at]
    first = header.index("Section") + 1
    assert all(re.search("SIS|Integration|Root", each) for each in header[id_at + 1 : first - 1])
    for row in rows:
        if "Points Possible" in row[0]:
            continue
        for heading, cell in zip(header[first:], row[first:]):
            numbered = re.search(r"\((\d+)\)$", heading)
            if cell.upper() in ("EX", "EXCUSED"):
                grade = "EX"
            else:
                grade = (
                    float(re.sub(r"[.,](?=.*[.,])", "", cell).replace(",", ".")) if cell else None
                )
            book[row[id_at], numbered[1] if numbered else heading] = grade


def canvas_comments(path, attachments):
    """`attachments` has each one's user and name, by id. Returns (name, bytes) by user."""
    comments = {}
    for name, data in files_of(path).items():
        user, attachment = [x for x in name.split("/")[-1].split("_") if x.isdigit()][:2]
        assert attachments[attachment][0] == user and user not in comments
        comments[user] = attachments[attachment][1], data
    return comments


def moodle_grades(path, book, words, maximum):
    """`words` are the language's. Records changed since the download are allowed to change."""
    header, rows = rows_of(path)
    assert {words["id"], words["grade"], words["graded"]} <= set(header)
    for row in (dict(zip(header, row)) for row in rows):
        number = row[words["id"]][len(words["participant"]) :]
        assert number.isdigit()
        grade = row[words["grade"]].replace(words["decimal"], ".")
        if grade and 0 <= float(grade) <= maximum:
            book[number, "grade"] = float(grade)
        if words["comments"] in row:
            book[number, "comments"] = row[words["comments"]]


def moodle_feedback(path, people):
    """`people` are those who get a number's files. Returns each one's files, joined."""
    received = defaultdict(bytes)
    for name, data in files_of(path).items():
        assert not name.split("/")[-1].startswith((".", "~"))
        fields = name.split("/")[0].split("_", 4)
        assert fields[1].isdigit() and fields[2:4] == ["assignsubmission", "file"]
        for person in people.get(fields[1], []):
            received[person] += data
    return {person: data.decode() for person, data in received.items()}


def blackboard_grades(path, book, username="Username", decimal="."):
    header, rows = rows_of(path)
    for row in (dict(zip(header, row)) for row in rows):
        for heading, cell in row.items():
            if "[" in heading or heading == "Feedback to Learner":
                column = heading.rpartition("|")[2]  # without an id, it is a new column
                assert decimal == "." or "." not in cell
                book[row[username], column] = float(cell.replace(decimal, ".")) if cell else None


def brightspace_grades(path, book, maxima):
    header, rows = rows_of(path)
    assert header[-1] == "End-of-Line Indicator" and all(row[-1] == "#" for row in rows)
    for row in (dict(zip(header, row)) for row in rows):
        student = (row.get("OrgDefinedId") or row["Username"]).removeprefix("#")
        for heading, cell in row.items():
            item, is_grade, _ = heading.partition(" Points Grade")
            if is_grade:
                book[student, item] = min(float(cell), maxima[item]) if cell else None


def brightspace_feedback(path):
    """By the two numbers that a name starts with."""
    files = files_of(path)
    received = {re.match(r"\d+-\d+(?= - )", name)[0]: data.decode() for name, data in files.items()}
    assert len(received) == len(files)
    return received
