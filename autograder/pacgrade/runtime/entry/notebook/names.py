"""Which global names a cell binds and reads, from its compiled code."""

import dis
from typing import NamedTuple

from pacgrade.runtime.submission.compiled import all_code


class GlobalNames(NamedTuple):
    """What a piece of code does to the names of its module."""

    bound: set[str]  # or deleted
    variables: set[str]  # those of them that are no import, function or class
    read: set[str]  # at the top level, before it has bound them
    read_in_functions: set[str]  # attributes too, which look the same
    sets_attribute: bool


def global_names(source: bytes) -> GlobalNames:
    codes = all_code(source)
    steps = list(dis.get_instructions(codes[0])) if codes else []
    definitions = {code.co_name for code in codes}
    bound: set[str] = set()
    variables: set[str] = set()
    read: set[str] = set()
    for before, step in zip([*steps[:1], *steps], steps):
        action, _, scope = step.opname.partition("_")
        if scope not in ("NAME", "GLOBAL") or action == "IMPORT":
            continue
        if action != "STORE" and step.argval not in bound:
            read.add(step.argval)
        if action != "LOAD":
            bound.add(step.argval)
        if action == "STORE" and "IMPORT" not in before.opname:
            variables.add(step.argval)
    in_functions = {name for code in codes[1:] for name in code.co_names}
    sets_attribute = any(step.opname == "STORE_ATTR" for step in steps)
    return GlobalNames(bound, variables - definitions, read, in_functions, sets_attribute)
