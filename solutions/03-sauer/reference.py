"""Assignment 3: the growth function and Sauer's lemma. The handout has the definitions and proofs.

A labeling of m points is a tuple of m zeros and ones. Points are numbered from 0.
A class on m points comes as a list of labelings, in which one may repeat, and then counts once.
A class that you return is a set of labelings, or a list in any order that has each of them once.

A point of the plane is a pair (x, y). The box ((a1, b1), (a2, b2)) holds the points with
a1 <= x <= b1 and a2 <= y <= b2. Numbers are ints or Fractions; keep them exact.
"""

import math
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from operator import itemgetter

VARIANT = "textbook"

LINE_CLASS = "arcs"
PLANE_CLASS = "halfplanes"
COMBINATION = "union"
RADEMACHER_CLASS = "at_most_k"

Number = int | Fraction
Point = tuple[Number, Number]
Box = tuple[tuple[Number, Number], tuple[Number, Number]]
Labeling = tuple[int, ...]
Indices = tuple[int, ...]


def slabs(values: list[Number]) -> set[int]:
    """The points that each closed interval of values holds, as the bits of an int."""
    return {
        sum(1 << i for i, value in enumerate(values) if low <= value <= high)
        for low, high in combinations_with_replacement(sorted(set(values)), 2)
    }


def restrict(row: Labeling, indices: Indices) -> Labeling:
    return tuple([row[i] for i in indices])


def shatters(H: list[Labeling], indices: Indices) -> bool:
    """For one point or more."""
    return len(set(map(itemgetter(*indices), H))) == 2 ** len(indices)


def phi(v: int, m: int) -> int:
    """Sauer's bound, exactly: the sum of C(m, k) over k = 0, 1, ..., v.

    For v = -1 the sum is empty. Recursion by Pascal's rule is too slow without a cache.

    << example("phi", 2, 4) >>
    """
    return sum(math.comb(m, k) for k in range(v + 1))


def phi_bound(v: int, m: int) -> float | None:
    """The float (e m / v)^v if m >= v >= 1, where it is proved to bound phi(v, m), and else None.

    << example("phi_bound", 2, 4) >>
    """
    return (math.e * m / v) ** v if m >= v >= 1 else None


def realizable(points: list[Point], labels: Labeling) -> tuple[bool, Box | int | None]:
    """Whether some box gives the points these labels, with a witness either way.

    Return (True, box) for any box that holds exactly the points labelled 1. Otherwise return
    (False, i) for any blocking point i: it is labelled 0, but every box that holds all the
    points labelled 1 holds it too. The empty box is None.

    << example("realizable", [(0, 0), (1, 1), (2, 2)], (0, 1, 1), many=True) >>
    << example("realizable", [(0, 0), (1, 1), (2, 2)], (1, 0, 1), many=True) >>
    """
    positives = [point for point, label in zip(points, labels) if label == 1]
    if not positives:
        return True, None
    (a1, b1), (a2, b2) = ((min(values), max(values)) for values in zip(*positives))
    for i, (x, y) in enumerate(points):
        if labels[i] == 0 and a1 <= x <= b1 and a2 <= y <= b2:
            return False, i
    return True, ((a1, b1), (a2, b2))


def labelings(points: list[Point]) -> set[Labeling]:
    """The class of all labelings that boxes, the empty one included, give to the points.

    An empty list of points has one labeling, (). There are too many points to try every subset,
    but few enough different values of x and of y to try every box with its sides at those.

    << example("labelings", [(0, 0), (1, 2), (0, 0)]) >>
    """
    across, up = slabs([x for x, _ in points]), slabs([y for _, y in points])
    held = {one & other for one in across for other in up} | {0}
    return {tuple([bits >> i & 1 for i in range(len(points))]) for bits in held}


