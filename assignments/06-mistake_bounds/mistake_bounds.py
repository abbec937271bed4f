"""Assignment 6: online learning and mistake bounds. The handout has the theorems.

A finite class is a list of rows, one for each hypothesis: rows[i][x] is the label, 0 or 1, that
hypothesis i gives the point x. Points, rows and experts are numbered from 0. A version space
is the set of rows that agree with some labelled points.

With the next line, doctest accepts the examples in any container or type of number. It skips those
that have several right answers.

>>> from pacgrade.kit.examples import compare_by_value; compare_by_value()
"""

from fractions import Fraction
from typing import Any, Protocol

VARIANT = "textbook"

Number = int | Fraction
Bits = tuple[int, ...]
Vector = tuple[Number, ...]
Space = frozenset[int]
Tree = int | tuple[int, "Tree", "Tree"]


class Learner(Protocol):
    """What your adversaries play against. A round is one `predict`, then one `update`."""

    def predict(self, x: Any) -> int:
        """Its guess at the label of x: 0 or 1."""

    def update(self, x: Any, y: int) -> None:
        """Tells it that the x which it was just asked about has the label y."""


class Halving:
    """The halving learner. Each row of the version space has one vote.

    Each copy of a repeated row votes. The methods may be called in any order. Several learners may
    be alive at once, and only its own `update` changes a learner.

    The checks use:
    - a number of rows from 1 to 300
    - a number of points from 1 to 70
    - inputs with repeated rows; a point that all rows label alike
    """

    def __init__(self, rows: list[Bits]) -> None:
        """At first the version space holds every row."""
        raise NotImplementedError

    def predict(self, x: int) -> int:
        """The label of x that more rows of the version space give it. A tie gives 1."""
        raise NotImplementedError

    def update(self, x: int, y: int) -> None:
        """Keep only the rows that give x the label y. Raise ValueError if none is left."""
        raise NotImplementedError

    def mass(self) -> Fraction:
        """The fraction of all the rows that are in the version space, exactly."""
        raise NotImplementedError


def ldim(rows: list[Bits]) -> int:
    """The Littlestone dimension of the class. That of the empty class is -1.

    It is the greatest depth of a complete binary tree with a point at each node and the labels 0
    and 1 on its two edges, such that every path from the root to a leaf agrees with some row.

    On the larger classes the plain recursion runs out of time, so you must cache its results: there
    are only a few hundred different version spaces, and each should be worked out just once.

    >>> ldim([(1, 1, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0)])
    2

    The checks use:
    - a number of rows from 0 to 25
    - a number of points from 1 to 20
    - inputs with repeated rows; a point that all rows label alike
    """
    raise NotImplementedError


def mistake_tree(rows: list[Bits], dims: dict[Space, int]) -> Tree:
    """A complete mistake tree whose depth is the Littlestone dimension. Any such tree is right.

    A node is (x, the tree after label 0, the tree after label 1). A leaf is the number of a row
    that agrees with every label on the way to it. All leaves lie at the same depth.

    `dims` holds the Littlestone dimension of every version space that is not empty, the whole class
    included, so you need not work any out.

    >>> mistake_tree([(1,), (0,)], {frozenset({0, 1}): 1, frozenset({0}): 0, frozenset({1}): 0})
    (0, 1, 0)

    The checks use:
    - a number of rows from 1 to 25
    - a number of points from 1 to 20
    - inputs with repeated rows; a point that all rows label alike
    """
    raise NotImplementedError


