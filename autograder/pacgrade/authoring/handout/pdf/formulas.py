"""MathML as Typst's mathematics. Every character is escaped, and every space is explicit."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from pacgrade.authoring.handout.pdf.elements import quoted, text_of

_FUNCTION_APPLICATION, _INVISIBLE = "\u2061", "\u2061\u2062\u2063"
_SCRIPTS = {
    "msub": ["br"], "msup": ["tr"], "msubsup": ["br", "tr"],
    "munder": ["b"], "mover": ["t"], "munderover": ["b", "t"],
}  # fmt: skip
_ACCENTS = {
    "ˆ": "hat", "^": "hat", "\u0302": "hat", "˜": "tilde", "~": "tilde", "\u0303": "tilde",
    "¯": "macron", "˙": "dot", "¨": "dot.double", "ˇ": "caron", "˘": "breve", "→": "arrow",
}  # fmt: skip
_LINES = {("mover", "⏞"): "overbrace", ("munder", "⏟"): "underbrace"}
for _line in "\u0332\u0305‾_":
    _LINES |= {("mover", _line): "overline", ("munder", _line): "underline"}
_PRIMES = {"′": 1, "″": 2, "‴": 3}
_BRACKETS = set("()[]{}|‖⟨⟩⌊⌋⌈⌉")
_LARGE = set("∑∏∐⋀⋁⋂⋃⨀⨁⨂∫∬∭∮")
_CLASSES = {"prefix": "opening", "postfix": "closing"}


def formula(parts: Iterable[Element]) -> str:
    """The markup, without its dollar signs, of the `math` elements that make up one formula."""
    return _row([child for part in parts for child in part])


def _row(elements: Iterable[Element]) -> str:
    return "".join(map(_markup, elements)) or '""'


def _markup(element: Element) -> str:
    markup, tag = _unstyled(element), element.tag
    if tag != "mtable" and (style := element.get("displaystyle")):
        return f"{'display' if style == 'true' else 'inline'}({markup})"
    return markup


def _unstyled(element: Element) -> str:
    text = text_of(element).replace("\ufe00", "")
    match element.tag:
        case "mi" if len(text) == 1:
            is_upright = element.get("mathvariant") == "normal"
            return f"upright({_escaped(text)})" if is_upright else _escaped(text)
        case "mi" | "mn":
            return quoted(text)
        case "mtext":
            style = {"b": "bold", "i": "italic"}.get(element[0].tag, "") if len(element) else ""
            return f"{style}({quoted(text)})" if style else quoted(text)
        case "mo":
            return _operator(element, text)
        case "mspace":
            width = re.search(r"-?[\d.]+em", element.get("width") or element.get("style", ""))
            return f"#h({width[0]});" if width else ""
        case "mfrac":
            top, bottom = (_row([child]) for child in element)
            has_bar = element.get("linethickness") != "0"
            return f"frac({top},{bottom})" if has_bar else f"mat(delim:#none,{top};{bottom})"
        case "msqrt":
            return f"sqrt({_row(element)})"
        case "mroot":
            return f"root({_row([element[1]])},{_row([element[0]])})"
        case "mtable":
            return _table(element)
        case "mphantom":
            return f"#hide(${_row(element)}$);"
        case "menclose" if element.get("notation") == "box":
            return f"#boxed(${_row(element)}$);"
        case "menclose":
            return f"cancel({_row(element)})"
        case tag if tag in _SCRIPTS:
            return _scripted(element)
    if len(element) == 3 and element[1].get("linethickness") == "0" and element[0].text == "(":
        return f"binom({_row([element[1][0]])},{_row([element[1][1]])})"
    if len(element) > 1 and any(map(_stretches, (element[0], element[-1]))):
        first, *inner, last = element
        middle = "".join(f"mid({_markup(x)})" if _stretches(x) else _markup(x) for x in inner)
        return f"lr({_markup(first)}{middle}{_markup(last)})"
    return _row(element)


def _escaped(text: str) -> str:
    return "".join(f"\\u{{{ord(character):x}}}" for character in text)


def _stretches(element: Element) -> bool:
    is_bracket = element.tag == "mo" and element.text in _BRACKETS
    return is_bracket and element.get("stretchy") != "false" and not element.get("minsize")


def _operator(element: Element, text: str) -> str:
    before, after = element.get("lspace", "0"), element.get("rspace", "0")
    if not text or text in _INVISIBLE:
        return f"#h({before});" if text == _FUNCTION_APPLICATION and before != "0" else ""
    symbol = _escaped(text) if len(text) == 1 else quoted(text)
    if size := element.get("minsize"):
        return f"stretch({symbol},size:#{size})"
    if text in _BRACKETS and (role := _CLASSES.get(element.get("form", ""))):
        return f'class("{role}",{symbol})'
    if text in _LARGE:
        return symbol
    if text == "." or ("lspace" in element.attrib and "rspace" in element.attrib):
        spaces = [f"#h({width});" if width != "0" else "" for width in (before, after)]
        return f'{spaces[0]}class("normal",{symbol}){spaces[1]}'
    return symbol


def _scripted(element: Element) -> str:
    base, mark = _row([element[0]]), text_of(element[1])
    if element.tag == "msup" and mark in _PRIMES:
        return f"attach({base},tr:primes(#{_PRIMES[mark]}))"
    if element[1].tag == "mo" and len(element) == 2:
        if line := _LINES.get((element.tag, mark)):
            return f"{line}({base})"
        if element.tag == "mover" and mark in _ACCENTS:
            return f"accent({base},{_ACCENTS[mark]})"
    places = _SCRIPTS[element.tag]
    if places[0] in ("b", "t") and (element[0].tag != "mo" or element[0].get("movablelimits")):
        base = f"limits({base})"
    scripts = [f"{place}:{_row([script])}" for place, script in zip(places, element[1:])]
    return f"attach({base},{','.join(scripts)})"


def _table(table: Element) -> str:
    """Cells that come in right and left aligned pairs are a derivation, and others a matrix."""
    rows = [[_row(cell) for cell in row] for row in table]
    style = table[0][0].get("style", "") if len(table) and len(table[0]) else ""
    if table.get("displaystyle") == "true":
        lines = ";".join("&".join(f"display({cell})" for cell in row) for row in rows)
        return f"mat(delim:#none,row-gap:#0.6em,{lines})"
    align = "left" if "left" in style else "center"
    cells = ";".join(",".join(row) for row in rows)
    return f"mat(delim:#none,align:#{align},column-gap:#1em,{cells})"
