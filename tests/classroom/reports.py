"""Reads report.html without a browser."""

import base64
import html
import json
import re
import zlib


def words(markup):
    """The text of some HTML, with single spaces."""
    markup = re.sub(r"(?s)<(head|script)\b.*?</\1>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


class Report:
    def __init__(self, out):
        self.html = (out / "report.html").read_text(encoding="utf-8")
        rows = re.findall(r'<tr data-student="([^"]*)" data-page="([^"]*)"', self.html)
        self.pages = {html.unescape(student): address for student, address in rows}
        selections = re.search(r'id="selections">(.*?)</script>', self.html)[1]
        students = list(self.pages)
        self.selections = {
            title: [students[row] for row in rows] for title, rows in json.loads(selections)
        }

    def unpack(self, address):
        name, place = address.split("/")
        pack = re.search(rf'id="{name}">(.*?)</script>', self.html)[1]
        return json.loads(zlib.decompress(base64.b64decode(pack)))[int(place)]

    def view(self, student):
        return words(self.unpack(self.pages[student]))

    def code(self, student):
        page = self.unpack(self.pages[student])
        return [self.unpack(address) for address in re.findall(r'data-code="(.*?)"', page)]

    @property
    def leads(self):
        return [
            sorted(each) for title, each in self.selections.items() if title.startswith("In lead")
        ]