def perceptron(sample: list[tuple[Vector, int]], passes: int) -> tuple[list[Number], list[int]]:
    """The final w, exactly, and the position in the sample of each mistake, in the order made.

    The sample holds pairs (x, y), with y = -1 or 1 and all x of one length. Start from
    w = 0 and go through the sample in order, again and again.

    An example with y (w . x) <= 0 is a mistake, so a score of 0 is wrong for either label.
    A mistake adds y x to w, and any other example changes nothing.

    Stop after a pass without a mistake, or after `passes` passes, whichever comes first. A
    `passes` above 1100 comes only with a separable sample, on which one of the first 1100 passes
    makes no mistake.

    >>> perceptron([((2, 1), 1), ((-1, 2), -1)], 10)
    ([3, -1], [0, 1])

    The checks use:
    - a number of examples from 1 to 120
    - a length of x from 1 to 12
    - coordinates from -10^30 to 10^30
    - passes from 1 to 10^9
    - inputs with repeated examples; x = 0; one x with both labels; Fractions as small as 1/10^30
    """
    raise NotImplementedError


def weighted_majority(advice: list[Bits], labels: list[int]) -> tuple[list[int], list[Fraction]]:
    """The prediction in each round, and each expert's exact share of the final total weight.

    In round t, expert i says advice[t][i] and the truth is labels[t]; all are 0 or 1. Experts begin
    with weight 1. Predict the label that has more weight; a tie gives 1.
    Then, in every round, multiply the weight of each expert that was wrong by 1/2.

    However small a weight is, it counts: one that is 2^-1080 of the others can break their tie.

    >>> weighted_majority([(0, 1, 1), (0, 0, 1)], [0, 0])
    ([1, 0], [Fraction(4, 7), Fraction(2, 7), Fraction(1, 7)])

    The checks use:
    - a number of rounds from 1 to 1100
    - a number of experts from 1 to 70
    - inputs with a round in which every expert is wrong
    """
    raise NotImplementedError


class Winnow:
    """Winnow, for monotone disjunctions of d attributes. An x is a tuple of d bits.

    Each attribute has a weight, at first 1. Call attribute j active in x if x[j] is 1.

    The methods may be called in any order, and the labels need not fit any target. Several learners
    may be alive at once, and only its own `update` changes a learner. The games are short
    enough for floats to be exact, as ints and Fractions are.

    The checks use:
    - d from 1 to 100
    - inputs with a d that is no power of two
    """

    def __init__(self, d: int) -> None:
        """At first every weight is 1."""
        raise NotImplementedError

    def predict(self, x: Bits) -> int:
        """1 if the active weights add up to d or more, else 0."""
        raise NotImplementedError

    def update(self, x: Bits, y: int) -> None:
        """Learn that x has the label y. If your prediction for x is y, change nothing.

        Otherwise, if y is 1, double the active weights, and if not, halve them.
        """
        raise NotImplementedError

    def weights(self) -> list[Number]:
        """The d weights, as they are now."""
        raise NotImplementedError


def perceptron_worst_case(R: Number, gamma: Number) -> tuple[list[tuple[Vector, int]], Vector]:
    """A sample on which the perceptron makes every mistake that Novikoff's bound allows, and its u.

    Return (sample, u). The sample is a list of exactly M = floor(R^2 / gamma^2) pairs (x, y). You
    choose how many coordinates x and u have, up to 100. All of this must hold:

    - The labels y alternate: 1, -1, 1, -1, and so on.
    - Every x has a Euclidean length of at most R.
    - Every example has y (u . x) >= gamma |u|. So u may have any length but 0, and you need no
      square root. The grader computes exactly: use ints and Fractions.
    - The perceptron, going through the sample once from w = 0, errs on every example.
      An example is a mistake if y (w . x) <= 0, and then adds y x to w.

    Any such sample is right. Here is one for M = 1:

    >>> perceptron_worst_case(5, 4)  # doctest: +SKIP
    ([((5,), 1)], (1,))

    The checks use:
    - R from 1/10^20 to 10^20
    - M from 1 to 40
    - inputs with R^2 / gamma^2 a whole number; R^2 / gamma^2 below a whole number by less than a
      float can see
    """
    raise NotImplementedError


