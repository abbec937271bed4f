"""Assignment 5: choosing a class. The handout has the definitions and the theorems.

A sample is a list of (x, label) pairs, in any order; x may repeat, even with both labels.
A list of closed intervals (low, high) predicts 1 on their union and 0 elsewhere. The intervals
may overlap, and the list may be empty. Positions are ints or Fractions; keep them exact.
Two of them may be closer than any fixed margin, and closer than floats can tell apart.

For unions of intervals:

    << prices >>
    On n examples, the error of a hypothesis is its total cost divided by << scaled("n") >>.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, count, islice, pairwise

import numpy as np

VARIANT = "textbook"

COSTS = (1, 1)
QUANTITY = "least"
CLAIM = "one_sided"
PIECES = "intervals"

FALSE_POSITIVE = COSTS[0]
FALSE_NEGATIVE = COSTS[1]
DEAREST = max(COSTS)
CUTS_PER_PIECE = 1 if PIECES == "changes" else 2

Number = int | Fraction
Sample = list[tuple[Number, int]]
Intervals = list[tuple[Number, Number]]
Row = tuple[Fraction, float, Fraction]
Choice = tuple[int, Fraction]
Labeling = list[int]


def log_ratio(M: int, delta: Fraction) -> float:
    """ln(M / delta). The quotient itself may be too large for a float."""
    return math.log(M) - math.log(delta)


def lead_after_each_example(p: float, eps: float) -> Iterator[tuple[float, float]]:
    """P(lead < 0) and P(lead = 0), where the lead is the worse hypothesis's extra mistakes."""
    # After n examples, distribution[n + d] is the chance of a lead of d.
    distribution: np.ndarray = np.ones(1)
    for n in count():
        yield float(distribution[:n].sum()), float(distribution[n])
        distribution = np.convolve(distribution, [p, 1 - 2 * p - eps, p + eps])


def running_savings(sample: Sample) -> tuple[list[Number], np.ndarray]:
    """The distinct positions in order, and for each j what covering the first j of them saves."""
    saving: dict[Number, int] = defaultdict(int)
    for x, label in sample:
        saving[x] += FALSE_NEGATIVE if label else -FALSE_POSITIVE
    positions = sorted(saving)
    return positions, np.cumsum([0] + [saving[x] for x in positions])


def savings_table(sums: np.ndarray, K: int) -> list[np.ndarray]:
    """table[k][j] is the most that k intervals or fewer can save on the first j positions."""
    table = [np.zeros_like(sums)]
    for _ in range(K):
        best_start = np.maximum.accumulate(table[-1] - sums)
        table.append(np.maximum.accumulate(best_start + sums))
    return table


def best_union(positions: list[Number], sums: np.ndarray, k: int) -> Intervals:
    table = savings_table(sums, k)
    intervals, start = [], len(positions)
    for fewer, row in reversed(list(pairwise(table))):
        # The last interval ends where the best saving is first reached.
        end = int(row[: start + 1].argmax())
        start = int((fewer - sums)[: end + 1].argmax())
        if start < end:
            intervals.append((positions[start], positions[end - 1]))
    return sorted(intervals)


def covers(intervals: Intervals, x: Number) -> bool:
    for low, high in intervals:  # noqa: SIM110  (several times faster than any())
        if low <= x <= high:
            return True
    return False


def error(intervals: Intervals, sample: Sample) -> Fraction:
    cost = sum(COSTS[label] for x, label in sample if covers(intervals, x) != label)
    return Fraction(cost, DEAREST * len(sample))


def log_growth(n: int, k: int) -> float:
    dimension = min(2 * k, n)  # Sauer's bound holds only from the VC dimension on
    return min(n * math.log(2), dimension * math.log(math.e * n / dimension))


def weight(k: int) -> Fraction:
    """Class k's weight. The weights telescope to 1."""
    return Fraction(1, k * (k + 1))


def sample_sizes(M: int, eps: Fraction, delta: Fraction) -> tuple[int, int, int, int]:
    """Four sample sizes for a class of M hypotheses, under a loss that lies in [0, << dearest >>].

    Each is the least whole number n that brings its bound down to delta or below. In order:

        realizable   M exp(-n eps<< over_range >>)
        one-sided    M exp(-2 n eps^2<< over_square >>)
        two-sided    2 M exp(-2 n eps^2<< over_square >>)
        ERM excess   the two-sided bound, for a deviation of eps / 2

    Solve for n: it can run to billions, too far to count up to. Floats are accurate enough, with
    no margin added. But M may be too large for a float; `math.log` takes such an int as it is.

    << example("sample_sizes", 2, Fraction(1, 10), Fraction(1, 20)) >>
    """
    scaled = eps / DEAREST
    one_tail, two_tails = log_ratio(M, delta), log_ratio(2 * M, delta)
    return (
        math.ceil(one_tail / scaled),
        math.ceil(one_tail / (2 * scaled**2)),
        math.ceil(two_tails / (2 * scaled**2)),
        math.ceil(two_tails / (2 * (scaled / 2) ** 2)),
    )