def count_labelings(points: list[Point]) -> int:
    """The number of labelings that boxes, the empty one included, give to the points.

    No two of the m points share a value of x, or of y. There are too many labelings to list, but
    m^3 steps are fine. Group the labelings by their positives of least and greatest x.

    << example("count_labelings", [(0, 0), (3, 4), (6, 8)]) >>
    """
    at = sorted(points)
    if any(len(set(values)) != len(at) for values in zip(*at)):
        raise ValueError("two points share a value of x or of y: use len(labelings(points))")
    heights = [y for _, y in at]
    count = 1 + len(at)  # no positive, or just one
    for i, left in enumerate(heights):
        slab = [left]
        for right in heights[i + 1 :]:
            insort(slab, right)
            low, high = (left, right) if left < right else (right, left)
            bottoms, tops = bisect_right(slab, low), len(slab) - bisect_left(slab, high)
            count += bottoms * tops
    return count


def growth(m: int) -> tuple[int, list[Point]]:
    """The most labelings that boxes give to any m points, and a list of m points that has so many.

    Any best set is right. Trying all m! orders is too slow, but for every m that the checks use
    it has been done, and one best set is made of two chains. Along a chain, y falls as x rises.
    Every point of the second chain has a greater x and a greater y than every point of the first.
    The lengths of the chains are yours to find.

    << example("growth", 2, many=True) >>
    """
    half = m // 2  # the chains' own counts multiply, so equal lengths do best
    heights = [*reversed(range(half)), *reversed(range(half, m))]
    points: list[Point] = list(enumerate(heights))
    return count_labelings(points), points


def vc_dimension(H: list[Labeling]) -> tuple[int, Indices | None]:
    """The VC dimension v of the class, and the numbers of any v points that it shatters.

    The empty class shatters nothing, not even the empty set: return (-1, None).

    << example("vc_dimension", [(0, 0, 1), (0, 1, 1), (0, 1, 1)], many=True) >>
    """
    if not H:
        return -1, None
    largest: Indices = ()
    while True:
        candidates = combinations(range(len(H[0])), len(largest) + 1)
        larger = next((indices for indices in candidates if shatters(H, indices)), None)
        if larger is None:
            return len(largest), largest
        largest = larger


def sauer_split(H: list[Labeling]) -> tuple[set[Labeling], set[Labeling]]:
    """The classes (H1, H2) of the induction step, for a class on m >= 1 points.

    The pivot is the last point. Delete its label from each labeling. H1 has every shorter
    labeling that arises. H2 has those that arise both with 0 at the pivot and with 1 there.
    If H is empty, so are both.

    << example("sauer_split", [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]) >>
    """
    with_0, with_1 = ({row[:-1] for row in H if row[-1] == y} for y in (0, 1))
    return with_0 | with_1, with_0 & with_1


def lift(H: list[Labeling], H2: list[Labeling], S: Indices) -> tuple[Indices, list[Labeling]]:
    """From a set S that H2 shatters, a set T that H shatters, and labelings that prove it.

    H is a class on m >= 1 points. H2 is a class on the first m - 1 of them: it has the labelings
    that H continues both with 0 and with 1 at the last point, the pivot. T is S together with the
    pivot. Return (T, chosen), where chosen has exactly one labeling of H for each of the 2^|T|
    ways to label T. Any such labelings are right, in any order.

    << example("lift", [(0, 0), (0, 1), (1, 0), (1, 1)], [(0,), (1,)], (0,), many=True) >>
    """
    T = (*S, len(H[0]) - 1)
    chosen = {restrict(row, S): row for row in H2}
    return T, [(*row, y) for row in chosen.values() for y in (0, 1)]


def shattered_sets(H: list[Labeling]) -> set[Indices]:
    """Different sets of points that H shatters, at least as many as H has different labelings.

    Give each set once, as a tuple of the points' numbers. The empty set is (). There are too many
    points to try every subset, even of at most 6 points: follow the induction in the handout,
    and stop as soon as a class is empty.

    << example("shattered_sets", [(0, 0), (0, 1), (1, 1)], many=True) >>
    """
    if not H:
        return set()
    if not H[0]:
        return {()}
    last = len(H[0]) - 1
    H1, H2 = sauer_split(H)
    return shattered_sets(list(H1)) | {(*S, last) for S in shattered_sets(list(H2))}


