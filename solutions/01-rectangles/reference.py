"""Assignment 1: learning rectangles. The handout has the definitions and the theorem.

<% if tilted %>
A point is a pair (x1, x2). A box bounds two measurements of it:

    s = << s_formula >>
    t = << t_formula >>

<% else %>
A point is a pair (x1, x2).
<% endif %>
The box ((a1, b1), (a2, b2)) holds the points with a1 <= << s >> <= b1 and a2 <= << t >> <= b2.
None is the empty box. A point mass (point, mass), or atom, puts that much probability on one point.
Numbers are ints or Fractions; keep them exact.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations

VARIANT = "textbook"

DIRECTIONS = ((1, 0), (0, 1))
SHAPE = "ring"
LEARNER = "hull"
FLIP = "to_positive"
STRIP_CLAIM = "exact"

Number = int | Fraction
Point = tuple[Number, Number]
Box = tuple[tuple[Number, Number], tuple[Number, Number]]
Atoms = list[tuple[Point, Fraction]]


def coordinates(point: Point) -> Point:
    (a, b), (c, d) = DIRECTIONS
    x1, x2 = point
    return a * x1 + b * x2, c * x1 + d * x2


def point_across(box: Box, across: Number, up: Number) -> Point:
    """The point that is these fractions of the way from the box's low bounds to its high ones."""
    (a1, b1), (a2, b2) = box
    s, t = a1 + across * (b1 - a1), a2 + up * (b2 - a2)
    # Solve for (x1, x2) in whole numbers, which are far faster than Fractions.
    (a, b), (c, d) = DIRECTIONS
    scale = s.denominator * t.denominator * (a * d - b * c)
    s, t = s.numerator * t.denominator, t.numerator * s.denominator
    return Fraction(d * s - b * t, scale), Fraction(a * t - c * s, scale)


def holds(box: Box | None, point: Point) -> bool:
    if box is None:
        return False
    (a1, b1), (a2, b2) = box
    s, t = coordinates(point)
    return a1 <= s <= b1 and a2 <= t <= b2


def shared_area(*boxes: Box | None) -> Fraction:
    """The area, in the plane, of the points that all the boxes hold."""
    present = [box for box in boxes if box is not None]
    if len(present) < len(boxes):
        return Fraction(0)
    (a, b), (c, d) = DIRECTIONS
    width, height = (
        max(0, min(high for _, high in sides) - max(low for low, _ in sides))
        for sides in zip(*present)
    )
    return Fraction(width * height, abs(a * d - b * c))


def first_to_reach(weighted: list[tuple[Number, Fraction]], needed: Fraction) -> Number:
    """The first position at which the running total of the masses reaches what is needed."""
    total = Fraction(0)
    for position, mass in weighted:
        total += mass
        if total >= needed:
            return position
    raise ValueError("the target weighs less than one strip")


def extents(point: Point) -> list[Number]:
    """A shape is an upper bound on each of these, and its tightest fit takes the largest seen."""
    x1, x2 = point
    if SHAPE == "ring":
        return [x1 * x1 + x2 * x2, -x1 * x1 - x2 * x2]
    if SHAPE == "quadrant":
        return [x1, x2]
    if SHAPE == "centred rectangle":
        return [max(x1, -x1), max(x2, -x2)]
    if SHAPE == "triangle":
        return [-x1, -x2, x1 + x2]
    return [x1, -x1, x2, -x2, x1 + x2, -x1 - x2]


def tightest_fit(sample: list[tuple[Point, int]]) -> Box | None:
    """The smallest box that holds every point labelled 1, or None if there is no such point.

    The sample is a list of (point, label) pairs. It may be empty, and its labels need not come
    from any box.

    << example("tightest_fit", [((1, 1), 1), ((3, 2), 1), ((9, 5), 0)]) >>
    """
    positives = [coordinates(point) for point, label in sample if label == 1]
    if not positives:
        return None
    s, t = zip(*positives)
    return (min(s), max(s)), (min(t), max(t))


def predict(box: Box | None, points: list[Point]) -> list[int]:
    """A label for each point, in order: 1 if the box holds it, sides included, and otherwise 0.

    << example("predict", ((0, 4), (0, 4)), [(0, 0), (1, 1), (5, 7)]) >>
    """
    return [int(holds(box, point)) for point in points]


def exact_risk(
    fit: Box | None, target: Box | None, atoms: Atoms, patches: list[tuple[Box, Fraction]]
) -> Fraction:
    """The exact probability of a point that one of `fit` and `target` holds and the other does not.

    The distribution is the sum of the point masses in `atoms` and of the patches. Either list may
    be empty. A patch (box, density) spreads probability evenly over a box, `density` for each unit
    of area in the (x1, x2) plane. Points may repeat and patches may overlap. The fit need not lie
    inside the target.

    << example("exact_risk", None, ((0, 4), (0, 4)), [((0, 0), Fraction(1))], []) >>
    """
    risk = sum((mass for x, mass in atoms if holds(fit, x) != holds(target, x)), Fraction(0))
    for patch, density in patches:
        either = shared_area(patch, fit) + shared_area(patch, target)
        risk += density * (either - 2 * shared_area(patch, fit, target))
    return risk


