"""Rewrites the TeX in an author's Markdown to the little that every viewer shows.

That is $…$ and $$…$$, each on one line, with no macro and no label.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from pacgrade.authoring.course.reading import read_text
from pacgrade.authoring.handout.macros import DEFINITION, Macros, TexError
from pacgrade.authoring.handout.mathml import TAG, typeset
from pacgrade.runtime.errors import UserError

_blocks = MarkdownIt("commonmark").enable("table").disable("inline")

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_TEXT_WITH_MATH = r"\\text\{[^{}$]*(?:\$[^$]+\$[^{}$]*)+\}"
_TOKEN = re.compile(
    rf"""(?P<verbatim>(?P<ticks>`+){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)|<!--.*?-->|\\[\\$`])
    |\$\$(?P<display>.+?)\$\$
    |\\\[(?P<bracketed>.+?)\\\]
    |(?P<environment>\\begin\{{(?P<name>[A-Za-z]+\*?)\}}.*?\\end\{{(?P=name)\}})
    |\$(?P<inline>(?:{_TEXT_WITH_MATH}|\\.|(?![$`\\]){_IN_PARAGRAPH})+)\$
    |\\\((?P<parenthesised>{_IN_PARAGRAPH}+?)\\\)
    |(?P<comment>(?<![^\n])%[^\n]*\n?)
    |(?P<definition>{DEFINITION})
    |(?P<reference>\\(?:eq)?ref\{{[^}}]*\}})
    |(?P<price>\$(?=\d))
    |(?P<stray>\\[A-Za-z]+|\\[(\[]|\$)""",
    re.VERBOSE | re.DOTALL,
)
_LABEL = re.compile(r"\\label\{([^}]*)\}")
_REFERENCE = re.compile(r"\\(eq)?ref\{([^}]*)\}")
# Each environment that is a whole display, and what stands for it inside one.
_INSIDE_A_DISPLAY = {
    "align": "aligned",
    "gather": "gathered",
    "multline": "gathered",
    "split": "aligned",
    "equation": "",
    "displaymath": "",
}


class Notation:
    """The macros and labels of one document. They hold in every text that it reads later."""

    def __init__(self) -> None:
        self._macros = Macros()
        self._numbers: dict[str, str] = {}
        self._last_number = 0

    def plain(self, text: str, files: Iterable[Path]) -> str:
        """`files` are where the text comes from, for an error to name the line."""
        try:
            return self._rewritten(text) if "$" in text or "\\" in text else text
        except TexError as error:
            raise UserError(f"{_place_of(error, files)}: {error}") from None

    def _rewritten(self, text: str) -> str:
        code, tables = _spans(text, "fence", "code_block"), _spans(text, "table_open")
        pieces: list[str | tuple[str, re.Match[str]]] = []
        position = 0
        while token := _TOKEN.search(text, position):
            pieces.append(text[position : token.start()])
            position = token.end()
            if block := next((span for span in code if token.start() in span), None):
                position = block.stop
                pieces.append(text[token.start() : position])
            elif token["definition"]:
                position = self._macros.define(text, *token.span())
                if comment := re.compile(" *%.*").match(text, position):
                    position = comment.end()
            elif token["comment"]:
                continue
            elif token["verbatim"]:
                pieces.append(token[0])
            elif token["price"]:
                pieces.append(r"\$")
            elif token["stray"]:
                raise _stray(token)
            else:
                pieces.append((self._numbered(self._macros.expand(_tex_of(token)), token), token))
        # Only now are all the labels known.
        for index, piece in enumerate(pieces):
            if isinstance(piece, tuple):
                in_table = any(piece[1].start() in span for span in tables)
                in_table |= _line_of(piece[1]).startswith("|")  # its bars may hide the table
                pieces[index] = self._finished(*piece, in_table)
        return "".join(map(str, pieces)) + text[position:]

    def _numbered(self, tex: str, token: re.Match[str]) -> str:
        labels, tags = _LABEL.findall(tex), TAG.findall(tex)
        if not labels and not tags:
            return tex
        if not _is_display(token) or len(labels) > 1 or len(tags) > 1:
            reason = "only a displayed formula can have a \\label or \\tag, and only one."
            raise TexError(reason, token[0], *labels[-1:], r"\tag")
        if not tags:
            self._last_number += 1
        number = tags[0] if tags else str(self._last_number)
        for label in labels:
            if label in self._numbers:
                raise TexError(f"the label {label} is used twice.", token[0], label)
            self._numbers[label] = number
        return TAG.sub("", _LABEL.sub("", tex)) + rf" \tag{{{number}}}"

    def _number(self, reference: re.Match[str]) -> str:
        if reference[2] not in self._numbers:
            raise TexError(f"no formula has \\label{{{reference[2]}}}.", reference[0])
        number = self._numbers[reference[2]]
        return f"({number})" if reference[1] else number

    def _finished(self, tex: str, token: re.Match[str], in_table: bool) -> str:
        if token["reference"]:
            return _REFERENCE.sub(self._number, tex)
        tex = _REFERENCE.sub(lambda found: rf"\text{{{self._number(found)}}}", tex)
        tex = re.sub(r"\\(begin|end)\{([a-z]+)\*?\}", _inside_a_display, tex)
        if r"\\" in tex and not re.search(r"\\(begin|substack)", tex):  # or its lines would run on
            tex = rf"\begin{{gathered}}{TAG.sub('', tex)}\end{{gathered}}{_tag_of(tex)}"
        tex = re.sub(_TEXT_WITH_MATH, _math_outside_text, tex)
        if in_table:  # where a bar would end the cell
            tex = tex.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
        tex = " ".join(tex.split())
        if not tex:
            return ""
        try:
            typeset(tex, _is_display(token))
        except TexError as error:
            raise TexError(str(error), token[0], *error.quotes) from None
        return f"$${tex}$$" if _is_display(token) else f"${tex}$"


def _is_display(token: re.Match[str]) -> bool:
    return bool(token["display"] or token["bracketed"] or token["environment"])


def _math_outside_text(text: re.Match[str]) -> str:
    return re.sub(r"\$([^$]+)\$", r"}{\1}\\text{", text[0])


def _tag_of(tex: str) -> str:
    tag = TAG.search(tex)
    return tag[0] if tag else ""


def _tex_of(token: re.Match[str]) -> str:
    """Without comments, or the marks of a quotation that it runs through."""
    tex = token[token.lastgroup or 0]
    if _line_of(token).lstrip().startswith(">"):
        tex = re.sub(r"\n *>", "\n", tex)
    if re.search(r"(?<!\\)%.*\S *\Z|\d%", tex):
        raise TexError("% would hide the rest of the formula. Write \\%.", token[0], "%")
    return re.sub(r"(?<!\\)%.*", "", tex)


def _inside_a_display(environment: re.Match[str]) -> str:
    if environment[2] not in _INSIDE_A_DISPLAY:
        return environment[0]
    name = _INSIDE_A_DISPLAY[environment[2]]
    return rf"\{environment[1]}{{{name}}}" if name else ""


def _line_of(token: re.Match[str]) -> str:
    return token.string[token.string.rfind("\n", 0, token.start()) + 1 :].partition("\n")[0]


def _stray(token: re.Match[str]) -> TexError:
    if token[0] in ("$", r"\(", r"\[", r"\begin"):
        reason = f"{token[0]} opens a formula that is never closed."
    else:
        reason = f"{token[0]} is TeX outside a formula. Put it between $ and $, or use Markdown."
    return TexError(reason, _line_of(token), token.string[token.start() :][:12], token[0])


def _spans(text: str, *kinds: str) -> list[range]:
    """The characters of each Markdown block of these kinds."""
    starts = [0, *(newline.end() for newline in re.finditer("\n", text)), len(text)]
    return [range(starts[a], starts[b]) for kind, a, b in _block_lines(text) if kind in kinds]


@cache
def _block_lines(text: str) -> list[tuple[str, int, int]]:
    return [(each.type, each.map[0], each.map[1]) for each in _blocks.parse(text) if each.map]


def _place_of(error: TexError, files: Iterable[Path]) -> str:
    """Filling a template moves its lines, so the faulty text is looked for in the sources."""
    texts = {path: read_text(path) for path in files if path.is_file()}
    for quote in filter(None, error.quotes):
        pattern = re.escape(quote) + ("(?![A-Za-z])" if re.fullmatch(r"\\\w+", quote) else "")
        for path, text in texts.items():
            if found := re.search(pattern, text):
                line = text.count("\n", 0, found.start()) + 1
                return f"{path}, line {line}"
    return str(next(iter(texts)))
