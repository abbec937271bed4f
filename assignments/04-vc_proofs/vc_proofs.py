"""Assignment 4: proving VC dimensions. The handout has the definitions and the theorems.

A labeling is a tuple with a label for each point. A witness for it is a hypothesis that gives
the points those labels.

Intervals. A union is a list of at most k closed intervals (low, high). An end may be infinite.
It gives the label 1 to its own points and 0 to all others.

Boxes. A box is a (low, high) pair for each of the d coordinates. It gives the label 1 to the points
whose coordinates are all within those bounds, ends included, and 0 to all others. None is the
empty box.

Halfspaces. The weights w = (w1, ..., wd) give x the label 1 if w . x >= 0, and otherwise 0.
There is no bias term.

Margins. Labels are -1 and +1, and |x|^2 = x . x is the squared length of x.

Numbers are ints or Fractions; keep them exact. Indices count from 0.

With the next line, doctest accepts the examples in any container or type of number. It skips those
that have several right answers.

>>> from pacgrade.kit.examples import compare_by_value; compare_by_value()
"""

from fractions import Fraction
from typing import Any

VARIANT = "textbook"

Number = int | Fraction
Vector = tuple[Number, ...]
Labels = tuple[int, ...]
Bits = tuple[int, ...]
Intervals = list[tuple[Number | float, Number | float]]
Box = list[tuple[Number, Number]]
Sample = tuple[tuple[int, int], ...]


def shatter_intervals(k: int, labelings: list[Labels]) -> tuple[list[Number], list[Intervals]]:
    """(points, witnesses): v = 2 k numbers that the unions shatter, and the proof.

    Each labeling is a tuple of v labels. For each labeling in turn give a union, as defined at the
    top of the file, that gives points[i] its i-th label. The empty list is a union too. Any points
    and any unions that do this are right.

    The checks use:
    - k from 1 to 50
    - inputs with only one labeling; a labeling twice; all labels 0; all labels 1
    """
    raise NotImplementedError


def shatter_boxes(d: int, labelings: list[Labels]) -> tuple[list[Vector], list[Box | None]]:
    """(points, witnesses): v = 2 d points that the boxes shatter, and the proof.

    Each labeling is a tuple of v labels. For each labeling in turn give a box that gives points[i]
    its i-th label. Any points and any boxes that do this are right.

    The checks use:
    - d from 2 to 12
    - inputs with only one labeling; a labeling twice; all labels 0; all labels 1
    """
    raise NotImplementedError


def refute_boxes(points: list[Vector]) -> tuple[int, list[int]]:
    """(inner, guards): proof that no box holds all these 2 d + 1 points but points[inner].

    The guards are 2 d indices, two for each coordinate in the order x1, ..., xd: first a
    point whose coordinate is <= that of the inner point, then one whose coordinate is >= it. A
    point may serve as a guard many times, but the inner point may not serve at all.

    Any valid answer is right.

    >>> refute_boxes([(0, 2), (2, 1), (3, 4), (4, 1), (1, 0)])  # doctest: +SKIP
    (1, [0, 3, 4, 2])

    The checks use:
    - d from 2 to 20
    - entries from -10^30 to 10^30
    - inputs with ties in a coordinate; equal points; Fractions; entries that floats cannot tell
      apart
    """
    raise NotImplementedError


def refute_halfspaces(points: list[Vector]) -> tuple[list[int], list[Number]]:
    """(labels, a): a labeling of these d + 1 points that no halfspace gives.

    The certificate is a number a[i] for each point, such that
    - the sum of the a[i] * points[i] is exactly the zero vector;
    - a[i] > 0 only where the label is 1, and a[i] < 0 only where it is 0;
    - some a[i] is negative.

    Each point has d entries, and the points may span very little. Any valid answer is right.

    The checks use:
    - a number of points from 2 to 8
    - entries from -10^30 to 10^30
    - inputs with equal points; a zero point; Fractions; entries that floats cannot tell apart
    """
    raise NotImplementedError


def sine_frequency(labels: Labels) -> Number:
    """An exact number r, such that the frequency omega = r * pi gives the points these labels.

    The points are 1 / 2^i for i = 1, ..., m, and the first label belongs to i = 1.
    A point x gets the label 1 if sin(omega x) > 0, and otherwise 0.

    Any r that does this is right, whatever its sign. It can be far too large to search for.

    The checks use:
    - m from 1 to 200
    - inputs with all labels 0; all labels 1
    """
    raise NotImplementedError


