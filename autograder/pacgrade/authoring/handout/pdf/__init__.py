"""A handout's page as a PDF, set by Typst. The page alone decides what it says."""

import io
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont

from pacgrade.authoring.handout.fonts import FACES
from pacgrade.authoring.handout.parts import TEMPLATES
from pacgrade.authoring.handout.pdf.elements import parse
from pacgrade.authoring.handout.pdf.text import Document
from pacgrade.runtime.errors import UserError

# In a process of its own, since Typst keeps 20 MB of each of the last ten documents.
_SET_WITH_TYPST = """
import sys, typst
try:
    pdf = typst.compile("main.typ", font_paths=["."], ignore_system_fonts=sys.argv[1] == "own")
except typst.TypstError as error:
    sys.exit(str(error))
sys.stdout.buffer.write(pdf)
"""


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
        command = [sys.executable, "-c", _SET_WITH_TYPST, "own" if is_covered else "all"]
        done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()
        raise UserError(f"Cannot set “{document.title}” as a PDF: {reason}")
    return done.stdout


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
