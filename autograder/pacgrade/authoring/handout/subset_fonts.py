"""Cuts the fonts in templates/fonts from their originals. No build runs this.

    python -m pacgrade.authoring.handout.subset_fonts FOLDER

FOLDER holds, at any depth, the originals named below. TeX Live has them all. The same originals
and the same fontTools give the same bytes.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from pacgrade.authoring.handout.fonts import FACES, Face

_LATIN = "20-7E,A0-17F,2010-2015,2018-201E,2020-2022,2026,20AC,2212"
_MATH = (
    "20-7E,A0,A7,A8,AC,AF-B4,B7,B9,D7,F7,131,237,2C6-2DC,300-30C,332,338,391-3C9,3D1,3D5,3D6,3F1,"
    "3F5,2013-201D,2020,2021,2026,2032-2034,203E,2061-2063,2070-2089,20D6,20D7,2102-2138,"
    "2190-21AA,21BC-21D5,2200-22F1,2308-230B,2322,2323,23B4,23B5,23DC-23DF,25A0,25A1,25B3,"
    "25CB,2605,2713,2717,27C2,27E6-27E9,27F5-27FC,2A00-2A06,2A7D,2A7E,2AAF,2AB0,FE00,"
    # Bold, italic, bold italic, script, Fraktur, double-struck, sans-serif and typewriter letters
    "1D400-1D4CF,1D504-1D56B,1D5A0-1D5D3,1D670-1D755,1D7CE-1D7E1"
)
_ORIGINALS = {
    "text": ("STIXTwoText-Regular.otf", _LATIN),
    "text-italic": ("STIXTwoText-Italic.otf", _LATIN),
    "text-bold": ("STIXTwoText-SemiBold.otf", _LATIN),
    "math": ("STIXTwoMath-Regular.otf", _MATH),
    "code": ("SourceCodePro-Regular.otf", "20-7E,A0-FF,2013,2014,2018-201D,2026"),
    "code-bold": ("SourceCodePro-Semibold.otf", "20-7E"),
}
_COPYRIGHT, _LICENCE, _LICENCE_ADDRESS = 0, 13, 14


def cut(face: Face, folder: Path) -> None:
    filename, characters = _ORIGINALS[face.name]
    font = TTFont(next(folder.rglob(filename)), recalcTimestamp=False)
    options = subset.Options(
        layout_features=["kern", "liga", "ssty", "dtls"],
        name_IDs=[_COPYRIGHT, _LICENCE, _LICENCE_ADDRESS],
        hinting=False,
        notdef_outline=True,
        desubroutinize=True,
    )
    options.drop_tables += ["SVG"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    _rename(font, face)
    if "MATH" in font:
        _suit_chromium(font)
    font.flavor = "woff"  # WOFF2 is a little smaller, but the PDF would need brotli to read it
    font.save(face.path)


def _suit_chromium(font: TTFont) -> None:
    # It drops a subscript below a letter's tail, as if the letter were a tall bracket.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    # It looks for the glyphs of superscripts and primes only under the default script.
    scripts = {x.ScriptTag: x.Script for x in font["GSUB"].table.ScriptList.ScriptRecord}
    scripts["DFLT"].DefaultLangSys = scripts["math"].DefaultLangSys


def _rename(font: TTFont, face: Face) -> None:
    """The licence reserves the original names for unchanged fonts."""
    postscript = f"Handout-{face.name}"
    style = "Bold" if face.bold else "Italic" if face.italic else "Regular"
    names = {1: face.family, 2: style, 4: f"{face.family} {style}", 6: postscript}
    for number, name in names.items():
        font["name"].setName(name, number, 3, 1, 0x409)
    font["OS/2"].usWeightClass = 700 if face.bold else 400
    outlines = font["CFF "].cff
    outlines.fontNames = [postscript]
    outlines.topDictIndex[0].FamilyName = face.family
    outlines.topDictIndex[0].FullName = names[4]


if __name__ == "__main__":
    for each in FACES:
        cut(each, Path(sys.argv[1]))
