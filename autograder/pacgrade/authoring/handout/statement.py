"""A stub's definitions as HTML: signatures and examples as code, and docstrings typeset."""

import ast
import re
import textwrap
from collections.abc import Iterator
from html import escape

from pacgrade.authoring.course.formulas import pieces
from pacgrade.authoring.course.inputs_text import INPUTS_HEADING
from pacgrade.authoring.course.python_source import Definition, PythonSource, assigned_name
from pacgrade.authoring.course.variant_source import FOR_DOCTEST, VariantSource
from pacgrade.authoring.handout.markdown import prose_to_html

_ITEM = re.compile(r"^ *([-*]|\d+\.) +", re.MULTILINE)
_STEP = re.compile(r"^- ([A-Z]): ", re.MULTILINE)
_SKIPPED = re.compile(r" *# doctest: \+SKIP\n(.*)")
_CONDITION = re.compile(r"(If .{40,}?,) (then\b.*)", re.DOTALL)


class Statements:
    def __init__(self, source: VariantSource) -> None:
        self._source, self._stub = source, PythonSource(source.stub, "the stub")

    def of(self, task: str) -> str:
        names = self._source.assignment.tasks[task].names
        is_proof = task in self._source.proofs
        return "".join(_statement(self._stub.definitions[name], is_proof) for name in names)

    def conventions(self) -> str:
        """What the top of the stub tells a reader, and the statements rely on."""
        stub, tasks = self._stub, self._source.assignment.tasks.values()
        docstring = (ast.get_docstring(stub.tree) or "").replace(FOR_DOCTEST, "")
        parts = list(_blocks(docstring.partition("\n\n")[2], is_proof=False))
        if aliases := [x for x in stub.tree.body if assigned_name(x) not in ("", "VARIANT")]:
            parts.append(_code_block([stub.of(alias) for alias in aliases]))
        protocols = stub.definitions.keys() - {name for task in tasks for name in task.names}
        parts += [_statement(stub.definitions[name], False) for name in sorted(protocols)]
        if not parts:
            return ""
        heading = '<p class="signature"><b>At the top of the file, for all tasks</b></p>'
        return f'<div class="statement">{heading}{"".join(parts)}</div>'


def _statement(node: Definition, is_proof: bool) -> str:
    parts = [f'<p class="signature"><code>{_signature(node)}</code></p>']
    parts += _blocks(ast.get_docstring(node) or "", is_proof)
    parts += [_statement(inner, is_proof) for inner in node.body if isinstance(inner, Definition)]
    return f'<div class="statement">{"".join(parts)}</div>\n'


def _signature(node: Definition) -> str:
    """It breaks between parameters first."""
    decorators = "".join(f"@{escape(ast.unparse(each))}<br>" for each in node.decorator_list)
    if isinstance(node, ast.ClassDef):
        bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
        return f"{decorators}class <b>{node.name}</b>{escape(bases)}"
    parameters = _split_at_commas(f"{ast.unparse(node.args)})")
    parts = [escape(text) for text in parameters]
    if node.returns:
        parts.append(escape(f"-> {ast.unparse(node.returns)}"))
    spans = " ".join(f'<span class="whole">{part}</span>' for part in parts)
    return f"{decorators}def <b>{node.name}</b>({spans}"


def _split_at_commas(text: str) -> list[str]:
    parts = [""]
    for word in text.split(" "):
        last = parts[-1]
        if last.endswith(",") and sum(map(last.count, "([{")) == sum(map(last.count, ")]}")):
            parts.append(word)
        else:
            parts[-1] = f"{last} {word}".lstrip()
    return parts


def _blocks(docstring: str, is_proof: bool) -> Iterator[str]:
    for block in re.split(r"\n\s*\n", docstring.strip("\n")):
        text, prompt, example = block.partition(">>>")
        if text.strip():
            yield _block(text.rstrip(), is_proof)
        if prompt:
            example = _SKIPPED.sub(r"\n\1  # or any other right answer", example)
            yield _code_block(f"{prompt}{example}".split("\n"))


def _block(text: str, is_proof: bool) -> str:
    if is_proof and _STEP.match(text):
        _, *rest = _STEP.split(text)
        return steps_table(dict(zip(rest[::2], map(step_to_html, rest[1::2]))))
    opening, *rest = _ITEM.split(text)
    is_list = rest and (not opening.strip() or len(rest) > 2 or opening.rstrip().endswith(":"))
    if is_list:
        tag = "ul" if rest[0] in "-*" else "ol"
        items = "".join(f"<li>{prose_to_html(item, is_proof)}</li>" for item in rest[1::2])
        html = f"{_paragraph(opening, is_proof)}<{tag}>{items}</{tag}>"
        return f'<div class="inputs">{html}</div>' if opening.strip() == INPUTS_HEADING else html
    if text.startswith(" "):
        return _indented(textwrap.dedent(text), is_proof)
    opening, *indented = re.split(r"\n(?=    )", text, maxsplit=1)
    return _paragraph(opening, is_proof) + "".join(_block(each, is_proof) for each in indented)


def _paragraph(text: str, is_proof: bool) -> str:
    html = re.sub(
        r"^Claim:",
        "<b>Claim.</b>" if text[7:8].isupper() else "<b>Claim:</b>",
        prose_to_html(text, is_proof),
    )
    return f"<p>{html}</p>" if html else ""


def _indented(text: str, is_proof: bool) -> str:
    """A table if its lines are in columns, code if it has any, and otherwise a display."""
    lines = text.split("\n")
    rows = [re.split(r" {3,}", line) for line in lines]
    if len(rows) > 1 and all(len(row) == len(rows[0]) > 1 for row in rows):
        cells = ["".join(f"<td>{prose_to_html(x, is_proof)}</td>" for x in row) for row in rows]
        return f'<div class="wide"><table><tr>{"</tr><tr>".join(cells)}</tr></table></div>'
    has_code = any(piece.is_code for line in lines for piece in pieces(line, is_proof))
    if has_code or any(line.startswith(" ") for line in lines):
        return _code_block(lines)
    shown = ["&ensp; ".join(prose_to_html(cell, is_proof) for cell in row) for row in rows]
    return f'<p class="set-off">{"<br>".join(shown)}</p>'


def _code_block(lines: list[str]) -> str:
    """Each line is an element, so that what a narrow screen wraps of it is indented."""
    spans = "".join(f"<span>{escape(line, quote=False)}\n</span>" for line in lines)
    return f'<pre class="lines"><code>{spans}</code></pre>'


def step_to_html(text: str) -> str:
    """What follows from a long condition starts a line of its own."""
    condition = _CONDITION.fullmatch(" ".join(text.split()))
    return "<br>".join(
        prose_to_html(x, True) for x in (condition.groups() if condition else [text])
    )


def steps_table(steps: dict[str, str]) -> str:
    """`steps` has each one's HTML, by its letter."""
    rows = "".join(f"<dt>{letter}</dt><dd>{html}</dd>\n" for letter, html in steps.items())
    return f'<dl class="steps">{rows}</dl>'
