"""The figures of the handout."""

import math
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from pacgrade.kit import Student, Variant, figure
from paclab.plots import BLUE, GREEN, GREY, ORANGE, RED, figure_legend_below, legend_below
from paclab.version_spaces import Rows, dimension_table

from .trees import draw_tree


def threshold_rows(variant: Variant, N: int) -> list[tuple[int, ...]]:
    """N thresholds, and a point in the gap to the right of each."""
    below, above = (0, 1) if variant.rising else (1, 0)
    return [(below,) * i + (above,) * (N - i) for i in range(N)]


class Watched:
    """The student's halving learner, with a record of its game."""

    def __init__(self, student: Student, rows: Rows) -> None:
        self.learner = student.Halving(rows)
        self.wrong_rounds: list[int] = []
        self.trail = [(0, Fraction(1))]

    def update(self, x: int, y: int) -> None:
        if self.learner.predict(x) != y:
            self.wrong_rounds.append(len(self.trail))
        self.learner.update(x, y)
        self.trail.append((len(self.wrong_rounds), self.learner.mass()))

    def bits(self) -> list[tuple[int, float]]:
        """Mistakes made and bits left, after each round. By the end only the target stands."""
        return [(made, math.log2(mass / self.trail[-1][1])) for made, mass in self.trail]


@figure
def halving_bits(fig: Any, student: Student, variant: Variant) -> None:
    """Halving on 1024 thresholds. A bit is one halving of the version space, and each mistake
    costs at least one. On random points it often costs more, and correct rounds cost bits too (the
    vertical drops); the numbers are the rounds of the mistakes. Against the adversary a mistake
    costs one bit, the least it can."""
    import numpy as np

    rows, ax = threshold_rows(variant, 1024), fig.subplots()
    calm, hostile, target = Watched(student, rows), Watched(student, rows), rows[700]
    for u in np.random.default_rng(0).uniform(size=1000):
        x = int(1024 * u)
        calm.update(x, target[x])
    # Each of these points ties the vote, so the adversary's labels are known in advance.
    for step in range(9, -1, -1):
        x = 1023 - 2**step if variant.tie == variant.rising else 2**step - 1
        hostile.update(x, 1 - variant.tie)
    ax.plot(*zip(*hostile.bits()), "s-", color=RED, label="against the adversary")
    bits = calm.bits()
    ax.plot(*zip(*dict.fromkeys(bits)), ".-", color=BLUE, label="on random points")
    for number in calm.wrong_rounds:
        place = {"xytext": (-5, -3), "textcoords": "offset points", "ha": "right", "va": "top"}
        ax.annotate(str(number), bits[number], color=BLUE, **place)
    ax.set(xlabel="mistakes made", ylabel="bits left: log₂ |V|")
    ax.margins(y=0.08)
    legend_below(ax)


@figure
def tree_of_thresholds(fig: Any, student: Student, variant: Variant) -> None:
    """A mistake tree for eight thresholds, where the point x lies between thresholds x and x + 1.
    Whichever label the adversary needs, there is an edge for it, and a threshold at the end."""
    rows = threshold_rows(variant, 8)
    fig.set_figheight(3)
    draw_tree(fig.subplots(), student.mistake_tree(rows, dimension_table(rows, student.ldim)), rows)


@figure
def majority_against_experts(fig: Any, student: Student, variant: Variant) -> None:
    """Weighted majority with 64 experts. One is right 90% of the time, and the others
    55% to 80%. Left: the vote keeps up with the best expert, far below its bound. Right: the good
    expert's share of the weight. Above one half, the vote is simply that expert's."""
    rng, N, T = Random(3), 64, 300
    skills = [0.9] + [0.55 + 0.25 * rng.random() for _ in range(N - 1)]
    labels = [int(rng.random() < 0.5) for _ in range(T)]
    advice = []
    for y in labels:
        # Weights that move only after a wrong vote need experts who sometimes err together.
        trouble = 1 if variant.every_round else 2.2 if rng.random() < 0.3 else 0.34 / 0.7  # mean 1
        slips = [1 - skills[0], *(trouble * (1 - skill) for skill in skills[1:])]
        advice.append(tuple(y ^ (rng.random() < slip) for slip in slips))
    times = [1, *range(10, 100, 10), *range(100, T + 1, 25)]

    def tally(said: Any) -> list[int]:
        counts = list(accumulate(int(guess != y) for guess, y in zip(said, labels)))
        return [counts[t - 1] for t in times]

    runs = [student.weighted_majority(advice[:t], labels[:t]) for t in times]
    experts = [tally(said) for said in zip(*advice)]
    best = [min(counts) for counts in zip(*experts)]
    shrink = math.log(2 / (1 + variant.beta))
    bounds = [(math.log(N) - m * math.log(variant.beta)) / shrink for m in best]

    left, right = fig.subplots(1, 2, gridspec_kw={"width_ratios": [3, 2]})
    crowd = [point for counts in experts for point in [*zip(times, counts), (math.nan, math.nan)]]
    left.plot(*zip(*crowd), color=GREY, alpha=0.4, linewidth=0.5, label="experts")
    left.plot(times, bounds, "--", color=RED, label="bound")
    left.plot(times, best, color=GREEN, linewidth=4, alpha=0.5, label="best expert so far")
    left.plot(times, tally(runs[-1][0]), color=BLUE, label="weighted majority")
    left.set(xlabel="round", ylabel="mistakes", xticks=[0, 150, 300], yticks=[0, 50, 100, 150])
    right.plot(times, [float(next(iter(shares))) for _, shares in runs], color=ORANGE)
    right.axhline(0.5, color=GREY, linestyle=":")
    right.set(xlabel="round", ylabel="share of the 90% expert", xticks=[0, 150, 300])
    right.set(yticks=[0, 0.5, 1], ylim=(-0.03, 1.03))
    figure_legend_below(fig, 4, columnspacing=1)


@figure
def winnow_against_dimension(fig: Any, student: Student, variant: Variant) -> None:
    """Winnow's mistakes on a hard sequence, with two relevant attributes among d. Each doubling of
    d adds only a few. A learner that drops one attribute for each mistake would follow the line d.
    """
    sizes, counts = [4, 8, 16, 32, 64, 128, 256], []
    on, off = variant.decisive, 1 - variant.decisive
    for d in sizes:
        learner, mistakes = student.Winnow(d), 0
        # Attributes 0 and 1 are relevant. The others first rise with them, and must then fall.
        for j in 0, 1:
            others = range(2 + j, d, 2)
            for active, y in d.bit_length() * [([j, *others], on), (others, off), ([j], on)]:
                x = [off] * d
                for each in active:
                    x[each] = on
                mistakes += learner.predict(tuple(x)) != y
                learner.update(tuple(x), y)
        counts.append(mistakes)
    factor = 3 if variant.demotion else 2
    ax = fig.subplots()
    ax.plot(sizes, sizes, ":", color=GREY, label="d")
    ax.plot(sizes, [factor * 2 * math.log2(d) + 1 for d in sizes], "--", color=RED, label="bound")
    ax.plot(sizes, counts, "o-", color=BLUE, label="Winnow")
    ax.set(xlabel="attributes d", ylabel="mistakes", ylim=(0, 80), xticks=sizes[2:])
    legend_below(ax)
