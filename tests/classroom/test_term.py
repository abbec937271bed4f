"""A simulated term, against a simple model of what each student has earned."""

import multiprocessing
import os
import signal
import tempfile
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from itertools import count
from pathlib import Path
from zoneinfo import ZoneInfo

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from classroom.classes import gradescope, page, table
from classroom.course_staff import HALF, NOTHING, RIGHT, Staff, command
from pacgrade.classroom.folder import written
from pacgrade.classroom.folder.store import open_store

ZONE = ZoneInfo("America/New_York")
DEADLINE = datetime(2027, 11, 5, 23, 59, tzinfo=ZONE)  # the clocks go back two days later
CODE = {100: RIGHT, 50: HALF, 0: NOTHING}


@dataclass(frozen=True)
class Person:
    name: str
    number: int  # the student number, which is somebody else's id in the LMS
    lms_id: int
    group: str = ""

    @property
    def email(self):
        return f"s{self.lms_id}@example.edu"


CLASS = [
    Person("Student Alpha", 102, 101),
    Person("Same Name", 103, 102),
    Person("Same Name", 104, 103),
    Person("Student Beta", 105, 104, "Team 1"),
    Person("Student Gamma", 106, 105, "Team 1"),
]
STRANGER = Person("Other Person", 102, 106)  # not on the roster


@dataclass
class Attempt:
    serial: int
    author: Person
    score: int
    time: datetime

    @property
    def code(self):
        return f"{CODE[self.score]}\n# attempt {self.serial}.\n"

    @property
    def owners(self):
        group = self.author.group
        return [each for each in CLASS if group and each.group == group] or [self.author]


