"""A TA who grades the small stored assignment, through the real command line in this process."""

import os
import re
import zipfile
from datetime import datetime

from click.testing import CliRunner

from classroom.classes import grades, gradescope, override, scores, write
from commands import ROOT
from pacgrade.cli import main

AUTOGRADER = ROOT / "tests/stored/format-1/grid.zip"
WITH_QUESTIONS = ROOT / "tests/stored/format-3/grid-written.zip"  # W1 and W2, of 10 points each
with zipfile.ZipFile(AUTOGRADER) as archive:
    STUB, RIGHT = (
        archive.read(f"files/pacgrade_bundle/checks/textbook/{role}.txt").decode()
        for role in ("stub", "reference")
    )
HALF = f"{RIGHT}\ndef occupied(numbers): return [1]\n"
NOTHING = f"{HALF}\ndef snap(x): return 1\n"

ONE, TWO = ("Student One", "1", "one@example.edu"), ("Student Two", "2", "two@example.edu")
ROSTER = "Name,SID,Email\nStudent One,1,one@example.edu\nStudent Two,2,two@example.edu\n"
ON_TIME, LATE = "2027-02-01 12:00:00 Z", "2027-02-03 12:00:00 Z"
POLICY = "--deadline", "2027-02-01 23:59 +00:00", "--late-percent", 10


def command(*words, ok=True):
    done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert (done.exit_code == 0) is ok, done.output
    return done.output


def set_date(path, day):
    os.utime(path, (0, datetime(2027, 2, day, 12).timestamp()))


class Staff:
    def __init__(self, folder, autograder=AUTOGRADER):
        self.folder, self.out, self.count = folder, folder / "graded", 0
        self.autograder = autograder
        folder.mkdir(exist_ok=True)

    def grade(self, *args, ok=True):
        return command("grade", self.autograder, "--out", self.out, "--jobs", 1, *args, ok=ok)

    def file(self, name, text):
        """In a folder of its own, so that names may repeat."""
        self.count += 1
        return write(self.folder / str(self.count), {name: text}) / name

    def roster(self, text=ROSTER):
        return "--roster", self.file("roster.csv", text)

    def download(self, files, day=None):
        """A zip; or a folder, whose files have that day of February."""
        self.count += 1
        if day is None:
            return write(self.folder / f"{self.count}.zip", files)
        root = write(self.folder / str(self.count), files)
        for path in root.rglob("*"):
            set_date(path, day)
        return root

    def export(self, *submissions):
        return self.download(gradescope(submissions, "grid", 100 * self.count))

    def override(self, **cells):
        override(self.out, cells)

    def settle(self, student):
        self.override(
            student=student, settled=" ".join(re.findall(r"\[\w+\]", self.flags[student]))
        )

    @property
    def rows(self):
        return grades(self.out)

    @property
    def scores(self):
        return scores(self.out)

    @property
    def flags(self):
        return {student: row["flags"] for student, row in self.rows.items() if row["flags"]}
