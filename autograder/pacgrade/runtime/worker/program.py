"""A submission, compiled statement by statement so that a bad one can be skipped."""

import __future__

import ast
import linecache
import sys
from collections.abc import Callable, Collection, Iterator
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import NamedTuple

from pacgrade.runtime.worker.error_text import place_of, summary

_DEFINITIONS = (
    ast.FunctionDef,
    ast.ClassDef,
    ast.Import,
    ast.ImportFrom,
    ast.Assign,
    ast.AnnAssign,
)


class Unreadable(Exception):
    """Python cannot compile the file; the message says where and what to do."""


class Statement(NamedTuple):
    line: int
    code: CodeType
    defines: bool
    instant: bool  # a plain def, an import or a literal: not worth announcing to the judge


def read_source(filename: str, data: bytes) -> str:
    """Decode as `import` would, and keep the lines for tracebacks."""
    try:
        text = decode_source(data)
        if "\0" in text:
            raise UnicodeError("it holds NUL bytes, as UTF-16 does")
    except (SyntaxError, UnicodeError) as error:
        raise Unreadable(
            f"Python cannot decode {filename} ({error}). Save it with the encoding UTF-8."
        ) from None
    linecache.cache[filename] = (len(text), None, [f"{x}\n" for x in text.split("\n")], filename)
    return text


def compile_student_code(code: str | ast.Module, filename: str) -> CodeType:
    """Annotations are never evaluated, as from Python 3.14 on, so a wrong one costs nothing."""
    return compile(code, filename, "exec", __future__.annotations.compiler_flag, dont_inherit=True)


class Program:
    def __init__(self, name: str, filename: str, data: bytes) -> None:
        self.name, self.filename = name, filename
        text = read_source(filename, data)
        try:
            self.statements = list(self._compile(ast.parse(text, filename)))
        except SyntaxError as error:
            quoted = linecache.getline(filename, error.lineno or 0).strip()[:200]
            raise Unreadable(
                f"{place_of(filename, error.lineno or 0)}: {type(error).__name__}: {error.msg}\n"
                f"  {quoted}\nNothing can run until that is fixed. Look at the line above it too."
            ) from None
        except (RecursionError, MemoryError, ValueError) as error:
            raise Unreadable(
                f"Python cannot compile {filename} ({summary(error)}). Simplify its longest "
                "or most deeply nested expression."
            ) from None

    def _compile(self, tree: ast.Module) -> Iterator[Statement]:
        for position, node in enumerate(tree.body):
            literal = isinstance(getattr(node, "value", None), ast.Constant)
            if position and literal and isinstance(node, ast.Expr):
                continue  # compiled alone, a stray string would become the docstring
            instant = literal or (isinstance(node, ast.FunctionDef) and _is_plain(node))
            parts: list[ast.stmt] = [node]
            if isinstance(node, ast.Import):  # so that `import seaborn, math` still gives math
                parts = [ast.copy_location(ast.Import([alias]), node) for alias in node.names]
            for part in parts:
                code = compile_student_code(ast.Module([part], []), self.filename)
                yield Statement(node.lineno, code, isinstance(node, _DEFINITIONS), instant)

    def load(
        self, skip: Collection[int], only_definitions: bool, announce: Callable[[Statement], None]
    ) -> tuple[ModuleType, list[str]]:
        """Run the file as `import` would. Also returns a note on each statement that raised."""
        module = sys.modules[self.name] = ModuleType(self.name)
        module.__file__ = self.filename
        vars(module)["display"] = print  # every notebook has it
        notes = []
        recursion_limit = sys.getrecursionlimit()
        for statement in self.statements:
            if statement.line in skip or (only_definitions and not statement.defines):
                continue
            announce(statement)
            try:
                exec(statement.code, vars(module))
            except BaseException as error:
                place = place_of(self.filename, statement.line)
                notes.append(skipped(place, f"raised {summary(error)}"))
        sys.setrecursionlimit(recursion_limit)  # the file's own may be too low, or past the stack
        return module, notes


def _is_plain(function: ast.FunctionDef) -> bool:
    return not (function.decorator_list or function.args.defaults or function.args.kw_defaults)


def skipped(place: str, cause: str) -> str:
    return f"{place} was skipped, because it {cause.rstrip('.')}."
