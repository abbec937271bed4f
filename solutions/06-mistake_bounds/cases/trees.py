"""Classes for the Littlestone dimension and its tree."""

from random import Random

from pacgrade.kit import Case, Cases, Reference, Variant, hidden, public

from .classes import (
    EVEN_SPLIT_FAILS,
    EVEN_SPLITS_FAIL,
    STAR_AND_SQUARE,
    Rows,
    all_dimensions,
    any_rows,
    cube,
    disguised,
    intervals,
    star,
    thresholds,
    with_one_root,
    written,
)


def small_classes(rng: Random) -> list[Rows]:
    chosen = [star(2), star(4), thresholds(4), thresholds(6), any_rows(rng, 5, 3), EVEN_SPLIT_FAILS]
    return [disguised(rng, rows) for rows in chosen]


def odd_classes(rng: Random) -> list[Rows]:
    """With repeated rows, and with points that split nothing or repeat another."""
    one = any_rows(rng, 1, 3)
    padded = [(0, *row, row[0], 1) for row in thresholds(5)]
    chosen = [one, one * 4, star(3) * 2, padded, thresholds(2), STAR_AND_SQUARE]
    chosen += [EVEN_SPLIT_FAILS, EVEN_SPLITS_FAIL]
    return [disguised(rng, rows) for rows in chosen]


def dimension_case(ref: Reference, rows: Rows) -> Case:
    dims, whole = all_dimensions(ref, rows), frozenset(range(len(rows)))
    splits = [ref.split(rows, whole, x) for x in range(len(rows[0]))]
    sides = [tuple(dims.get(side, -1) for side in split) for split in splits]
    return Case(rows=rows, depth=dims[whole], tree=ref.mistake_tree(rows, dims), sides=sides)


@public("dimension_is_the_deepest_tree", weight=3)
def small_dimensions(rng: Random, variant: Variant, ref: Reference) -> Cases:
    # Two rows of dimension 0 come before two of dimension 1. So a cache that outlives its class
    # first answers too little, which tells it from a logarithm of the size.
    for rows in [written("0 0"), written("00 01"), *small_classes(rng)]:
        yield dimension_case(ref, rows)


@public("dimension_is_found_in_time")
def many_thresholds(rng: Random, variant: Variant, ref: Reference) -> Cases:
    # Without a cache, N thresholds take some 3^N steps.
    for count in 7, 18:
        yield dimension_case(ref, disguised(rng, thresholds(count)))


@hidden("dimension_is_the_deepest_tree", at_home=9)
def odd_dimensions(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The dimension is right for no row, one row, repeats, and classes that mislead a shortcut."""
    yield Case(rows=[], depth=-1)
    for rows in odd_classes(rng):
        yield dimension_case(ref, rows)


@hidden("dimension_is_found_in_time", at_home=3)
def large_dimensions(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The dimension is found in time for intervals, a whole cube and a class with one good root."""
    for rows in disguised(rng, cube(4)), disguised(rng, intervals(6)), with_one_root(rng):
        yield dimension_case(ref, rows)


def tree_case(ref: Reference, rows: Rows) -> Case:
    dims = all_dimensions(ref, rows)
    return Case(rows=rows, dims=dims, depth=dims[frozenset(range(len(rows)))])


def with_depth_to_spare(rows: Rows) -> list[Rows]:
    """Point 0 is a good root, but every split of its larger side is deeper than the tree needs.

    Other roots avoid that side, so the points come in both orders.
    """
    return [rows, [row[::-1] for row in rows]]


@public("every_path_has_its_row")
def small_trees(rng: Random, variant: Variant, ref: Reference) -> Cases:
    for rows in small_classes(rng) + with_depth_to_spare(written("000 001 100 101 110 111")):
        yield tree_case(ref, rows)


@hidden("every_path_has_its_row", at_home=10)
def odd_trees(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The tree is right for one row, for repeats, and where the even split is a bad root."""
    for rows in odd_classes(rng) + with_depth_to_spare(STAR_AND_SQUARE):
        yield tree_case(ref, rows)


@hidden("every_path_has_its_row", at_home=3)
def deep_trees(rng: Random, variant: Variant, ref: Reference) -> Cases:
    """The tree is right at depths 3 and 4, for thresholds, intervals and a whole cube."""
    for rows in disguised(rng, cube(3)), disguised(rng, intervals(5)), with_one_root(rng):
        yield tree_case(ref, rows)
