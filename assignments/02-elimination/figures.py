"""The pictures of `elimination`."""

import math
from collections.abc import Collection, Sequence
from typing import Any

from pacgrade.kit import Call, Case, Student, Variant, as_list, as_set, figure, sketch
from paclab.formulas import (
    Example,
    as_colouring,
    as_example,
    as_input,
    as_literals,
    in_order,
    show_joined,
    show_literal,
    words,
)
from paclab.plots import BLUE, GREEN, GREY, ORANGE, RED, draw_points, figure_legend_below

COLOURS = [(BLUE, "o"), (ORANGE, "s"), (GREEN, "D")]


def bits(x: Sequence[int]) -> str:
    return "".join(str(int(bit)) for bit in x)


def draw_table(ax: Any, d: int, rows: Sequence[Collection[int]], examples: list[str]) -> list[int]:
    """A row for each set of literals. Returns the literal of each column."""
    columns = in_order(j for j in range(-d, d + 1) if j)
    cells = [(at, seen, j) for seen in range(len(rows)) for at, j in enumerate(columns)]
    kept = [(at, seen) for at, seen, j in cells if j in rows[seen]]
    removed = [
        (at, seen) for at, seen, j in cells if seen and j in {*rows[seen - 1]} - {*rows[seen]}
    ]
    draw_points(ax, kept, color=BLUE, markersize=9, label="kept")
    draw_points(ax, removed, color=GREY, marker="x", markersize=9, label="just removed")
    ax.set_xticks(range(2 * d), map(show_literal, columns))
    ax.set_yticks(range(len(rows)), ["start", *examples])
    ax.set(xlim=(-0.5, 2 * d - 0.5), ylim=(len(rows) - 0.5, -0.5))
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    ax.hlines([seen - 0.5 for seen in range(len(rows))], -0.5, 2 * d - 0.5, GREY, linewidth=0.4)
    return columns


def place(vertex: int, d: int) -> tuple[float, float]:
    angle = 2 * math.pi * (vertex - 1) / d
    return math.sin(angle), math.cos(angle)


def draw_edges(ax: Any, d: int, edges: Sequence[Sequence[int]], **style: Any) -> None:
    gap = (math.nan, math.nan)
    if ends := [end for i, j in edges for end in (place(i, d), place(j, d), gap)]:
        ax.plot(*zip(*ends), **{"color": GREY, "linewidth": 1, **style})


def draw_vertices(ax: Any, d: int, vertices: Collection[int], **style: Any) -> None:
    draw_points(ax, [place(vertex, d) for vertex in vertices], markersize=12, **style)
    for vertex in vertices:
        x, y = place(vertex, d)
        ax.text(1.28 * x, 1.28 * y, str(vertex), ha="center", va="center")
    ax.set(xlim=(-1.4, 1.4), ylim=(-1.4, 1.4), aspect="equal")
    ax.set_axis_off()


def draw_colouring(ax: Any, colouring: dict[int, int], names: Sequence[str]) -> None:
    for colour, ((shade, marker), name) in enumerate(zip(COLOURS, names)):
        members = [vertex for vertex in colouring if colouring[vertex] == colour]
        draw_vertices(ax, len(colouring), members, color=shade, marker=marker, label=name)


def legend_beside(ax: Any) -> None:
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5), labelspacing=1.2)


@figure
def elimination_table(fig: Any, student: Student, variant: Variant) -> None:
    """Elimination on four features. Three of the five examples remove six of the eight literals,
    and the two with the other label change nothing. What is left is the target."""
    fig.set_size_inches(6.4, 3)
    inputs = [(1, 1, 0, 1), (0, 1, 0, 1), (1, 0, 0, 1), (1, 1, 1, 0), (1, 1, 0, 0)]
    sample: list[Example] = list(zip(inputs, [1, 0, 1, 0, 1]))
    if not variant.key:
        sample = [(tuple(1 - bit for bit in x), 1 - label) for x, label in sample]
    examples = [f"x = {bits(x)},  label {label}" for x, label in sample]
    draw_table(fig.subplots(), 4, [set(row) for row in student.eliminate(4, sample)], examples)
    figure_legend_below(fig, 2)


