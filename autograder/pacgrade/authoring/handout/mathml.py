"""TeX as MathML, in pieces that stay on one line unless the screen is too narrow for them."""

import re
from functools import cache
from html import escape, unescape
from xml.etree.ElementTree import Element, fromstring, tostring

from math_core import LatexError, LatexToMathML

from pacgrade.authoring.handout.macros import TexError

TAG = re.compile(r"\\tag\{([^{}]*)\}")
_converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_RELATIONS = set("=<>≤≥≠≈⊆⊂≔⇒⇔⟹⟺")
_JOINING = set("+∧∨")
_OPENING, _CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
# Chromium does not centre these marks, which have no width.
_MISPLACED = {
    ">\u20d7</mo>": ' mathsize="60%">→</mo>',
    ">\u0332</mo></munder>": ">‾</mo></munder>",
}
_FITS_ANY_SCREEN = 20  # characters


@cache
def typeset(tex: str, display: bool) -> str:
    """The formula's HTML, without the element that keeps it together. Raises TexError."""
    tag = TAG.search(tex)
    math = _converted(TAG.sub("", tex), display)
    if display:
        math.attrib = {"displaystyle": "true"}
    is_long = len("".join(math.itertext())) > _FITS_ANY_SCREEN
    clauses = [_pieces(clause) for clause in _cut(math, _RELATIONS)] if is_long else []
    html = "".join(clauses) or _html(math)
    if not display:
        return html
    number = f'<span class="tag">({escape(tag[1])})</span>' if tag else ""
    return f'<span class="display"><span class="wide">{html}</span>{number}</span>'


def _converted(tex: str, display: bool) -> Element:
    try:
        mathml = _converter.convert_with_local_state(_supported(tex), displaystyle=display)
    except LatexError as error:
        reason = re.sub(r"^\d+: ", "", str(error))
        culprits = re.findall(r'"(\\[A-Za-z]+|[a-z]+\*?)"', reason)
        raise TexError(f"cannot typeset ${tex}$. {reason}", *culprits) from None
    for combining, spacing in _MISPLACED.items():
        mathml = mathml.replace(combining, spacing)
    return fromstring(re.sub(r"&(?!lt;|gt;|amp;|quot;)\w+;", _character, mathml))


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0])


def _supported(tex: str) -> str:
    """The converter lacks \\substack."""
    stack = r"\\substack\{((?:[^{}]|\{[^{}]*\})*)\}"
    return re.sub(stack, r"\\begin{subarray}{c}\1\\end{subarray}", tex)


def _pieces(clause: Element) -> str:
    """A narrow screen breaks a formula at its relations first, and only then between terms."""
    return f'<span class="clause">{"".join(map(_html, _cut(clause, _JOINING)))}</span>'


def _cut(math: Element, operators: set[str]) -> list[Element]:
    """Before each of these operators that is outside all brackets, and after each wide space."""
    parts, depth = [Element("math", math.attrib)], 0
    for child in math:
        sign = child.text if child.tag == "mo" else _closing_with_script(child)
        depth += (sign in _OPENING) - (sign in _CLOSING)
        if not depth and sign in operators and len(parts[-1]) > 1 and not child.attrib:
            child.set("form", "infix")
            parts.append(Element("math", math.attrib))
        parts[-1].append(child)
        if not depth and child.get("width") in ("1em", "2em"):
            parts.append(Element("math", math.attrib))
    return [part for part in parts if len(part)]


def _closing_with_script(element: Element) -> str | None:
    has_script = element.tag in ("msub", "msup", "msubsup")
    return element[0].text if has_script and element[0].text in _CLOSING else None


def _html(math: Element) -> str:
    return tostring(math, "unicode", short_empty_elements=False)
