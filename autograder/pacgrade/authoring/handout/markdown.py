"""Plain Markdown, and plain text with formulas in it, as HTML."""

import re
from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pacgrade.authoring.course.formulas import Piece, pieces
from pacgrade.authoring.handout.macros import TexError
from pacgrade.authoring.handout.mathml import typeset

# What touches a formula or a piece of code, such as a comma, stays on its line.
_TOUCHING = re.compile(r"([(“‘]*)\x02(.*?)\x03((?:&\w+;|[^\s<&\x02])*)", re.DOTALL)

_FORMULA = re.compile(r"\\\$|(\$\$?).+?(?<!\\)\1")

_markdown = (
    MarkdownIt("commonmark", {"typographer": True})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, allow_labels=False, double_inline=True)
    .disable("math_block")  # a display is on one line, and text may follow it
)


def _whole(html: str) -> str:
    return f"\x02{html}\x03"


def _kept_together(html: str) -> str:
    return _TOUCHING.sub(r'<span class="whole">\1\2\3</span>', html)


def _code(text: str) -> str:
    return _whole(f"<code>{escape(text, quote=False)}</code>")


_RULES = {
    "math_inline": lambda text: _whole(typeset(text, False)),
    "math_inline_double": lambda text: typeset(text, True),
    "html_block": lambda html: _FORMULA.sub(lambda found: _markdown.renderInline(found[0]), html),
    "code_inline": _code,
    "table_open": lambda _: '<div class="wide"><table>\n',
    "table_close": lambda _: "</table></div>\n",
}


def _render_token(renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    return _RULES[tokens[index].type](tokens[index].content)


for _name in _RULES:
    _markdown.add_render_rule(_name, _render_token)


@lru_cache(maxsize=1024)  # most of a variant's text is the same in the next
def to_html(text: str) -> str:
    html = _kept_together(_markdown.render(text))
    return re.sub(r"\s*∎(?=</p>|</li>)", '<span class="end">∎</span>', html)


def line_to_html(text: str) -> str:
    return _kept_together(_markdown.renderInline(text))


@lru_cache(maxsize=4096)
def prose_to_html(text: str, is_mathematics: bool = False) -> str:
    """For text that is not Markdown, such as a docstring's paragraph or a hint."""
    spaced = " " + " ".join(text.split())  # a quotation mark opens only after a space
    return _kept_together("".join(map(_piece, pieces(spaced, is_mathematics)))).lstrip()


def _piece(piece: Piece) -> str:
    if piece.tex:
        try:
            return _whole(typeset(piece.tex, False))
        except TexError:  # the author wrote no TeX, so has nothing to mend
            return _code(piece.text)
    if piece.is_code:
        return _code(piece.text)
    text = re.sub(r'(?<=[ (])"', "“", piece.text).replace('"', "”").replace("'", "’")
    return escape(text.replace(" <= ", " ≤ ").replace(" >= ", " ≥ "))