def radius(M: int, n: int, delta: Fraction) -> float:
    """The r > 0 at which the two-sided bound, 2 M exp(-2 n r^2<< over_square >>), equals delta.

    As in `sample_sizes`, M may be too large for a float.

    << example("radius", 2, 220, Fraction(1, 20)) >>
    """
    return DEAREST * math.sqrt(log_ratio(2 * M, delta) / (2 * n))


def pair(N: int, p: float, eps: float) -> list[tuple[float, float]]:
    """The probabilities (fewer, tie) for each sample size n = 0, 1, ..., N.

    Two hypotheses never err on the same example. The better one errs with probability p, and the
    worse with probability p + eps. On n independent examples, `fewer` is the probability that the
    worse makes strictly fewer mistakes, and `tie` that both make equally many.

    Here 2 p + eps <= 1. Be right to within 1e-9. There are too many samples to list them all.

    << example("pair", 2, 0.25, 0.25) >>
    """
    return list(islice(lead_after_each_example(p, eps), N + 1))


def first_safe_size(p: float, eps: float, delta: float) -> int:
    """The least n at which ERM picks the worse of that pair with probability at most delta.

    ERM picks the one with fewer mistakes. Count a tie as picking the worse.
    The probability may rise again at a later n. In the checks the answer is from 1 to 60, and no
    probability up to there is within 1e-7 of delta.

    << example("first_safe_size", 0.25, 0.25, 0.2) >>
    """
    chances = (fewer + tie for fewer, tie in lead_after_each_example(p, eps))
    return next(n for n, chance in enumerate(chances) if chance <= delta)


def erm_errors(sample: Sample, K: int) -> list[int]:
    """For each k = 0, 1, ..., K, the least total cost of a union of at most k intervals.

    << prices >>
    Examples with equal x get the same prediction. On n examples, aim for about n K steps after
    sorting: trying every start for every end takes n^2 K, which runs out of time.

    << example("erm_errors", [(1, 1), (2, 1), (3, 1), (4, 0), (5, 1), (6, 1), (6, 1)], 3) >>
    """
    _, sums = running_savings(sample)
    uncovered = FALSE_NEGATIVE * sum(label for _, label in sample)
    return [uncovered - int(row[-1]) for row in savings_table(sums, K)]


def erm_fit(sample: Sample, k: int) -> Intervals:
    """At most k closed intervals (low, high) whose union has the least total cost on the sample.

    << prices >>
    Any optimal union is right, in any order. An interval has low <= high, and its ends need not be
    sample points. On n examples, aim for about n k steps after sorting: n^2 k runs out of time.

    << example("erm_fit", [(1, 1), (2, 1), (3, 1), (4, 0), (5, 1), (6, 1), (6, 1)], 2, many=True) >>
    """
    return best_union(*running_savings(sample), k)


def population_risk(intervals: Intervals, target: Intervals, noise: Fraction) -> Fraction:
    """The exact risk of `intervals`: its mean cost on one new example<< divided >>.

    << prices >>
    The example's x is uniform on [0, 1]. Its label is the one that `target` predicts, flipped with
    probability `noise`. In both lists, intervals may overlap and leave [0, 1]. No grid is fine
    enough for their ends.

    << example("population_risk", [(0, 1)], [(0, Fraction(1, 4))], Fraction(1, 10)) >>
    """
    ends = {end for interval in intervals + target for end in interval if 0 < end < 1}
    mean_cost = Fraction(0)
    for left, right in pairwise([0, *sorted(ends), 1]):
        middle = Fraction(left + right, 2)
        positive = 1 - noise if covers(target, middle) else noise
        if covers(intervals, middle):
            mean_cost += (right - left) * (1 - positive) * FALSE_POSITIVE
        else:
            mean_cost += (right - left) * positive * FALSE_NEGATIVE
    return mean_cost / DEAREST


def penalty(n: int, k: int, delta: Fraction) -> float:
    """The SRM penalty of the unions of at most k intervals, on n examples:

        2 sqrt(2 G / n) + sqrt(ln(2 / delta_k) / (2 n)),   delta_k = delta / (k (k + 1))

    G bounds the log of the growth function. If n >= 2 k, it is the smaller of n ln 2 and
    2 k ln(e n / (2 k)); otherwise it is n ln 2. Stay with logarithms, since 2^n is too large to
    compute. Raise ValueError if n is 0.

    << example("penalty", 500, 1, Fraction(1, 20)) >>
    """
    if n == 0:
        raise ValueError("An empty sample bounds nothing.")
    capacity = 2 * math.sqrt(2 * log_growth(n, k) / n)
    confidence = math.sqrt(math.log(2 / (weight(k) * delta)) / (2 * n))
    return capacity + confidence