def tight_class(m: int, v: int) -> set[Labeling]:
    """The class of all labelings of m points that have at most v ones.

    Here v <= m. The class is small, but there are too many points to try every labeling.

    << example("tight_class", 3, 1) >>
    """
    return {
        tuple([int(i in ones) for i in range(m)])
        for k in range(v + 1)
        for ones in combinations(range(m), k)
    }


def line_growth(m: int, k: int) -> int:
    """The growth function of this class at m, exactly: the most labelings that it gives m points.

    << line_text >>

    Find a formula in m and k. It may have about k terms, but a loop up to m is too slow, and so
    is computing 2**m. The formula for k = 1 alone earns part of the points.
    """
    if LINE_CLASS == "arcs":  # 2j changes in the m gaps of the circle, and either first label
        return 2 * sum(math.comb(m, 2 * j) for j in range(k + 1))
    if LINE_CLASS == "switches":  # j changes in the m - 1 inner gaps, and either first label
        return 2 * sum(math.comb(m - 1, j) for j in range(k + 1))
    # The bins' own counts multiply, so the points do best when spread evenly.
    size, larger_bins = divmod(m, k + 1)
    sizes = [size + 1] * larger_bins + [size] * (k + 1 - larger_bins)
    if LINE_CLASS == "binned_thresholds":
        return math.prod(n + 1 for n in sizes)
    return math.prod(math.comb(n + 1, 2) + 1 for n in sizes)


def plane_growth(m: int, k: int) -> int:
    """The most labelings that << plane_name >> give to m points, k of them on the x-axis.

    << plane_text >>

    At least k of the points must have y = 0, where k <= m. Otherwise they may lie anywhere.
    Find an exact formula in m and k, and check it on the smallest m, and on k = m. A loop up to m
    is too slow, and so is 2**m for a large m. The formula for k = 1 alone earns part of the points.
    """
    if PLANE_CLASS == "halfplanes":  # two for each pair with no point between, and the constants
        return 2 * (math.comb(m, 2) - math.comb(k - 1, 2)) + 2
    if PLANE_CLASS == "quadrants":  # the corner rests on no point, on one, or on a falling pair
        return 1 + m + math.comb(m, 2) - math.comb(k, 2)
    if PLANE_CLASS == "stumps":  # two rules in each of m - 1 and m - k gaps, and the constants
        return 2**m if m <= 3 and k == 1 else 2 * (m - 1) + 2 * (m - k) + 2
    if k == m > 1:  # one side of the origin, the other, or both
        return 3
    return 2 * (m - k + min(k, 2))  # in a full turn, each ray from the origin changes twice


def best_points(m: int, k: int) -> list[Point]:
    """A list of m points (x, y), at least k of them with y = 0, that get the most labelings.

    The class is that of << plane_name >>, and k <= m. Any points that reach
    plane_growth(m, k) are right, in any order. There are too many arrangements to try them all.
    """
    others = range(1, m - k + 1)
    axis: list[Point] = [(i, 0) for i in range(k)]
    if PLANE_CLASS == "halfplanes":  # no line but the axis holds three
        return [*axis, *((-i, i * i) for i in others)]
    if PLANE_CLASS == "quadrants":  # every pair falls, unless both are on the axis
        return [*axis, *((-i, i) for i in others)]
    if PLANE_CLASS == "stumps":  # the leftmost few are never the lowest few, or the highest
        if k == 1:
            return list(enumerate([0, m, -1, *range(1, m - 2)][:m]))
        return list(enumerate([0, *others, *[0] * (k - 1)]))
    # Both halves of the axis are used, and every other point has a ray of its own.
    return [*((2 * x - 1, y) for x, y in axis), *((1, i) for i in others)]


