"""marking/W1.html: every answer to one question, beside its rubric."""

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pacgrade.classroom.digests import digest
from pacgrade.classroom.folder.written import WrittenFiles
from pacgrade.classroom.marking.answers import (
    Answers,
    Part,
    code_of,
    is_to_be_marked,
    makers_digest,
    rubrics,
)
from pacgrade.classroom.marking.typesetting import to_html
from pacgrade.classroom.marks.mark import Mark
from pacgrade.classroom.marks.override_files import MARKING, TITLE, sheet_paths
from pacgrade.classroom.marks.sheet_entries import Entry, SheetEntries, has_mark
from pacgrade.classroom.pages import html
from pacgrade.lms.tables import bare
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
    if not frozen.questions:
        return
    sheets = SheetEntries([path.resolve() for path in sheet_paths(out)])
    groups: dict[str, list[Mark]] = {}
    for mark in marks:
        if is_to_be_marked(mark.placement):
            upload = mark.placement.upload
            groups.setdefault(upload.key if upload else mark.row.student, []).append(mark)
    for question in frozen.questions:
        by_variant: dict[str, list[dict[str, Any]]] = {}
        for group in groups.values():
            cards = _cards(group, question, answers, sheets)
            by_variant.setdefault(group[0].variant, []).extend(cards)
        values = {
            "title": frozen.title,
            "assignment": frozen.assignment,
            "folder": digest(str(out.resolve())),
            "sheet_title": TITLE,
            "stamps": sorted(sheets.stamps),
            "question": vars(question),
            "numbers": [each.number for each in frozen.questions],
            "variants": [
                {"name": name, "key": rubrics(bundle, name).get(question.name), "cards": cards}
                for name, cards in sorted(by_variant.items())
            ],
        }
        basis = digest(makers_digest(), html.makers_digest(), values)
        make = partial(html.render_into, "question.html", values | {"markdown": to_html})
        files.write_streamed(page_of(question.number), basis, make)


def _cards(
    group: list[Mark], question: Question, answers: Answers, sheets: SheetEntries
) -> list[dict[str, Any]]:
    """A group is marked once, unless its members' answers or marks differ."""
    cards: dict[str, dict[str, Any]] = {}
    for mark in group:
        parts = answers.of(mark.placement)[question.name]
        entries = _in_sheets(mark, question, sheets)
        code, given = code_of(parts), _given(mark, question, entries)
        new = {"code": code, "given": given, "parts": list(map(_shown, parts)), "students": []}
        card = cards.setdefault(digest(code, given), new)
        student = {"student": mark.row.student, "name": mark.row.member.name}
        card["students"].append(student | {"seen": sorted({each.code for each in entries})})
    return list(cards.values())


def _shown(part: Part) -> dict[str, Any]:
    is_pdf = part.file.lower().endswith(".pdf")
    return {**vars(part), "link": f"../{quote(part.file, errors='replace')}", "is_pdf": is_pdf}


def _in_sheets(mark: Mark, question: Question, sheets: SheetEntries) -> list[Entry]:
    """The student's rows about the question, with those that were replaced."""
    places = [each.where for each in mark.override.decisions]
    names = [mark.row.student, mark.row.member.email]
    tasks = bare(question.number), bare(question.name)
    return [each for each in sheets.about(names, places) if bare(each.row.fields["task"]) in tasks]


def _given(mark: Mark, question: Question, entries: list[Entry]) -> dict[str, Any] | None:
    """What a sheet or the overrides already have. Only a sheet's can be changed on the page."""
    entries = [each for each in entries if each.counts]
    in_sheets = {each.row.where for each in entries}
    for decision in mark.override.decisions:
        if decision.what == question.name and decision.where not in in_sheets:
            return {
                "score": f"{mark.tasks[question.name]:g}",
                "comment": mark.override.comments.get(question.name, ""),
                "note": decision.note,
                "by": decision.by,
                "sheet": Path(decision.where.rpartition(", row ")[0]).name,
                "answer": "",
                "is_in_sheet": False,
            }
    entries = [each for each in entries if has_mark(each.row)]
    if not entries:
        return None
    first = max(entries, key=lambda each: bool(each.row.fields["score"]))
    texts = {
        name: "\n".join(filter(None, dict.fromkeys(each.row.fields[name] for each in entries)))
        for name in ("comment", "note")
    }
    return texts | {
        "score": first.row.fields["score"].replace(",", ".").removeprefix("+"),
        "by": first.row.fields["by"],
        "sheet": first.sheet.name,
        "answer": first.row.fields["answer"].lower(),
        "is_in_sheet": True,
    }
