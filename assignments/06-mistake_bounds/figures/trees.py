"""Draws a mistake tree."""

from typing import Any

from pacgrade.kit import as_list
from paclab.plots import BLUE, GREEN, GREY, RED
from paclab.version_spaces import Rows


def draw_tree(ax: Any, tree: Any, rows: Rows) -> None:
    """Leaves that contradict their path, or name no row, are red."""

    def draw(tree: Any, across: float, path: list[tuple[int, int]]) -> None:
        depth, centred = len(path), {"ha": "center", "va": "center"}
        depths.append(depth)
        if not isinstance(tree, tuple | list):
            i = int(tree)
            fits = 0 <= i < len(rows) and all(rows[i][x] == y for x, y in path)
            colour = GREEN if fits else RED
            frame = {"boxstyle": "square", "facecolor": "white", "edgecolor": colour}
            ax.text(across, -depth, f"row {i}", color=colour, bbox=frame, **centred)
            return
        x, *children = as_list(tree, length=3)
        frame = {"boxstyle": "round", "facecolor": "white", "edgecolor": BLUE}
        ax.text(across, -depth, f"x = {x}", bbox=frame, **centred)
        for y, child in enumerate(children):
            below = across + (y - 0.5) / 2**depth
            ax.plot([across, below], [-depth, -depth - 1], color=GREY, linewidth=1)
            backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            ax.text((across + below) / 2, -depth - 0.5, str(y), bbox=backing, **centred)
            draw(child, below, [*path, (int(x), y)])

    depths: list[int] = []
    draw(tree, 0, [])
    ax.set(xlim=(-1.05, 1.05), ylim=(-max(depths) - 0.3, 0.3))
    ax.set_axis_off()