def srm_select(totals: list[int], n: int, penalties: list[float]) -> int:
    """The k in 1, ..., K that minimises training error plus penalty. In a tie, any minimiser.

    Class k has the least total cost `totals[k - 1]` on the n training examples, and the
    penalty `penalties[k - 1]`. Its training error is that total divided by << scaled("n") >>. Both
    lists have K items. Sums within 1e-12 of each other count as tied.

    << example("srm_select", [40 * dearest, 20 * dearest, 18 * dearest], 100, [0.1, 0.2, 0.3]) >>
    """
    objectives = [total / (DEAREST * n) + price for total, price in zip(totals, penalties)]
    return 1 + objectives.index(min(objectives))


def oracle_bound(best_risks: list[Fraction], penalties: list[float]) -> float:
    """What SRM guarantees of its risk: the least, over the classes, of best risk + 2 penalty.

    The lists have one item for each of K classes, in the same order.

    << example("oracle_bound", [Fraction(1, 2), Fraction(1, 8)], [0.125, 0.25]) >>
    """
    return min(risk + 2 * price for risk, price in zip(best_risks, penalties))


def validate(
    candidates: list[Intervals], holdout: Sample, delta: Fraction
) -> tuple[int, Fraction, float]:
    """(index, error, slack) for a candidate of least error on the hold-out sample.

    The index counts from 0; in a tie, any minimiser is right. There are K candidates, equal
    ones included, and m examples. << prices >>
    The error is exact: that candidate's total cost divided by << scaled("m") >>. The slack is
    2 sqrt(ln(2 K / delta) / (2 m)).

    << example("validate", [[], [(1, 3)]], [(1, 1), (2, 0), (3, 1), (3, 1)], Fraction(1, 20)) >>
    """
    errors = [error(candidate, holdout) for candidate in candidates]
    slack = 2 * math.sqrt(log_ratio(2 * len(candidates), delta) / (2 * len(holdout)))
    return errors.index(min(errors)), min(errors), slack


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
    << prices >>

    Each k has a row (training error, SRM objective, validation error). An error is exact: the
    total cost divided by << scaled("the sample's size", " times ") >>. The objective is the
    training error plus the penalty. SRM minimises the objective, and validation the error on
    `holdout`; in a tie, any minimiser is right. A choice is (k, regret), where the regret is
    exactly how far that fit's risk lies above the least of `risks`. Objectives within 1e-12 of
    each other count as tied.
    """
    rows = []
    for fit, price in zip(fits, penalties):
        training = error(fit, train)
        rows.append((training, training + price, error(fit, holdout)))

    def choose(scores: tuple[float | Fraction, ...]) -> Choice:
        best = scores.index(min(scores))
        return best + 1, risks[best] - min(risks)

    _, objectives, validation_errors = zip(*rows)
    return rows, choose(objectives), choose(validation_errors)


def mistake_counts(n: int) -> list[int]:
    """For j = 0, ..., n, the number of ways to guess n labels and get exactly j wrong."""
    wrong_labels = 2 if QUANTITY == "three_labels" else 1
    return [math.comb(n, j) * wrong_labels**j for j in range(n + 1)]


def ways_to_reach(M: int, below: int, rest: int) -> int:
    """The ways for all M to guess so that the quantity, counted in mistakes, is at least j.

    One hypothesis has `below` ways to make fewer than j mistakes, and `rest` other ways.
    """
    if QUANTITY == "negations":  # as many ways again leave its negation below j
        return max(rest - below, 0) ** M
    if QUANTITY == "runner_up":  # none is below j, or exactly one is
        return rest**M + M * below * rest ** (M - 1)
    if QUANTITY == "spread":  # the ways for the largest to reach j, less those for the least
        return (below + rest) ** M - below**M - rest**M
    return rest**M


def selection_mean(M: int, n: int) -> Fraction:
    """<< quantity_summary >>

    << quantity_setting >>

    The answer is exact. There are far too many outcomes to list, or to estimate it by sampling.

    << example("selection_mean", 2, 2) >>
    """
    *belows, ways = accumulate(mistake_counts(n))
    # The mean of a count is the sum, over j >= 1, of the probability that it is at least j.
    total = sum(ways_to_reach(M, below, ways - below) for below in belows)
    return Fraction(total, n * ways**M)


def counterexample(eps: Fraction, delta: Fraction) -> tuple[Fraction, Fraction, Fraction]:
    """A distribution on which this claim is false, for the given eps and delta.

    << claim_text >>

    Every mistake counts 1. All that matters about an example is which hypotheses err on it, so
    return three probabilities: (only h1 errs, only h2 errs, both err). With the probability that
    remains, neither errs. Any counterexample is right. The check is exact, so return Fractions or
    ints, with a common denominator of at most 10^50.

    Construct it from eps. Where n runs to thousands, a search among candidates may run out of time.
    """
    above = eps * Fraction(101, 100)
    if CLAIM == "one_sided":  # one of the two always errs, so the lead varies as much as it can
        return (1 - above) / 2, (1 + above) / 2, Fraction(0)
    if CLAIM == "nearly_realizable":  # the better one errs as often as the claim allows
        return eps, eps + above, Fraction(0)
    return above, above, Fraction(0)  # two bad hypotheses, which no one example exposes together


def walk_along(labels: Labeling) -> Labeling:
    """The labels, extended so that each end of a piece is a cut: two neighbours that differ."""
    if PIECES == "intervals":
        return [0, *labels, 0]
    if PIECES == "arcs":
        return [labels[-1], *labels]
    return labels


def starts_and_gaps(N: int) -> tuple[int, int]:
    """How many labels a walk can start with, and how many places it has for a cut."""
    return {"intervals": (1, N + 1), "arcs": (2, N), "changes": (2, N - 1)}[PIECES]


def index_bits(N: int, k: int) -> int:
    """ceil(log2 c), for the c labelings with k pieces. Each is a start and a set of cuts."""
    starts, gaps = starts_and_gaps(N)
    labelings = starts * math.comb(gaps, CUTS_PER_PIECE * k)
    return (labelings - 1).bit_length()


def description_bound(training_error: Fraction, bits: int, n: int, delta: Fraction) -> float:
    """Hoeffding's upper bound on a risk, allowed to fail with probability delta / 2^bits."""
    return training_error + math.sqrt((bits * math.log(2) - math.log(delta)) / (2 * n))


