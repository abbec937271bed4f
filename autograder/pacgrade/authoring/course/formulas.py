"""Finds the formulas and the code in plain text, such as a docstring."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

_GREEK = "alpha beta gamma delta eta theta lambda mu nu pi rho sigma tau omega Delta Pi Phi Sigma"
_SYMBOLS = {name: rf"\{name}" for name in _GREEK.split()} | {
    "eps": r"\varepsilon", "epsilon": r"\varepsilon", "Π": r"\Pi", "Φ": r"\Phi", "Δ": r"\Delta",
    "...": r"\ldots", "…": r"\ldots", "∞": r"\infty",
}  # fmt: skip
_FUNCTION_NAMES = "ln log exp sin cos min max inf sup"
_FUNCTIONS = {name: rf"\{name}" for name in _FUNCTION_NAMES.split()}
_FUNCTIONS["log2"] = r"\log_2"
_ENCLOSING = {
    "sqrt": r"\sqrt{%s}",
    "√": r"\sqrt{%s}",
    "ceil": r"\lceil %s\rceil",
    "floor": r"\lfloor %s\rfloor",
}
_OPERATORS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne", "*": r"\cdot", ".": r"\cdot"}
_OPERATORS["·"] = r"\cdot"
_PYTHON_OPERATORS = {"**", "//", "==", "%"}
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈⁱᵏᵐⁿᵛ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙₜ"
# A word beside an operator is taken for a quantity, as in "low <= high", but never one of these.
_GRAMMAR = re.compile("an|and|are|as|at|be|by|for|if|in|is|it|of|on|or|so|than|that|the|to|with")

_START = re.compile(r"`([^`]+)`|(?<![\w'’/)\]])(?<!\w[.-])(?=[\w(\[{|√+−-])")
_LETTER = rf"[^\W\d_{_RAISED}{_LOWERED}]"
_NAME = re.compile(rf"\.\.\.|[…∞√]|{_LETTER}(?:{_LETTER}|\d|\.(?=[a-z]{{2}}))*")
_PRIME = re.compile(r"'(?![a-z])")
_SNAKE_CASE = re.compile(r"(?:[A-Za-z][A-Za-z\d]+_[a-z]{2}|[A-Za-z]_[a-z]{3}|_)\w*")
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?")
_OPERATOR = re.compile(r" ?(<=|>=|!=|==|\*\*|//|[=<>+−*/≤≥≠≈·×∈∉⊆⊂∪∩±→]) ?| ([-.%]) ")
_ARTICLE = re.compile(r"[aAI] (?![-=<>+−*/≤≥] |[<>]= |[a-z] [-+−] )")
_ABBREVIATION = re.compile(r"[a-z]\.[a-z]\.")
_ENDING = re.compile(r"(?:st|nd|rd|th|s|%)(?!\w)|,\d{3}\b")


@dataclass
class Piece:
    """Prose, or else code, or else a formula with its TeX."""

    text: str
    tex: str = ""
    is_code: bool = False


@dataclass
class _Term:
    tex: str
    end: int
    is_python: bool = False  # only Python writes it so
    has_words: bool = False
    is_prose: bool = False  # a word or a number, which needs nothing while it stands alone

    def then(self, glue: str, other: "_Term") -> "_Term":
        return _Term(
            f"{self.tex}{glue}{other.tex}",
            other.end,
            self.is_python or other.is_python,
            self.has_words or other.has_words,
        )

    def within(self, pattern: str, end: int) -> "_Term":
        return _Term(pattern % self.tex, end, self.is_python, self.has_words)


def pieces(text: str, is_mathematics: bool = False) -> Iterator[Piece]:
    """Of one line. Their texts make it up exactly, but for the backticks around code.

    A formula with words in it, such as `low <= high`, is code unless all is mathematics.
    """
    parser, done, position = _Parser(text, is_mathematics), 0, 0
    while start := _START.search(text, position):
        term = None if start[1] else parser.expression(start.start())
        if not start[1] and (not term or term.is_prose):
            position = term.end if term else start.start() + 1
            continue
        if start.start() > done:
            yield Piece(text[done : start.start()])
        done = position = term.end if term else start.end()
        if not term:
            yield Piece(start[1], is_code=True)
        elif term.is_python or (term.has_words and not is_mathematics):
            yield Piece(text[start.start() : done], is_code=True)
        else:
            yield Piece(text[start.start() : done], term.tex)
    if done < len(text):
        yield Piece(text[done:])


def as_markdown(text: str) -> str:
    marked = []
    for piece in pieces(text):
        code = f"`{piece.text}`" if piece.is_code else piece.text
        marked.append(f"${piece.tex.strip()}$" if piece.tex else code)
    return "".join(marked)


def fill(text: str, width: int, subsequent_indent: str = "") -> str:
    """As textwrap.fill, but no line ends inside a formula."""
    unbreakable = "\N{NO-BREAK SPACE}"
    for piece in pieces(text, is_mathematics=True):
        if (piece.tex or piece.is_code) and len(piece.text) < width - len(subsequent_indent):
            text = text.replace(piece.text, piece.text.replace(" ", unbreakable))
    filled = textwrap.fill(text, width, subsequent_indent=subsequent_indent, break_long_words=False)
    return filled.replace(unbreakable, " ")


class _Parser:
    """Each method reads what starts at a position, and returns None if it is not there."""

    def __init__(self, text: str, is_mathematics: bool) -> None:
        self.text, self.is_mathematics = text, is_mathematics
        self._groups: dict[tuple[int, bool], _Term | None] = {}

    def expression(self, at: int, bracketed: bool = False) -> _Term | None:
        term = self._signed(at)
        while term and (longer := self._continued(term, bracketed)):
            term = longer
        return term

    def _continued(self, left: _Term, bracketed: bool) -> _Term | None:
        text, at = self.text, left.end
        if operator := _OPERATOR.match(text, at):
            sign, right = operator[1] or operator[2], self._signed(operator.end())
            if not right or (left.is_prose and right.is_prose and _is_word_pair(left, operator[0])):
                return None
            if right.tex == r"\ldots":
                right.tex = r"\cdots"
            term = left.then(f" {_OPERATORS.get(sign, sign)} ", right)
            term.is_python |= sign in _PYTHON_OPERATORS
            return term
        if bracketed and text.startswith("-", at) and (right := self._factor(at + 1)):
            return None if left.has_words and right.has_words else left.then("-", right)
        if left.is_prose and left.has_words:
            return None
        if re.compile(r"(?:, [^\s,]+){0,2}, (?:\.\.\.|…), ").match(text, at) and not bracketed:
            return self._to_last_item(left)
        spaced = text.startswith(" ", at)
        right = self._factor(at + spaced)
        if not right or (right.is_prose and not left.tex.endswith(tuple(_FUNCTIONS.values()))):
            return None
        if spaced and ((right.is_prose and right.has_words) or text[at + 1] in "[{"):
            return None
        if spaced and text[at + 1] == "(" and ("," in right.tex or right.has_words):
            is_argument = re.search(r"\\(min|max|inf|sup)(_\{[^}]*\})?$", left.tex)
            if not is_argument:
                return None
        return left.then(" ", right)

    def _to_last_item(self, term: _Term) -> _Term | None:
        """Of a list such as 0, 1, ..., n."""
        was_dots = False
        while self.text.startswith(", ", term.end) and (item := self._signed(term.end + 2)):
            term = term.then(", ", item)
            if was_dots:
                return term
            was_dots = item.tex == r"\ldots"
        return None

    def _signed(self, at: int) -> _Term | None:
        sign = re.compile(r"(?<== )[-−] |[-−+]").match(self.text, at)
        term = self._factor(sign.end() if sign else at)
        if not sign or not term:
            return term
        if term.is_prose and term.is_python:  # such as -1s
            return term
        return term.within(f"{sign[0]}%s", term.end)

    def _factor(self, at: int) -> _Term | None:
        term = self._atom(at)
        while term and (longer := self._suffixed(term)):
            term = longer
        return term

    def _suffixed(self, base: _Term) -> _Term | None:
        text, at = self.text, base.end
        for sign, characters in ("^", _RAISED), ("_", _LOWERED):
            if small := re.compile(f"[{characters}]+").match(text, at):
                return base.within(f"%s{sign}{{{normalize('NFKC', small[0])}}}", small.end())
        if text.startswith(("^", "_"), at):
            script = self._script(at + 1)
            return script and base.then(text[at], script.within("{%s}", script.end))
        if _PRIME.match(text, at) and not base.is_prose:
            return base.within("%s'", at + 1)
        if text.startswith(("(", "["), at) and (arguments := self._group(at, is_call=True)):
            term = base.then("", arguments)
            term.is_python |= text[at] == "[" and not self.is_mathematics
            return term
        return None

    def _script(self, at: int) -> _Term | None:
        if self.text.startswith("(", at):
            group = self._group(at, is_call=True)
            return group and _unbracketed(group, "%s")
        if self.text.startswith(("-", "−"), at):
            term = self._atom(at + 1)
            return term and term.within("-%s", term.end)
        term = self._atom(at, is_script=True)
        if term and _PRIME.match(self.text, term.end):  # R_S' is R of the sample S'
            return term.within("%s'", term.end + 1)
        return term

    def _atom(self, at: int, is_script: bool = False) -> _Term | None:
        text = self.text
        if text.startswith(tuple(_CLOSING), at):
            return self._group(at, is_call=False)
        if quoted := re.compile(r'"\w*"').match(text, at):
            return _Term("", quoted.end(), is_python=True, is_prose=True)
        if number := _NUMBER.match(text, at):
            if ending := _ENDING.match(text, number.end()):
                return _Term(number[0], ending.end(), is_python=True, has_words=True, is_prose=True)
            return _Term(number[0], number.end(), "e" in number[0], is_prose="e" not in number[0])
        if not is_script and (snake := _SNAKE_CASE.match(text, at)):
            return _Term("", snake.end(), is_python=True)
        if not is_script and (_ARTICLE.match(text, at) or _ABBREVIATION.match(text, at)):
            is_operand = re.search(r"[-=<>+−*/≤≥] ?$", text[max(at - 2, 0) : at])
            if not is_operand:
                return None
        name = _NAME.match(text, at)
        return name and self._named(name[0], name.end())

    def _named(self, name: str, end: int) -> _Term | None:
        if name in _ENCLOSING:
            if self.text.startswith("(", end) and (group := self._group(end, is_call=True)):
                return _unbracketed(group, _ENCLOSING[name])
            if name == "√" and (root := self._atom(end)):
                return root.within(_ENCLOSING[name], root.end)
        if name in _FUNCTIONS:
            return _Term(
                _FUNCTIONS[name], end, is_prose=not self._has_argument(end), has_words=False
            )
        if name in _SYMBOLS:
            return _Term(_SYMBOLS[name], end)
        if numbered := re.fullmatch(r"([^\W\d])(\d+)", name):
            return _Term(f"{numbered[1]}_{{{numbered[2]}}}", end)
        if re.fullmatch(r"[A-Za-z]|[A-Za-z]?[Α-ω]+[A-Za-z]?", name):
            return _Term(" ".join(_SYMBOLS.get(letter, letter) for letter in name), end)
        if _GRAMMAR.fullmatch(name) or name == "√":
            return None
        if name in ("None", "True", "False") or re.fullmatch(r"[A-Z]\w+Error|[a-z]+\d", name):
            return _Term("", end, is_python=True)
        return _Term(rf"\mathrm{{{name}}}", end, "." in name, has_words=True, is_prose=True)

    def _has_argument(self, at: int) -> bool:
        return bool(re.compile(r"[(_₂]| (?:\d|\(|\w\b|\w+\()").match(self.text, at))

    def _group(self, at: int, is_call: bool) -> _Term | None:
        if (at, is_call) not in self._groups:  # or nested brackets would take exponential time
            self._groups[at, is_call] = self._read_group(at, is_call)
        return self._groups[at, is_call]

    def _read_group(self, at: int, is_call: bool) -> _Term | None:
        text, opening = self.text, self.text[at]
        closing, end = _CLOSING[opening], _end_of_group(self.text, at)
        if not end:
            return None
        pattern = {"{": r"\{%s\}", "|": r"\lvert %s\rvert "}.get(opening, f"{opening}%s{closing}")
        if end == at + 2 or re.fullmatch(r"[(\[]{2}[-\d, ()\[\]]+", text[at:end]):  # data
            return _Term("", end, is_python=True)
        inner = _Parser(text[at + 1 : end - 1], self.is_mathematics)
        if items := inner.items():
            term = items.within(pattern, end)
            term.is_prose = items.is_prose and not is_call and opening == "("
            return term
        return inner.phrase().within(pattern, end) if is_call or opening == "|" else None

    def items(self) -> _Term | None:
        """The whole text, if it is expressions between commas."""
        term = self.expression(0, bracketed=True)
        while term and (comma := re.compile(", ?").match(self.text, term.end)):
            if comma.end() == len(self.text):
                return _Term("", comma.end(), is_python=True)
            item = self.expression(comma.end(), bracketed=True)
            term = item and term.then(", ", item)
        return term if term and term.end == len(self.text) else None

    def phrase(self) -> _Term:
        """The whole text, as words with formulas among them."""
        parts = list(pieces(self.text, self.is_mathematics))
        tex = "".join(part.tex or rf"\text{{{part.text}}}" for part in parts)
        is_python = any(part.is_code for part in parts) or bool(re.search(r"[\\#$%&]", self.text))
        return _Term(tex, len(self.text), is_python, has_words=True)


def _is_word_pair(left: _Term, operator: str) -> bool:
    """Such as "yes/no"."""
    return left.has_words and operator == "/"


def _unbracketed(group: _Term, pattern: str) -> _Term:
    return _Term(pattern % group.tex[1:-1], group.end, group.is_python, group.has_words)


def _end_of_group(text: str, at: int) -> int | None:
    if text[at] == "|":
        bars = re.compile(r"\|[^\s|](?:[^|]*[^\s|])?\|").match(text, at)
        return bars.end() if bars else None
    depth = 0
    for bracket in re.compile(r"[()\[\]{}]").finditer(text, at):
        depth += 1 if bracket[0] in _CLOSING else -1
        if not depth:
            return bracket.end() if bracket[0] == _CLOSING[text[at]] else None
    return None
