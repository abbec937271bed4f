"""The handout as one HTML file, with its fonts, formulas and figures inside it."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import count

from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.frame import fill_page, numbered_heading, task_heading_html
from pacgrade.authoring.handout.markdown import line_to_html, prose_to_html, to_html
from pacgrade.authoring.handout.parts import (
    Figure,
    Part,
    Question,
    Stub,
    TaskHeading,
    handout_parts,
)
from pacgrade.authoring.handout.statement import Statements
from pacgrade.runtime.formats.frozen import FrozenVariant


@dataclass
class Entry:
    """A line of the contents."""

    anchor: str
    title: str  # as HTML


def render_handout(source: VariantSource, frozen: FrozenVariant) -> str:
    title, *parts = handout_parts(source, frozen)
    sections: list[Entry] = []

    def anchored(heading: re.Match[str]) -> str:
        sections.append(Entry(f"section-{len(sections) + 1}", heading[1]))
        return f'<h2 id="{sections[-1].anchor}">{heading[1]}</h2>'

    body = re.sub(r"<h2>(.*?)</h2>", anchored, "".join(_html_of(parts, Statements(source))))
    return fill_page(
        "handout.html",
        frozen.title,
        heading=title,
        frozen=frozen,
        assignment=source.assignment,
        sections=sections,
        questions=[part for part in parts if isinstance(part, Question)],
        body=body,
    )


def _html_of(parts: list[Part], statements: Statements) -> Iterator[str]:
    first_task = next(part for part in parts if isinstance(part, TaskHeading))
    figure_numbers = count(1)
    for part in parts:
        if part is first_task:
            yield statements.conventions()
        match part:
            case TaskHeading():
                yield task_heading_html(part)
            case Stub():
                yield statements.of(part.task)
            case Figure():
                yield _figure(part, next(figure_numbers))
            case Question():
                about = f"{part.points:g} points" if part.points else ""
                yield numbered_heading(part.name, part.number, line_to_html(part.title), about)
                yield to_html(part.prompt)
            case _:
                yield to_html(part.markdown)


def _figure(figure: Figure, number: int) -> str:
    data = base64.b64encode(figure.svg).decode()
    alt = escape(figure.name.replace("_", " "))
    caption = f"<b>Figure {number}.</b> {prose_to_html(figure.caption, True)}"
    image = f'<img alt="{alt}" src="data:image/svg+xml;base64,{data}">'
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>\n"
