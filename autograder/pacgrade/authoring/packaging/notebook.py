"""NAME.ipynb: the handout, the stub and the checks in one file."""

import ast
import base64
import json
import re
from collections.abc import Iterator
from typing import Any

from pacgrade.authoring.course.python_source import PythonSource, docstring_of
from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.authoring.handout.parts import Figure, Question, Stub, Title, handout_parts
from pacgrade.authoring.packaging.shipped import fill
from pacgrade.authoring.packaging.zips import Files, pack, unpack
from pacgrade.runtime.formats.frozen import FrozenVariant
from pacgrade.runtime.submission.notebook import ANSWER_PLACEHOLDER, SETUP

Cell = dict[str, Any]

_PACKED = re.compile(rb'\\"(UEsDB[\w+/=]+)')  # a zip in base64, as a string inside JSON
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # for Colab, and for the rest


def notebook_file(source: VariantSource, frozen: FrozenVariant, bundle: Files) -> bytes:
    cells = list(_cells(source, frozen, bundle))
    for number, cell in enumerate(cells, 1):
        cell["id"] = f"cell-{number}"
    notebook = {"cells": cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False).encode() + b"\n"


def notebook_contents(notebook: bytes) -> Files:
    """All that can be read from it: the bundle's files, and the text of its cells."""
    files: Files = {}
    for packed in _PACKED.findall(notebook):
        files |= unpack(base64.b64decode(packed))
    cells = json.loads(_PACKED.sub(rb'\\"', notebook))["cells"]
    files["cells.md"] = "\n".join("".join(cell["source"]) for cell in cells).encode()
    return files


def _cells(source: VariantSource, frozen: FrozenVariant, bundle: Files) -> Iterator[Cell]:
    preamble, code_by_task = _split_stub(source)
    for part in handout_parts(source, frozen):
        if isinstance(part, Figure):
            uri = f"data:image/png;base64,{base64.b64encode(part.png).decode()}"
            yield _text(f"![{part.name.replace('_', ' ')}]({uri})\n\n{part.caption}")
        elif isinstance(part, Stub):
            yield _code(code_by_task[part.task])
            yield _code(f"%check {part.task}")
        elif isinstance(part, Question) and part.points:
            yield _text(part.markdown)
            answer = _text(f"## {part.number} {part.title}\n\n{ANSWER_PLACEHOLDER}")
            answer["metadata"]["pacgrade"] = {"question": part.name}
            yield answer
        else:
            yield _text(part.markdown)
        if isinstance(part, Title):
            yield _text(fill("notebook_start.md", frozen=frozen).decode())
            packed = base64.b64encode(pack(bundle)).decode()
            setup = _code(fill("notebook_setup.py.txt", setup=SETUP, packed=packed).decode())
            setup["metadata"] |= _FOLDED
            yield setup
            yield _code(preamble)
    yield _text(fill("notebook_end.md", frozen=frozen).decode())
    yield _code("%check")


def _split_stub(source: VariantSource) -> tuple[str, dict[str, str]]:
    """What the tasks share, and each task's own code."""
    stub = PythonSource(source.stub, "the stub")
    own = {
        name: [stub.definitions[each] for each in task.names]
        for name, task in source.assignment.tasks.items()
    }
    removed: list[ast.AST] = [node for nodes in own.values() for node in nodes]
    about = ""
    if docstring := docstring_of(stub.tree):
        removed.append(docstring)
        about = stub.of(docstring).strip('"').partition("With the next line, doctest")[0].strip()
        about = "\n".join(f"# {line}".rstrip() for line in about.split("\n"))
    shared = re.sub(r"\n{3,}", "\n\n", stub.replaced((node, "") for node in removed))
    by_task = {
        name: "\n\n\n".join(stub.of(node) for node in sorted(nodes, key=stub.span))
        for name, nodes in own.items()
    }
    return about + shared, by_task


def _text(text: str) -> Cell:
    lines = text.strip().splitlines(keepends=True)
    return {"cell_type": "markdown", "metadata": {"pacgrade": {}}, "source": lines}


def _code(text: str) -> Cell:
    return _text(text) | {"cell_type": "code", "execution_count": None, "outputs": []}