def opposite(H: set[Labeling]) -> set[Labeling]:
    return {tuple([1 - y for y in row]) for row in H}


def sum_counterexample(v1: int, v2: int) -> tuple[set[Labeling], set[Labeling]]:
    """Two classes (H1, H2) that refute the claim "VC(G) <= VC(H1) + VC(H2)".

    << combination_text >>

    Return two classes on the same points, such that H1 has VC dimension at most v1, and H2 at most
    v2, but G has a dimension above v1 + v2. You choose the number of points, up to 12. Any such
    classes are right. There are far too many pairs of classes to try them all.
    """
    m = v1 + v2 + 1
    H1, H2 = tight_class(m, v1), tight_class(m, v2)
    if COMBINATION == "union":  # every labeling has at most v1 ones or at most v2 zeros
        return H1, opposite(H2)
    # OR now gives all but 11...1. Trading one labeling for a larger one gives that too.
    H2.remove((1,) * v2 + (0,) * (v1 + 1))
    H2.add((1,) * (v2 + 1) + (0,) * v1)
    if COMBINATION == "or":
        return H1, H2
    return opposite(H1), opposite(H2)  # De Morgan's law turns OR into AND


def rademacher(H: list[Labeling]) -> Fraction:
    """The Rademacher complexity of a class on m points, as an exact Fraction.

    Read the label 1 as +1 and the label 0 as -1. The correlation of a labeling h with a vector
    sigma of m signs is (sigma[0] h[0] + ... + sigma[m-1] h[m-1]) / m. For each of the 2^m vectors
    sigma, take the greatest correlation of any h in H. Return the mean of these.

    << example("rademacher", [(0, 0), (0, 1), (1, 1)]) >>
    """
    m = len(H[0])
    masks = {sum(y << i for i, y in enumerate(row)) for row in H}
    total = 0
    for signs in range(2**m):
        mistakes = min([(signs ^ mask).bit_count() for mask in masks])
        total += m - 2 * mistakes
    return Fraction(total, m * 2**m)


def massart_bound(H: list[Labeling]) -> float:
    """The float sqrt(2 ln(N) / m), for a class of N different labelings of m points.

    << example("massart_bound", [(0, 0), (0, 1), (1, 1)]) >>
    """
    return math.sqrt(2 * math.log(len(set(H))) / len(H[0]))


def mean_over_coins(n: int, value: Callable[[int], int]) -> Fraction:
    """The mean of value(b), where b is the number of heads among n fair coins."""
    return Fraction(sum(math.comb(n, b) * value(b) for b in range(n + 1)), 2**n)


def class_rademacher(m: int, k: int) -> Fraction:
    """The Rademacher complexity of this class on m points, as an exact Fraction.

    << rademacher_text >>

    Labels count as -1 and +1, as in the handout. Here k <= m. There are far too many vectors of
    signs to try each, but a sum of about m terms is fine.
    """
    # The fewest mistakes that the class makes on random labels, b of which are 1, on average.
    if RADEMACHER_CLASS == "at_most_k":
        mistakes = mean_over_coins(m, lambda b: max(b - k, 0))
    elif RADEMACHER_CLASS == "exactly_k":
        mistakes = mean_over_coins(m, lambda b: abs(b - k))
    elif RADEMACHER_CLASS == "nearly_constant":
        mistakes = mean_over_coins(m, lambda b: max(min(b, m - b) - k, 0))
    else:  # each bin follows its majority
        size, larger_bins = divmod(m, k)
        in_smaller = mean_over_coins(size, lambda b: min(b, size - b))
        in_larger = mean_over_coins(size + 1, lambda b: min(b, size + 1 - b))
        mistakes = (k - larger_bins) * in_smaller + larger_bins * in_larger
    return 1 - 2 * mistakes / m
