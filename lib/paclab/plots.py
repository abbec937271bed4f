"""The colours and marks that all the course's pictures share. Matplotlib 3.5 can draw them."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from paclab.frames import Box, Directions, corners

# Told apart in greyscale and with any common colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, GREY = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#777777",
)


def draw_points(ax: Any, points: Iterable[Sequence[Any]], **style: Any) -> None:
    listed = [(float(x), float(y)) for x, y in points]
    if listed:
        ax.plot(*zip(*listed), **{"linestyle": "none", "marker": "o", "zorder": 3, **style})


def draw_sample(ax: Any, sample: Sequence[tuple[Sequence[Any], int]], size: float = 6) -> None:
    """Labelled points of the plane: dots for 1, crosses for 0."""
    for label, marker, color in [(1, "o", BLUE), (0, "x", GREY)]:
        points = [x for x, y in sample if y == label]
        draw_points(ax, points, marker=marker, color=color, markersize=size, label=f"label {label}")


def draw_box(ax: Any, directions: Directions, box: Box | None, **style: Any) -> None:
    """A box, in outline unless `fill=True`. The empty box draws nothing."""
    if box is not None:
        ax.fill(*zip(*corners(directions, box)), **{"fill": False, "linewidth": 1.6, **style})


def label_plane(ax: Any) -> None:
    ax.set(xlabel="x₁", ylabel="x₂")
    ax.set_aspect("equal", adjustable="datalim")


def legend_below(ax: Any, columns: int = 3) -> None:
    """A legend that covers no data."""
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncol=columns)


def figure_legend_below(fig: Any, columns: int, **options: Any) -> None:
    """One legend for all panels. A blank label makes room, as old matplotlib has no "outside"."""
    legend = fig.legend(loc="lower center", ncol=columns, **options)
    rows = math.ceil(len(legend.get_texts()) / columns) + ("title" in options)
    fig.supxlabel(" ", size=8 + 15 * rows)
