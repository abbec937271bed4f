"""HTML as a tree of elements."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

_NEVER_CLOSED = {"br", "hr", "img", "meta", "link", "input", "wbr"}


class _TreeBuilder(HTMLParser):
    """Forgiving, as browsers are, since Markdown may hold any HTML."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _NEVER_CLOSED:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        depths = [depth for depth, each in enumerate(self.open) if depth and each.tag == tag]
        if depths:
            del self.open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def parse(html: str) -> Element:
    builder = _TreeBuilder()
    builder.feed(html)
    builder.close()
    return builder.open[0]


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def quoted(text: str) -> str:
    """As a string of Typst's, in which nothing is markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
