"""A handout's figures, drawn with the reference."""

import io
from functools import cached_property, lru_cache
from typing import Any

from pacgrade.authoring.course.variant_source import VariantSource
from pacgrade.runtime.feedback.plot_style import styled_figure

_PNG_DPI = 110


class Figure:
    """Drawn once. `data` is a PNG, since no notebook viewer shows an SVG in Markdown."""

    media_type = "image/png"

    def __init__(self, source: VariantSource, name: str) -> None:
        declared = source.assignment.pictures[name]
        self.name, self.caption = name, declared.title
        with styled_figure() as self._drawing:
            declared.function(self._drawing, source.module, source.variant)
            self.svg = self._saved("svg", metadata={"Date": None, "Creator": None})
        self._drawing.set_layout_engine("none")  # the layout is slow, and is now known

    @cached_property
    def data(self) -> bytes:
        with styled_figure():
            return self._saved("png", dpi=_PNG_DPI, metadata={"Software": None})

    def _saved(self, kind: str, **options: Any) -> bytes:
        file = io.BytesIO()
        self._drawing.savefig(file, format=kind, **options)
        return file.getvalue()


drawn_figure = lru_cache(maxsize=16)(Figure)
