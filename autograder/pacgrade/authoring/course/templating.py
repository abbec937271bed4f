"""Fills a variant's parameters into docstrings and handouts."""

import re
import traceback
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from pacgrade.authoring.course.formulas import as_markdown
from pacgrade.authoring.course.reading import read_text
from pacgrade.runtime.errors import UserError

_UNNAMED = "<template>"
_TAG = re.compile("<[<%#]")

# Jinja's usual delimiters are all common in TeX.
_environment = jinja2.Environment(
    "<%", "%>", "<<", ">>", "<#", "#>",
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
    loader=jinja2.DictLoader({}),
)  # fmt: skip
_environment.filters["typeset"] = as_markdown
_compile = cache(_environment.from_string)


class _Includes(jinja2.BaseLoader):
    """Finds a file beside the one being filled, or else from the course's root."""

    def __init__(self, folder: Path, root: Path) -> None:
        self.folder, self.root = folder, root
        self.found: dict[str, Path] = {}

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        paths = [(folder / template).resolve() for folder in (self.folder, self.root)]
        path = next(filter(Path.is_file, paths), None)
        if not path:
            raise jinja2.TemplateNotFound(template)
        secret = self.root / "solutions"
        if path.is_relative_to(secret) and not self.folder.is_relative_to(secret):
            raise jinja2.TemplateError(f"{template} is under solutions/, so it must not ship.")
        if not path.is_relative_to(self.root):
            raise jinja2.TemplateError(f"{template} is outside the course.")
        self.found[template] = path
        text = read_text(path)
        return text, str(path), lambda: path.is_file() and read_text(path) == text


@cache
def _file_environment(folder: Path, root: Path) -> tuple[jinja2.Environment, _Includes]:
    includes = _Includes(folder, root)
    return _environment.overlay(loader=includes), includes


@cache
def _compile_with(environment: jinja2.Environment, text: str) -> jinja2.Template:
    return environment.from_string(text)


def render(text: str, values: dict[str, Any], where: object, first_line: int = 1) -> str:
    if not _TAG.search(text):  # compiling is slow, and most texts are plain
        return text
    try:
        return _compile(text).render(values)
    except jinja2.TemplateError as error:
        line = first_line + _place_of(error, [])[1] - 1
        raise UserError(f"{where}, line {line}: {_reason(error)}") from None


def render_file(path: Path, values: dict[str, Any], root: Path) -> str:
    """The file may include others of the course at `root`."""
    environment, _ = _file_environment(path.parent, root)
    try:
        return _compile_with(environment, read_text(path)).render(values)
    except UserError:
        raise
    except Exception as error:  # the template calls the author's own code
        filename, line = _place_of(error, included_files(path, root))
        where = path if filename == _UNNAMED else filename
        raise UserError(f"{where}, line {line}: {_reason(error)}") from None


def included_files(path: Path, root: Path) -> list[Path]:
    """What `render_file` has included for the file so far."""
    return list(_file_environment(path.parent, root)[1].found.values())


def _reason(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f"there is no file {error.name} to include."
    if isinstance(error, RecursionError):
        return "this includes or calls itself without end."
    if isinstance(error, jinja2.TemplateError):
        return str(error.message)
    return f"{type(error).__name__}: {error}"


def _place_of(error: Exception, included: list[Path]) -> tuple[str, int]:
    if isinstance(error, jinja2.TemplateSyntaxError):
        return error.filename or _UNNAMED, error.lineno
    templates = {_UNNAMED, *map(str, included)}
    frames = traceback.extract_tb(error.__traceback__)
    places = [(each.filename, each.lineno or 1) for each in frames if each.filename in templates]
    return places[-1] if places else (_UNNAMED, 1)


def holds(condition: str, values: dict[str, Any], where: object) -> bool:
    return condition == "true" or bool(render(f"<% if {condition} %>1<% endif %>", values, where))
