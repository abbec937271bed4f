"""Fills the templates. Whatever they are given is escaped, so users' text stays text."""

import base64
import hashlib
import io
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from markupsafe import Markup

from pacgrade.classroom.digests import digest_of_files
from pacgrade.runtime import feedback
from pacgrade.runtime.formats.text import counted
from pacgrade.runtime.submission.cells import is_notebook

TEMPLATES = Path(__file__).parent / "templates"
_FOLDERS = [TEMPLATES, TEMPLATES.parents[1] / "marking/templates"]


def render(template: str, values: dict[str, Any]) -> bytes:
    page = io.BytesIO()
    render_into(template, values, page)
    return page.getvalue()


def render_into(template: str, values: dict[str, Any], target: IO[bytes]) -> None:
    """Piece by piece, so that a large page is never in memory whole."""
    _environment().get_template(template).stream(values).dump(target, "utf-8", "replace")


def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(_environment().get_template(template).module, name)
    return found


@cache
def makers_digest() -> str:
    """Of the code and templates that pages are made with, so that an upgrade remakes them."""
    here = TEMPLATES.parent
    folders = [here, here.with_name("similarity"), Path(feedback.__file__).parent]
    code = [path for folder in folders for path in folder.glob("*.py")]
    return digest_of_files(sorted([*code, *TEMPLATES.iterdir()]))


def percent(part: int, whole: int) -> str:
    """Rounded, but 0% is nobody and 100% is everybody."""
    rounded = (200 * part + whole) // (2 * whole) if whole else 0
    if part and not rounded:
        return "<1%"
    return ">99%" if rounded == 100 and part < whole else f"{rounded}%"


@cache
def _assets(*names: str) -> Markup:
    """Our own styles or scripts, to stand in a page as they are."""
    environment = _environment()
    return Markup("\n".join(environment.loader.get_source(environment, name)[0] for name in names))


def _script_hash(script: str) -> str:
    """By which a page's policy allows this script and no other."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


@cache
def _environment() -> Any:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_FOLDERS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals.update(
        assets=_assets, counted=counted, percent=percent, is_notebook=is_notebook
    )
    environment.filters.update(
        g=lambda number: "–" if number is None else f"{number:g}",
        quoted=lambda text: quote(text, safe="/@", errors="replace"),
        script_hash=_script_hash,
    )
    return environment
