"""A file's fingerprints, by winnowing. Names, comments and layout do not count.

The method is that of Schleimer, Wilkerson and Aiken (SIGMOD 2003): hash each run of tokens, and
keep the least hash in each window.
"""

import builtins
import keyword
import re
import zlib
from collections.abc import Iterator

RUN = 16  # tokens in a row that must agree
WINDOW = 4
MAX_CHARACTERS = 100_000

Lines = tuple[int, int]  # the first and the last, counted from 0

# A real lexer takes ten times as long, and stops at a file that Python cannot read.
_TOKEN = re.compile(
    r"""\#.*|(?s:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))"""
    r"""|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\.\.\.|\.?\w+|\S|\n"""
)
_KEPT = {*keyword.kwlist, *(name for name in vars(builtins) if name[0] != "_")}


def fingerprints(text: str, window: int = WINDOW) -> dict[int, Lines]:
    """Each has 32 bits, and comes with the lines where it first occurs."""
    texts = _TOKEN.findall(text[:MAX_CHARACTERS])
    number_of = {each: _token_number(each) for each in set(texts)}
    tokens, lines, line = [], [], 0
    for each in texts:
        if (number := number_of[each]) is None:
            line += each.count("\n")
        else:
            tokens.append(number)
            lines.append(line)
    if len(tokens) < RUN + window:
        return {}
    hashes = [hash(run) & 0xFFFF_FFFF for run in _runs(tokens, RUN)]
    kept = set(map(min, _runs(hashes, window)))
    found: dict[int, Lines] = {}
    for start, value in enumerate(hashes):
        if value in kept and value not in found:
            found[value] = lines[start], lines[start + RUN - 1]
    return found


def _token_number(token: str) -> int | None:
    """All names have one number, and so have all strings. None is for what does not count."""
    if token[0] in "#\n" or token[:3] in ('"""', "'''", "..."):
        return None
    if token[0] in "\"'":
        token = '"'
    elif token.isidentifier() and token not in _KEPT:
        token = "name"
    return zlib.crc32(token.encode())


def _runs(values: list[int], length: int) -> Iterator[tuple[int, ...]]:
    return zip(*(values[start:] for start in range(length)))
