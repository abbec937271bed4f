"""What the checks may pass to each function. It ends the function's docstring."""

from fractions import Fraction

from pacgrade.kit import Edge, Inputs, Range, Variant
from paclab.edges import has_repeats
from paclab.formulas import has_opposites, words


def features(most: int) -> Range:
    return Range("d", 1, most, lambda d: d)


def examples(least: int) -> list[Range | Edge]:
    return [
        Range("the number of examples", least, 60, lambda sample: len(sample)),
        Edge("only one of the labels", lambda sample: len({label for _, label in sample}) == 1),
        Edge("repeated examples", lambda sample: has_repeats(sample)),
        Edge("one x under both labels", lambda sample: has_repeats([x for x, _ in set(sample)])),
    ]


def inputs(variant: Variant) -> Inputs:
    term = words(variant.key).term
    odd_terms = [
        Edge(f"an empty {term}", lambda formula: set() in formula),
        Edge(f"both j and -j in a {term}", lambda formula: any(map(has_opposites, formula))),
    ]
    accuracy = [
        Range("eps", Fraction(1, 10**6), Fraction(99, 100), lambda eps: eps),
        Range("delta", Fraction(1, 10**30), Fraction(99, 100), lambda delta: delta),
    ]
    negated = Edge("negated literals", lambda target: any(j < 0 for j in target))
    return {
        "evaluate": [
            Range("d", 1, 30, lambda inputs: map(len, inputs)),
            Range("the number of inputs", 0, 60, lambda inputs: len(inputs)),
            Range("the number of literals", 0, 60, lambda literals: len(literals)),
            Edge("both j and -j", lambda literals: has_opposites(literals)),
            Edge("a repeated x", lambda inputs: has_repeats(inputs)),
        ],
        "eliminate": [features(30), *examples(0)],
        "consistent_or_none": [features(30), *examples(0)],
        "class_size": [features(1000)],
        "sample_size": [features(1000), *accuracy],
        "distribute": [
            Range(f"the number of {term}s", 0, 3, lambda formula: len(formula)),
            Range(f"the length of a {term}", 0, 10, lambda formula: map(len, formula)),
            Range("the features", 1, 30, lambda formula: [map(abs, part) for part in formula]),
            *odd_terms,
            Edge(
                f"a literal in several {term}s",
                lambda formula: has_repeats([literal for part in formula for literal in part]),
            ),
        ],
        "learn_improperly": [features(14), *examples(0)],
        "graph_to_sample": [
            features(30),
            Range("the number of edges", 0, 435, lambda edges: len(edges)),
            Edge("an edge (i, j) where i > j", lambda edges: any(i > j for i, j in edges)),
            Edge(
                "a vertex on no edge",
                lambda d, edges: len({end for edge in edges for end in edge}) < d,
            ),
        ],
        "to_formula": [
            features(30),
            Edge("unused colours", lambda colouring: len(set(colouring.values())) < 3),
            Edge("vertices in any order", lambda colouring: list(colouring) != sorted(colouring)),
        ],
        "to_colouring": [
            features(500),
            Range(f"the number of {term}s", 1, 3, lambda formula: len(formula)),
            Range(f"the length of a {term}", 0, 30, lambda formula: map(len, formula)),
            *odd_terms,
            Edge(
                f"j in one {term} and -j in another",
                lambda formula: any(-j in b for a in formula for b in formula if a != b for j in a),
            ),
        ],
        "decide": [Range("d", 1, 30, lambda sample: len(sample[0][0])), *examples(1)],
        "learn_list": [features(12), *examples(0)],
        "count_lists": [features(15)],
        "list_sample_size": [features(15), *accuracy],
        "most_mistakes": [features(10**9), Range("k", 0, 10**9, lambda k: k)],
        "hard_sequence": [
            features(30),
            Range("the number of literals", 0, 30, lambda target: len(target)),
            *([negated] if variant.online in ("standard", "cautious") else []),
        ],
        "counterexample": [
            Range("k", 2, 16, lambda k: k),
            Range("d", {"few_terms": 4, "lists": 6}.get(variant.claim, 3), 40, lambda d: d),
        ],
    }