def strips(atoms: Atoms, target: Box, eps: Fraction) -> list[Number]:
    """The cuts [c1, c2, c3, c4] of the proof's four strips.

    The strips are the parts of the target with << strip_bounds >>.
    Each must weigh at least eps / 4, and at most eps / 4 once its cut line is taken away. Where
    several cuts do that, any is right.

    The distribution is the list of point masses `atoms`, in which points may repeat. The target
    weighs more than eps.

    << example("strips", [((0, 0), Fraction(1))], ((-1, 1), (-1, 1)), Fraction(1, 2), many=True) >>
    """
    inside = [(coordinates(x), mass) for x, mass in atoms if holds(target, x)]
    cuts = []
    for axis in (0, 1):
        rising = sorted((position[axis], mass) for position, mass in inside)
        cuts.append(first_to_reach(rising, eps / 4))
        cuts.append(first_to_reach(rising[::-1], eps / 4))
    return cuts


def sample_size(d: int, eps: Fraction, delta: Fraction) -> int:
    """The least whole number n with n >= (2 d / eps) ln(2 d / delta).

    Here d >= 1, and eps and delta lie strictly between 0 and 1. Floats are accurate enough.

    << example("sample_size", 2, Fraction(1, 10), Fraction(1, 20)) >>
    """
    return math.ceil(2 * d / eps * math.log(2 * d / delta))


def survival(M: int, eps: Fraction, delta: Fraction) -> int:
    """The least whole number n >= 0 with M (1 - eps)^n <= delta. Equality counts.

    Here M >= 1, 0 < eps < 1 and 0 < delta <= 1. The answer is at most 300.

    << example("survival", 3, Fraction(1, 2), Fraction(3, 8)) >>
    """
    n, chance = 0, Fraction(M)
    while chance > delta:
        n, chance = n + 1, chance * (1 - eps)
    return n


def miss_probability(atoms: Atoms, target: Box, cuts: list[Number], n: int) -> Fraction:
    """The exact probability that n independent draws leave at least one of the four strips empty.

    The distribution is the list of point masses `atoms`. For the cuts [c1, c2, c3, c4], the strips
    are the parts of the target with << strip_bounds >>.
    The cuts are any values within the target's bounds, so strips may overlap or weigh nothing.
    There are too many samples to list them all.
    """
    c1, c2, c3, c4 = cuts
    inside = [(coordinates(x), mass) for x, mass in atoms if holds(target, x)]
    hits = [((s <= c1, s >= c2, t <= c3, t >= c4), mass) for (s, t), mass in inside]
    probability = Fraction(0)
    for count in range(1, 5):
        for missed in combinations(range(4), count):
            union = sum(mass for hit, mass in hits if any(hit[j] for j in missed))
            probability += (-1) ** (count + 1) * (1 - union) ** n
    return probability


def mean_error(n: int, d: int, p: Fraction) -> Fraction:
    """The exact mean error of the tightest fit of n examples, under a uniform distribution.

    The target has mass p, with 0 <= p <= 1, so the number K of positives is Binomial(n, p).
    It has d >= 1 dimensions. Given K >= 1, the fit spans on average the fraction (K - 1) / (K + 1)
    of the target in each of them, independently.
    Given K = 0 the fit is empty. The error is the mass of the target that the fit does not cover.

    << example("mean_error", 2, 1, Fraction(1, 2)) >>
    """
    covered = Fraction(0)
    for k in range(1, n + 1):
        spanned = Fraction(k - 1, k + 1) ** d
        covered += math.comb(n, k) * p**k * (1 - p) ** (n - k) * spanned
    return p * (1 - covered)


