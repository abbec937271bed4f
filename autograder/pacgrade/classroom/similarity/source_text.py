"""A Python file as text, with the lines that Python would count."""

import codecs
from importlib.util import decode_source


def text_of(source: bytes) -> str:
    """A file that Python cannot decode is read as well as may be."""
    try:
        return decode_source(source)
    except (SyntaxError, ValueError, LookupError):
        is_wide = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = source.decode("utf-16" if is_wide else "utf-8-sig", "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")
