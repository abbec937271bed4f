"""Assignment 1: learning rectangles. The handout has the definitions and the theorem.

A point is a pair (x1, x2).
The box ((a1, b1), (a2, b2)) holds the points with a1 <= x1 <= b1 and a2 <= x2 <= b2.
None is the empty box. A point mass (point, mass), or atom, puts that much probability on one point.
Numbers are ints or Fractions; keep them exact.

With the next line, doctest accepts the examples in any container or type of number. It skips those
that have several right answers.

>>> from pacgrade.kit.examples import compare_by_value; compare_by_value()
"""

from collections.abc import Callable
from fractions import Fraction

VARIANT = "textbook"

Number = int | Fraction
Point = tuple[Number, Number]
Box = tuple[tuple[Number, Number], tuple[Number, Number]]
Atoms = list[tuple[Point, Fraction]]


def tightest_fit(sample: list[tuple[Point, int]]) -> Box | None:
    """The smallest box that holds every point labelled 1, or None if there is no such point.

    The sample is a list of (point, label) pairs. It may be empty, and its labels need not come
    from any box.

    >>> tightest_fit([((1, 1), 1), ((3, 2), 1), ((9, 5), 0)])
    ((1, 3), (1, 2))

    The checks use:
    - a number of examples from 0 to 1000
    - x1 and x2 from -10^30 to 10^30
    - inputs with no positive; one positive; a point with both labels; values too close for floats
      to tell apart
    """
    raise NotImplementedError


def predict(box: Box | None, points: list[Point]) -> list[int]:
    """A label for each point, in order: 1 if the box holds it, sides included, and otherwise 0.

    >>> predict(((0, 4), (0, 4)), [(0, 0), (1, 1), (5, 7)])
    [1, 1, 0]

    The checks use:
    - a number of points from 0 to 500
    - x1 and x2 from -10^30 to 10^30
    - inputs with the empty box; a box of width 0; repeated points; values too close for floats to
      tell apart
    """
    raise NotImplementedError


def exact_risk(
    fit: Box | None, target: Box | None, atoms: Atoms, patches: list[tuple[Box, Fraction]]
) -> Fraction:
    """The exact probability of a point that one of `fit` and `target` holds and the other does not.

    The distribution is the sum of the point masses in `atoms` and of the patches. Either list may
    be empty. A patch (box, density) spreads probability evenly over a box, `density` for each unit
    of area in the (x1, x2) plane. Points may repeat and patches may overlap. The fit need not lie
    inside the target.

    >>> exact_risk(None, ((0, 4), (0, 4)), [((0, 0), Fraction(1))], [])
    Fraction(1)

    The checks use:
    - a number of point masses from 0 to 100
    - a number of patches from 0 to 12
    - x1 and x2 from -10^30 to 10^30
    - inputs with empty boxes; boxes of width 0; boxes that do not meet; repeated point masses and
      patches; values too close for floats to tell apart
    """
    raise NotImplementedError


def strips(atoms: Atoms, target: Box, eps: Fraction) -> list[Number]:
    """The cuts [c1, c2, c3, c4] of the proof's four strips.

    The strips are the parts of the target with x1 <= c1, x1 >= c2, x2 <= c3 and x2 >= c4.
    Each must weigh at least eps / 4, and at most eps / 4 once its cut line is taken away. Where
    several cuts do that, any is right.

    The distribution is the list of point masses `atoms`, in which points may repeat. The target
    weighs more than eps.

    >>> strips([((0, 0), Fraction(1))], ((-1, 1), (-1, 1)), Fraction(1, 2))  # doctest: +SKIP
    [0, 0, 0, 0]

    The checks use:
    - a number of point masses from 1 to 120
    - x1 and x2 from -10^30 to 10^30
    - inputs with point masses outside the target; repeated point masses; ties in x1 or x2; tiny
      masses; values too close for floats to tell apart
    """
    raise NotImplementedError


