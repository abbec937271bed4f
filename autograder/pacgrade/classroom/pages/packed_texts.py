"""Compresses the texts that the report shows only on demand: staff views, leads and code."""

import base64
import json
import zlib
from collections.abc import Iterator

from pacgrade.classroom.digests import digest

# Neighbours are much alike, so a pack is far smaller than its texts compressed one by one.
PACK_CHARACTERS = 500_000


class PackedTexts:
    """Each pack is a JSON list, deflated. report.js reads them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._packs: list[bytes] = []
        self._open: list[str] = []
        self._open_characters = 0
        self._addresses: dict[str, str] = {}

    def add(self, text: str) -> str:
        """Returns its address: the pack's id, a slash, and its place in the pack."""
        key = digest(text)
        if key not in self._addresses:
            self._addresses[key] = f"{self._name}{len(self._packs)}/{len(self._open)}"
            self._open.append(text)
            self._open_characters += len(text)
            if self._open_characters >= PACK_CHARACTERS:
                self._close()
        return self._addresses[key]

    def packs(self) -> Iterator[tuple[str, str]]:
        """Each with its id, in base64."""
        if self._open:
            self._close()
        for number, pack in enumerate(self._packs):
            yield f"{self._name}{number}", base64.b64encode(pack).decode()

    def _close(self) -> None:
        data = json.dumps(self._open, ensure_ascii=False).encode(errors="replace")
        self._packs.append(zlib.compress(data))
        self._open, self._open_characters = [], 0
