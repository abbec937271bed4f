"""The pictures of `sauer`."""

from collections.abc import Collection, Sequence
from itertools import combinations
from random import Random
from typing import Any

from pacgrade.kit import (
    Call,
    Case,
    Student,
    Variant,
    as_bit,
    as_items,
    as_list,
    expect,
    figure,
    sketch,
)
from paclab.frames import AXES, as_box
from paclab.labelings import (
    Labeling,
    as_class,
    as_points,
    as_subset,
    as_two_classes,
    first_difference,
    missing_pattern,
    show_row,
)
from paclab.plots import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    RED,
    draw_box,
    draw_points,
    draw_sample,
    figure_legend_below,
    legend_below,
)


def draw_rows(ax: Any, placed: Sequence[tuple[Labeling, float, float]]) -> None:
    """Each (labeling, x, y) as a line of dots that starts at (x, y): full for 1, hollow for 0."""
    for label, face in (1, BLUE), (0, "white"):
        dots = [(x + i, y) for row, x, y in placed for i, bit in enumerate(row) if bit == label]
        draw_points(
            ax, dots, color=BLUE, markerfacecolor=face, markersize=9, label=f"label {label}"
        )


@figure
def gaps_describe_labelings(fig: Any, student: Student, variant: Variant) -> None:
    """The method, on thresholds and four points. Each labeling is described by the gap that holds
    its threshold, marked in red. Each of the 5 gaps occurs exactly once, so Π(4) = 5."""
    ax, gaps = fig.subplots(), range(5)
    draw_rows(ax, [((0,) * gap + (1,) * (4 - gap), 0, -gap) for gap in gaps])
    marks = [(gap - 0.5, -gap) for gap in gaps]
    draw_points(ax, marks, color=RED, marker="|", markersize=18, label="threshold")
    ax.set(xlim=(-2, 5), ylim=(-4.6, 0.6))
    ax.set_axis_off()
    figure_legend_below(fig, 3)
    fig.set_figheight(2.4)


@figure
def the_split(fig: Any, student: Student, variant: Variant) -> None:
    """The 11 labelings that intervals give to four points of a line, sorted by what is left when
    the pivot, marked in grey, is deleted. Shaded lines extend both ways, so they count twice."""
    ends = [(0, 0), *combinations(range(5), 2)]
    H = [tuple(int(low <= i < high) for i in range(4)) for low, high in ends]
    H1, H2 = (sorted(tuple(map(int, row)) for row in half) for half in student.sauer_split(H))
    ax = fig.subplots()
    placed = [(row, 0, -line) for line, row in enumerate(H1)]
    for line, row in enumerate(H1):
        if row in H2:
            ax.axhspan(-line - 0.4, -line + 0.4, color=ORANGE, alpha=0.25, linewidth=0)
        extended = [((*row, y), 5 + 6 * y, -line) for y in (0, 1)]
        placed += [each for each in extended if each[0] in H]
    for start, title in (5, "in H, with 0 at the pivot"), (11, "in H, with 1 at the pivot"):
        ax.axvspan(start + 2.6, start + 3.4, color=GREY, alpha=0.2, linewidth=0)
        ax.text(start + 1.5, 0.8, title, ha="center")
    ax.text(1, 0.8, "in H₁", ha="center")
    draw_rows(ax, placed)
    ax.set(xlim=(-1, 15), ylim=(0.4 - max(len(H1), 1), 0.6))
    ax.set_axis_off()
    sizes = f"|H| = {len(H)},  |H₁| = {len(H1)},  |H₂| = {len(H2)}"
    figure_legend_below(fig, 2, title=sizes)
    fig.set_figheight(3.4)


@figure
def growth_against_the_bound(fig: Any, student: Student, variant: Variant) -> None:
    """The most labelings that boxes give to one of 10 random sets of m points. The count falls
    behind 2ᵐ, and stays under both bounds for dimension 4. The vertical scale is logarithmic."""
    rng, ax, sizes = Random(0), fig.subplots(), range(4, 13)

    def count_at_random(m: int) -> int:
        heights = sorted(range(m), key=lambda _: rng.random())
        return len(list(student.labelings(list(enumerate(heights)))))

    curves = [
        ("2ᵐ", ":", GREY, [2**m for m in sizes]),
        ("(em/4)⁴", "-.", PURPLE, [student.phi_bound(4, m) for m in sizes]),
        ("Φ₄(m)", "--", RED, [student.phi(4, m) for m in sizes]),
        ("boxes", "o-", BLUE, [max(count_at_random(m) for _ in range(10)) for m in sizes]),
    ]
    for label, style, color, values in curves:
        ax.semilogy(sizes, values, style, color=color, label=label)
    ax.minorticks_off()
    ax.set_yticks([10, 100, 1000], ["10", "100", "1000"])
    ax.set(xlabel="number of points m", ylabel="labelings", xticks=sizes)
    ax.legend()


@figure
def a_slab(fig: Any, student: Student, variant: Variant) -> None:
    """Points 1 and 5 bound the shaded slab. A box with them as its leftmost and rightmost points
    has 2 choices of bottom (dashed) and 2 of top (dotted), so there are 4 such labelings."""
    ax = fig.subplots()
    draw_numbered(ax, list(enumerate([0, 2, 6, 1, 3, 4, 5])), None)
    ax.axvspan(1, 5, color=ORANGE, alpha=0.15, linewidth=0)
    ax.hlines([1, 2], 1, 5, color=GREEN, linestyle="--", label="bottoms")
    ax.hlines([4, 6], 1, 5, color=RED, linestyle=":", label="tops")
    legend_below(ax)


