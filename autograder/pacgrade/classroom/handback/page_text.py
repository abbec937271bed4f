"""A feedback page as plain text. It is made from the page, so it tells nothing that that hides."""

import re
from html.parser import HTMLParser

_UNSEEN = {"head", "style", "script", "template"}
_PARAGRAPHS = {"h1", "h2", "h3", "h4", "p", "pre", "section", "table", "ul", "ol", "dl"}
_LINES = {"div", "li", "tr", "dt", "dd", "br", "summary", "details", "header", "blockquote"}


def page_text(page: bytes, with_name: bool = True) -> str:
    reader = _Reader(with_name)
    reader.feed(page.decode())
    reader.close()
    return re.sub(r" +\n", "\n", reader.text).strip() + "\n"


class _Reader(HTMLParser):
    def __init__(self, with_name: bool) -> None:
        super().__init__()
        self.text = ""
        self._with_name = with_name
        self._unseen: list[str] = []  # the open elements of a kind, from one that is left out
        self._in_pre = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_name = "student" in (dict(attrs).get("class") or "").split()
        is_hidden = tag in _UNSEEN or ("aria-hidden", "true") in attrs
        if self._unseen:
            self._unseen += [tag] if tag == self._unseen[0] else []
        elif is_hidden or (is_name and not self._with_name):
            self._unseen.append(tag)
        else:
            self._in_pre |= tag == "pre"
            self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if not self._unseen:
            self._in_pre &= tag != "pre"
            self._separate(tag)
        elif tag == self._unseen[0]:
            self._unseen.pop()

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if not self._in_pre:
            data = re.sub(r"\s+", " ", data)
            data = data.lstrip() if self.text[-1:] in " \n" else data
        self.text += data

    def _separate(self, tag: str) -> None:
        ending = "\n\n" if tag in _PARAGRAPHS else "\n" if tag in _LINES else ""
        if ending and not self.text.endswith(ending):
            self.text = self.text.rstrip() + ending
        elif tag in ("span", "td", "th") and not self._in_pre:
            self.handle_data(" ")
