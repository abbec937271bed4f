"""Short names for contents, by which a run tells what has changed."""

import hashlib
import marshal
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any


def digest(*values: Any) -> str:
    """Of plain data. This version of marshal writes equal values as equal bytes."""
    return hashlib.sha256(marshal.dumps(values, 2)).hexdigest()[:24]


def digest_of_files(paths: Iterable[Path]) -> str:
    return digest([path.read_bytes() for path in paths])


def digest_of_stream(stream: IO[bytes]) -> str:
    """Equals `digest(stream.read())`, without holding the bytes in memory."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    # marshal writes the length, in four bytes, and then the bytes themselves.
    hashed = hashlib.sha256(marshal.dumps((b"",), 2)[:-4] + size.to_bytes(4, "little"))
    while block := stream.read(2**20):
        hashed.update(block)
    return hashed.hexdigest()[:24]
