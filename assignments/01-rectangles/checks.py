"""How each task of `rectangles` is judged."""

from bisect import bisect_left
from fractions import Fraction
from itertools import compress, product
from math import ceil, floor
from typing import Any

from pacgrade.kit import (
    Case,
    Student,
    Variant,
    Wrong,
    as_fraction,
    as_int,
    as_items,
    as_list,
    as_set,
    check,
    expect,
    expect_close,
    expect_exact,
    ordered_proof,
    show,
)
from paclab.exact import over_one_denominator
from paclab.example_oracle import Oracle
from paclab.frames import Box, Number, as_box, axis_names, coordinates, show_box, show_point
from paclab.guarding import harmful_sample
from paclab.plane import (
    Point,
    as_point,
    as_point_mass,
    below_another,
    expect_different,
    in_hull_of_others,
    is_surrounded,
    is_within,
    on_grid,
    on_grid_within,
)
from paclab.readers import as_bits, as_pair

MOST_POINT_MASSES = 500
CLOSED = "Boxes are closed: a point on a side is inside."


def fit_hint(box: Box, case: Case, names: tuple[str, str]) -> str:
    s, t = case.box
    if len({*s, *t}) == 4 and box == (t, s):
        return f"Your two pairs are exchanged: the bounds of {names[0]} come first."
    if len({*s, *t}) == 4 and [sorted(pair) for pair in box] == [list(s), list(t)]:
        return "You have the right bounds, but in each pair the low one comes first."
    for side, touching in zip([*box[0], *box[1]], [*s, *t]):
        if abs(touching) > 10**25 and abs(side) < abs(touching) // 2:
            return (
                "These points lie far beyond one of your sides. A fixed starting value, or an "
                "integer of fixed width, is too small for them."
            )
    return ""


@check("tightest_fit")
def box_is_tight(student: Student, case: Case, variant: Variant) -> None:
    """The box is the smallest one that holds the positives."""
    box = as_box(student.tightest_fit(case.sample))
    if case.box is None:
        expect(box is None, "No example is positive, so the fit is the empty box, None.")
        return
    if box is None:
        raise Wrong("The empty box misses the positive examples.")
    names = axis_names(variant.directions)
    hint = fit_hint(box, case, names)
    for name, (low, high), (least, most) in zip(names, box, case.box):
        spread = f"the positives' values of {name} run from {show(least)} to {show(most)}"
        missed = f"{show_box(box)} misses a positive: {spread}."
        expect(low <= least and most <= high, missed, hint)
        for side, touching in (low, least), (high, most):
            loose = f"Its side {name} = {show(side)} touches nothing: {spread}."
            expect(side == touching, loose, hint)


def reversed_bound_hint(let_in: list[Any], box: Box, names: tuple[str, str]) -> str:
    """For points given 1 that are within bounds in one direction, and past a bound in the other."""
    if not let_in:
        return ""
    for axis, (low, high) in enumerate(box):
        values, (least, most) = [at[axis] for at in let_in], box[1 - axis]
        below = min(values) < low and max(values) <= low
        above = max(values) > high and min(values) >= high
        if low < high and (below or above) and all(least <= at[1 - axis] <= most for at in let_in):
            bound = f"{'low' if below else 'high'} bound of {names[axis]}"
            return f"You give 1 on the wrong side of the {bound}, and 0 between the bounds."
    return ""


def labels_hint(labels: tuple[int, ...], case: Case, variant: Variant) -> str:
    """What the wrongly labelled points share, if others are rightly in and rightly out."""
    if case.box is None:
        return "None is the empty box. It holds no point, so every label is 0."
    rightly_given = {label for label, right in zip(labels, case.labels) if label == right}
    if not rightly_given and len(labels) > 5:
        return "Every label is the wrong way round: 1 is for the points in the box."
    positions = [coordinates(variant.directions, point) for point in case.points]
    names = axis_names(variant.directions)
    if hint := reversed_bound_hint(list(compress(positions, labels)), case.box, names):
        return hint
    if rightly_given != {0, 1}:
        return ""
    wrong = [at for at, label, right in zip(positions, labels, case.labels) if label != right]
    too_few = all(label <= right for label, right in zip(labels, case.labels))
    if too_few and all(s in case.box[0] or t in case.box[1] for s, t in wrong):
        return f"{CLOSED} Each point that you label wrongly lies on a side."
    for name, values, (low, high) in zip(names, zip(*wrong), case.box):
        if all(value < low for value in values):
            return f"The points that you wrongly let in all have {name} below its low bound."
        if all(value > high for value in values):
            return f"The points that you wrongly let in all have {name} above its high bound."
        if not any(low <= value <= high for value in values):
            return f"The points that you wrongly let in all have {name} outside its bounds."
    return ""


