"""The site's own pages: the front page, and one from which to start each variant."""

from pathlib import Path
from typing import Any

import jinja2

from pacgrade.authoring.course.assignment import Course
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.fonts import font_rules
from pacgrade.authoring.handout.markdown import to_html
from pacgrade.authoring.handout.sources import read_handout
from pacgrade.authoring.packaging.zips import Files
from pacgrade.authoring.site import jupyterlite
from pacgrade.authoring.site.records import Entry, SiteRecord
from pacgrade.runtime.formats.text import counted

INDEX = "index.html"
_STYLE = "course-site.css"
_TEMPLATES = Path(__file__).parent / "templates"

_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_TEMPLATES),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_environment.globals.update(counted=counted, jupyterlite=jupyterlite, style=_STYLE)


def policy_html(source: VariantSource) -> str:
    """As in the handout, whose macros it may use."""
    return to_html(read_handout(source).policy)


def front_files(course: Course, record: SiteRecord) -> Files:
    schedule = sorted(record.entries.values(), key=lambda entry: (entry.number, entry.name))
    return {
        INDEX: _page("front.html", course, root="", entries=schedule, policy=record.policy),
        _STYLE: font_rules().encode() + b"\n" + (_TEMPLATES / "site.css").read_bytes(),
        ".nojekyll": b"",  # or GitHub Pages leaves out files whose names begin with _
    }


def start_page(course: Course, entry: Entry, variant: str, browser_path: str) -> bytes:
    """`variant` is empty for the textbook, and `browser_path` without JupyterLite."""
    root = "../../" if variant else "../"
    return _page(
        "start.html", course, root=root, entry=entry, variant=variant, browser_path=browser_path
    )


def own_link_page(course: Course, entry: Entry) -> bytes:
    """Stands above the variants and names none, so that nobody picks another's."""
    return _page("own_link.html", course, root="../", entry=entry)


def _page(template: str, course: Course, **values: Any) -> bytes:
    page = _environment.get_template(template)
    return page.render(course=course.manifest.title, **values).encode()
