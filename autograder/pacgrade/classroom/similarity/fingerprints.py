"""A file's fingerprints, by winnowing. Names, comments and layout do not count.

The method is that of Schleimer, Wilkerson and Aiken (SIGMOD 2003): hash each run of tokens, and
keep the least hash in each window.
"""

import builtins
import keyword
import re
import zlib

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
    tokens, lines, line = [], [], 0
    for token in _TOKEN.findall(text[:MAX_CHARACTERS]):
        if token[0] in "#\n" or token[:3] in ('"""', "'''", "..."):
            line += token.count("\n")
            continue
        if token[0] in "\"'":
            token = '"'
        elif token.isidentifier() and token not in _KEPT:
            token = "name"
        tokens.append(zlib.crc32(token.encode()))
        lines.append(line)
    if len(tokens) < RUN + window:
        return {}
    runs = (tuple(tokens[start : start + RUN]) for start in range(len(tokens) - RUN + 1))
    hashes = [hash(run) & 0xFFFF_FFFF for run in runs]
    kept = {min(hashes[start : start + window]) for start in range(len(hashes) - window + 1)}
    found: dict[int, Lines] = {}
    for start, value in enumerate(hashes):
        if value in kept and value not in found:
            found[value] = lines[start], lines[start + RUN - 1]
    return found
