"""A handout's figures, drawn with the reference, and shared by variants that would draw alike."""

import io
from collections import deque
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
    """The page shows `svg`. The notebook has `png`, since no viewer shows an SVG in Markdown."""

    def __init__(self, source: VariantSource, name: str) -> None:
        declared = source.assignment.pictures[name]
        self.name, self.caption, self._function = name, declared.title, declared.function
        self._definitions: set[str] = set()
        self._parameters: set[str] = set()
        student = _Watched(source.module, self._definitions)
        with styled_figure() as drawing:
            self._function(drawing, student, _Watched(source.variant, self._parameters))
            self.png, self.svg = _png_and_svg(drawing)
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
        for docstring in reference.docstring_texts:
            code = code.replace(docstring, "")
        return [code, *(repr(getattr(source.variant, x, None)) for x in sorted(self._parameters))]


def _png_and_svg(drawing: Any) -> tuple[bytes, bytes]:
    from matplotlib import rc_context
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    FigureCanvasAgg(drawing)
    drawing.set_dpi(_PNG_DPI)  # so that the PNG finds its texts already measured
    if drawing.axes and (engine := drawing.get_layout_engine()):
        engine.execute(drawing)
    png, svg = io.BytesIO(), io.BytesIO()
    # With any layout engine, even the one called "none", each saving would draw twice.
    with rc_context({"figure.constrained_layout.use": False}):
        drawing.set_layout_engine(None)
        drawing.savefig(png, format="png", dpi=_PNG_DPI, metadata={"Software": None})
        drawing.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return png.getvalue(), svg.getvalue()


_drawn: deque[Figure] = deque(maxlen=40)


def drawn_figure(source: VariantSource, name: str) -> Figure:
    figure = next((each for each in reversed(_drawn) if each.serves(source, name)), None)
    if not figure:
        figure = Figure(source, name)
        _drawn.append(figure)
    return figure
