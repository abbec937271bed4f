"""Markdown with TeX as HTML. The text may be a student's, so no tag or address in it is live."""

import re
from functools import cache
from html import escape
from typing import Any

_LONGEST_FORMULA = 2000
_LONGEST_TEXT = 50_000
_LONGEST_WITH_PICTURES = 2_000_000
_MOST_DISPLAYS = 200  # for each that is left open, the parser reads on to the end
_PICTURE_DATA = re.compile(r"base64,[\w+/=]+")
_BRACKETED = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[(.{1,2000}?)\\\]", re.DOTALL)


def to_html(text: str) -> str:
    is_long = len(text) > _LONGEST_WITH_PICTURES or len(_PICTURE_DATA.sub("", text)) > _LONGEST_TEXT
    if is_long or text.count("$$") > 2 * _MOST_DISPLAYS:
        return "<p><b>This is too long to show here. Open the file.</b></p>"
    # A notebook's JSON can hold half a character, which the typesetter refuses.
    return str(_markdown().render(text.encode(errors="replace").decode()))


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.disable(["link", "autolink", "reference"])
    markdown.use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_formula)
    markdown.inline.ruler.before("escape", "bracketed_math", _bracketed_math)
    markdown.add_render_rule("image", _picture)
    return markdown


def _bracketed_math(state: Any, silent: bool) -> bool:
    """TeX in its own brackets, which Markdown would strip of their backslashes."""
    found = _BRACKETED.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("math_inline" if found[1] else "math_inline_double", "math", 0)
        token.content = found[1] or found[2]
    state.pos = found.end()
    return True


def _picture(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    address = tokens[index].attrs["src"]
    if address.startswith("data:image/"):
        return f'<img alt="A picture in the answer" src="{escape(address)}">'
    if address.startswith("attachment:"):
        return ""  # it follows the cell
    return f"<b>[A picture that is not in this file: {escape(address)}]</b>"


def _formula(tex: str, options: dict[str, Any]) -> str:
    """What cannot be typeset is shown as it was typed."""
    from math_core import LatexError

    if len(tex) <= _LONGEST_FORMULA:
        try:
            display = options["display_mode"]
            return str(_converter().convert_with_local_state(tex, displaystyle=display))
        except LatexError:
            pass
    return f"<code>{escape(tex)}</code>"


@cache
def _converter() -> Any:
    from math_core import LatexToMathML

    return LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
