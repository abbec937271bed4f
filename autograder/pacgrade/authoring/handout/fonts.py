"""The fonts that every page carries inside it, and that its PDF is set in."""

import base64
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FONTS = Path(__file__).parent / "templates" / "fonts"


@dataclass
class Face:
    name: str
    family: str
    bold: bool = False
    italic: bool = False

    @property
    def path(self) -> Path:
        return FONTS / f"{self.name}.woff"


FACES = [
    Face("text", "Handout Text"),
    Face("text-italic", "Handout Text", italic=True),
    Face("text-bold", "Handout Text", bold=True),
    Face("math", "Handout Formulas"),
    Face("code", "Handout Code"),
    Face("code-bold", "Handout Code", bold=True),
]


@cache
def font_rules() -> str:
    """As CSS, after the licence, which must go wherever the fonts do."""
    rules = [f"/*\n{(FONTS / 'LICENSE.txt').read_text('utf-8')}*/"]
    for face in FACES:
        data = base64.b64encode(face.path.read_bytes()).decode()
        weight, style = "bold" if face.bold else "normal", "italic" if face.italic else "normal"
        rules.append(
            f'@font-face {{ font-family: "{face.family}"; font-weight: {weight}; '
            f"font-style: {style}; src: url(data:font/woff;base64,{data}) }}"
        )
    return "\n".join(rules)
