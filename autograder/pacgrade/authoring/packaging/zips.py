"""Zips whose bytes depend only on their contents."""

import io
import zipfile
from collections.abc import Iterable
from functools import lru_cache

Files = dict[str, bytes]
DATE = (2020, 1, 1, 0, 0, 0)
_LEVEL = 3  # zlib's usual 6 takes three times as long on cases, to save a sixth


def pack(files: Files) -> bytes:
    """Code in folders comes first. All variants have the same, so it is compressed once."""
    code = {name: data for name, data in files.items() if "/" in name and name.endswith(".py")}
    rest = [(name, data) for name, data in sorted(files.items()) if name not in code]
    return _with_files(_packed_code(tuple(sorted(code.items()))), rest)


@lru_cache(maxsize=4)
def _packed_code(files: tuple[tuple[str, bytes], ...]) -> bytes:
    return _with_files(b"", files)


def _with_files(packed: bytes, files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO(packed)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, data in files:
            info = zipfile.ZipInfo(name, DATE)
            info.create_system = 3
            info.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED, _LEVEL)
    return buffer.getvalue()


def unpack(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
