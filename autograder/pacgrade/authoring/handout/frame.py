"""What the handout's page and the key's share: the head, the style and the headings."""

from html import escape
from typing import Any

from pacgrade.authoring.course import templating
from pacgrade.authoring.course.reading import read_text
from pacgrade.authoring.handout.fonts import font_rules
from pacgrade.authoring.handout.markdown import line_to_html, prose_to_html, to_html
from pacgrade.authoring.handout.parts import TEMPLATES, TaskHeading


def fill_page(template: str, title: str, **values: Any) -> str:
    converters = {"markdown": to_html, "line": line_to_html, "prose": prose_to_html}
    body = _filled(template, values | converters)
    style = read_text(TEMPLATES / "style.css")
    return _filled(
        "frame.html", {"title": title, "body": body, "style": style, "fonts": font_rules()}
    )


def _filled(template: str, values: dict[str, Any]) -> str:
    return templating.render(read_text(TEMPLATES / template), values, TEMPLATES / template)


def numbered_heading(name: str, number: str, title: str, about: str) -> str:
    """`title` is HTML."""
    small = f" <small>{escape(about)}</small>" if about else ""
    return f'<h3 id="{name}"><span class="number">{number}</span> {title}{small}</h3>\n'


def task_heading_html(heading: TaskHeading) -> str:
    return numbered_heading(
        heading.task, heading.number, f"<code>{heading.task}</code>", heading.about
    )