@check("predict")
def labels_follow_the_box(student: Student, case: Case, variant: Variant) -> None:
    """A point gets 1 exactly when the closed box holds it."""
    labels = as_bits(student.predict(case.box, case.points))
    expect(
        len(labels) == len(case.points),
        f"Each of the {len(case.points)} point(s) needs a label, but there are {len(labels)}.",
    )
    for point, label, right in zip(case.points, labels, case.labels):
        if label != right:
            raise Wrong(
                f"The point {show_point(variant.directions, point)} is "
                f"{'in' if right else 'outside'} {show_box(case.box)}. Its label is {right}.",
                labels_hint(labels, case, variant),
            )


@check("exact_risk")
def risk_is_the_mass_of_disagreement(student: Student, case: Case, variant: Variant) -> None:
    """The risk is the probability of the points that just one of the two boxes holds."""
    risk = student.exact_risk(case.fit, case.target, case.atoms, case.patches)
    parts = (
        f"The point masses add {show(case.from_atoms)} and the patches {show(case.from_patches)}"
    )
    expect_exact(risk, case.from_atoms + case.from_patches, f"{parts}, so the risk")


def cut_hint(cut: Number, axis: int, case: Case, variant: Variant) -> str:
    if any(cut in at for at, _ in case.inside):
        return ""
    if any(coordinates(variant.directions, x)[axis] == cut for x, _ in case.atoms):
        return "That cut goes through a point mass outside the target, which is in no strip."
    return ""


