"""Runs of the perceptron, weighted majority and Hedge."""

import math
from fractions import Fraction
from itertools import accumulate, count
from random import Random
from typing import Any

from pacgrade.kit import Case, Cases, Reference, Variant, hidden, public

FOREVER = 10**9


def mirrored(ref: Reference, sample: list[Any]) -> list[Any]:
    """Samples are written for a perceptron that misses a positive at score 0. Others get -y."""
    return [(x, -y) for x, y in sample] if ref.AT_ZERO == 1 else sample


def mistakes_on(ref: Reference, sample: list[Any], passes: int) -> Any:
    return ref.perceptron(mirrored(ref, sample), passes)[1]


def perceptron_case(ref: Reference, sample: list[Any], passes: int) -> Case:
    sample = mirrored(ref, sample)
    _, mistakes = ref.perceptron(sample, passes)
    history = [[0] * len(sample[0][0])]
    for x, y in (sample[position] for position in mistakes):
        history.append([wj + y * xj for wj, xj in zip(history[-1], x)])
    return Case(sample=sample, passes=passes, mistakes=mistakes, history=history)


def separable(rng: Random, ref: Reference, size: int, d: int, unit: Any = 1) -> list[Any]:
    """It starts with a positive, needs a second pass, and has an example that is never missed."""
    while True:
        normal = [rng.choice([-2, -1, 1, 2]) for _ in range(d)]
        points = [tuple(rng.choice([-3, -2, -1, 1, 2, 3]) for _ in normal) for _ in range(size)]
        scores = [sum(a * b for a, b in zip(normal, x)) for x in points]
        if not all(scores) or scores[0] < 0:
            continue
        sample = [(x, 1 if score > 0 else -1) for x, score in zip(points, scores)]
        first, full = (mistakes_on(ref, sample, passes) for passes in (1, 4 * size))
        missed_labels = {sample[position][1] for position in full}
        if len(first) < len(full) < 4 * size and len(set(full)) < size and len(missed_labels) == 2:
            return [(tuple(unit * xj for xj in x), y) for x, y in sample]


