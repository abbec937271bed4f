"""Warnings about what passes on a laptop and would not on the server."""

import ast
import re
import sys
from collections.abc import Iterator

from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.submission.cells import place_in
from pacgrade.runtime.submission.compiled import compile_error, reachable
from pacgrade.runtime.submission.newer_python import newer_names
from pacgrade.runtime.submission.submission import Submission

SERVER_PYTHON = (3, 10)


def differences(submission: Submission, frozen: FrozenVariant) -> Iterator[str]:
    helpers = reachable(submission.source, submission.helpers)
    for name, source in {submission.filename: submission.source, **helpers}.items():
        for line, what in _too_new(source):
            yield (
                f"{place_in(name, source, line)}: {what} will fail on the server, "
                "which has Python {}.{}.".format(*SERVER_PYTHON)
            )
    if helpers:
        yield f"Your file imports {', '.join(sorted(helpers))}. Hand that in too."
    if submission.declared_variant != frozen.name:
        yield f'The server expects this line in your file: VARIANT = "{frozen.name}"'


def _too_new(source: bytes) -> Iterator[tuple[int, str]]:
    if compile_error(source):
        return  # the checks report it
    yield from newer_names(source, SERVER_PYTHON)
    try:
        tree = ast.parse(source, feature_version=SERVER_PYTHON)
    except SyntaxError as error:
        yield error.lineno or 1, "this syntax"
    except (RecursionError, MemoryError):
        return
    else:
        if sys.version_info >= (3, 12) and re.search(rb"""\b[rR]?[fF][rR]?["']""", source):
            yield from _new_f_strings(tree, source.splitlines())


def _new_f_strings(tree: ast.AST, lines: list[bytes]) -> Iterator[tuple[int, str]]:
    """From 3.12 an f-string may hold its own quote mark, and `feature_version` lets that pass."""
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr) and node.lineno == node.end_lineno:
            text = lines[node.lineno - 1][node.col_offset : node.end_col_offset]
            if re.match(
                rb"""[rRfF]+(["'])(?!\1)(?:(?!\1).)*\{(?:(?!\1)[^{}])*(\1|\\)""",
                text.replace(b"{{", b""),
            ):
                yield node.lineno, "this quote mark or backslash inside an f-string's braces"