def sample_size(d: int, eps: Fraction, delta: Fraction) -> int:
    """The least whole number n with n >= (2 d / eps) ln(2 d / delta).

    Here d >= 1, and eps and delta lie strictly between 0 and 1. Floats are accurate enough.

    >>> sample_size(2, Fraction(1, 10), Fraction(1, 20))
    176

    The checks use:
    - d from 1 to 1000
    - eps from 1/10^6 to 99/100
    - delta from 1/10^30 to 99/100
    - inputs with an answer in the billions, too far to count up to
    """
    raise NotImplementedError


def error_curve(errors: dict[int, list[Fraction]]) -> list[tuple[int, Fraction, Fraction, float]]:
    """A row (n, mean, quantile, ratio) for each sample size n, by increasing n.

    `errors[n]` lists the errors of one or more runs at size n, all above 0. The mean is exact.
    The quantile is the least listed error e such that at least 95% of the runs have an
    error <= e. The ratio is a float: the theorem's bound on the error, divided by the quantile.
    That bound is (4 / n) ln(4 / delta), with delta = 0.05.

    >>> error_curve({50: [Fraction(1, 5), Fraction(1, 10)]})
    [(50, Fraction(3, 20), Fraction(1, 5), 1.7528106538695525)]

    The checks use:
    - a number of sizes from 0 to 12
    - each size from 1 to 10^6
    - a number of runs from 1 to 200
    - each error from 1/10^20 to 1
    - inputs with sizes and runs in any order; tied errors; a number of runs of which 95% is whole
    """
    raise NotImplementedError


def learn_box(
    draw: Callable[[int], list[tuple[Point, int]]], eps: Fraction, delta: Fraction, eta: Fraction
) -> Box | None:
    """A box whose risk is at most eps, with probability at least 1 - delta, for any distribution.

    `draw(n)` returns n new (point, label) pairs, and you may call it as often as you like. Points
    outside the target always get the label 0. A point inside it gets 0 with probability eta, anew
    at each draw, and otherwise 1. The risk is measured against the target itself.

    In all you may draw the number of examples that the strip proof asks for under this noise, and
    a tenth more. For eta = 0 that number is the theorem's. A learner that draws too few to keep
    its promise fails even when it is lucky. Floats are accurate enough for the number.

    The checks use:
    - eps from 1/50 to 1/2
    - delta from 1/10^12 to 1/2
    - eta from 0 to 9/10
    - inputs with a heavy point mass; mass along thin lines; no positive at all
    """
    raise NotImplementedError


def guard_regions(positives: Atoms, eps: Fraction) -> list[list[Point]]:
    """Regions that do for rings what the four strips do for boxes.

    Here a ring, boundary included, is:

        the points whose distance from the origin lies between two radii r <= R

    The learner returns the smallest ring that holds the positive examples.
    `positives` lists the point masses inside the target, each point once. Together they weigh more
    than eps, and the rest of the distribution lies outside the target.

    Return k regions, each a list of some of those points, so that:
    - each region weighs at least eps / k;
    - any sample with a point from every region gives the learner a risk of at most eps;
    - k is no more than the class needs: the least number that is enough for every distribution.

    The checks use:
    - a number of point masses from 1 to 60
    - x1 and x2 from -10^20 to 10^20
    - inputs with ties; tiny masses; values too close for floats to tell apart
    """
    raise NotImplementedError


def guarded_size(eps: Fraction, delta: Fraction) -> int:
    """The sample size that the theorem's proof gives for rings, with the fewest regions.

    Bound 1 - x by exp(-x), as the proof does, and round up. Floats are accurate enough.

    The checks use:
    - eps from 1/10^6 to 1/2
    - delta from 1/10^30 to 1/2
    """
    raise NotImplementedError


def defeat_learner(target: Box, m: int) -> list[Point]:
    """m different points of the target, on which this consistent learner does not generalise.

    The learner labels 1 the convex hull of its positive examples, boundary included.

    The distribution is uniform on your points. For every j, and every sample that shows just j of
    them, the learner's risk must be 1 - j / m. Any such points are right.

    The checks use:
    - m from 3 to 100
    - the target's bounds from -1000 to 1000
    - the target's width and height from 1/1000 to 2000
    """
    raise NotImplementedError


