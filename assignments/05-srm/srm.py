"""Assignment 5: choosing a class. The handout has the definitions and the theorems.

A sample is a list of (x, label) pairs, in any order; x may repeat, even with both labels.
A list of closed intervals (low, high) predicts 1 on their union and 0 elsewhere. The intervals
may overlap, and the list may be empty. Positions are ints or Fractions; keep them exact.
Two of them may be closer than any fixed margin, and closer than floats can tell apart.

For unions of intervals:

    Each mistake costs 1.
    On n examples, the error of a hypothesis is its total cost divided by n.

With the next line, doctest accepts the examples in any container or type of number. It skips those
that have several right answers.

>>> from pacgrade.kit.examples import compare_by_value; compare_by_value()
"""

from fractions import Fraction

VARIANT = "textbook"

Number = int | Fraction
Sample = list[tuple[Number, int]]
Intervals = list[tuple[Number, Number]]
Row = tuple[Fraction, float, Fraction]
Choice = tuple[int, Fraction]
Labeling = list[int]


def sample_sizes(M: int, eps: Fraction, delta: Fraction) -> tuple[int, int, int, int]:
    """Four sample sizes for a class of M hypotheses, under a loss that lies in [0, 1].

    Each is the least whole number n that brings its bound down to delta or below. In order:

        realizable   M exp(-n eps)
        one-sided    M exp(-2 n eps^2)
        two-sided    2 M exp(-2 n eps^2)
        ERM excess   the two-sided bound, for a deviation of eps / 2

    Solve for n: it can run to billions, too far to count up to. Floats are accurate enough, with
    no margin added. But M may be too large for a float; `math.log` takes such an int as it is.

    >>> sample_sizes(2, Fraction(1, 10), Fraction(1, 20))
    (37, 185, 220, 877)

    The checks use:
    - M from 1 to 10^600
    - eps from 1/1000 to 999/1000
    - delta from 1/10^30 to 999999/10^6
    """
    raise NotImplementedError


def radius(M: int, n: int, delta: Fraction) -> float:
    """The r > 0 at which the two-sided bound, 2 M exp(-2 n r^2), equals delta.

    As in `sample_sizes`, M may be too large for a float.

    >>> radius(2, 220, Fraction(1, 20))
    0.09979554820953006

    The checks use:
    - M from 1 to 10^600
    - n from 1 to 10^9
    - delta from 1/10^30 to 999999/10^6
    """
    raise NotImplementedError


def pair(N: int, p: float, eps: float) -> list[tuple[float, float]]:
    """The probabilities (fewer, tie) for each sample size n = 0, 1, ..., N.

    Two hypotheses never err on the same example. The better one errs with probability p, and the
    worse with probability p + eps. On n independent examples, `fewer` is the probability that the
    worse makes strictly fewer mistakes, and `tie` that both make equally many.

    Here 2 p + eps <= 1. Be right to within 1e-9. There are too many samples to list them all.

    >>> pair(2, 0.25, 0.25)
    [(0.0, 1.0), (0.25, 0.25), (0.1875, 0.3125)]

    The checks use:
    - N from 0 to 60
    - p from 0 to 0.49
    - eps from 1e-08 to 1
    - inputs with 2 p + eps = 1, so that one of the two must err
    """
    raise NotImplementedError


def first_safe_size(p: float, eps: float, delta: float) -> int:
    """The least n at which ERM picks the worse of that pair with probability at most delta.

    ERM picks the one with fewer mistakes. Count a tie as picking the worse.
    The probability may rise again at a later n. In the checks the answer is from 1 to 60, and no
    probability up to there is within 1e-7 of delta.

    >>> first_safe_size(0.25, 0.25, 0.2)
    12

    The checks use:
    - p from 0 to 0.375
    - eps from 0.03 to 1
    - delta from 1e-06 to 0.2
    - inputs with 2 p + eps = 1, so that ties need an even n
    """
    raise NotImplementedError


def erm_errors(sample: Sample, K: int) -> list[int]:
    """For each k = 0, 1, ..., K, the least total cost of a union of at most k intervals.

    Each mistake costs 1.
    Examples with equal x get the same prediction. On n examples, aim for about n K steps after
    sorting: trying every start for every end takes n^2 K, which runs out of time.

    >>> erm_errors([(1, 1), (2, 1), (3, 1), (4, 0), (5, 1), (6, 1), (6, 1)], 3)
    [6, 1, 0, 0]

    The checks use:
    - the number of examples from 0 to 5000
    - K from 0 to 12
    - each x from -10^30 to 10^30
    - inputs with x in no order; repeated examples; both labels at one x; no positive; no negative;
      positions that floats cannot tell apart
    """
    raise NotImplementedError