@check("strips")
def strips_weigh_their_share(student: Student, case: Case, variant: Variant) -> None:
    """Each strip weighs at least ε/4 with its cut line, and at most ε/4 without."""
    answer = as_list(student.strips(case.atoms, case.target, case.eps))
    expect(len(answer) == 4, f"There are 4 cuts, [c1, c2, c3, c4], not {len(answer)}.")
    s, t = axis_names(variant.directions)
    for j, cut in enumerate(answer, 1):
        if not isinstance(cut, float | Number):
            name = s if j <= 2 else t
            raise Wrong(f"The cut c{j} should be one value of {name}, not {show(cut, 80)}.")
    cuts = as_list(answer, as_fraction)
    sides = [f"{s} ≤", f"{s} ≥", f"{t} ≤", f"{t} ≥"]
    for j, (side, cut) in enumerate(zip(sides, cuts)):
        least, most = case.allowed[j]
        if not least <= cut <= most:
            inwards = -1 if j % 2 else 1
            depths = [(inwards * (cut - at[j // 2]), mass) for at, mass in case.inside]
            closed = sum(mass for depth, mass in depths if depth >= 0)
            opened = sum(mass for depth, mass in depths if depth > 0)
            raise Wrong(
                f"The part of the target with {side} {show(cut)} weighs {show(closed)}, or "
                f"{show(opened)} without its cut line. But ε/4 = {show(case.eps / 4)} "
                f"must lie between the two, as it does at {show(least)}.",
                cut_hint(cut, j // 2, case, variant),
            )


def expect_rounded_up(n: Number, case: Case) -> None:
    if case.n - 1 < n < case.n:
        raise Wrong("The size must be a whole number.", "That is the bound itself. Round it up.")


@check("sample_size")
def size_is_the_least_that_meets_the_bound(student: Student, case: Case, variant: Variant) -> None:
    """n meets the theorem's bound, and n - 1 does not."""
    n = as_fraction(student.sample_size(case.d, case.eps, case.delta))
    expect_rounded_up(n, case)
    expect_exact(as_int(n), case.n, "The least whole number that meets the bound")


def survival_hint(n: int, case: Case) -> str:
    """For an answer one off, where the two sides are equal or all but equal."""
    if abs(n - case.n) != 1 or n < 0:
        return ""
    disputed = min(n, case.n)
    ratio = case.M * (1 - case.eps) ** disputed / case.delta
    if ratio == 1 and disputed == 0:
        return "The two sides are equal from the start. Equality counts, and n may be 0."
    if ratio == 1:
        return (
            f"At n = {disputed} the two sides are exactly equal, and that counts. A strict "
            "comparison misses it, and so can the rounding of floats."
        )
    if abs(ratio - 1) < 1e-15:
        return (
            f"At n = {disputed} the two sides differ by less than a float or a tolerance can see. "
            "Only exact numbers tell which is larger."
        )
    return ""


@check("survival")
def size_is_the_first_that_is_safe(student: Student, case: Case, variant: Variant) -> None:
    """The inequality holds at n, and at no smaller size."""
    n = as_int(student.survival(case.M, case.eps, case.delta))
    allowed = show(case.delta, 40)
    hint = survival_hint(n, case)
    expect(n >= case.n, f"M (1 - ε)^n is above {allowed} until n = {case.n}.", hint)
    expect(n <= case.n, f"M (1 - ε)^n is already at most {allowed} at n = {case.n}.", hint)


@check("miss_probability")
def miss_is_exact(student: Student, case: Case, variant: Variant) -> None:
    """It is the exact probability that some strip gets no point."""
    answer = student.miss_probability(case.atoms, case.target, case.cuts, case.n)
    expect_exact(answer, case.miss, f"At n = {case.n}, the probability of an empty strip")


@check("mean_error")
def mean_is_exact(student: Student, case: Case, variant: Variant) -> None:
    """It is the fit's error, averaged exactly over the number of positives."""
    expect_exact(student.mean_error(case.n, case.d, case.p), case.mean, "The mean error")


def as_row(answer: Any) -> tuple[Any, ...]:
    if not isinstance(answer, tuple | list) or len(answer) != 4:
        raise Wrong(
            f"Each row should be (n, mean, quantile, ratio), but one is {show(answer, 80)}."
        )
    return as_list(answer)


def expect_quantile(answer: Any, runs: list[Number], quantile: Number, what: str) -> None:
    if answer != quantile and answer in runs:
        covered = sum(error <= answer for error in runs)
        raise Wrong(
            f"{what} is {show(quantile)}, not {show(answer)}. Of the {len(runs)} runs, "
            f"{sum(error <= quantile for error in runs)} are at or below it, and {covered} at or "
            "below yours."
        )
    expect_exact(answer, quantile, what)


@check("error_curve")
def rows_summarise_the_runs(student: Student, case: Case, variant: Variant) -> None:
    """Each size gets its mean, its quantile, and the bound's ratio to that quantile."""
    rows = as_list(student.error_curve(case.errors), as_row)
    sizes = sorted(case.errors)
    expect(
        len(rows) == len(sizes),
        f"Each of the {len(sizes)} size(s) needs one row, but there are {len(rows)}.",
    )
    given = [as_fraction(row[0]) for row in rows]
    if given != sizes and sorted(given) == sizes:
        raise Wrong(
            f"Your rows are for the sizes {show(given)}, in that order.",
            "The sizes may come in any order, but the rows go by increasing n.",
        )
    for row, (n, mean, quantile, ratio) in zip(rows, case.rows):
        expect_exact(row[0], n, "Rows go by increasing size, so the next size")
        expect_exact(row[1], mean, f"At n = {n} the mean")
        what = f"At n = {n} the 95% quantile"
        expect_quantile(row[2], case.errors[n], quantile, what)
        expect_close(row[3], ratio, f"At n = {n} the bound over the quantile")


@check("learn_box")
def box_is_learnt_on_a_budget(student: Student, case: Case, variant: Variant) -> None:
    """It keeps to the budget, and its box has a true risk of at most ε."""
    draw = Oracle(case.segments, case.eta, case.budget, case.seed)
    box = as_box(student.learn_box(draw, case.eps, case.delta, case.eta))
    wrong = [0, 0]  # the weight that the box labels wrongly, by true label
    for point, label, weight in draw.support:
        if label != (box is not None and is_within(coordinates(variant.directions, point), box)):
            wrong[label] += weight
    risk = Fraction(sum(wrong), draw.total_weight)
    if risk > case.eps:
        hint = ""
        if wrong[0]:
            hint = "Your box holds points outside the target. Only the label 1 can be trusted."
        elif 2 * draw.drawn < case.budget:
            hint = "You drew less than half of what the proof asks for."
        reason = f"After {draw.drawn} examples, {show_box(box)} has the risk {show(risk)}"
        raise Wrong(f"{reason}, which is above ε = {show(case.eps)}.", hint)
    unseen = (1 - float(case.eps)) ** draw.drawn
    expect(
        unseen <= 2 * case.delta,
        f"This box is good, but by luck. {draw.drawn} examples miss a point of mass just over ε "
        f"with probability about {unseen:.2g}. Any learner must then guess its label, and so fails "
        f"more often than δ = {show(case.delta)} on some distribution.",
    )


def read_regions(answer: Any, case: Case) -> list[list[int]]:
    """Each region as indices into the case's point masses."""
    index = {point: i for i, (point, _) in enumerate(case.positives)}
    regions = as_items(answer, lambda region: as_set(region, as_point))
    for region in regions:
        if strangers := region - index.keys():
            raise Wrong(f"{show(min(strangers))} is not one of the points of `positives`.")
    return [sorted(index[point] for point in region) for region in regions]


@check("guard_regions")
def regions_guard_the_fit(student: Student, case: Case, variant: Variant) -> None:
    """The regions are few and heavy, and a sample that meets them all has a small risk."""
    regions = read_regions(student.guard_regions(case.positives, case.eps), case)
    points, masses = zip(*case.positives)
    k = len(regions)
    expect(k, "With no region the empty sample would have to do, and it misses the whole target.")
    for region in regions:
        mass = sum(masses[i] for i in region)
        if mass * k < case.eps:
            raise Wrong(
                f"The region {show([points[i] for i in region], 200)} weighs {show(mass)}. With "
                f"{k} region(s), each must weigh at least ε/{k} = {show(case.eps / k)}."
            )
    expect(
        k <= len(case.outside[0]),
        f"You use {k} regions, but fewer are enough for every distribution.",
        f"In how many separate ways can the fit be a smaller {variant.shape} than the target?",
    )
    if found := harmful_sample(regions, case.outside, masses, case.eps):
        sample, risk = found
        raise Wrong(
            f"The sample {show([points[i] for i in dict.fromkeys(sample)], 300)} has a point from "
            f"every region. Yet the smallest {variant.shape} that holds it has the risk "
            f"{show(risk)}, which is above ε = {show(case.eps)}."
        )


@check("guard_regions")
def size_follows_from_the_regions(student: Student, case: Case, variant: Variant) -> None:
    """The size is the one that the proof gives with the fewest regions."""
    n = as_fraction(student.guarded_size(case.eps, case.delta))
    expect_rounded_up(n, case)
    expect(n >= case.n, "At that size the proof's bound on an empty region is still above δ.")
    expect(n <= case.n, "With the fewest regions, the proof's bound reaches δ at a smaller size.")


@check("defeat_learner")
def learner_only_memorises(student: Student, case: Case, variant: Variant) -> None:
    """Whichever of the points the learner sees, it labels all the others wrongly."""
    points = as_items(student.defeat_learner(case.target, case.m), as_point)
    expect_different(points, case.m)
    places = on_grid_within(variant.directions, points, case.target).places
    learnt = (in_hull_of_others if variant.learner == "hull" else below_another)(places)
    if learnt is not None:
        point = show_point(variant.directions, points[places.index(learnt)])
        raise Wrong(
            f"Take the sample of all your points but one. The point {point} is left out, yet the "
            f"learner labels it 1. So its risk is 0, not 1/{case.m}."
        )


def expect_mislabelled(labels: list[bool], truth: list[bool], wanted: int, points: Any) -> None:
    """`labels` are those of the fit after the flip."""
    errors = sum(label != right for label, right in zip(labels, truth))
    if errors != wanted:
        raise Wrong(
            f"After the flip, the fit holds {show(list(compress(points, labels)), 200)}. Its risk "
            f"is {errors}/{len(points)}, not {wanted}/{len(points)}."
        )


@check("one_wrong_label")
def one_flip_ruins_the_fit(student: Student, case: Case, variant: Variant) -> None:
    """The fit has risk 0 before the flip, and the stated risk after it."""
    listed, index = as_pair(student.one_wrong_label(case.target, case.n, case.k), "(points, i)")
    points, i = as_list(listed, as_point), as_int(index)
    expect_different(points, case.n)
    size = case.n if variant.flip == "to_positive" else case.k
    expect(0 <= i < size, f"The index of an example runs from 0 to {size - 1}, not to {show(i)}.")
    if variant.flip == "to_positive":
        places, target, _ = on_grid(variant.directions, points, case.target)
        truth = [is_within(place, target) for place in places]
        expect(sum(truth) == case.k, f"The target holds {sum(truth)} of the points, not {case.k}.")
        expect(not truth[i], f"points[{i}] is in the target, so its label is 1 already.")
        positives, wanted = [places[i], *compress(places, truth)], case.n - case.k
    else:
        places = on_grid_within(variant.directions, points, case.target).places
        truth = [True] * case.n
        for j, place in enumerate(places[size:], size):
            covered = is_surrounded(place, places[:size])
            expect(covered, f"Even before the flip, the fit of the sample misses points[{j}].")
        positives, wanted = places[:i] + places[i + 1 : size], case.n - case.k + 1
    expect_mislabelled([is_surrounded(place, positives) for place in places], truth, wanted, points)


def read_light_masses(answer: Any, case: Case) -> tuple[list[Point], list[int], int]:
    """The different points, their weights, and the weight that stands for a mass of 1."""
    listed = as_items(answer, as_point_mass)
    expect(
        len(listed) <= MOST_POINT_MASSES,
        f"There may be {MOST_POINT_MASSES} point masses at most, not {len(listed)}.",
    )
    weights, scale = over_one_denominator([mass for _, mass in listed])
    expect(min(weights, default=0) >= 0, "A mass cannot be negative.")
    by_point: dict[Point, list[int]] = {}
    for (point, _), weight in zip(listed, weights):
        by_point.setdefault(point, []).append(weight)
    most = floor(case.heaviest * scale)
    for point, parts in by_point.items():
        if sum(parts) > most:
            mass = Fraction(sum(parts), scale)
            raise Wrong(
                f"The point {show(point)} weighs {show(mass)}, above {show(case.heaviest)}.",
                "The masses of a point that is listed several times add." if parts[1:] else "",
            )
    total = Fraction(sum(weights), scale)
    expect(
        case.eps < total <= 1,
        f"The masses add up to {show(total)}. That must be above ε = {show(case.eps)}, and at "
        "most 1.",
    )
    return list(by_point), list(map(sum, by_point.values())), scale


def least_bound(values: list[Number], weights: list[int], needed: int) -> Number:
    """The least of the values such that those up to it weigh what is needed."""

    def weight_up_to(bound: Number) -> int:
        return sum(weight for value, weight in zip(values, weights) if value <= bound)

    bounds = sorted(set(values))
    return bounds[bisect_left(bounds, needed, key=weight_up_to)]


@check("awkward_strips")
def strips_refute_the_claim(student: Student, case: Case, variant: Variant) -> None:
    """The point masses are light, and their strips weigh what the statement asks."""
    answer = student.awkward_strips(case.target, case.eps, case.heaviest)
    points, weights, scale = read_light_masses(answer, case)
    grid = on_grid_within(variant.directions, points, case.target)
    names = axis_names(variant.directions)

    def mass_of(strip: set[int]) -> Fraction:
        return Fraction(sum(weights[i] for i in strip), scale)

    quarter, union, cuts = case.eps / 4, set(), []
    for axis, (sign, relation) in product((0, 1), [(1, "≤"), (-1, "≥")]):
        values = [sign * place[axis] for place in grid.places]
        bound = least_bound(values, weights, ceil(quarter * scale))
        strip = {i for i, value in enumerate(values) if value <= bound}
        union |= strip
        cuts.append(f"{names[axis]} {relation} {show(Fraction(sign * bound, grid.scale))}")
        if variant.strip_claim == "exact" and mass_of(strip) <= case.eps:
            raise Wrong(
                f"The strip with {cuts[-1]} weighs {show(mass_of(strip))}, which is between "
                f"ε/4 = {show(quarter)} and ε = {show(case.eps)}."
            )
    if variant.strip_claim == "disjoint":
        expect(
            mass_of(union) == case.eps / 2,
            f"The thinnest strips that weigh ε/4 or more have {', '.join(cuts)}. Their union "
            f"weighs {show(mass_of(union))}, not ε/2 = {show(case.eps / 2)}.",
        )


bound_is_proved = ordered_proof("bound_proof")