def halving_counterexample(N: int) -> tuple[list[Bits], list[tuple[int, int]]]:
    """Refute "halving is optimal": it can err floor(log2 N) times where 2 mistakes would do.

    Return (rows, examples), such that:

    - `rows` is a class of exactly N different rows, on as many points as you like, up to 300.
    - Its Littlestone dimension is at most 2.
    - `examples` is a list of up to 300 pairs (x, y), and some row agrees with them all.
    - Halving, given these examples in order, makes floor(log2 N) mistakes. A tie gives 1.

    Any such class and examples are right. For N = 2, which is too small to refute anything, an
    answer would be ([(0,), (1,)], [(0, 0)]).

    The checks use:
    - N from 8 to 40
    - inputs with N a power of two; N one less than a power of two
    """
    raise NotImplementedError


def dimension_counterexample(d: int, n: int) -> tuple[list[Bits], Tree]:
    """Refute "if the label 1 is rare, Ldim is at most twice the VC dimension".

    Return (rows, tree), such that:

    - `rows` is a class of up to 300 rows, on exactly n points.
    - Each row gives the label 1 to at most d points.
    - Its VC dimension is less than d / 2.
    - `tree` is a complete mistake tree of depth d for this class.

    A node of the tree is (x, the tree after label 0, the tree after label 1). A leaf is the number
    of a row that agrees with every label on the way to it.

    For d = 3, 4, 5, 6 and 7, you get at least n = 7, 15, 10, 14 and 13 points, which is enough.

    Any such class and tree are right. To show the form: ([(0, 1), (1, 0)], (0, 0, 1)) is a class on
    two points, with a tree of depth 1.

    The checks use:
    - d from 3 to 7
    - n from 7 to 20
    - inputs with fewer points than the tree has nodes
    """
    raise NotImplementedError


def novikoff_proof() -> list[str]:
    """Prove Novikoff's bound: M ≤ R²/γ².

    Every example has |x| ≤ R and y (u · x) ≥ γ > 0, where |u| = 1. The perceptron makes M ≥ 1
    mistakes, on the examples (x_1, y_1), …, (x_M, y_M). Its vector is w_0 = 0 at first, and
    w_t = w_(t−1) + y_t x_t after mistake t. A step that names t claims to hold for each
    t = 1, …, M.

    Return the letters of the steps of a proof, in order, as a list such as ["C", "A", …]. It has no
    false step and none that it does not need, and each step comes after all that it relies on. Any
    such order is right. On the server, a list that is a few edits from a proof earns some points. A
    proof has 9 of the steps.

    - A: Example t is a mistake, so y_t (w_(t−1) · x_t) = 0.
    - B: By the update rule and the margin, u · w_t ≥ u · w_(t−1) + γ.
    - C: By the Cauchy–Schwarz inequality, u · w_M ≤ |w_M|.
    - D: By the Cauchy–Schwarz inequality, u · w_M = |w_M|.
    - E: By the update rule and the triangle inequality, |w_t| ≥ |w_(t−1)| + |x_t|.
    - F: The bounds on w_M combine to Mγ ≤ R √M.
    - G: Adding up over t, from w_0 = 0, gives |w_M|² ≤ M R².
    - H: Squaring both sides and dividing by Mγ² gives M ≤ R²/γ².
    - I: By the update rule, |w_t|² = |w_(t−1)|² + 2 y_t (w_(t−1) · x_t) + |x_t|².
    - J: By the update rule and the margin, u · w_t = u · w_(t−1) + γ.
    - K: Adding up over t, from w_0 = 0, gives u · w_M ≥ Mγ.
    - L: Adding up over t, from w_0 = 0, gives |w_M| ≥ |x_1| + … + |x_M| ≥ Mγ.
    - M: Adding up over t, from w_0 = 0, gives |w_M|² = |x_1|² + … + |x_M|² ≤ M R².
    - N: Example t is a mistake, so y_t (w_(t−1) · x_t) ≤ 0.
    - O: With this score, it follows that |w_t|² = |w_(t−1)|² + |x_t|².
    - P: With |x_t| ≤ R, it follows that |w_t|² ≤ |w_(t−1)|² + R².
    """
    raise NotImplementedError
