"""The pictures of `srm`."""

from bisect import bisect_left, bisect_right
from collections import Counter
from fractions import Fraction
from random import Random
from typing import Any

from pacgrade.kit import Call, Case, Student, Variant, as_float, as_int, as_list, figure, sketch
from paclab.edges import floats_confuse
from paclab.labelled_line import Intervals, Sample, as_intervals, mislabelled, noisy_sample
from paclab.plots import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    RED,
    draw_points,
    draw_sample,
    legend_below,
)

GRID = 10**6
CLASSES = range(1, 9)
DELTA = Fraction(1, 20)

# On about one sample in ten, validation picks a fit with a spare interval. This seed gives every
# variant a sample of the usual kind.
SEED = 1


def experiment(student: Student, variant: Variant, n: int, seed: int = SEED) -> Any:
    """The arguments of `compare`, for n training examples and n more to validate on."""
    rng = Random(seed)
    train, holdout = (noisy_sample(rng, n, variant.target, variant.noise, GRID) for _ in range(2))
    fits = [list(student.erm_fit(list(train), k)) for k in CLASSES]
    penalties = [student.penalty(n, k, DELTA) for k in CLASSES]
    shrunk = [[(on_unit_interval(a), on_unit_interval(b)) for a, b in fit] for fit in fits]
    risks = [student.population_risk(fit, list(variant.target), variant.noise) for fit in shrunk]
    return train, holdout, fits, penalties, risks


def on_unit_interval(position: Any) -> Fraction:
    return Fraction(round(min(max(position, 0), GRID)), GRID)


def panels(fig: Any, rows: int, bottom: float, sharey: bool = False, **grid: Any) -> Any:
    """Two columns at fixed places: automatic layout would draw everything twice."""
    if hasattr(fig, "set_layout_engine"):
        fig.set_layout_engine("none")
    else:  # before matplotlib 3.6
        fig.set_constrained_layout(False)
    margins = {
        "left": 0.11,
        "right": 0.96,
        "top": 0.93,
        "bottom": bottom,
        "wspace": 0.2,
        "hspace": 0.12,
    }
    return fig.subplots(rows, 2, sharey=sharey, gridspec_kw=margins | grid)


