"""Each student's answer to each written question, with a code that changes when it does."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pacgrade.classroom.digests import digest, digest_of_files
from pacgrade.classroom.folder.store import Store
from pacgrade.classroom.intake.ledger import Ledger, Upload
from pacgrade.classroom.marking.sections import Heading, paragraphs, sections_of
from pacgrade.classroom.marking.typesetting import to_html
from pacgrade.classroom.marks.earlier_answers import Answered
from pacgrade.classroom.marks.placement import Placement
from pacgrade.classroom.marks.staff_flags import AdvisedFlag, as_code
from pacgrade.classroom.pages.written_answers import answer_files
from pacgrade.runtime.formats.bundle import Bundle
from pacgrade.runtime.formats.flags import Flag, FlagKind
from pacgrade.runtime.formats.frozen import Question
from pacgrade.runtime.submission.cells import is_notebook


@dataclass
class Part:
    """What one file has for one question."""

    file: str  # its path in the graded folder
    html: str
    has_heading: bool  # if not, `html` is the whole of a Markdown file, and nothing of any other
    digest: str  # "" if nothing is under the heading

    @property
    def answered(self) -> Answered:
        if self.has_heading:
            return Answered.YES if self.digest else Answered.NO
        return Answered.UNLIKELY if is_notebook(self.file) else Answered.PERHAPS


def is_to_be_marked(placement: Placement) -> bool:
    """Staff may have added answers for a student who handed in no code."""
    return bool(placement.upload or answer_files(placement)) and not placement.override.excused


def rubrics(bundle: Bundle, variant: str) -> dict[str, dict[str, Any]]:
    """By question. An earlier build has none, and nor has another section's variant."""
    path = bundle.data / (variant or bundle.variants[0]) / "questions.json"
    return {each["name"]: each for each in json.loads(path.read_bytes())} if path.exists() else {}


class Answers:
    def __init__(self, bundle: Bundle, store: Store, ledger: Ledger) -> None:
        self._store = store
        self._ledger = ledger
        self._questions = bundle.frozen().questions
        keys = [rubrics(bundle, variant) for variant in bundle.variants if self._questions]
        self._headings = [_heading(question, keys) for question in self._questions]

    def of(self, placement: Placement) -> dict[str, list[Part]]:
        """By question."""
        parts: dict[str, list[Part]] = {each.name: [] for each in self._questions}
        earlier = placement.earlier_answers
        for file, (upload, path) in answer_files(placement).items():
            for name, found in self._read(upload)[path].items():
                if upload not in earlier.values() or upload == earlier.get(name):
                    parts[name].append(Part(file, *found))
        return parts

    def answered(self, upload: Upload, question: Question) -> Answered:
        documents = self._read(upload) if upload.documents else {}
        parts = [Part(path, *found[question.name]) for path, found in documents.items()]
        return max((part.answered for part in parts), default=Answered.NO)

    def codes(self, placement: Placement) -> dict[str, str]:
        return {name: code_of(parts) for name, parts in self.of(placement).items()}

    def doubts(self, placement: Placement) -> Iterator[Flag]:
        """Of answers that could be overlooked, and of marks that were given for other answers."""
        if not (self._questions and is_to_be_marked(placement)):
            return
        override = placement.override
        marked = [each for each in self._questions if each.name in override.tasks]
        if not marked:
            if not placement.upload:
                advice = "Mark them on the marking pages, or add the code with --student."
                yield AdvisedFlag(FlagKind.NO_FILE, "Written answers came, but no code.", advice)
            return
        codes = self.codes(placement)
        # A new attempt casts doubt on any score, but answers that were added alone are none.
        added = [
            each.import_number
            for each in placement.row.attempts
            if each.is_only_documents or each == placement.later_documents
        ]
        for question in marked:
            name, number = question.name, question.number
            if name in override.marked_answers:
                if codes[name] not in override.marked_answers[name]:
                    text = f"{number} was marked for another answer than the present {codes[name]}."
                    advice = _how_to_mark_again(placement, question, codes[name])
                    yield AdvisedFlag(FlagKind.OVERRIDE_IN_DOUBT, text, advice)
            elif override.decided_after[name] < max(added, default=0):
                text = f"{number} was marked before more written answers came."
                advice = _how_to_mark_again(placement, question, codes[name])
                yield AdvisedFlag(FlagKind.OVERRIDE_IN_DOUBT, text, advice)

    def _read(self, upload: Upload) -> dict[str, dict[str, list[Any]]]:
        """By path, then by question: the fields of a part, after its file."""
        stored = self._store.answers.get(upload.key)
        if not stored or stored["basis"] != self._basis:
            documents = {
                path: self._split(path, self._ledger.document(upload.key, path))
                for path in upload.documents
            }
            stored = {"basis": self._basis, "documents": documents}
            self._store.answers.put(upload.key, stored)
        return dict(stored["documents"])

    def _split(self, path: str, data: bytes) -> dict[str, list[Any]]:
        is_pdf, is_markdown = (path.lower().endswith(suffix) for suffix in (".pdf", ".md"))
        sections, rest = ({}, "") if is_pdf else sections_of(path, data, self._headings)
        found: dict[str, list[Any]] = {}
        for heading in self._headings:
            if (text := sections.get(heading.name)) is not None:
                found[heading.name] = [to_html(text), True, text and digest(text.split())]
            else:
                whole = "\n\n".join([rest, *sections.values()]) if is_markdown else ""
                found[heading.name] = [to_html(whole), False, digest(whole.split() or data)]
        return found

    @cached_property
    def _basis(self) -> str:
        return digest(makers_digest(), repr(self._headings))


def _how_to_mark_again(placement: Placement, question: Question, code: str) -> str:
    decision = next(each for each in placement.override.decisions if each.what == question.name)
    return (
        f"Read the new answer on the marking page. Then, in {Path(decision.where).name}, check the "
        f"score, and put {code} in a column headed answer."
    )


def _heading(question: Question, keys: list[dict[str, dict[str, Any]]]) -> Heading:
    own = [key[question.name] for key in keys if question.name in key]
    prompt = {paragraph for each in own for paragraph in paragraphs(each["prompt"])}
    title = own[0]["title"] if own else ""
    return Heading(question.name, question.number, title, tuple(sorted(prompt)))


def code_of(parts: list[Part]) -> str:
    return as_code(digest(sorted({part.digest for part in parts} - {""})))


def makers_digest() -> str:
    """Of this package, so that an upgrade reads the answers and makes the pages again."""
    here = Path(__file__).parent
    return digest_of_files(sorted([*here.glob("*.py"), *here.glob("templates/*")]))
