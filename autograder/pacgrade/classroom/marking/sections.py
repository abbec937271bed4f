"""Finds each question's answer in a Markdown file or a notebook, as students really write them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pacgrade.lms.tables import bare
from pacgrade.runtime.submission.cells import is_notebook
from pacgrade.runtime.submission.notebook import ANSWER_PLACEHOLDER

_FENCE = re.compile(r" {0,3}(```+|~~~+)")
_HEADING = re.compile(r"\s*(?:(#+)|\*\*|__)?\s*(.*)")
_NUMBER = re.compile(r"W ?(\d+)(?!\d)([*_\s]*[.:)–—-]?)(.*)", re.IGNORECASE)
_POINTS = re.compile(r"\*[\d.]+ points?\*")
_PICTURE_TYPES = "image/png", "image/jpeg", "image/gif"


@dataclass(frozen=True)
class Heading:
    name: str
    number: str
    title: str
    prompt: tuple[str, ...] = ()  # the paragraphs that a released notebook has under it


def sections_of(path: str, data: bytes, headings: list[Heading]) -> tuple[dict[str, str], str]:
    """The Markdown under each question's heading, by name; and all that is under none."""
    splitter = _Splitter(headings)
    if is_notebook(path):
        try:
            for cell in json.loads(data)["cells"]:
                splitter.take_cell(cell)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return {}, ""  # staff get the file itself
    else:
        splitter.take_text(_decode(data))
    texts = {name: "\n".join(lines).strip() for name, lines in splitter.lines.items()}
    for heading in headings:
        if heading.name in texts:
            texts[heading.name] = _without_prompt(texts[heading.name], heading)
    return texts, texts.pop("")


def paragraphs(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text.strip())


def _without_prompt(text: str, heading: Heading) -> str:
    own = [
        each
        for each in paragraphs(text.replace(ANSWER_PLACEHOLDER, ""))
        if each not in heading.prompt and not _POINTS.fullmatch(each)
    ]
    return "\n\n".join(own).strip()


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeError:
        from charset_normalizer import from_bytes

        return str(from_bytes(data).best() or data.decode("cp1252", errors="replace"))


class _Splitter:
    def __init__(self, headings: list[Heading]) -> None:
        self._headings = headings
        self.lines: dict[str, list[str]] = {"": []}
        self._current = self.lines[""]

    def take_cell(self, cell: dict[str, Any]) -> None:
        text, ours = "".join(cell["source"]), cell.get("metadata", {}).get("pacgrade")
        if ours is not None or (re.match(r"\s*##? ", text) and cell["cell_type"] == "markdown"):
            name = ours.get("question", "") if isinstance(ours, dict) else ""
            self._begin(name if any(name == each.name for each in self._headings) else "")
        if cell["cell_type"] == "code" and text.strip():
            self._current += ["````python", text, "````"]
        elif cell["cell_type"] != "code":
            self.take_text(text)
        self._current += ["", *_pictures(cell), ""]

    def take_text(self, text: str) -> None:
        fence = ""
        for line in text.splitlines():
            if opened := _FENCE.match(line):
                fence = "" if fence and opened[1].startswith(fence) else fence or opened[1]
            found = self._question_in(line, in_code=bool(fence))
            if found:
                fence = ""  # the student left it open
                self._begin(found[0])
            if not found or found[1]:
                self._current.append(found[1] if found else line)

    def _begin(self, name: str) -> None:
        self._current = self.lines.setdefault(name, [])

    def _question_in(self, line: str, in_code: bool) -> tuple[str, str] | None:
        """The question that the line begins, and whatever of the answer is on that line."""
        marks = _HEADING.match(line)
        assert marks
        text, is_marked = marks[2], marks[2] != line.lstrip()
        numbered = _NUMBER.match(text)
        for heading in self._headings:
            if numbered and f"W{numbered[1]}" == heading.number:
                rest = numbered[3].strip(" *_#")
                if heading.title and bare(rest) == bare(heading.title):
                    return heading.name, ""
                # A sentence may begin with W1 too, and a weight may be called w1.
                is_set_off = text[0] == "W" and (numbered[2].strip() or not rest)
                if not in_code and (marks[1] or is_set_off):
                    return heading.name, rest
            elif is_marked and not in_code and heading.title and bare(text) == bare(heading.title):
                return heading.name, ""
        return None


def _pictures(cell: dict[str, Any]) -> Iterator[str]:
    """Those pasted into the cell, and those that it drew."""
    outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
    for bundle in [*cell.get("attachments", {}).values(), *outputs]:
        for kind in _PICTURE_TYPES:
            if kind in bundle:
                yield f"![](data:{kind};base64,{''.join(''.join(bundle[kind]).split())})"
