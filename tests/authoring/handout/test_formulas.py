"""Finding the formulas in a docstring."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacgrade.authoring.course.formulas import as_markdown, fill, pieces
from pacgrade.authoring.handout.markdown import prose_to_html

WORDS = "a n x1 eps low is ln sqrt 2 0.5 ε ... ^ _ ( ) [ ] { } | , - + / <= ² ' \\ $ <b>"


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("the least n >= (2 d / eps) ln(2 d)", r"the least $n \ge (2 d / \varepsilon) \ln(2 d)$"),
        ("from -10^30 to 2^-1080.", "from $-10^{30}$ to $2^{-1080}$."),
        ("It is sqrt(2 G / n), or w_(t−1).", r"It is $\sqrt{2 G / n}$, or $w_{t − 1}$."),
        ("R_T'(h) < 2ᵐ log₂ N", r"$R_{T'}(h) < 2^{m} \log_{2} N$"),
        ("a label, when a x + b y > 0", "a label, when $a x + b y > 0$"),
        ("for k = 0, 1, ..., v, the i-th", r"for $k = 0, 1, \ldots, v$, the $i$-th"),
        ("has low <= high, or is None", "has `low <= high`, or is `None`"),
        (
            "gives points[i] to line_dimension(k) + 1",
            "gives `points[i]` to `line_dimension(k) + 1`",
        ),
        ("below m^2 gamma2, not 2**m", "below `m^2 gamma2`, not `2**m`"),
        *((prose, prose) for prose in ["A 3-CNF has 0s and/or 1s (e.g. 1,000, or 95%).", "I ran"]),
    ],
)
def test_formulas_are_typeset_and_python_is_code(text, marked):
    assert as_markdown(text) == marked


@given(st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=25).map("".join), st.booleans())
def test_any_text_is_kept_whole_and_stays_text(text, is_mathematics):
    assert "".join(piece.text for piece in pieces(text, is_mathematics)) == text
    assert "<b>" not in prose_to_html(text, is_mathematics)


def test_lines_do_not_end_inside_a_formula():
    assert fill("So we have P(some h fails) ≤ δ now.", 25) == "So we have\nP(some h fails) ≤ δ now."