@dataclass
class Record:
    """What the model knows of one student."""

    from_lms: list = field(default_factory=list)
    mailed: Attempt | None = None
    replaced: list = field(default_factory=list)
    total: int | None = None
    extra_days: int = 0
    is_removed: bool = False
    sees_hidden: bool = False

    def grade(self, cap, best, slip_days=0):
        latest = max(self.from_lms, key=lambda attempt: attempt.time, default=None)
        if self.total is not None or not (latest or self.mailed):
            return self.total
        counted = timed = latest
        if self.mailed and (not latest or latest in self.replaced):
            counted, timed = self.mailed, latest or self.mailed
        if best and not self.mailed:
            return max(self.earned(each, each, cap, slip_days) for each in self.from_lms)
        return self.earned(counted, timed, cap, slip_days)

    def earned(self, counted, timed, cap, slip_days):
        on_the_clock = timed.time.astimezone(ZONE).replace(tzinfo=None)
        over = on_the_clock - DEADLINE.replace(tzinfo=None) - timedelta(days=self.extra_days)
        days = max(0, -(-over // timedelta(days=1)) - slip_days)
        return round(counted.score * (100 - min(cap, 10 * days)) / 100, 2)


def gradescope_files(attempts):
    submissions = []
    for attempt in attempts:
        people = [(each.name, each.number, each.email) for each in attempt.owners]
        submissions.append((attempt.code, attempt.time.isoformat(), *people))
    return gradescope(submissions, "grid", 10 * max(attempt.serial for attempt in attempts))


def canvas_files(attempts):
    files = {}
    for attempt in attempts:
        person = attempt.owners[0]
        name = "team_1" if person.group else "".join(reversed(person.name.lower().split()))
        late = "_LATE" if attempt.time > DEADLINE else ""
        files[f"{name}{late}_{person.lms_id}_{7000 + attempt.serial}_grid.py"] = attempt.code
    return files


def moodle_files(attempts):
    files = {}
    for attempt in attempts:
        person = attempt.author
        prefix = f"{person.group}_101" if person.group else f"{person.name}_{person.lms_id}"
        files[f"{prefix}_assignsubmission_file/grid.py"] = attempt.code
    return files


def worksheet(attempts):
    times = {owner: each.time.astimezone(ZONE) for each in attempts for owner in each.owners}
    _, header, row = LMS["Moodle"]
    lines = [f"{header},Last modified (submission)"]
    for person in CLASS:
        time = f"{times[person]:%Y-%m-%d %H:%M}" if person in times else "-"
        lines.append(f"{row.format(person)},{time}")
    return "\n".join(lines)


LMS = {
    "Gradescope": (gradescope_files, "Name,SID,Email", "{0.name},{0.number},{0.email}"),
    "Canvas": (
        canvas_files,
        "Student,ID,SIS User ID,SIS Login ID,Section",
        "{0.name},{0.lms_id},{0.number},{0.email},A",
    ),
    "Moodle": (
        moodle_files,
        "Identifier,Full name,Email address,Group",
        "Participant {0.lms_id},{0.name},{0.email},{0.group}",
    ),
}
scores = st.sampled_from(list(CODE))
students = st.sampled_from(CLASS)


class Term(RuleBasedStateMachine):
    @initialize(
        lms=st.sampled_from(["Gradescope", *LMS]),
        day=st.sampled_from([3, 0]),
        has_penalty=st.booleans(),
        first=st.lists(
            st.tuples(st.sampled_from([*CLASS, STRANGER]), scores), min_size=2, max_size=4
        ),
    )
    def begin(self, lms, day, has_penalty, first):
        self.folder = tempfile.TemporaryDirectory()
        self.staff = Staff(Path(self.folder.name))
        self.lms, self.has_penalty = lms, has_penalty or lms == "Gradescope"
        # Within the hour that a change of clocks can move to another day.
        self.now = (DEADLINE + timedelta(days=day, minutes=-40)).astimezone(timezone.utc)
        self.serials, self.cap, self.best = count(1), 100, False
        self.on_lms, self.downloads, self.imported, self.commands = {}, [], [], []
        self.records = {person: Record() for person in [*CLASS, STRANGER]}
        for person, score in first:
            self.hand_in(person, score, timedelta(minutes=1))
        _, header, row = LMS[lms]
        listed = "\n".join([header, *map(row.format, CLASS)])
        roster = () if lms == "Moodle" else self.staff.roster(listed)
        self.times = {}
        policy = "--deadline", "2027-11-05 23:59", "--timezone", ZONE.key
        self.import_download(0, None, *roster, *policy, "--late-percent", 10 * self.has_penalty)

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    @rule(
        person=st.sampled_from([*CLASS, STRANGER]),
        score=scores,
        wait=st.sampled_from([timedelta(minutes=minutes) for minutes in (7, 90, 1440, 2880)]),
    )
    def hand_in(self, person, score, wait):
        self.now += wait
        attempt = Attempt(next(self.serials), person, score, self.now)
        self.on_lms[attempt.owners[0]] = attempt
        attempts = list(self.on_lms.values())
        is_moodle = self.lms == "Moodle"
        path = self.staff.download(LMS[self.lms][0](attempts), day=1 if is_moodle else None)
        # Only dates order Moodle's attempts. A zip has them as on the clock, with no zone.
        on_the_clock = self.now.astimezone(ZONE).replace(tzinfo=None)
        for file in path.rglob("*") if is_moodle else []:
            os.utime(file, (0, on_the_clock.timestamp()))
        self.downloads.insert(0, (path, attempts))

    @rule(age=st.integers(0, 3), kill_at=st.none() | st.none() | st.integers(1, 6))
    def import_download(self, age, kill_at, *options):
        path, attempts = self.downloads[age % len(self.downloads)]
        if self.lms == "Moodle":
            options = *options, *self.staff.roster(worksheet(attempts))
            os.utime(options[-1], (0, max(each.time for each in attempts).timestamp()))
        self.run(kill_at, path, *options)
        for attempt in attempts:
            self.imported.append(attempt)
            for owner in attempt.owners:
                self.records[owner].from_lms.append(attempt)

    @rule(
        person=students,
        score=scores,
        by_option=st.booleans(),
        kill_at=st.none() | st.integers(1, 3),
    )
    def mail(self, person, score, by_option, kill_at):
        attempt = Attempt(next(self.serials), person, score, self.now)
        if by_option:
            self.run(kill_at, self.staff.file("grid.py", attempt.code), "--student", person.email)
        else:
            self.run(kill_at, self.staff.file(f"{person.email}.py", attempt.code))
        record = self.records[person]
        record.mailed, record.replaced = attempt, list(record.from_lms)
        self.imported.append(attempt)

    @rule(index=st.integers(0, 9))
    def repeat_a_command(self, index):
        before = (self.staff.out / "grades.csv").read_bytes()
        self.staff.grade(*self.commands[index % len(self.commands)])
        assert (self.staff.out / "grades.csv").read_bytes() == before

    @precondition(lambda self: all(each.total is None for each in self.records.values()))
    @rule(person=students)
    def set_a_total(self, person):
        self.records[person].total = 65
        self.staff.override(student=person.email, score=65)
        self.staff.grade()

    @precondition(lambda self: not any(each.extra_days for each in self.records.values()))
    @rule(person=students, days=st.integers(1, 3))
    def extend(self, person, days):
        self.records[person].extra_days = days
        self.staff.override(student=person.email, extra_days=days)
        self.staff.grade()

    @precondition(lambda self: self.lms == "Canvas")
    @rule()
    def give_the_latest_times(self):
        for person in CLASS:
            record = self.records[person]
            if record.from_lms and not record.mailed:
                self.times[person] = max(attempt.time for attempt in record.from_lms)
        rows = [f"{person.email},{time.isoformat()}\n" for person, time in self.times.items()]
        path = self.staff.folder / "times.csv"
        path.write_text("".join(["student,submitted\n", *rows]))
        self.staff.grade("--overrides", path)

    @rule(cap=st.sampled_from([100, 25]), best=st.booleans())
    def change_the_policy(self, cap, best):
        self.cap, self.best = cap, best
        self.staff.grade("--late-cap", cap, "--attempt", "best" if best else "latest")

    @rule(person=st.sampled_from(CLASS[1:]))
    def remove_or_restore(self, person):
        record = self.records[person]
        self.staff.grade("--restore" if record.is_removed else "--remove", person.email)
        record.is_removed = not record.is_removed

    @rule(person=students, option=st.sampled_from(["--rerun", "--show-hidden", "--hide-hidden"]))
    def answer_a_regrade_request(self, person, option):
        record, before = self.records[person], self.staff.rows
        self.staff.grade("--student", person.email, option, ok=not record.is_removed)
        assert self.staff.rows == before
        if option != "--rerun" and not record.is_removed:
            record.sees_hidden = option == "--show-hidden"

    def run(self, kill_at, *args):
        if kill_at:
            child = multiprocessing.get_context("fork").Process(
                target=self.die, args=(kill_at, args)
            )
            child.start()
            child.join()
        self.staff.grade(*args)
        self.commands.append(args)

    def die(self, kill_at, args):
        """Runs the command, and is killed just after it has written so many files."""
        tempfile.tempdir = self.folder.name
        write_whole, writes = written.write_whole, count(1)

        def write_then_die(path, data):
            write_whole(path, data)
            if next(writes) == kill_at:
                os.kill(os.getpid(), signal.SIGKILL)

        written.write_whole = write_then_die
        self.staff.grade(*args)

    def grade_of(self, person, slip_days=0):
        return self.records[person].grade(self.cap * self.has_penalty, self.best, slip_days)

    def still_here(self, rows):
        here = [person for person in CLASS if not self.records[person].is_removed]
        assert [person for person in CLASS if person.email in rows] == here
        return here

    @invariant()
    def the_gradebook_is_right_or_flagged(self):
        out = self.staff.folder / "term.csv"
        command("gradebook", self.staff.out, "--slip-days", 2, "--out", out)
        rows = {row["email"]: row for row in table(out)}
        for person in self.still_here(rows):
            row, earned = rows[person.email], self.grade_of(person, slip_days=2) or 0
            assert row["flags"] or float(row["term_percent"]) == earned, (person, row)

    @invariant()
    def each_grade_is_right_or_flagged(self):
        rows = {row["email"]: row for row in self.staff.rows.values()}
        for person in self.still_here(rows):
            record, row = self.records[person], rows[person.email]
            score = float(row["score"]) if row["score"] else None
            assert score == self.grade_of(person) or row["flags"], (person, row)
            if row["raw_score"]:
                assert ("(hidden)" in page(self.staff.out, row["student"])) == record.sees_hidden
            # Gradescope says all that is needed, so only staff's own acts leave any doubt.
            has_mail = any(
                self.records[each].mailed
                for each in CLASS
                if each == person or (each.group and person.group)
            )
            is_plain = not has_mail and record.total is None and person != CLASS[0]
            if self.lms == "Gradescope" and is_plain:
                assert not row["flags"]
            # Each download came with its worksheet, so no attempt's time is unknown.
            if self.lms == "Moodle" and is_plain and not person.group:
                assert "No time" not in row["flags"] and "worksheet" not in row["flags"], row

    @invariant()
    def no_upload_is_lost(self):
        with open_store(self.staff.out, "grid") as store:
            kept = [store.contents.get(key)["sources"] for key in store.ledger.names()]
        codes = {code for sources in kept for code in sources.values()}
        assert codes == {attempt.code for attempt in self.imported}


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=int(os.environ.get("TERMS", 10)),
    stateful_step_count=14,
    suppress_health_check=list(HealthCheck),
)