def mdl_choice(errors: list[Fraction], n: int, N: int, delta: Fraction) -> tuple[int, float]:
    """(k, bound): how many << pieces_name >> description length chooses, and its risk bound.

    << pieces_text >>

    Its description has b = k + 1 + ceil(log2 c) bits, where c is the number of labelings of the
    N points with exactly that k. For k = 0, 1, ..., K, the best of those c labelings has the
    training error `errors[k]`, on n examples and under a loss in [0, 1]. Each such c is positive.

    Allow each labeling the failure probability delta / 2^b, and let Hoeffding's inequality bound
    its risk from above. Return the k whose bound is least, and that bound, even if it exceeds 1.
    In a tie, to within 1e-12, any minimiser is right. Beware that 2^b may not fit in a float.

    << example("mdl_choice", [Fraction(1, 2), Fraction(1, 10)], 100, 12, Fraction(1, 20)) >>
    """
    bounds = [
        description_bound(training_error, k + 1 + index_bits(N, k), n, delta)
        for k, training_error in enumerate(errors)
    ]
    return bounds.index(min(bounds)), min(bounds)


def encode(labels: Labeling) -> str:
    """The codeword of a labeling of N points, as a string of "0" and "1".

    << pieces_text >>

    Its codeword may have at most k + 1 + ceil(log2 c) bits, where c is the number of labelings of
    the N points with exactly that k. Among the labelings of N points, no codeword may be the start
    of another. Any such code is right, but it must be fixed: a codeword may not depend on earlier
    calls. There are too many labelings to list.
    """
    walk = walk_along(labels)
    cuts = [gap for gap, (left, right) in enumerate(pairwise(walk)) if left != right]
    k = len(cuts) // CUTS_PER_PIECE
    # Sets of cuts are ordered by their last cut, then by the one before, and so on.
    rank = sum(math.comb(gap, place) for place, gap in enumerate(cuts, 1))
    starts, _ = starts_and_gaps(len(labels))
    index = rank * starts + walk[0]
    digits = [str(index >> place & 1) for place in reversed(range(index_bits(len(labels), k)))]
    return "1" * k + "0" + "".join(digits)


def decode(bits: str, N: int) -> Labeling:
    """The labeling of N points whose codeword stands at the start of `bits`.

    The codeword is one that your `encode` returned. Any further bits may follow it, and nothing
    marks where it ends. Work from `bits` and N alone.
    """
    k = bits.index("0")
    digits = bits[k + 1 : k + 1 + index_bits(N, k)]
    starts, gaps = starts_and_gaps(N)
    rank, start = divmod(int("0" + digits, 2), starts)
    cuts, left = set(), CUTS_PER_PIECE * k
    for gap in reversed(range(gaps)):
        if left and math.comb(gap, left) <= rank:
            cuts.add(gap)
            rank -= math.comb(gap, left)
            left -= 1
    walk = [start]
    for gap in range(gaps):
        walk.append(1 - walk[-1] if gap in cuts else walk[-1])
    return walk if PIECES == "changes" else walk[1 : N + 1]