def refute_margin(points: list[Vector], gamma2: Fraction) -> list[int]:
    """A sign y[i], -1 or +1, for each of the m points, with |sum of y[i] points[i]|^2 < m^2 gamma2.

    No direction gives that labeling a margin of gamma. You may rely on this: the sum of the
    |points[i]|^2 is less than m^2 gamma2. (It is, if every |x| <= R and m > R^2 / gamma2.)

    Any valid signs are right, but there are too many labelings to try them in turn.

    The checks use:
    - m from 1 to 200
    - a dimension from 1 to 20
    - entries from -10^30 to 10^30
    - inputs with equal points; a zero point; Fractions; entries that floats cannot tell apart
    """
    raise NotImplementedError


def no_free_lunch(
    learner: dict[Sample, Labels], m: int
) -> tuple[Labels, Fraction, Fraction, Fraction]:
    """(target, mean, tail, bound): a target that forces a mean error of at least 1/4.

    Points are 0, ..., N - 1, with N = 2 m.

    A target is a tuple of N labels. A sample is a tuple ((x, target[x]), ...) of m independent
    uniform draws, in the order drawn, so points may repeat. `learner[sample]` is the N labels that
    the learner then predicts, and its error is the fraction of them that differ from the target's.

    Any target that is hard enough is right. For yours, give exactly the mean error, the tail
    P(error > a), and the lower bound (mean - a) / (1 - a) on that tail, where a = 1/8.

    The checks use:
    - m from 1 to 3
    - inputs with a learner that heeds the order of the sample; a learner that errs on points it has
      seen
    """
    raise NotImplementedError


def line_dimension(k: int) -> int:
    """The VC dimension of this class, for each k.

    Unions of at most k arcs of a circle. A point is an angle in degrees, with 0 <= x < 360. A
    hypothesis is a list of at most k pairs (start, end) of such angles. An arc runs upwards from
    its start to its end, both included, and passes through 0 if start > end: (350, 20) holds 355
    and 5, but not 180. The points of the arcs get the label 1, and all others 0.

    The two functions below prove your answer. Their checks ask this function for it first.

    The checks use:
    - k from 1 to 30
    """
    raise NotImplementedError


def shatter_line(k: int, labelings: list[Labels]) -> tuple[list[Number], list[Any]]:
    """(points, witnesses): v = line_dimension(k) points that the class shatters, and the proof.

    Each labeling is a tuple of v labels. For each labeling in turn give a hypothesis, in the form
    above, that gives points[i] its i-th label. Any points and hypotheses that do this are right.

    The checks use:
    - k from 1 to 15
    - inputs with a labeling twice; all labels 0; all labels 1
    """
    raise NotImplementedError


def refute_line(k: int, points: list[Number]) -> list[int]:
    """A labeling of these line_dimension(k) + 1 different points that no hypothesis gives.

    labels[i] belongs to points[i]. Any impossible labeling is right, but there are too many
    labelings to try them in turn.

    The checks use:
    - k from 1 to 30
    - points from 0 to 359
    - inputs with unsorted points; Fractions; points that floats cannot tell apart
    """
    raise NotImplementedError


def cube_dimension(d: int) -> int:
    """The VC dimension of this class on {0, 1}^d, whose points are tuples of d bits.

    Parities. A hypothesis is a set S of indices from 0 to d - 1. The label of x is the sum of the
    x[j] with j in S, modulo 2. The empty set labels every point 0.

    The two functions below prove your answer. Their checks ask this function for it first.

    The checks use:
    - d from 2 to 40
    """
    raise NotImplementedError


def shatter_cube(d: int, labelings: list[Labels]) -> tuple[list[Bits], list[Any]]:
    """(points, witnesses): v = cube_dimension(d) points that the class shatters, and the proof.

    Each labeling is a tuple of v labels. For each labeling in turn give a hypothesis, in the form
    above, that gives points[i] its i-th label. Any points and hypotheses that do this are right,
    but there are too many hypotheses to search through.

    The checks use:
    - d from 2 to 40
    - inputs with a labeling twice; all labels 0; all labels 1
    """
    raise NotImplementedError


def refute_cube(d: int, points: list[Bits]) -> list[int]:
    """A labeling of these cube_dimension(d) + 1 different points that no hypothesis gives.

    labels[i] belongs to points[i]. Any impossible labeling is right, but there are too many
    labelings, and too many hypotheses, to try them in turn.

    The checks use:
    - d from 2 to 40
    - inputs with the point of all zeros; the point of all ones
    """
    raise NotImplementedError


def hard_distribution(v: int, n: int) -> list[Fraction]:
    """Probabilities p[0], ..., p[v - 1] for v shattered points, which make n examples too few.

    They are at least 0, they add up to exactly 1, and the handout's lower bound on the mean risk,

        L = (1/2) * sum of p[i] * (1 - p[i])^n,

    is at least (v - 1) / (5.5 n + 6). You may rely on n >= v. Any such probabilities are right.

    The checks use:
    - v from 2 to 500
    - n from 2 to 10^9
    - inputs with n = v
    """
    raise NotImplementedError


