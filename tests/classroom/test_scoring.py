"""Each number on a page explains itself where it stands."""

import re
from datetime import datetime, timedelta, timezone
from random import Random

import pytest

from classroom.classes import override, page
from classroom.course_staff import HALF, NOTHING, RIGHT
from classroom.reports import words
from pacgrade.classroom.pages.html import percent
from pacgrade.classroom.pages.times import spoken_duration


def test_the_steps_on_every_page_add_up_to_its_score(staff):
    rng, due = Random(1), datetime(2027, 3, 13, 23, 59, tzinfo=timezone(timedelta(hours=-5)))
    people = [(f"Student {n}", n + 1, f"s{n}@example.edu") for n in range(40)]
    submissions = [
        (rng.choice([RIGHT, HALF, NOTHING]), due + timedelta(minutes=rng.randint(-900, 7000)), each)
        for each in people[4:]
    ]
    roster = "Name,SID,Email\n" + "".join("{},{},{}\n".format(*each) for each in people)
    policy = "--deadline", "2027-03-13 23:59", "--timezone", "America/New_York"
    staff.grade(staff.export(*submissions), *staff.roster(roster), *policy, "--late-percent", 7.5)
    choices = {"snap": [0, 33.33, "+4", "-50"], "occupied": [12.5, "-1"], "": [61, "+5", "-70"]}
    rows = [
        {"student": email, "task": task, "score": rng.choice(scores)}
        for _, _, email in people
        for task, scores in choices.items()
        if rng.random() < 0.5
    ]
    override(staff.out, *rows)
    staff.grade()
    seen = ""
    for student, score in staff.scores.items():
        if score is None:
            continue
        text = page(staff.out, student)
        seen += words(text)
        assert f"{score:g} of 100" in text
        amounts = re.findall(r'<td class="number">(.*?)</td>', text)
        if amounts:
            *steps, last = [float(amount.replace("−", "-")) for amount in amounts]
            assert sum(steps) == pytest.approx(score) and last == score
        else:
            assert score == float(staff.rows[student]["raw_score"])
    for kind in "stops at 0", "no late penalty applies", "No file was graded", "EST.", "EDT,":
        assert kind in seen


def test_a_percentage_is_rounded_but_never_to_nobody_or_everybody():
    parts = [(7, 19), (1, 8), (0, 9), (9, 9), (1, 400), (399, 400)]
    assert [percent(*each) for each in parts] == ["37%", "13%", "0%", "100%", "<1%", ">99%"]


def test_just_past_a_day_does_not_read_as_a_day():
    assert spoken_duration(timedelta(days=1, seconds=1)) == "1 day 1 second"