def one_wrong_label(target: Box, n: int, k: int) -> tuple[list[Point], int]:
    """(points, i): n different points, and the index of a label whose flip ruins the tightest fit.

    Exactly k of the points lie in the target. The distribution is uniform on all n, and the sample
    shows each once, so its tightest fit has risk 0. Then the label of points[i] is flipped from 0
    to 1. The tightest fit must now have the risk 1 - k / n.

    Any such answer is right. Here 2 <= k < n. Construct it: n is too large for a random search.

    The checks use:
    - n from 4 to 500
    - k from 2 to 39
    - the target's bounds from -1000 to 1000
    - the target's width and height from 1/1000 to 2000
    """
    raise NotImplementedError


def awkward_strips(target: Box, eps: Fraction, heaviest: Fraction) -> Atoms:
    """Point masses in the target that refute a claim about strips, though none is heavy.

    List at most 500 (point, mass) pairs. No point may weigh more than `heaviest`. Together they
    weigh more than eps and at most 1; the rest of the distribution lies outside the target.
    Any point masses that meet the demand below are right.

    A strip is the part of the target between one of its sides and a parallel cut line, both
    included.

    No strip, from any of the four sides, may weigh from eps / 4 to eps, ends included.

    The checks use:
    - eps from 1/1000 to 1/8
    - eps / heaviest from 2 to 12
    - the target's bounds from -1000 to 1000
    - the target's width and height from 1/1000 to 2000
    - inputs with a large eps and light masses at once
    """
    raise NotImplementedError


def bound_proof() -> list[str]:
    """A class has M hypotheses, one of which is the target.

    A learner gets n independent examples, and returns some hypothesis of the class that labels them
    all rightly.

    Claim: if n ≥ (1/ε) ln(M/δ), its risk is above ε with probability at most δ.

    Call a hypothesis bad if its risk is above ε, and say that it survives if it labels all n
    examples rightly. The learner fails if it returns a bad hypothesis. S is the sum, over the bad
    hypotheses h, of P(h survives).

    Return the letters of the steps of a proof, in order, as a list such as ["C", "A", …]. It has no
    false step and none that it does not need, and each step comes after all that it relies on. Any
    such order is right. On the server, a list that is a few edits from a proof earns some points. A
    proof has 8 of the steps.

    - A: There are at most M bad hypotheses, so S ≤ M (1 − ε)^n.
    - B: The learner's hypothesis always survives, so P(fail) ≤ P(some bad hypothesis survives).
    - C: For every x we have 1 − x ≤ exp(−x), so M (1 − ε)^n ≤ M exp(−εn).
    - D: The learner returns just one hypothesis, so P(fail) ≤ (1 − ε)^n ≤ M (1 − ε)^n.
    - E: Different hypotheses survive independently of one another, so
      P(some bad hypothesis survives) ≤ S.
    - F: A union of events has at most the sum of their probabilities, so
      P(some bad hypothesis survives) ≤ S.
    - G: A fixed bad hypothesis mislabels more than εn of the examples, so it survives with
      probability at most (1 − ε)^n.
    - H: The examples are independent, so a fixed bad hypothesis survives with probability at most
      (1 − ε)^n.
    - I: For x in [0, 1] we have (1 − x)^n ≤ 1 − n x ≤ exp(−n x), so M (1 − ε)^n ≤ M exp(−εn).
    - J: The inequalities form a chain from P(fail) to δ, so P(fail) ≤ δ.
    - K: A fixed bad hypothesis labels one random example rightly with probability below 1 − ε.
    - L: The assumption on n says that εn ≥ ln(M/δ), so M exp(−εn) ≤ δ.
    - M: The learner fails whenever a bad hypothesis survives, so
      P(fail) ≤ P(some bad hypothesis survives).
    """
    raise NotImplementedError