def fundamental_theorem(start: int, goal: int) -> list[str]:
    """The letters of the steps that prove statement `goal` from statement `start`, in order.

    1. H has uniform convergence.
    2. Every ERM learns H agnostically.
    3. H is agnostically PAC learnable.
    4. H is PAC learnable on realizable distributions.
    5. H has finite VC dimension.

    The calls are (1, 2), (2, 3), (3, 4), (4, 5) and (5, 1), so write five lists out.

    A step relies on all that its "If" asks for: each part must be statement `start`, or what an
    earlier step has concluded, though perhaps in other words. A step with no "If" relies on
    nothing.

    In the steps:
    - R is the risk, and R_n the empirical risk on n examples.
    - Π is the growth function of H, and C(n, k) a binomial coefficient.
    - A sample's gap is the supremum of |R_n(h) − R(h)| over H.
    - "On large samples" means with probability at least 1 − δ, from a size that depends on ε and δ
      but not on the distribution.

    Return the letters of the steps of a proof, in order, as a list such as ["C", "A", …]. It has no
    false step and none that it does not need, and each step comes after all that it relies on. Any
    such order is right. On the server, a list that is a few edits from a proof earns some points.
    Of the steps, 6 are false.

    - A: If m examples bring some learner's risk down to 1/8 with probability above 6/7 whenever a
      hypothesis is perfect, while shattering 2m points would let an adversary hold that probability
      to 6/7 or less, then H misses a labeling on each set of 2m points.
    - B: If measuring R_n against a fresh sample of the same size, in place of R, cannot lower
      E[gap], then swapping examples between the two at random bounds the mean gap by
      √(2 ln(2 Π(2n)) / n).
    - C: The output g of any ERM has R_n(g) ≤ R_n(h) for every h in H.
    - D: Each h has mean |R_n(h) − R(h)| ≤ 1 / √n, so for any class the mean gap tends to 0 at a
      rate that does not depend on the distribution.
    - E: If no shattered set has size 2m, then every shattered set has fewer than 2m points, which
      gives (5).
    - F: If (3), and realizability makes the agnostic guarantee's benchmark vanish, the same learner
      gives (4).
    - G: If H never labels n points in more ways than they have subsets of size at most v, then a
      polynomial in n bounds Π(n).
    - H: If (2), then (3): R_n takes finitely many values, so an ERM exists to be the learner.
    - I: If no shattered set has size 2m, then H has fewer than 2^(2m) hypotheses, which gives (5).
    - J: If large samples put all empirical risks within ε/2 of the true ones, and no hypothesis
      makes fewer mistakes on the sample than an ERM's output g, then on large samples
      R(g) ≤ R(h) + ε for every h in H.
    - K: If shattering 2m points lets an adversary hold E[R] at a quarter or more against any
      learner with m examples, then, as any risk in [0, 1] has E[R] ≤ 1/8 + (7/8) P(R > 1/8), the
      adversary can force P(R > 1/8) ≥ 1/7.
    - L: Every distribution is realizable by some h in H, so (3) and (4) ask for the same thing.
    - M: The mean gap is at most the mean of the largest difference, over H, between the empirical
      risks on two independent samples.
    - N: If (1), then on large samples the gap is at most ε/2.
    - O: If (5), with dimension v, then Π(n) ≤ 2^v for every n, so a polynomial bounds Π(n).
    - P: If a single sequence with limit 0 bounds E[gap], wherever the examples come from, Markov's
      inequality gives (1).
    - Q: For every m, given a shattered set of 2m points, there is some realizable distribution on
      which every learner with m examples has mean risk at least 1/4.
    - R: On a realizable distribution the infimum of the risks in H is 0.
    - S: If large samples leave no hypothesis whose true risk beats an ERM's by more than ε, the
      infimum gives (2).
    - T: If (5), with dimension v, then Π(n) ≤ C(n, 0) + … + C(n, v) for every n.
    - U: If (4), then for some m a learner with m examples has P(R > 1/8) < 1/7 on every realizable
      distribution.
    - V: On any sample whose gap is at most ε, ERM has R(g) ≤ R(h) + ε for every h in H.
    - W: If the growth function is O(n^c) for a constant c, and n E[gap]² ≤ 2 ln 2 + 2 ln Π(2n),
      then the mean gap tends to 0 at a rate that does not depend on the distribution.
    - X: For every m, given a shattered set of 2m points, every learner with m examples has some
      realizable distribution on which its mean risk is at least 1/4.
    """
    raise NotImplementedError
