"""Pictures of failing cases."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Any

from pacgrade.kit import (
    Call,
    Case,
    Variant,
    as_bit,
    as_fraction,
    as_int,
    as_list,
    expect,
    show,
    sketch,
)
from paclab.opponents import grid_point
from paclab.plots import BLUE, GREEN, GREY, ORANGE, RED, draw_points, legend_below
from paclab.version_spaces import Rows

from .trees import draw_tree

MAX_TABLE = 25  # rows, or points
MAX_BARS, SHOWN_ROUNDS = 70, 8


@sketch(
    "halving_follows_the_vote",
    "halving_withstands_the_adversary",
    "soa_keeps_the_deeper_side",
    "soa_withstands_the_adversary",
)
def game_on_the_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax = fig.subplots()
    draw_table(ax, case.rows, [call.args for call in calls if call.name == "update"])
    for last in [call for call in calls if call.name == "predict"][-1:]:
        (x,) = last.args
        ax.axvspan(x - 0.25, x + 0.25, color=ORANGE, alpha=0.2, linewidth=0)
        ax.text(x, -0.5, f"you last said {show(last.answer, 10)}", ha="center", va="bottom")


def draw_table(ax: Any, rows: Rows, examples: Sequence[tuple[Any, ...]]) -> None:
    """The class as a table. Each row is struck out by the first label that refutes it."""
    expect(max(len(rows), len(rows[0])) <= MAX_TABLE, "This class is too large to draw.")
    width = len(rows[0])
    for i, row in enumerate(rows):
        refuting = [(number, x) for number, (x, y) in enumerate(examples, 1) if row[x] != y]
        for x, label in enumerate(row):
            ax.text(x, i, str(label), ha="center", va="center", color=GREY if refuting else BLUE)
        if refuting:
            number, x = refuting[0]
            ax.plot([-0.3, width - 0.7], [i, i], color=GREY, linewidth=0.6)
            draw_points(ax, [(x, i)], color=RED, fillstyle="none", markersize=15)
            ax.text(width - 0.5, i, f"out in round {number}", va="center", color=GREY)
        else:
            ax.text(width - 0.5, i, "standing", va="center", color=BLUE)
    told = ", ".join(f"({x}, {y})" for x, y in examples) or "none yet"
    ax.set(xlabel=f"point x\nexamples (x, y), round by round: {told}", ylabel="row")
    ax.set(xticks=range(width), xlim=(-0.5, 1.35 * width), yticks=range(len(rows)))
    ax.set_ylim(len(rows) - 0.5, -0.5)


def rounds_played(calls: list[Call]) -> list[tuple[Any, int, int]]:
    """(x, prediction, label) for each round that an adversary finished."""
    return [
        (asked.args[0], as_bit(asked.answer), as_bit(told.args[1]))
        for asked, told in zip(calls[1::2], calls[2::2])
        if (asked.name, told.name) == ("predict", "update")
    ]


def narrowed(variant: Variant, standing: range, place: Fraction, label: int) -> range:
    """The thresholds that survive a label at `place`, which is measured in steps of the grid."""
    cut = math.floor(place) + 1 if variant.rising else math.ceil(place)
    cut = min(max(cut, standing.start), standing.stop)
    return range(standing.start, cut) if label == variant.rising else range(cut, standing.stop)


def draw_thresholds(ax: Any, numbers: range, row: int, view: tuple[Any, Any], colour: str) -> None:
    """A bar for each, or a band if bars would merge."""
    if view[1] - view[0] <= MAX_BARS:
        bars = [(position_in(view, i), row) for i in numbers]
        draw_points(ax, bars, marker="|", color=colour, markersize=14, markeredgewidth=1.5)
    elif numbers:
        ends = [position_in(view, numbers[0]), position_in(view, numbers[-1])]
        ax.fill_between(ends, row - 0.2, row + 0.2, color=colour, linewidth=1.5)


def position_in(view: tuple[Any, Any], place: Fraction | int) -> float:
    """Subtracts exactly, since floats cannot tell the places of a deep search apart."""
    return float((place - view[0]) / (view[1] - view[0] or 1))


@sketch("thresholds_force_mistakes")
def search_on_the_line(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    """The last rounds up to the one that refutes the threshold returned, or up to the end."""
    ax = fig.subplots()
    answer = calls[0].answer
    named = [i for i in ([] if answer is None else [as_int(answer)]) if 0 <= i < case.N]
    standing = range(case.N)
    history: list[tuple[str, range, list[Fraction], range]] = [
        ("at the start", standing, [], standing)
    ]
    for number, (x, prediction, label) in enumerate(rounds_played(calls), 1):
        place = as_fraction(x) / grid_point(variant, 1, case.N)
        before, standing = standing, narrowed(variant, standing, place, label)
        history.append(
            (f"round {number}: it said {prediction}, you {label}", before, [place], standing)
        )
        if not standing or any(i not in standing for i in named):
            break
    shown, zoomed = history[-SHOWN_ROUNDS:], case.N > MAX_BARS
    everything = [0, case.N - 1, *(place for _, _, asked, _ in shown for place in asked)]
    for row, (_, before, asked, after) in enumerate(shown):
        in_view: list[Any] = [before[0], before[-1], *asked] if zoomed else everything
        view = min(in_view), max(in_view)
        draw_thresholds(ax, before, row, view, "lightgrey")
        draw_thresholds(ax, after, row, view, BLUE)
        dots = [(position_in(view, place), row) for place in asked]
        draw_points(ax, dots, color=RED, markeredgecolor="white", zorder=4)
        draw_points(
            ax, [(position_in(view, i), row + 0.36) for i in named], marker="^", color=GREEN
        )
        ax.text(1.06, row, f"{show(after.stop - after.start)} left", va="center")
    ax.set_yticks(range(len(shown)), [caption for caption, *_ in shown])
    ax.set(xticks=[], xlim=(-0.04, 1.04), ylim=(len(shown) - 0.4, -0.5))
    key = "blue: thresholds left; grey: refuted in this round\n"
    key += "dot: your x; triangle: the threshold you returned"
    if zoomed:
        key += "\neach row zooms in on what the row above left"
    ax.set_xlabel(key)


@sketch("experts_beat_the_learner_twice_over")
def race_of_mistakes(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, rounds = fig.subplots(), rounds_played(calls)
    said = [(*as_list(x, as_bit, 2), prediction) for x, prediction, _ in rounds]
    players = [("expert 0", BLUE, "s-"), ("expert 1", ORANGE, "^-"), ("the learner", RED, ".--")]
    for index, (name, colour, style) in enumerate(players):
        wrong = (guesses[index] != label for guesses, (_, _, label) in zip(said, rounds))
        ax.plot(list(accumulate(wrong, initial=0)), style, color=colour, label=name)
    ax.axhline(case.T / 2, color=GREY, linestyle=":", label="T / 2")
    ax.set(xlabel="round", ylabel="mistakes", xticks=range(case.T + 1), yticks=range(case.T + 1))
    legend_below(ax, 4)


@sketch("every_path_has_its_row")
def your_tree(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    draw_tree(fig.subplots(), calls[0].answer, case.rows)


@sketch("dimension_is_the_deepest_tree")
def a_deepest_tree(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    expect(case.rows, "The empty class has no tree.")
    ax = fig.subplots()
    draw_tree(ax, case.tree, case.rows)
    ax.set_title("a deepest tree of this class", y=-0.05)


@sketch("perceptron_updates_on_mistakes")
def path_of_w(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    """The first two coordinates of the sample, and of w after each update."""
    expect(len(case.history[0]) > 1, "Points with one coordinate are not drawn.")
    ax, w = fig.subplots(), as_list(as_list(calls[0].answer, length=2)[0], as_fraction)
    for label, marker, colour in (1, "o", BLUE), (-1, "x", GREY):
        points = [x[:2] for x, y in case.sample if y == label]
        draw_points(ax, points, marker=marker, color=colour, label=f"y = {label}")
    for position, (x, _) in enumerate(case.sample):
        ax.annotate(str(position), x[:2], xytext=(5, 5), textcoords="offset points")
    path = [step[:2] for step in case.history]
    draw_points(ax, path, color=GREEN, marker=".", linestyle="-", label="w, update by update")
    draw_points(ax, [w[:2]], color=RED, marker="*", markersize=12, label="your w")
    ax.set(xlabel="x₀", ylabel="x₁")
    legend_below(ax, 4)


@sketch("halving_errs_on_a_shallow_class")
def your_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    rows, examples = as_list(calls[0].answer, length=2)
    rows = as_bit_table(rows)
    examples = as_list(examples, lambda pair: as_list(pair, as_int, 2))
    expect(all(0 <= x < len(rows[0]) for x, _ in examples), "An example has no such point.")
    draw_table(fig.subplots(), rows, examples)


def as_bit_table(value: Any) -> Rows:
    rows = as_list(value, lambda row: as_list(row, as_bit))
    expect(len({len(row) for row in rows}) == 1, "Only rows of one length can be drawn.")
    return rows


@sketch("deep_tree_has_small_vc_dimension")
def your_rows_and_tree(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    expect(case.d <= 3, "This tree is too large to draw.")
    rows, tree = as_list(calls[0].answer, length=2)
    rows = as_bit_table(rows)
    above, below = fig.subplots(2, 1)
    fig.set_figheight(6)
    draw_tree(above, tree, rows)
    below.imshow(rows, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    below.set(xlabel="point x (dark: label 1)", ylabel="row")
    below.locator_params(integer=True)