@public("perceptron_updates_on_mistakes")
def few_examples(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for size, d, passes in (3, 2, 50), (3, 2, 1), (4, 2, 50), (4, 3, 50), (5, 4, 2):
        yield perceptron_case(ref, separable(rng, ref, size, d), passes)
    a, b = rng.randint(1, 5), rng.randint(1, 5)
    yield perceptron_case(ref, [((a, 0), 1), ((0, b), -1)], 2)  # a score of 0 for each label


@hidden("perceptron_updates_on_mistakes", at_home=7)
def unlearnable_samples(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """It stops after the last pass when no w fits, and follows the rule for a score of 0."""
    a, b = rng.randint(1, 5), rng.randint(1, 5)
    yield perceptron_case(ref, [((a,), -1)], 3)
    yield perceptron_case(ref, [((0, 0), 1), ((a, b), -1)], 4)
    yield perceptron_case(ref, [((a, b, 1), 1), ((a, b, 1), -1)], 5)
    yield perceptron_case(ref, [((a, 0, 0), 1), ((0, b, 0), -1), ((0, 0, a), 1)], 2)
    sample = separable(rng, ref, 5, 3)
    yield perceptron_case(ref, [*sample, (sample[0][0], -1), sample[0]], 7)
    yield perceptron_case(ref, [((a,), 1), ((0,), 1)], 1100)
    points = [tuple(rng.choices(range(-9, 10), k=12)) for _ in range(120)]
    yield perceptron_case(ref, [(x, rng.choice((-1, 1))) for x in points], 1)


@hidden("perceptron_updates_on_mistakes", at_home=4)
def exact_scores(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """It is exact for fractions, for tiny and huge numbers, and for scores that nearly cancel."""
    for size, d, unit in (4, 3, Fraction(1, 10)), (5, 2, 10**20 + 1):
        yield perceptron_case(ref, separable(rng, ref, size, d, unit), 50)
    tiny = Fraction(1, 10**30)
    yield perceptron_case(ref, [((tiny, -tiny), 1), *separable(rng, ref, 3, 2, tiny)], 6)
    # After the first update, the other two are right by a margin that floats round away.
    a = rng.randint(10**28, 10**29)
    yield perceptron_case(ref, [((10**30, -(10**30)), 1), ((a + 1, a), 1), ((a - 1, a), -1)], 3)


@public("perceptron_stops_after_a_clean_pass", weight=0.5)
def passes_to_spare(rng: Random, variant: Variant, ref: Reference) -> Cases:
    yield perceptron_case(ref, separable(rng, ref, 3, 2), FOREVER)


@hidden("perceptron_stops_after_a_clean_pass", at_home=2)
def long_runs(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """It goes on until a pass is clean, even when a narrow margin takes over 100 passes."""
    yield perceptron_case(ref, separable(rng, ref, 16, 7), FOREVER)
    neighbours = ([((a, 1), 1), ((a + 1, 1), -1)] for a in count(rng.randint(2, 3)))
    slow = next(each for each in neighbours if len(mistakes_on(ref, each, FOREVER)) > 210)
    yield perceptron_case(ref, slow, FOREVER)


def majority_case(ref: Reference, rounds: list[tuple[tuple[int, ...], int]]) -> Case:
    advice, labels = [votes for votes, _ in rounds], [label for _, label in rounds]
    predictions, shares = ref.weighted_majority(advice, labels)
    counted = [x for x, said in zip(rounds, predictions) if ref.EVERY_ROUND or said != x[1]]
    penalties = [sum(votes[i] != y for votes, y in counted) for i in range(len(shares))]
    before = []
    if len(rounds) < 20:
        before = [[Fraction(1, len(shares))] * len(shares)]
        before += [ref.weighted_majority(advice[:t], labels[:t])[1] for t in range(1, len(rounds))]
    return Case(
        advice=advice,
        labels=labels,
        predictions=predictions,
        shares=shares,
        penalties=penalties,
        before=before,
    )


def mixed_rounds(rng: Random, ref: Reference, N: int, T: int) -> list[Any]:
    """The experts disagree in every round, and the vote is right in some and wrong in others."""
    while True:
        advice = [tuple(rng.sample([0, 1, *rng.choices((0, 1), k=N - 2)], N)) for _ in range(T)]
        labels = rng.choices((0, 1), k=T)
        predictions, _ = ref.weighted_majority(advice, labels)
        if 0 < sum(said == label for said, label in zip(predictions, labels)) < T:
            return list(zip(advice, labels))


def even_vote(label: int) -> tuple[tuple[int, ...], int]:
    return (0, 0, 0, 1, 1, 1), label


def rounds_to_reach(variant: Variant, bits: int) -> int:
    return math.ceil(bits / -math.log2(variant.beta))


def decided_by_a_speck(variant: Variant, turns: int) -> list[Any]:
    """Experts 0 and 3 take turns to err, and 1 and 2 always do. So every vote is wrong, every
    other one is between equals but for 1 and 2, and in the end those two are too light to add."""
    wrong, right = 1 - variant.tie, variant.tie
    return turns * [((wrong, wrong, wrong, right), right), ((right, wrong, wrong, wrong), right)]


@public("majority_follows_the_weights")
def short_votes(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for N, T in (2, 2), (3, 2), (3, 3), (4, 4), (5, 6):
        yield majority_case(ref, mixed_rounds(rng, ref, N, T))
    yield majority_case(ref, [even_vote(rng.randint(0, 1))])
    yield majority_case(ref, decided_by_a_speck(variant, rounds_to_reach(variant, 62)))


@hidden("majority_follows_the_weights", at_home=7)
def close_votes(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The vote is right for one expert and for many, at ties, and when all the experts err."""
    yield majority_case(ref, [((0,), 1), ((1,), 1), ((1,), 0), ((0,), 0)])
    yield majority_case(ref, [even_vote(1 - variant.tie), even_vote(variant.tie), even_vote(0)])
    yield majority_case(ref, [((1, 1, 1), 0), *mixed_rounds(rng, ref, 3, 5)])
    yield majority_case(ref, [even_vote(variant.tie)])
    # A crowd outvotes the best expert until that one outweighs all of them together.
    y = rng.randint(0, 1)
    yield majority_case(ref, [((y, *[1 - y] * 69), y)] * rounds_to_reach(variant, 8))
    for N, T in (4, 30), (70, 6):
        yield majority_case(ref, mixed_rounds(rng, ref, N, T))


@hidden("majority_follows_the_weights", at_home=1)
def tiny_weights(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """A weight still breaks a tie when its share is too small to be a float."""
    hundreds = rounds_to_reach(variant, 11)
    if variant.every_round:
        # Experts 1 and 2 fall behind twice as fast as when the vote must be wrong.
        rounds = [((y, 1 - y, 1 - y, y), y) for y in rng.choices((0, 1), k=100 * hundreds - 4)]
    else:
        rounds = decided_by_a_speck(variant, 100 * hundreds - 2)
    rounds += decided_by_a_speck(variant, 1)
    yield majority_case(ref, rounds + mixed_rounds(rng, ref, 4, 2))


def bound_case(ref: Reference, share: Fraction, m: int, nudge: int | None = None) -> Case:
    return Case(share=share, m=m, M=ref.wm_bound(share, m), nudge=nudge)


def equality(rng: Random, variant: Variant, ref: Reference, m: int, nudge: int) -> Case:
    """The share meets the inequality exactly, or misses it by far less than a float can see."""
    M = ref.wm_bound(Fraction(1), m) + rng.randint(1, 9)
    share = ((1 + variant.beta) / 2) ** M / variant.beta**m
    return bound_case(ref, share * (1 + Fraction(nudge, 10 ** rng.choice((25, 120)))), m, nudge)


@public("bound_is_the_last_that_fits")
def everyday_bounds(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for N, m in (2, 1), (8, 0), (10, 3), (64, 10):
        yield bound_case(ref, Fraction(1, N + rng.randint(0, N)), m + rng.randint(0, m))
    for nudge in 0, 0, 1, 1:
        yield equality(rng, variant, ref, rng.randint(0, 3), nudge)


@hidden("bound_is_the_last_that_fits", at_home=20)
def borderline_bounds(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The bound is exact at an equality, just beside one, at zero and for many mistakes."""
    for share, m in (Fraction(1), 0), (Fraction(1), 1), (Fraction(99, 100), 0):
        yield bound_case(ref, share, m)
    yield bound_case(ref, Fraction(1, 10**30), 500)
    for nudge in -1, 0, 1:
        for m in 0, 1, rng.randint(2, 5), rng.randint(20, 40):
            yield equality(rng, variant, ref, m, nudge)


def hedge_case(ref: Reference, losses: list[tuple[float, ...]], eta: float) -> Case:
    chances, regret = ref.hedge(losses, eta)
    totals = list(zip(*(accumulate(own, initial=0.0) for own in zip(*losses))))
    return Case(losses=losses, eta=eta, chances=chances, regret=regret, totals=totals)


def any_losses(rng: Random, N: int, T: int) -> list[tuple[float, ...]]:
    """Every expert has a round in which it does worst, if there are rounds enough."""
    return [tuple(1.0 if i == t % N else rng.randint(0, 3) / 4 for i in range(N)) for t in range(T)]


@public("hedge_follows_the_past_losses")
def short_hedges(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for N, T in (2, 1), (2, 2), (3, 3), (4, 5):
        yield hedge_case(ref, any_losses(rng, N, T), rng.randint(1, 8) / 4)
    yield hedge_case(ref, [(1.0, 1.0, 1.0), *any_losses(rng, 3, 2)], 800.0)
    yield hedge_case(ref, [(1.0, 0.0), (0.0, 1.0), *any_losses(rng, 2, 2)], 800.0)


@hidden("hedge_follows_the_past_losses", at_home=5)
def tuned_hedges(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """It is right for one expert, for no loss, and over a long game with the tuned η."""
    yield hedge_case(ref, any_losses(rng, 1, 3), 1.0)
    yield hedge_case(ref, [(0.0, 0.0, 0.0)], 2.0)
    yield hedge_case(ref, any_losses(rng, 2, 4), 1e-6)
    for N, T in (30, 4), (3, 150):
        losses = [tuple(rng.random() for _ in range(N)) for _ in range(T)]
        yield hedge_case(ref, losses, math.sqrt(8 * math.log(N) / T))


@hidden("hedge_follows_the_past_losses", at_home=3)
def steep_hedges(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """It is right when every weight underflows, and when an expert returns from far behind."""
    yield hedge_case(ref, [(1.0, 1.0, 1.0)] * 9 + any_losses(rng, 3, 4), 100.0)
    # The leaders are so close that even this eta leaves each a fair chance.
    close: list[tuple[float, ...]] = [(1.0, 0.5, 0.5 + rng.randint(1, 4) / 4096) for _ in range(4)]
    yield hedge_case(ref, close, 1000.0)
    away, back = [(1.0, 0.0, 0.5)] * 8, [(0.0, 1.0, 0.5)] * 8
    yield hedge_case(ref, away + back + any_losses(rng, 3, 2), float(rng.randint(200, 500)))