def erm_fit(sample: Sample, k: int) -> Intervals:
    """At most k closed intervals (low, high) whose union has the least total cost on the sample.

    Each mistake costs 1.
    Any optimal union is right, in any order. An interval has low <= high, and its ends need not be
    sample points. On n examples, aim for about n k steps after sorting: n^2 k runs out of time.

    >>> erm_fit([(1, 1), (2, 1), (3, 1), (4, 0), (5, 1), (6, 1), (6, 1)], 2)  # doctest: +SKIP
    [(1, 3), (5, 6)]

    The checks use:
    - the number of examples from 0 to 5000
    - k from 0 to 12
    - each x from -10^30 to 10^30
    - inputs with x in no order; repeated examples; both labels at one x; no positive; no negative;
      positions that floats cannot tell apart
    """
    raise NotImplementedError


def population_risk(intervals: Intervals, target: Intervals, noise: Fraction) -> Fraction:
    """The exact risk of `intervals`: its mean cost on one new example.

    Each mistake costs 1.
    The example's x is uniform on [0, 1]. Its label is the one that `target` predicts, flipped with
    probability `noise`. In both lists, intervals may overlap and leave [0, 1]. No grid is fine
    enough for their ends.

    >>> population_risk([(0, 1)], [(0, Fraction(1, 4))], Fraction(1, 10))
    Fraction(7, 10)

    The checks use:
    - the length of each list from 0 to 20
    - each end from -10^30 to 10^30
    - noise from 0 to 1/2
    - inputs with intervals in no order; one inside another; low = high; ends that floats cannot
      tell apart
    """
    raise NotImplementedError


def penalty(n: int, k: int, delta: Fraction) -> float:
    """The SRM penalty of the unions of at most k intervals, on n examples:

        2 sqrt(2 G / n) + sqrt(ln(2 / delta_k) / (2 n)),   delta_k = delta / (k (k + 1))

    G bounds the log of the growth function. If n >= 2 k, it is the smaller of n ln 2 and
    2 k ln(e n / (2 k)); otherwise it is n ln 2. Stay with logarithms, since 2^n is too large to
    compute. Raise ValueError if n is 0.

    >>> penalty(500, 1, Fraction(1, 20))
    0.5230193262420786

    The checks use:
    - n from 0 to 10^9
    - k from 1 to 10^9
    - delta from 1/10^30 to 999999/10^6
    - inputs with n < 2 k; n = 2 k
    """
    raise NotImplementedError


def compare(
    train: Sample,
    holdout: Sample,
    fits: list[Intervals],
    penalties: list[float],
    risks: list[Fraction],
) -> tuple[list[Row], Choice, Choice]:
    """(rows, SRM's choice, validation's choice) for one experiment.

    For k = 1, ..., K, item k - 1 of the last three lists gives the fit of class k to `train`, the
    class's penalty, and the fit's population risk. Score the fits as given: they need not be
    optimal, and a curve may have several dips. The two samples may differ in size.
    Each mistake costs 1.

    Each k has a row (training error, SRM objective, validation error). An error is exact: the
    total cost divided by the sample's size. The objective is the
    training error plus the penalty. SRM minimises the objective, and validation the error on
    `holdout`; in a tie, any minimiser is right. A choice is (k, regret), where the regret is
    exactly how far that fit's risk lies above the least of `risks`. Objectives within 1e-12 of
    each other count as tied.

    The checks use:
    - K from 1 to 40
    - each sample's size from 1 to 1201
    - each penalty from 0 to 1000
    - each risk from 0 to 1
    - inputs with an empty union; one interval inside another; examples on an end; both labels at
      one x; positions that floats cannot tell apart
    """
    raise NotImplementedError


def selection_mean(M: int, n: int) -> Fraction:
    """The mean of the least training error among M hypotheses that guess.

    Each of M hypotheses guesses each of n labels by a fair coin flip, independently of all other
    guesses. Its training error is the fraction that it gets wrong.

    The answer is exact. There are far too many outcomes to list, or to estimate it by sampling.

    >>> selection_mean(2, 2)
    Fraction(5, 16)

    The checks use:
    - M from 1 to 300
    - n from 1 to 100
    - M n from 1 to 6000
    """
    raise NotImplementedError


