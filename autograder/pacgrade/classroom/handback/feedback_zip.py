"""feedback.zip, written one page at a time."""

import io
import json
import zipfile
from collections.abc import Callable
from typing import IO

from pacgrade.classroom.handback.page_text import page_text
from pacgrade.classroom.handback.recipients import Parcel
from pacgrade.lms.uploads import System


def write_zip(
    target: IO[bytes], parcels: list[Parcel], system: System, page_of: Callable[[str], bytes]
) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for parcel in parcels:
            data = page_of(parcel.student)
            if system is System.CANVAS or parcel.is_shared:
                data = _opening_as(parcel.name, page_text(data, with_name=not parcel.is_shared))
            archive.writestr(_undated(parcel.name), data, zipfile.ZIP_DEFLATED)


def _opening_as(name: str, text: str) -> bytes:
    """Canvas shows the file under the name of the student's own, so it must open as one."""
    if name.lower().endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook, ensure_ascii=False).encode()
    if name.lower().endswith(".zip"):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(_undated("feedback.txt"), text)
        return packed.getvalue()
    return text.encode()


def _undated(name: str) -> zipfile.ZipInfo:
    """So that the same pages give the same bytes."""
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o644 << 16
    return info