@figure
def realizable_against_agnostic(fig: Any, student: Student, variant: Variant) -> None:
    """The exact probability that ERM picks the worse of two hypotheses whose risks differ by ε.
    Dots mark where it first falls to 0.05. Halving ε doubles that size on the left, and nearly
    quadruples it on the right."""
    axes = panels(fig, 1, 0.12, sharey=True)
    settings = [("realizable: best risk 0", 0.0, 160), ("agnostic: best risk 0.2", 0.2, 2400)]
    for ax, (title, p, N) in zip(axes, settings):
        for eps, color in (0.1, BLUE), (0.05, ORANGE), (0.025, GREEN):
            safe = student.first_safe_size(p, eps, 0.05)
            rows = student.pair(min(5 * safe, N), p, eps)
            chances = [fewer + tie for fewer, tie in rows]
            ax.plot(chances, "o-", color=color, markevery=[safe], label=f"ε = {eps}: n = {safe}")
        ax.axhline(0.05, color=GREY, linewidth=0.6)
        ax.set(xlabel="sample size n", xlim=(0, N), xticks=[0, N // 2, N])
        ax.set_title(title, y=1)
        ax.legend(loc="upper right")
    axes[0].set(ylabel="P(ERM picks the worse)", ylim=(0, 0.5), yticks=[0.05, 0.25, 0.5])


@figure
def srm_against_validation(fig: Any, student: Student, variant: Variant) -> None:
    """SRM and validation over unions of at most k intervals, with δ = 0.05. Rings mark their
    choices. The SRM objective has its own scale, above the errors."""
    uppers, lowers = panels(fig, 2, 0.2, height_ratios=[2, 3])
    ring = {"color": "black", "fillstyle": "none", "markersize": 13}
    for upper, lower, n in zip(uppers, lowers, (500, 10_000)):
        *data, risks = experiment(student, variant, n)
        rows, (by_srm, _), (by_validation, _) = student.compare(*data, risks)
        training, objective, validation = zip(*rows)
        curves = [
            *upper.plot(
                CLASSES, objective, "D-", color=PURPLE, markersize=4, label="SRM objective"
            ),
            *lower.plot(CLASSES, training, "v-", color=GREY, markersize=4, label="training"),
            *lower.plot(CLASSES, validation, "o-", color=BLUE, markersize=4, label="validation"),
            *lower.plot(CLASSES, risks, "--", color=RED, label="population risk"),
        ]
        draw_points(upper, [(by_srm, objective[by_srm - 1])], **ring)
        draw_points(lower, [(by_validation, validation[by_validation - 1])], **ring)
        upper.set_title(f"n = {n:,}: SRM picks {by_srm}, validation {by_validation}", y=1)
        upper.set(xticks=[])
        lower.set(xlabel="intervals k", xticks=CLASSES)
        for ax in upper, lower:
            ax.margins(0.07, 0.15)
            ax.locator_params("y", nbins=3)
    uppers[0].set_ylabel("objective")
    lowers[0].set_ylabel("error")
    fig.legend(handles=curves, loc="lower center", ncol=4, columnspacing=1.2)


@figure
def selection_effect(fig: Any, student: Student, variant: Variant) -> None:
    """The exact mean, for hypotheses that only guess. All have the same risk, so whatever changes
    with M is luck. The axis of M is logarithmic, and more examples leave less room for luck."""
    ax, sizes = fig.subplots(), [2**power for power in range(1, 8)]
    for n, color in (5, ORANGE), (15, BLUE), (45, GREEN):
        means = [float(student.selection_mean(M, n)) for M in sizes]
        ax.plot(sizes, means, "o-", color=color, label=f"n = {n}")
    ax.set_xscale("log", base=2)
    ax.set_xticks(sizes, map(str, sizes))
    ax.set(xlabel="number of hypotheses M", ylabel="mean, in training error", ylim=(0, None))
    legend_below(ax)


def draw_unions(ax: Any, unions: list[tuple[str, Intervals, str]], span: list[Any]) -> None:
    """A named row for each union, downwards from height -1. Rays stop just outside the span."""
    left, right = float(min(span, default=0)) - 1, float(max(span, default=0)) + 1
    for row, (_, intervals, color) in enumerate(unions, 1):
        if not intervals:
            middle = ax.get_yaxis_transform()
            ax.text(
                0.5,
                -row,
                "the empty union",
                color=color,
                ha="center",
                va="center",
                transform=middle,
            )
        for interval in intervals:
            ends = [float(min(max(end, left), right)) for end in interval]
            ax.plot(ends, [-row] * 2, "|-", color=color, linewidth=4, markersize=14, mew=2)
    ax.set_yticks(range(-1, -len(unions) - 1, -1), [name for name, _, _ in unions])
    ax.set_ylim(bottom=-len(unions) - 0.7)
    ax.set_xlabel("x")


def stacked(sample: Sample) -> list[tuple[tuple[Any, float], int]]:
    """The examples as points of the plane, with those of equal x piled up."""
    step = min(0.35, 3 / max(Counter(x for x, _ in sample).values(), default=1))
    below: Counter[Any] = Counter()
    points = []
    for x, label in sorted(sample):
        points.append(((x, step * below[x]), label))
        below[x] += 1
    return points


def draw_unions_under(
    ax: Any, sample: Sample, unions: list[tuple[str, Intervals, str]], wrong: Sample = ()
) -> None:
    """Rings the `wrong` examples. Positions that floats confuse are drawn evenly spaced."""
    positions = sorted({x for x, _ in sample})
    by_rank = floats_confuse(positions)

    def place(x: Any) -> Any:
        return (bisect_left(positions, x) + bisect_right(positions, x)) / 2 if by_rank else x

    points = [((place(x), height), label, x) for (x, height), label in stacked(sample)]
    draw_sample(ax, [(at, label) for at, label, _ in points])
    ringed = [at for at, label, x in points if (x, label) in wrong]
    draw_points(
        ax, ringed, color=RED, fillstyle="none", markersize=14, label="you labelled wrongly"
    )
    ax.set_ylim(top=max((height for (_, height), _, _ in points), default=0) + 0.7)
    placed: Any = [
        (name, [(place(a), place(b)) for a, b in union], color) for name, union, color in unions
    ]
    draw_unions(ax, placed, list(map(place, positions)))
    if by_rank:
        ax.set(xlabel="x, in order but not to scale", xticks=[])


@sketch("chances_are_exact")
def your_chances(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, rows = fig.subplots(), as_list(calls[0].answer, lambda row: as_list(row, as_float, 2))
    for name, right, own, color in zip(
        ("fewer", "tie"), zip(*case.rows), zip(*rows), (BLUE, ORANGE)
    ):
        ax.plot(right, ".-", color=color, label=name)
        ax.plot(own, "x", color=color, markersize=9, label=f"your {name}")
    ax.set(xlabel="sample size n", ylabel="probability")
    ax.locator_params("x", integer=True)
    legend_below(ax, 4)


@sketch("size_is_the_first_that_is_safe")
def your_size(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax = fig.subplots()
    ax.plot(case.chances, ".-", color=BLUE, label="up to the first safe size")
    ax.axhline(case.delta, color=GREEN, linestyle="--", label="δ")
    ax.axvline(as_float(calls[0].answer), color=RED, label="your n")
    ax.set(xlabel="sample size n", ylabel="P(ERM picks the worse)")
    ax.locator_params("x", integer=True)
    legend_below(ax)


@sketch("totals_are_the_least")
def best_unions(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, totals = fig.subplots(), as_list(calls[0].answer, as_int, case.K + 1)
    unions = [
        (f"k = {k}: cost {least}" + ("" if own == least else f", not {own}"), fit, GREEN)
        for k, (own, least, fit) in enumerate(zip(totals, case.totals, case.fits))
    ]
    draw_unions_under(ax, case.sample, unions)
    legend_below(ax)


@sketch("union_is_optimal")
def your_union(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, own = fig.subplots(), as_intervals(calls[0].answer)
    unions = [("yours", own, RED), ("an optimum", case.fit, GREEN)]
    draw_unions_under(ax, case.sample, unions, mislabelled(own, case.sample))
    legend_below(ax)


@sketch("risk_is_exact")
def union_against_the_target(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax = fig.subplots()
    ax.axvspan(0, 1, color=GREY, alpha=0.15, label="where x falls")
    draw_unions(ax, [("hypothesis", case.intervals, RED), ("target", case.target, GREEN)], [0, 1])
    ax.set_ylim(top=-0.3)
    legend_below(ax)


@sketch("choice_minimises_the_objective")
def your_class(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, classes = fig.subplots(), range(1, len(case.objectives) + 1)
    ax.plot(classes, case.objectives, "D-", color=PURPLE, label="objective")
    ax.axhline(min(case.objectives), color=GREEN, linestyle="--", label="its least value")
    ax.axvline(as_float(calls[0].answer), color=RED, label="your k")
    ax.set(xlabel="class k", ylabel="training error + penalty", xticks=classes)
    legend_below(ax)


@sketch("pick_has_the_least_error")
def candidates_on_the_holdout(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, least = fig.subplots(), min(case.errors)
    unions = [
        (f"index {index}: error {error}", candidate, GREEN if error == least else GREY)
        for index, (candidate, error) in enumerate(zip(case.candidates, case.errors))
    ]
    draw_unions_under(ax, case.holdout, unions)
    legend_below(ax)


@sketch("claim_fails")
def who_errs_where(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, (first, second, both) = fig.subplots(), as_list(calls[0].answer, as_float, 3)
    ax.barh(["h2", "h1"], both, color=GREY, label="both err")
    ax.barh(
        ["h2", "h1"], [second, first], left=[both + first, both], color=RED, label="it alone errs"
    )
    ax.barh("ε", float(case.eps), color=GREEN)
    ax.set(xlabel="probability")
    legend_below(ax)


@sketch("description_length_chooses")
def your_bound(fig: Any, case: Case, calls: list[Call], variant: Variant) -> None:
    ax, (k, bound) = fig.subplots(), as_list(calls[0].answer, as_float, 2)
    ax.plot(case.bounds, "D-", color=PURPLE, label="bound on the risk")
    ax.plot(list(map(float, case.errors)), "v-", color=GREY, label="training error")
    draw_points(ax, [(k, bound)], color=RED, marker="x", markersize=12, label="your answer")
    ax.set(xlabel="k", ylabel="error")
    ax.locator_params("x", integer=True)
    legend_below(ax)
