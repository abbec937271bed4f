"""Reads a course's files however they were saved, and says what is wrong in its TOML."""

import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import tomli
from pydantic import TypeAdapter, ValidationError

from pacgrade.authoring.course.manifests import NOT_BLANK, AssignmentManifest, Manifest
from pacgrade.runtime.errors import UserError

T = TypeVar("T")

_SINGLE_QUOTES = "Put a text with backslashes between 'single quotes'."
# TeX that double quotes would silently turn into a tab, a new line or the like.
_ALSO_AN_ESCAPE = re.compile(
    r"(?<!\\)\\([befr][a-z]+|t(?:au|ext[a-z]*|frac|heta|ilde|imes|op?)\b|n(?:abla|eq?|eg|ot|otin|u)\b)"
)
_A_TABLE = "must be a table, such as { key = value }"
_A_TIME = "needs a date, a time and an offset, without quotes: 2027-02-01T23:59:00-05:00"
_MESSAGES = {
    "missing": "is missing",
    "model_type": _A_TABLE,
    "dict_type": _A_TABLE,
    "datetime_type": _A_TIME,
    "timezone_aware": _A_TIME,
}


def read_text(path: Path) -> str:
    """With LF line ends and no BOM."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UserError(f"{path} is missing.") from None
    except UnicodeError:
        raise UserError(f"{path} is not UTF-8. Save it with that encoding.") from None


def read_toml(path: Path, shape: type[T]) -> T:
    text = read_text(path)
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.{_advice(error)}") from None
    _check_backslashes(path, text)
    try:
        return TypeAdapter(shape).validate_python(table)
    except ValidationError as error:
        lines = [
            f"{path}: {'.'.join(map(str, problem['loc']))}: {_explain(problem, shape)}"
            for problem in error.errors()
        ]
        raise UserError("\n".join(lines)) from None


def _advice(error: tomli.TOMLDecodeError) -> str:
    line = error.doc.split("\n")[error.lineno - 1]
    character = error.doc[error.pos : error.pos + 1]
    advice = f"\n    {line}" if line.strip() else ""
    if not character.isascii():
        return f"{advice}\nThat is a {unicodedata.name(character, 'special character')}. Retype it."
    return f"{advice}\n{_SINGLE_QUOTES}" if "\\" in line and '"' in line else advice


def _check_backslashes(path: Path, text: str) -> None:
    """Each suspect is given an escape of its own, which only double quotes turn into a NUL."""
    marked = _ALSO_AN_ESCAPE.sub(lambda found: rf"\u0000{found.start()} ", text)
    if marked != text and (lost := re.search(r"\\x00(\d+) ", repr(tomli.loads(marked)))):
        start = int(lost[1])
        line, command = text.count("\n", 0, start) + 1, _ALSO_AN_ESCAPE.findall(text, start)[0]
        raise UserError(
            f"{path}, line {line}: double quotes would garble \\{command}. {_SINGLE_QUOTES}"
        )


def _explain(problem: Any, shape: type) -> str:
    kind, (*tables, key) = problem["type"], problem["loc"]
    is_at_top = shape is AssignmentManifest and key in AssignmentManifest.model_fields
    if is_at_top and tables and kind in ("extra_forbidden", "model_type"):
        return f"move {key} to the top of the file, above the first [table]"
    if kind == "extra_forbidden":
        keys = [name for model in Manifest.__subclasses__() for name in model.model_fields]
        guesses = get_close_matches(str(key).lower(), keys, n=1)
        if guesses and guesses[0] != key:
            return f"there is no such key; did you mean {guesses[0]}?"
        return "there is no such key here"
    if kind == "string_pattern_mismatch":
        is_blank = problem["ctx"]["pattern"] == NOT_BLANK
        return (
            "is empty" if is_blank else "a name has only letters, digits and _, and no digit first"
        )
    if kind in ("int_type", "float_type", "bool_type") and isinstance(problem["input"], str):
        return f"{problem['msg']}, without quotes"
    return _MESSAGES.get(kind, problem["msg"])