@figure
def colouring_as_formula(fig: Any, student: Student, variant: Variant) -> None:
    """A proper colouring of the five-cycle, turned into a formula and back. Each colour's part of
    the formula names the features of the other colours."""
    fig.set_size_inches(6.4, 2.6)
    ax = fig.subplots()
    formula = [set(part) for part in student.to_formula(5, {1: 0, 2: 1, 3: 0, 4: 1, 5: 2})]
    colouring = as_colouring(student.to_colouring(5, formula), 5)
    draw_edges(ax, 5, [(i, i % 5 + 1) for i in range(1, 6)])
    draw_colouring(ax, colouring, [show_joined(part, words(variant.key).meet) for part in formula])
    legend_beside(ax)


@sketch("literals_stay_until_refuted")
def your_table(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax = fig.subplots()
    rows = as_list(calls[0].answer, lambda row: as_literals(row, case.d), len(case.rows))
    columns = draw_table(ax, case.d, rows, [f"x = {bits(x)},  label {y}" for x, y in case.sample])
    wrong = [(columns.index(j), at) for at, row in enumerate(rows) for j in row ^ case.rows[at]]
    draw_points(ax, wrong, color=RED, fillstyle="none", markersize=18, label="wrong in your table")
    figure_legend_below(fig, 3)


@sketch("sample_encodes_the_graph")
def graph_and_its_examples(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, sample = fig.subplots(), as_set(calls[0].answer, as_example)
    for found, shade, label in (True, BLUE, "in your sample"), (False, RED, "missing or wrong"):
        parts = [x for x, example in zip(case.parts, case.sample) if (example in sample) == found]
        edges, vertices = [x for x in parts if len(x) == 2], [x[0] for x in parts if len(x) == 1]
        draw_edges(ax, case.d, edges, color=shade, linestyle="-" if found else "--", label=label)
        marker, name = "o" if found else "X", "" if edges else label
        draw_vertices(ax, case.d, vertices, color=shade, marker=marker, label=name)
    legend_beside(ax)


@sketch("colouring_is_proper")
def your_colouring(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, colouring = fig.subplots(), as_colouring(calls[0].answer, case.d)
    clashes = [(i, j) for i, j in case.edges if colouring[i] == colouring[j]]
    draw_edges(ax, case.d, case.edges, label="may be an edge")
    draw_edges(ax, case.d, clashes, color=RED, linewidth=3, label="ends of one colour")
    draw_colouring(ax, colouring, [f"colour {colour}" for colour in range(3)])
    legend_beside(ax)


@sketch("every_input_is_a_mistake")
def your_sequence(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax = fig.subplots()
    inputs = as_list(calls[0].answer, lambda x: as_input(x, case.d))[:40]
    cells = [(j, at, bit) for at, x in enumerate(inputs, 1) for j, bit in enumerate(x, 1)]
    for value, fill in (1, "full"), (0, "none"):
        points = [(j, at) for j, at, bit in cells if bit == value]
        draw_points(ax, points, color=BLUE, fillstyle=fill, markersize=9, label=f"bit {value}")
    for at, literal in enumerate(in_order(case.target)):
        label = "" if at else "in the target"
        ax.axvspan(abs(literal) - 0.5, abs(literal) + 0.5, color=GREY, alpha=0.2, label=label)
    ax.set_xticks(range(1, case.d + 1), map(show_literal, range(1, case.d + 1)))
    ax.set_yticks(range(1, len(inputs) + 1))
    ax.set(xlim=(0.5, case.d + 0.5), ylim=(len(inputs) + 1, 0), ylabel="your inputs, in order")
    legend_beside(ax)
