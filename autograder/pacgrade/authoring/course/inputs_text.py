"""Words for the ranges and edges of a function's inputs, to end its docstring."""

import textwrap
from fractions import Fraction

from pacgrade.kit import Edge, Range, show

WIDTH = 96
INPUTS_HEADING = "The checks use:"


def describe_inputs(inputs: list[Range | Edge]) -> str:
    """A paragraph, indented for a top-level definition."""
    lines = [INPUTS_HEADING]
    for each in inputs:
        if isinstance(each, Range):
            lines.append(f"- {each.what} from {_number(each.least)} to {_number(each.most)}")
    if edges := [each.what for each in inputs if isinstance(each, Edge)]:
        lines.append(f"- inputs with {'; '.join(edges)}")
    wrapped = [textwrap.fill(line, WIDTH, subsequent_indent="  ") for line in lines]
    return textwrap.indent("\n".join(wrapped), "    ")


def _number(value: int | Fraction | float) -> str:
    """With large powers of ten, and their reciprocals, written as powers."""
    if isinstance(value, float):
        return f"{value:g}"
    if value < 0:
        return f"-{_number(-value)}"
    if value.denominator != 1:
        return f"{_number(value.numerator)}/{_number(value.denominator)}"
    digits = str(value)
    return f"10^{len(digits) - 1}" if len(digits) > 5 and digits.rstrip("0") == "1" else show(value)
