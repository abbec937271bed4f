"""A handout's figures, drawn with the reference, and shared by variants that would draw alike."""

import io
from collections import deque
from functools import cached_property
from typing import Any

from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.runtime.feedback.plot_style import styled_figure

_PNG_DPI = 110


class _Watched:
    """Stands for an object, and notes which of its attributes are read."""

    __slots__ = "_names", "_target"

    def __init__(self, target: object, names: set[str]) -> None:
        self._target, self._names = target, names

    def __getattr__(self, name: str) -> Any:
        self._names.add(name)
        return getattr(self._target, name)


class Figure:
    """`data` is a PNG, since no notebook viewer shows an SVG in Markdown."""

    media_type = "image/png"

    def __init__(self, source: VariantSource, name: str) -> None:
        declared = source.assignment.pictures[name]
        self.name, self.caption, self._function = name, declared.title, declared.function
        self._definitions: set[str] = set()
        self._parameters: set[str] = set()
        student = _Watched(source.module, self._definitions)
        with styled_figure() as self._drawing:
            self._function(self._drawing, student, _Watched(source.variant, self._parameters))
            self.svg = self._saved("svg", metadata={"Date": None, "Creator": None})
        self._drawing.set_layout_engine("none")  # the layout is slow, and is now known
        self._inputs = self._inputs_in(source)

    def serves(self, source: VariantSource, name: str) -> bool:
        is_same = source.assignment.pictures[name].function is self._function
        return is_same and self._inputs_in(source) == self._inputs

    def _inputs_in(self, source: VariantSource) -> list[str]:
        """The parameters that the drawing read, and all the code that it could run."""
        reference = source.reference
        code = reference.text
        if not any(name.startswith("__") for name in self._definitions):
            code = "\n".join(map(reference.of, reference.needed_by(self._definitions)))
        for docstring in reference.docstrings():
            code = code.replace(reference.of(docstring), "")
        return [code, *(repr(getattr(source.variant, x, None)) for x in sorted(self._parameters))]

    @cached_property
    def data(self) -> bytes:
        with styled_figure():
            return self._saved("png", dpi=_PNG_DPI, metadata={"Software": None})

    def _saved(self, kind: str, **options: Any) -> bytes:
        file = io.BytesIO()
        self._drawing.savefig(file, format=kind, **options)
        return file.getvalue()


_drawn: deque[Figure] = deque(maxlen=40)


def drawn_figure(source: VariantSource, name: str) -> Figure:
    figure = next((each for each in reversed(_drawn) if each.serves(source, name)), None)
    if not figure:
        figure = Figure(source, name)
        _drawn.append(figure)
    return figure
