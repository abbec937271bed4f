"""Fills in a student's notebook, and runs it in a real kernel."""

import ast
import zipfile
from contextlib import contextmanager

import nbformat
from nbclient import NotebookClient


def released_notebook(folder, name):
    """`folder` is a variant's, as `pacgrade build` writes it."""
    with zipfile.ZipFile(folder / "student.zip") as archive:
        return nbformat.reads(archive.read(f"{name}.ipynb").decode(), as_version=4)


def filled_notebook(folder, name):
    """With the reference's code in each task's cell, and its helpers in the shared cell."""
    notebook = released_notebook(folder, name)
    reference = (folder / f"solution/{name}.py").read_text(encoding="utf-8")
    lines, statements = reference.split("\n"), {}
    for node in ast.parse(reference).body[1:]:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        statements[getattr(node, "name", node)] = "\n".join(lines[first - 1 : node.end_lineno])
    _setup, shared, *others = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in others:
        if not cell.source.startswith("%check"):
            names = [node.name for node in ast.parse(cell.source).body]
            cell.source = "\n\n\n".join(map(statements.pop, names))
    shared.source = "\n".join(statements.values())
    return notebook


def cell_with(notebook, text):
    return next(x for x in notebook.cells if x.cell_type == "code" and text in x.source)


def shown(cell):
    texts = [
        x.get("text") or x.get("data", {}).get("text/plain") or x.get("evalue")
        for x in cell.outputs
    ]
    return "\n".join(map(str, texts))


def run_all(notebook, folder):
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()


@contextmanager
def kernel(folder):
    """Yields a function that runs one cell's text, and returns the cell."""
    notebook = nbformat.v4.new_notebook()
    client = NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": folder}})

    def run(text):
        notebook.cells.append(nbformat.v4.new_code_cell(text))
        return client.execute_cell(notebook.cells[-1], len(notebook.cells) - 1)

    with client.setup_kernel():
        yield run
