"""Deals the unmarked answers to TAs, as sheets to fill in."""

import re
from itertools import count
from pathlib import Path

from pacgrade.classroom.folder.store import FORMAT, read_store
from pacgrade.classroom.marks.override_files import MARKING, TITLE, override_rows, sheet_paths
from pacgrade.classroom.marks.summary import FolderSummary, Standing
from pacgrade.lms.tables import bare, to_csv
from pacgrade.runtime.errors import UserError
from pacgrade.runtime.formats.frozen import Question

_BYTE_ORDER_MARK = "\ufeff"  # with it, Excel opens and saves the sheet as UTF-8


def deal_sheets(out: Path, markers: list[str], asked_for: list[str]) -> dict[Path, int]:
    """Returns each new sheet, with its number of rows. No answer is on two sheets."""
    for marker in markers:
        if not re.fullmatch(r"\w[\w .@'-]{0,60}", marker):
            raise UserError(f"--by: {marker!r} cannot name a file. Give one name for each --by.")
    with read_store(out) as store:
        if store.stored_format < FORMAT:
            raise UserError(f"An earlier pacgrade graded {out}. Run pacgrade grade on it first.")
        summary = FolderSummary.load(store, out)
    rows: dict[str, list[dict[str, object]]] = {marker: [] for marker in markers}
    markers, dealt = list(rows), _on_sheets(out)
    for question in _questions(summary, asked_for, out):
        groups: dict[str, list[Standing]] = {}
        for each in summary.standings:
            names = {bare(each.person.label), bare(each.person.email)} - {""}
            tasks = bare(question.number), bare(question.name)
            is_dealt = any((name, task) in dealt for name in names for task in tasks)
            if question.number in each.unmarked and not is_dealt:
                groups.setdefault(each.upload or each.person.label, []).append(each)
        for place, group in enumerate(groups.values()):
            marker = markers[place * len(markers) // len(groups)]  # in runs, as on the page
            rows[marker] += [_blank_row(each, question, marker) for each in group]
    return {_write(out, marker, own): len(own) for marker, own in rows.items() if own}


def _questions(summary: FolderSummary, asked_for: list[str], out: Path) -> list[Question]:
    if not summary.questions:
        raise UserError(f"No written question in {out} has points, so there is nothing to mark.")
    named = {bare(text): each for each in summary.questions for text in (each.number, each.name)}
    for text in asked_for:
        if bare(text) not in named:
            numbers = ", ".join(each.number for each in summary.questions)
            raise UserError(f"--question: there is no {text}. There are: {numbers}.")
    wanted = [named[bare(text)] for text in asked_for]
    return [each for each in summary.questions if each in wanted or not wanted]


def _on_sheets(out: Path) -> set[tuple[str, str]]:
    rows = (row.fields for path in sheet_paths(out) for row in override_rows(path))
    return {(bare(cells["student"]), bare(cells["task"])) for cells in rows}


def _blank_row(standing: Standing, question: Question, marker: str) -> dict[str, object]:
    return {
        "student": standing.person.label,
        "name": standing.person.name,
        "task": question.number,
        "score": "",
        "out_of": f"{question.points:g}",
        "comment": "",
        "note": "",
        "by": marker,
        "answer": standing.unmarked[question.number],
    }


def _write(out: Path, marker: str, rows: list[dict[str, object]]) -> Path:
    folder = out / MARKING
    folder.mkdir(exist_ok=True)
    taken = {path.stem.casefold() for path in folder.iterdir()}
    names = (marker if number == 1 else f"{marker}-{number}" for number in count(1))
    path = folder / f"{next(name for name in names if name.casefold() not in taken)}.csv"
    with path.open("xb") as file:
        file.write(f"{_BYTE_ORDER_MARK}{TITLE}".encode() + to_csv(rows))
    return path
