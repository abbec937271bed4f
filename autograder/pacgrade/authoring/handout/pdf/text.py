"""A page's elements as Typst code, which calls the functions of templates/style.typ."""

import base64
import re
from collections.abc import Iterable
from itertools import groupby
from xml.etree.ElementTree import Element

from pacgrade.authoring.handout.pdf.elements import quoted, text_of
from pacgrade.authoring.handout.pdf.formulas import formula

# The function that sets an element, by its class or else its tag.
_FUNCTIONS = {
    ".whole": "box", ".number": "number", ".end": "end-of-proof", ".statement": "statement",
    ".signature": "signature", ".set-off": "set-off", ".inputs": "inputs",
    "b": "strong", "strong": "strong", "i": "emph", "em": "emph", "code": "code", "small": "small",
    "sub": "sub", "sup": "super", "p": "paragraph", "header": "header", "h1": "page-title",
    "blockquote": "theorem", "figure": "picture", "figcaption": "caption",
}  # fmt: skip
_BLOCKS = {
    "p", "div", "section", "header", "main", "nav", "ul", "ol", "li", "dl", "table", "pre", "br",
    "blockquote", "figure", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6", "hr",
}  # fmt: skip
_UNSEEN = {"style", "script", "title", "meta"}
_IMAGE = re.compile(r"data:image/(svg|png|jpeg|gif|webp)[^,]*;base64,(.*)", re.DOTALL)


class Document:
    def __init__(self, page: Element) -> None:
        self.images: dict[str, bytes] = {}
        self.title = page.findtext(".//title", "")
        self._anchors = {each.get("id") for each in page.iter() if re.fullmatch(r"h\d", each.tag)}
        self.code = f"handout({quoted(self.title)}, {self._content(page)})"

    def _content(self, element: Element) -> str:
        """Of all that is inside it."""
        nodes: list[str | Element] = [element.text or ""]
        for child in element:
            nodes += [child, child.tail or ""]
        nodes = [node for node in nodes if not isinstance(node, str) or node]
        codes = []
        for is_math, run in groupby(enumerate(nodes), lambda pair: _is_math(pair[1])):
            if is_math:
                parts = [node for _, node in run if isinstance(node, Element)]
                codes.append(f"${formula(x for part in parts for x in part.iter('math'))}$")
                continue
            for index, node in run:
                if isinstance(node, Element):
                    codes.append(self._element(node))
                    continue
                text = re.sub(r"[ \t\n]+", " ", node)
                if _is_block(nodes[index - 1] if index else element):
                    text = text.lstrip(" ")
                if _is_block(nodes[index + 1] if index + 1 < len(nodes) else element):
                    text = text.rstrip(" ")
                codes += [quoted(text)] if text else []
        return "{[]\n" + "\n".join(codes) + "}"

    def _contents(self, elements: Iterable[Element]) -> str:
        return "".join(f"{self._content(each)}, " for each in elements)

    def _element(self, element: Element) -> str:
        match element.tag:
            case tag if tag in _UNSEEN:
                return "[]"
            case "br":
                return "linebreak()"
            case "hr":
                return "line(length: 100%)"
            case "h2" | "h3" | "h4" | "h5" | "h6":
                return self._heading(element)
            case "ul":
                return f"list({self._contents(element)})"
            case "ol":
                start = element.get("start", "")
                return (
                    f"enum(start: {start if start.isdecimal() else 1}, {self._contents(element)})"
                )
            case "dl":
                return f"steps({self._contents(element)})"
            case "pre":
                lines = text_of(element).rstrip("\n").split("\n")
                return f"code-lines({', '.join(map(quoted, lines))})"
            case "table":
                return self._table(element)
            case "img":
                return self._image(element)
            case "nav":
                return f"contents({''.join(map(self._contents_column, element))})"
            case "a":
                return self._link(element)
            case "span" if element.get("class") == "display":
                number = element.findtext("span[@class='tag']", "")
                return f"displayed($ {formula(element.iter('math'))} $, {quoted(number)})"
        function = _FUNCTIONS.get(f".{element.get('class')}") or _FUNCTIONS.get(element.tag)
        return f"{function}({self._content(element)})" if function else self._content(element)

    def _heading(self, element: Element) -> str:
        about = element.find("small")
        if about is not None:
            element.remove(about)
        arguments = [
            str(int(element.tag[1]) - 1),
            self._content(element),
            "none" if about is None else self._content(about),
            quoted(element.get("id", "")),
        ]
        return f"titled({', '.join(arguments)})"

    def _contents_column(self, column: Element) -> str:
        heading = quoted((column.findtext("h2") or "").strip())
        entries = [
            f"entry({quoted(link.get('href', '')[1:])}, {self._content(link)})"
            for link in column.iter("a")
        ]
        return f"contents-column({heading}, {', '.join(entries)}), "

    def _link(self, element: Element) -> str:
        address, content = element.get("href", ""), self._content(element)
        if address.startswith("#") and address[1:] in self._anchors:
            return f"link(label({quoted(address[1:])}), {content})"
        if re.match(r"https?:|mailto:", address):
            return f"link({quoted(address)}, {content})"
        return content

    def _table(self, table: Element) -> str:
        rows = [row for row in table.iter("tr") if len(row)]
        if not rows:
            return "[]"
        width = max(map(len, rows))
        sides = [re.search("right|center|$", cell.get("style", "")) for cell in rows[0]]
        align = "".join(f"{(side and side[0]) or 'left'}, " for side in sides)
        cells = "".join(self._contents(row) + "[], " * (width - len(row)) for row in rows)
        has_header = "true" if rows[0][0].tag == "th" else "false"
        return f"ruled-table({width}, ({align}), {has_header}, {cells})"

    def _image(self, element: Element) -> str:
        alt = quoted(element.get("alt", ""))
        inside = _IMAGE.fullmatch(element.get("src", ""))
        if not inside:  # nothing is fetched
            return f"emph({alt})"
        name = f"image-{len(self.images)}.{inside[1]}"
        self.images[name] = base64.b64decode(inside[2])
        return f"fitted(image({quoted(name)}, alt: {alt}), share: 0.85)"


def _is_math(node: str | Element) -> bool:
    return isinstance(node, Element) and (node.tag == "math" or node.get("class") == "clause")


def _is_block(node: str | Element) -> bool:
    return isinstance(node, Element) and (node.tag in _BLOCKS or node.get("class") == "display")
