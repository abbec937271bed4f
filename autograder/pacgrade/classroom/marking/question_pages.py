"""marking/W1.html: every answer to one question, beside its rubric."""

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.marking.answers import Answers, Part, code_of, makers_digest, rubrics
from pacgrade.classroom.marking.typesetting import to_html
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.marks.override_files import MARKING, TITLE
from pacgrade.classroom.pages import html
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.frozen import Question


def page_of(number: str) -> str:
    return f"{MARKING}/{number}.html"


def write_question_pages(
    out: Path, files: WrittenFiles, bundle: Bundle, marks: list[Mark], answers: Answers
) -> None:
    frozen = bundle.frozen()
    current = {page_of(question.number) for question in frozen.questions}
    for name in set(files.names()) - current:
        if name.startswith(f"{MARKING}/"):
            files.remove(name)
    groups: dict[str, list[Mark]] = {}
    for mark in marks:
        if mark.placement.upload and not mark.override.excused:
            groups.setdefault(mark.placement.upload.key, []).append(mark)
    for question in frozen.questions:
        by_variant: dict[str, list[dict[str, Any]]] = {}
        for group in groups.values():
            by_variant.setdefault(group[0].variant, []).extend(_cards(group, question, answers))
        values = {
            "title": frozen.title,
            "assignment": frozen.assignment,
            "folder": digest(str(out.resolve())),
            "sheet_title": TITLE,
            "question": vars(question),
            "numbers": [each.number for each in frozen.questions],
            "variants": [
                {"name": name, "key": rubrics(bundle, name).get(question.name), "cards": cards}
                for name, cards in sorted(by_variant.items())
            ],
        }
        basis = digest(makers_digest(), html.makers_digest(), values)
        make = partial(html.render, "question.html", values | {"markdown": to_html})
        files.write(page_of(question.number), basis, make)


def _cards(group: list[Mark], question: Question, answers: Answers) -> list[dict[str, Any]]:
    """A group is marked once, unless its members' answers or marks differ."""
    cards: dict[str, dict[str, Any]] = {}
    for mark in group:
        parts = answers.of(mark.placement)[question.name]
        code, given = code_of(parts), _given(mark, question)
        new = {"code": code, "given": given, "parts": list(map(_shown, parts)), "students": []}
        card = cards.setdefault(digest(code, given), new)
        card["students"].append({"student": mark.row.student, "name": mark.row.member.name})
    return list(cards.values())


def _shown(part: Part) -> dict[str, Any]:
    is_pdf = part.file.lower().endswith(".pdf")
    return {**vars(part), "link": f"../{quote(part.file, errors='replace')}", "is_pdf": is_pdf}


def _given(mark: Mark, question: Question) -> dict[str, Any] | None:
    """The mark that a sheet or the overrides already have."""
    override = mark.override
    decisions = [each for each in override.decisions if each.what == question.name]
    if question.name not in override.tasks:
        return None
    return {
        "score": mark.tasks[question.name],
        "comment": override.comments.get(question.name, ""),
        "note": decisions[0].note,
        "by": decisions[0].by,
        "sheet": Path(decisions[0].where.rpartition(", row ")[0]).name,
        "answer": min(override.marked_answers.get(question.name, [""])),
    }