def counterexample(eps: Fraction, delta: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """A distribution on which this claim is false, for the given eps and delta.

    Claim: Let the class be {h1, h2}, and draw n = ceil(ln(2 / delta) / (2 eps^2)) examples. Then
    with probability at least 1 - delta, every hypothesis of least training error has a risk of at
    most eps above the best in the class.

    Every mistake counts 1. All that matters about an example is which hypotheses err on it, so
    return three probabilities: (only h1 errs, only h2 errs, both err). With the probability that
    remains, neither errs. Any counterexample is right. The check is exact, so return Fractions or
    ints, with a common denominator of at most 10^50.

    Construct it from eps. Where n runs to thousands, a search among candidates may run out of time.

    The checks use:
    - eps from 1/100 to 1/5
    - delta from 1/100 to 1/20
    """
    raise NotImplementedError


def mdl_choice(errors: list[Fraction], n: int, N: int, delta: Fraction) -> tuple[int, float]:
    """(k, bound): how many intervals description length chooses, and its risk bound.

    A labeling gives 0 or 1 to each of N points in a line. Its k is its number of intervals, which
    are its maximal runs of 1s: 1101001 has k = 3.

    Its description has b = k + 1 + ceil(log2 c) bits, where c is the number of labelings of the
    N points with exactly that k. For k = 0, 1, ..., K, the best of those c labelings has the
    training error `errors[k]`, on n examples and under a loss in [0, 1]. Each such c is positive.

    Allow each labeling the failure probability delta / 2^b, and let Hoeffding's inequality bound
    its risk from above. Return the k whose bound is least, and that bound, even if it exceeds 1.
    In a tie, to within 1e-12, any minimiser is right. Beware that 2^b may not fit in a float.

    >>> mdl_choice([Fraction(1, 2), Fraction(1, 10)], 100, 12, Fraction(1, 20))
    (1, 0.31487271695812735)

    The checks use:
    - K from 0 to 60
    - n from 1 to 10^9
    - N from 1 to 10^9
    - delta from 1/10^30 to 999999/10^6
    - inputs with errors that rise with k
    """
    raise NotImplementedError


def encode(labels: Labeling) -> str:
    """The codeword of a labeling of N points, as a string of "0" and "1".

    A labeling gives 0 or 1 to each of N points in a line. Its k is its number of intervals, which
    are its maximal runs of 1s: 1101001 has k = 3.

    Its codeword may have at most k + 1 + ceil(log2 c) bits, where c is the number of labelings of
    the N points with exactly that k. Among the labelings of N points, no codeword may be the start
    of another. Any such code is right, but it must be fixed: a codeword may not depend on earlier
    calls. There are too many labelings to list.

    The checks use:
    - N from 1 to 120
    - inputs with only 0s; only 1s; labels that alternate all the way
    """
    raise NotImplementedError


def decode(bits: str, N: int) -> Labeling:
    """The labeling of N points whose codeword stands at the start of `bits`.

    The codeword is one that your `encode` returned. Any further bits may follow it, and nothing
    marks where it ends. Work from `bits` and N alone.

    The checks use:
    - N from 1 to 120
    """
    raise NotImplementedError


def oracle_proof() -> list[str]:
    """Prove SRM's oracle inequality (Theorem 3).

    With probability at least 1 − δ, R(g_j) ≤ min_k (inf_(h ∈ H_k) R(h) + 2 pen_k).

    R is the risk, and err the training error. g_k is the ERM fit in H_k, and j is the class that
    SRM picks. V_k is the event that some h in H_k has |R(h) − err(h)| > pen_k. W is the event that
    no V_k happens. A step that names k or h claims to hold for every k ≥ 1 and every h in H_k.

    Return the letters of the steps of a proof, in order, as a list such as ["C", "A", …]. It has no
    false step and none that it does not need, and each step comes after all that it relies on. Any
    such order is right. On the server, a list that is a few edits from a proof earns some points. A
    proof has 9 of the steps.

    - A: These bounds on P(V_k) add up to δ, so P(W) ≥ 1 − δ.
    - B: The left side of the bound on R(g_j) by R(h) + 2 pen_k depends on neither h nor k. So on W,
      R(g_j) ≤ min_k (inf_(h ∈ H_k) R(h) + 2 pen_k).
    - C: Chaining the inequalities gives, on W, R(g_j) + pen_j ≤ R(h) + pen_k, and so
      R(g_j) ≤ R(h) + 2 pen_k.
    - D: On W, V_j does not happen, whichever class j is. So on W, R(g_j) ≤ err(g_j) + pen_j.
    - E: The penalty grows with k, so each V_k implies V_1, and P(W) = 1 − P(V_1) ≥ 1 − δ.
    - F: By Theorem 2, P(V_k) ≤ δ / (k (k + 1)).
    - G: Chaining the inequalities gives, on W, R(g_j) ≤ R(h) + 2 pen_k.
    - H: By the choice of j, err(g_j) + pen_j ≤ err(g_k) + pen_k.
    - I: By the choice of j, R(g_j) + pen_j ≤ R(g_k) + pen_k.
    - J: g_j is a single hypothesis, so by Hoeffding's inequality
      R(g_j) ≤ err(g_j) + √(ln(1/δ) / (2n)) ≤ err(g_j) + pen_j with probability at least 1 − δ.
    - K: The oracle inequality holds on an event of probability at least 1 − δ, as claimed.
    - L: By the choice of j, err(g_j) ≤ err(g_k).
    - M: By the choice of g_k, R(g_k) ≤ R(h).
    - N: By the choice of g_k, err(g_k) ≤ err(h).
    - O: On W, V_k does not happen. So on W, err(h) ≤ R(h) + pen_k.
    """
    raise NotImplementedError
