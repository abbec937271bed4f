"""Python source as text with its syntax tree: replaced piece by piece, so its layout survives."""

import ast
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Any

from pacgrade.kit.notation import as_python

Definition = ast.FunctionDef | ast.ClassDef
Span = tuple[int, int]


class PythonSource:
    def __init__(self, text: str, filename: str) -> None:
        self.text, self.filename = text, filename
        self.tree = ast.parse(text, filename)
        self._bytes = text.encode()  # columns in the tree count bytes
        self._starts = [0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]
        self.definitions = {x.name: x for x in self.tree.body if isinstance(x, Definition)}

    def span(self, node: Any) -> Span:
        start = self._starts[node.lineno - 1] + node.col_offset
        if decorators := getattr(node, "decorator_list", None):
            start = self.span(decorators[0])[0] - 1
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def between(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()

    def of(self, node: ast.AST) -> str:
        return self.between(*self.span(node))

    def replaced(self, changes: Iterable[tuple[ast.AST, str]]) -> str:
        data = self._bytes
        spans = [(self.span(node), new) for node, new in changes]
        for (start, end), new in sorted(spans, reverse=True):
            data = data[:start] + new.encode() + data[end:]
        return data.decode()

    def with_constants(self, values: dict[str, Any]) -> str:
        """Each top-level `NAME = …` takes the value of `name`, where there is one."""
        return self.replaced(
            (node.value, _literal(values[name.lower()]))
            for node in self.tree.body
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value
            if (name := assigned_name(node)).isupper() and name.lower() in values
        )

    def needed_by(self, names: Iterable[str]) -> list[ast.stmt]:
        """The top-level statements that these definitions use, themselves included, in order."""
        wanted = set(names)
        needed: list[ast.stmt] = []
        while found := [
            node for node in self.tree.body if node not in needed and _may_define(node, wanted)
        ]:
            needed += found
            wanted.update(*(self._names_used[statement] for statement in found))
        return sorted(needed, key=lambda node: node.lineno)

    @cached_property
    def _names_used(self) -> dict[ast.stmt, set[str]]:
        return {
            statement: {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
            for statement in self.tree.body
        }

    @cached_property
    def docstring_texts(self) -> list[str]:
        return list(map(self.of, self.docstrings()))

    def docstrings(self) -> list[ast.Expr]:
        owners = [self.tree, *self.definitions.values()]
        owners += [x for owner in owners[1:] for x in owner.body if isinstance(x, Definition)]
        return [found for owner in owners if (found := docstring_of(owner))]


def _may_define(node: ast.stmt, names: set[str]) -> bool:
    if isinstance(node, Definition):
        return node.name in names
    if name := assigned_name(node):
        return name in names
    return not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _literal(value: Any) -> str:
    text = as_python(value, 10**6)
    if isinstance(value, str) and text[1:-1] == value and '"' not in value:
        return f'"{value}"'  # in the quotes that the formatter would choose
    return text


def assigned_name(node: ast.stmt) -> str:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    return target.id if isinstance(target, ast.Name) else ""


def docstring_of(node: Any) -> ast.Expr | None:
    return node.body[0] if ast.get_docstring(node) is not None else None


def body_of(definition: Definition) -> list[ast.stmt]:
    """Its statements, without the docstring."""
    return definition.body[1:] if docstring_of(definition) else definition.body
