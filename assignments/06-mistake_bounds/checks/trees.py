"""The Littlestone dimension and the tree that proves it."""

from typing import Any

from pacgrade.kit import Case, Student, Variant, Wrong, as_int, check, expect, show
from paclab.version_spaces import Example, Rows


def expect_dimension(student: Student, case: Case) -> None:
    depth = as_int(student.ldim(case.rows))
    if depth == case.depth:
        return
    expect(
        case.rows, "The empty class has dimension -1.", "A class with no rows is a case of its own."
    )
    if depth < case.depth:
        raise Wrong(
            f"Here is a complete mistake tree of depth {case.depth}, with each node written as "
            "(x, the tree after label 0, the tree after label 1): "
            f"{show(case.tree)}."
        )
    raise Wrong(
        f"A tree of depth {show(depth)} needs a root whose two sides both have dimension "
        f"{show(depth - 1)} or more. Point by point, the sides have {show(case.sides)}. So the "
        f"dimension is {case.depth}."
    )


@check("ldim")
def dimension_is_the_deepest_tree(student: Student, case: Case, variant: Variant) -> None:
    """Some complete mistake tree has that depth, and none is deeper."""
    expect_dimension(student, case)


@check("ldim")
def dimension_is_found_in_time(student: Student, case: Case, variant: Variant) -> None:
    """It is right and fast on large classes, which takes a cache of each space's dimension."""
    expect_dimension(student, case)


def wrong_at(path: list[Example], fault: str, hint: str = "") -> Wrong:
    place = f"After the examples (x, y) = {show(path)}" if path else "At the root"
    return Wrong(f"{place} {fault}.", hint)


def expect_leaf(leaf: Any, rows: Rows, path: list[Example]) -> None:
    if isinstance(leaf, tuple):
        raise wrong_at(
            path,
            f"the tree goes on. Its depth must be {len(path)}, so it must end here with a leaf: "
            "the number of a row",
            "A leaf is a row's number, not the row." if leaf in rows else "",
        )
    if leaf is None:
        raise wrong_at(path, "comes None, where the number of a row should be")
    i = as_int(leaf)
    if not 0 <= i < len(rows):
        raise wrong_at(path, f"comes the leaf {show(i)}, but there is no such row")
    for x, y in path:
        if rows[i][x] != y:
            raise wrong_at(path, f"comes row {i}, but it gives x = {x} the label {1 - y}")


def expect_tree(tree: Any, rows: Rows, depth: int, path: list[Example]) -> None:
    if len(path) == depth:
        expect_leaf(tree, rows, path)
        return
    if tree is not None and not isinstance(tree, tuple):
        raise wrong_at(path, f"the tree stops. Every path must reach depth {depth}")
    if tree is None or len(tree) != 3:
        node = "a node: (x, the tree after label 0, the tree after label 1)"
        raise wrong_at(path, f"comes {show(tree, 80)}, where there should be {node}")
    asked, *children = tree
    x = as_int(asked)
    if not 0 <= x < len(rows[0]):
        raise wrong_at(path, f"it asks about {show(x)}, but there is no such point")
    for y, child in enumerate(children):
        expect_tree(child, rows, depth, [*path, (x, y)])


@check("mistake_tree")
def every_path_has_its_row(student: Student, case: Case, variant: Variant) -> None:
    """The tree is complete, as deep as can be, and each leaf agrees with the path to it."""
    expect_tree(student.mistake_tree(case.rows, case.dims), case.rows, case.depth, [])