@figure
def complexity_against_massart(fig: Any, student: Student, variant: Variant) -> None:
    """The Rademacher complexity of thresholds on m points, and Massart's bound on it. Both fall
    as m grows: random labels become harder to fit."""
    ax, sizes = fig.subplots(), range(1, 9)
    classes = [[(0,) * i + (1,) * (m - i) for i in range(m + 1)] for m in sizes]
    bounds = [student.massart_bound(H) for H in classes]
    ax.plot(sizes, bounds, "--", color=RED, label="Massart's bound")
    exact = [float(student.rademacher(H)) for H in classes]
    ax.plot(sizes, exact, "o-", color=BLUE, label="Rademacher complexity")
    ax.set(xlabel="number of points m", ylabel="correlation", xticks=sizes, ylim=(0, 1.25))
    ax.legend()


def draw_numbered(ax: Any, points: Sequence[Any], labels: Labeling | None) -> None:
    if labels is None:
        draw_points(ax, points, color=BLUE)
    else:
        draw_sample(ax, list(zip(points, labels)))
    for x, y in set(points):
        numbers = ", ".join(str(i) for i, point in enumerate(points) if point == (x, y))
        ax.annotate(numbers, (float(x), float(y)), xytext=(8, 6), textcoords="offset points")
    ax.set(xlabel="x", ylabel="y")
    ax.margins(0.15)


@sketch("witness_proves_the_verdict")
def witness_among_the_points(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, (verdict, witness) = fig.subplots(), as_list(calls[0].answer, length=2)
    draw_numbered(ax, case.points, case.labels)
    draw_box(ax, AXES, case.tightest, color=GREEN, linewidth=4, alpha=0.5, label="tightest box")
    if as_bit(verdict):
        draw_box(ax, AXES, as_box(witness), color=RED, linestyle="--", label="your box")
    elif witness is not None:
        named = [case.points[i] for i in as_subset([witness], len(case.points))]
        draw_points(ax, named, color=RED, fillstyle="none", markersize=14, label="your blocker")
    legend_below(ax, 4)


@sketch("class_is_what_boxes_give")
def disputed_labeling(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, rows = fig.subplots(), as_class(calls[0].answer, len(case.points))
    row = first_difference(rows, case.rows)
    draw_numbered(ax, case.points, row)
    ax.set_title("No box gives this labeling" if row in rows else "You miss this labeling")
    legend_below(ax)


@sketch("count_is_exact")
def points_to_count(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    draw_numbered(fig.subplots(), case.points, None)


@sketch("points_reach_the_maximum")
def your_best_set(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, (_, points) = fig.subplots(), as_list(calls[0].answer, length=2)
    draw_numbered(ax, as_points(points, case.m), None)
    ax.set_title("Your points")


@sketch("points_have_the_most_labelings")
def your_points(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax = fig.subplots()
    draw_numbered(ax, as_points(calls[0].answer, case.m), None)
    ax.set_title("Your points: which labelings can they not get?")


def draw_class(ax: Any, H: Sequence[Labeling], marked: Collection[int], title: str) -> None:
    """One column of the picture for each point. Labelings are sorted by their marked labels."""
    rows = sorted(set(H), key=lambda row: ([row[i] for i in marked], row))
    draw_rows(ax, [(row, 0, -line) for line, row in enumerate(rows)])
    for i in marked:
        ax.axvspan(i - 0.4, i + 0.4, color=ORANGE, alpha=0.25, linewidth=0)
    m = len(rows[0])
    ax.set(title=title, xlabel="point", xticks=range(m), yticks=[], xlim=(-0.6, m - 0.4))
    ax.set(ylabel="labelings", ylim=(0.3 - len(rows), 0.7))
    legend_below(ax)


@sketch("witness_is_a_largest_shattered_set")
def witness_in_the_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    expect(case.H, "The empty class has no picture.")
    witness = as_subset(as_list(calls[0].answer, length=2)[1], len(case.H[0]))
    if (pattern := missing_pattern(case.H, witness)) is None:
        draw_class(fig.subplots(), case.H, case.largest, "A largest shattered set")
    else:
        draw_class(
            fig.subplots(), case.H, witness, f"No labeling has {show_row(pattern)} on your points"
        )


@sketch("split_follows_the_definition")
def pivot_in_the_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    expect(case.H, "The empty class has no picture.")
    draw_class(fig.subplots(), case.H, [len(case.H[0]) - 1], "The pivot is shaded")


@sketch("rows_shatter_the_lifted_set")
def lifted_set_in_the_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    draw_class(
        fig.subplots(), case.H, case.T, "T is shaded: choose one labeling for each pattern on it"
    )


@sketch("sets_are_shattered_and_enough")
def unshattered_set_in_the_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    expect(case.H, "The empty class has no picture.")
    given = as_items(calls[0].answer, lambda each: as_subset(each, len(case.H[0])))
    for indices in sorted(given, key=len):
        if (pattern := missing_pattern(case.H, indices)) is not None:
            title = f"No labeling has {show_row(pattern)} on this set of yours"
            return draw_class(fig.subplots(), case.H, indices, title)
    draw_class(fig.subplots(), case.H, (), "Give a different shattered set for each labeling")


@sketch("classes_refute_the_claim")
def your_two_classes(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    m, *classes = as_two_classes(calls[0].answer)
    expect(m and max(map(len, classes)) <= 64, "These classes have no picture.")
    for ax, name, H in zip(fig.subplots(1, 2), ("H1", "H2"), classes):
        draw_class(ax, list(H), (), f"Your {name}")
