"""Everything that an assignment's checks, cases and figures import."""

from pacgrade.kit.answers import (
    Wrong,
    as_bit,
    as_dict,
    as_float,
    as_fraction,
    as_int,
    as_items,
    as_list,
    as_set,
    expect,
    expect_close,
    expect_exact,
)
from pacgrade.kit.declare import (
    Call,
    Case,
    Cases,
    Reference,
    Student,
    Variant,
    check,
    figure,
    hidden,
    public,
    sketch,
)
from pacgrade.kit.inputs import Edge, Inputs, Range, awkward_numbers
from pacgrade.kit.live import Live, Stream
from pacgrade.kit.notation import show
from pacgrade.kit.proofs import ordered_proof

__all__ = [
    "Call",
    "Case",
    "Cases",
    "Edge",
    "Inputs",
    "Live",
    "Range",
    "Reference",
    "Stream",
    "Student",
    "Variant",
    "Wrong",
    "as_bit",
    "as_dict",
    "as_float",
    "as_fraction",
    "as_int",
    "as_items",
    "as_list",
    "as_set",
    "awkward_numbers",
    "check",
    "expect",
    "expect_close",
    "expect_exact",
    "figure",
    "hidden",
    "ordered_proof",
    "public",
    "show",
    "sketch",
]
