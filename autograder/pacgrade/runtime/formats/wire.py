"""What passes between judge and worker.

The judge is trusted, so it sends pickles. From a worker, only plain data is read.
"""

import os
import struct

from pacgrade.runtime.formats.plain_data import MAX_DEPTH as MAX_DEPTH
from pacgrade.runtime.formats.plain_data import Garbled as Garbled
from pacgrade.runtime.formats.plain_data import decode as decode
from pacgrade.runtime.formats.plain_data import encode as encode

# From the judge.
SETTINGS, CALLS, RESUME, ABORT = range(4)
# From a worker. LISTED is an answer that was not a tuple, which matters only for showing it.
LOADING, LOADED, ANSWER, LISTED, RAISED, STOPPED, PRINTED, CALLBACK = range(4, 12)

PROBES = -1  # the target of a call that asks about the submission's source
MAX_PRINTED = 2000
BULK = 100  # replies to a larger batch go this many at a time, since each write wakes the judge
EXIT_OVER_MEMORY, EXIT_OVER_TIME = 86, 87

_HEADER = struct.Struct("<BI")
Frame = tuple[int, bytes]


class TooLarge(Garbled):
    pass


class Channel:
    """Frames over a pair of file descriptors. A closed end raises EOFError."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reader = open(reading, "rb", closefd=False)  # noqa: SIM115
        self._writing = writing
        self._outbox = bytearray()

    @classmethod
    def from_standard_streams(cls) -> "Channel":
        """It takes them over, so that nothing printed or asked for can reach the other end."""
        channel = cls(os.dup(0), os.dup(1))
        nothing = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nothing, descriptor)
        return channel

    def queue(self, kind: int, payload: bytes = b"") -> None:
        self._outbox += _HEADER.pack(kind, len(payload)) + payload

    def flush(self) -> None:
        try:
            while self._outbox:
                del self._outbox[: os.write(self._writing, bytes(self._outbox))]
        except OSError:
            self._outbox.clear()  # the other end is gone; what it said last is still to be read

    def send(self, kind: int, payload: bytes = b"") -> None:
        self.queue(kind, payload)
        self.flush()

    def receive(self, limit: int = 2**32) -> Frame:
        try:
            kind, size = _HEADER.unpack(self._reader.read(_HEADER.size))
            if size > limit:
                raise TooLarge
            payload = self._reader.read(size)
        except (OSError, struct.error):
            raise EOFError from None
        if len(payload) < size:
            raise EOFError
        return kind, payload
