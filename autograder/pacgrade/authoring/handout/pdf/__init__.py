"""A handout's page as a PDF, set by Typst. The page alone decides what it says."""

import io
import tempfile
from functools import cache
from pathlib import Path

import typst
from fontTools.ttLib import TTFont

from pacgrade.authoring.handout.fonts import FACES
from pacgrade.authoring.handout.parts import TEMPLATES
from pacgrade.authoring.handout.pdf.elements import parse
from pacgrade.authoring.handout.pdf.text import Document
from pacgrade.runtime.errors import UserError


def handout_pdf(page: str) -> bytes:
    """`page` is the text of handout.html. The same page gives the same bytes."""
    document = Document(parse(page))
    style = (TEMPLATES / "style.typ").read_text("utf-8")
    fonts, characters = _fonts()
    files = {"main.typ": f"{style}\n#{document.code}".encode(), **document.images, **fonts}
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        # The machine's own fonts are a last resort, for other scripts.
        is_covered = all(ord(each) in characters or each.isspace() for each in document.code)
        try:
            return typst.compile(
                f"{folder}/main.typ", font_paths=[folder], ignore_system_fonts=is_covered
            )
        except typst.TypstError as error:
            raise UserError(f"Cannot set “{document.title}” as a PDF: {error}") from None


@cache
def _fonts() -> tuple[dict[str, bytes], set[int]]:
    """As OpenType files, since Typst reads no WOFF, and the characters that they have."""
    files, characters = {}, set()
    for face in FACES:
        font, file = TTFont(face.path, recalcTimestamp=False, recalcBBoxes=False), io.BytesIO()
        font.flavor = None
        font.save(file)
        files[f"{face.name}.otf"] = file.getvalue()
        characters |= set(font.getBestCmap())
    return files, characters