def error_curve(errors: dict[int, list[Fraction]]) -> list[tuple[int, Fraction, Fraction, float]]:
    """A row (n, mean, quantile, ratio) for each sample size n, by increasing n.

    `errors[n]` lists the errors of one or more runs at size n, all above 0. The mean is exact.
    The quantile is the least listed error e such that at least 95% of the runs have an
    error <= e. The ratio is a float: the theorem's bound on the error, divided by the quantile.
    That bound is (4 / n) ln(4 / delta), with delta = 0.05.

    << example("error_curve", {50: [Fraction(1, 5), Fraction(1, 10)]}) >>
    """
    level = Fraction(95, 100)
    rows = []
    for n, runs in sorted(errors.items()):
        quantile = sorted(runs)[math.ceil(level * len(runs)) - 1]
        bound = 4 / n * math.log(4 / (1 - level))
        rows.append((n, Fraction(sum(runs), len(runs)), quantile, bound / quantile))
    return rows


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
    """
    shows_a_strip = (1 - eta) * eps / 4
    n = math.ceil(math.log(4 / delta) / shows_a_strip)
    return tightest_fit(draw(n))


def guard_regions(positives: Atoms, eps: Fraction) -> list[list[Point]]:
    """Regions that do for << shape >>s what the four strips do for boxes.

    Here a << shape >>, boundary included, is:

        << shape_is >>

    The learner returns the smallest << shape >> that holds the positive examples.
    `positives` lists the point masses inside the target, each point once. Together they weigh more
    than eps, and the rest of the distribution lies outside the target.

    Return k regions, each a list of some of those points, so that:
    - each region weighs at least eps / k;
    - any sample with a point from every region gives the learner a risk of at most eps;
    - k is no more than the class needs: the least number that is enough for every distribution.
    """
    measured = [(extents(point), mass) for point, mass in positives]
    k = len(extents((0, 0)))
    regions = []
    for side in range(k):
        inwards = sorted(((extent[side], mass) for extent, mass in measured), reverse=True)
        cut = first_to_reach(inwards, eps / k)
        regions.append([point for point, _ in positives if extents(point)[side] >= cut])
    return regions


def guarded_size(eps: Fraction, delta: Fraction) -> int:
    """The sample size that the theorem's proof gives for << shape >>s, with the fewest regions.

    Bound 1 - x by exp(-x), as the proof does, and round up. Floats are accurate enough.
    """
    k = len(extents((0, 0)))
    return math.ceil(k / eps * math.log(k / delta))


def defeat_learner(target: Box, m: int) -> list[Point]:
    """m different points of the target, on which this consistent learner does not generalise.

    <% if learner == "hull" %>
    The learner labels 1 the convex hull of its positive examples, boundary included.
    <% else %>
    The learner is told the target's low bounds a1 and a2. For each positive example it takes the
    box that reaches from those bounds to the example, and it labels 1 the union of these boxes.
    <% endif %>

    The distribution is uniform on your points. For every j, and every sample that shows just j of
    them, the learner's risk must be 1 - j / m. Any such points are right.
    """
    steps = [Fraction(i, m) for i in range(m)]
    if LEARNER == "hull":
        return [point_across(target, u, u * u) for u in steps]
    return [point_across(target, u, 1 - u) for u in steps]


def one_wrong_label(target: Box, n: int, k: int) -> tuple[list[Point], int]:
    """(points, i): n different points, and the index of a label whose flip ruins the tightest fit.

    <% if flip == "to_positive" %>
    Exactly k of the points lie in the target. The distribution is uniform on all n, and the sample
    shows each once, so its tightest fit has risk 0. Then the label of points[i] is flipped from 0
    to 1. The tightest fit must now have the risk 1 - k / n.
    <% else %>
    All the points lie in the target, and the distribution is uniform on them. The sample is
    points[:k], and its tightest fit must have risk 0. Then the label of points[i], where i < k, is
    flipped from 1 to 0. The tightest fit must now have the risk 1 - (k - 1) / n.
    <% endif %>

    Any such answer is right. Here 2 <= k < n. Construct it: n is too large for a random search.
    """
    if FLIP == "to_positive":
        steps = [Fraction(j, k) for j in range(1, n + 1)]  # the first k are at most 1
        flipped = n - 1
    else:
        steps = [Fraction(j, n) for j in range(1, n)]
        flipped = k - 1
        steps.insert(flipped, Fraction(1))
    return [point_across(target, u, u) for u in steps], flipped


def awkward_strips(target: Box, eps: Fraction, heaviest: Fraction) -> Atoms:
    """Point masses in the target that refute a claim about strips, though none is heavy.

    List at most 500 (point, mass) pairs. No point may weigh more than `heaviest`. Together they
    weigh more than eps and at most 1; the rest of the distribution lies outside the target.
    Any point masses that meet the demand below are right.

    A strip is the part of the target between one of its sides and a parallel cut line, both
    included.

    <% if strip_claim == "exact" %>
    No strip, from any of the four sides, may weigh from eps / 4 to eps, ends included.
    <% else %>
    From each side take the thinnest strip that weighs at least eps / 4. The union of these four
    must weigh only eps / 2.
    <% endif %>
    """
    if STRIP_CLAIM == "exact":
        count = eps // heaviest + 1  # so many on one side weigh more than eps
        steps = [Fraction(j, count + 1) for j in range(1, count + 1)]
        points = [point_across(target, end, u) for end in (0, 1) for u in steps]
        points += [point_across(target, u, end) for end in (0, 1) for u in steps]
        return [(point, heaviest) for point in points]
    count = math.ceil(eps / 4 / heaviest)  # so many at each end of the diagonal weigh eps / 4
    steps = [Fraction(j, 4 * count) for j in range(4 * count + 1)]
    return [(point_across(target, u, u), eps / (4 * count)) for u in steps]
