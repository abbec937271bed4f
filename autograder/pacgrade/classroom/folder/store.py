"""state.sqlite: the ledger, the results, and all else that a graded folder remembers."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pacgrade.runtime.errors import UserError

FORMAT = 3
FILE = "state.sqlite"


class _ReadOnly(sqlite3.Connection):
    pass


class JsonTable:
    """JSON values by name, on disk, so that memory does not grow with the class."""

    def __init__(self, database: sqlite3.Connection, table: str) -> None:
        self._run, self._table = database.execute, table
        if not self._run("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
            # To a reader, a table that an earlier format lacks is empty.
            kind = "TEMP TABLE" if isinstance(database, _ReadOnly) else "TABLE"
            self._run(f"CREATE {kind} IF NOT EXISTS {table} (name TEXT PRIMARY KEY, value BLOB)")

    def names(self) -> list[str]:
        return [name for (name,) in self._run(f"SELECT name FROM {self._table} ORDER BY name")]

    def get(self, name: str, default: Any = None) -> Any:
        row = self._run(f"SELECT value FROM {self._table} WHERE name = ?", [name]).fetchone()
        return json.loads(zlib.decompress(row[0])) if row else default

    def put(self, name: str, value: Any) -> None:
        text = json.dumps(value)
        if text != json.dumps(self.get(name)):
            packed = zlib.compress(text.encode(), 1)
            self._run(f"REPLACE INTO {self._table} VALUES (?, ?)", [name, packed])

    def remove(self, name: str) -> None:
        self._run(f"DELETE FROM {self._table} WHERE name = ?", [name])


class Store:
    """Nothing lasts until `commit`, which is whole or not at all."""

    def __init__(self, database: sqlite3.Connection, stored_format: int) -> None:
        self.database = database
        self.stored_format = stored_format  # 0 if it is new
        self.commit, self.rollback = database.commit, database.rollback
        self.facts = JsonTable(database, "facts")
        # By upload:
        self.ledger = JsonTable(database, "ledger")
        self.contents = JsonTable(database, "contents")
        self.documents = JsonTable(database, "documents")
        self.results = JsonTable(database, "results")
        self.result_inputs = JsonTable(database, "result_inputs")
        self.fingerprints = JsonTable(database, "fingerprints")
        self.answers = JsonTable(database, "answers")
        # By student, and by path:
        self.views = JsonTable(database, "views")
        self.marks = JsonTable(database, "marks")
        self.written = JsonTable(database, "written")

    def forget(self, upload: str) -> None:
        handed_in = self.ledger, self.contents, self.documents
        for table in *handed_in, self.results, self.result_inputs, self.fingerprints, self.answers:
            table.remove(upload)


@contextmanager
def open_store(out: Path, assignment: str) -> Iterator[Store]:
    path = out / FILE
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _errors_named(out), closing(sqlite3.connect(path, timeout=0)) as database:
        # The lock keeps a second run out, and lets the log work on a network drive.
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        stored_format = _format_of(database, path)
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("BEGIN")  # so that an upgrade, too, is whole or not at all
        if stored_format != FORMAT:
            database.execute(f"PRAGMA user_version = {FORMAT}")
        store = Store(database, stored_format)
        if (held := store.facts.get("assignment", assignment)) != assignment:
            raise UserError(
                f"{out} holds the grades of {held}. Choose another --out for {assignment}."
            )
        store.facts.put("assignment", assignment)
        yield store


@contextmanager
def read_store(out: Path) -> Iterator[Store]:
    """A graded folder of any format, as it stands: no byte of it changes."""
    path = out / FILE
    if not path.is_file():
        raise UserError(f"{out} is not a graded folder: it has no {FILE}.")
    if path.with_name(f"{FILE}-wal").exists():
        raise UserError(
            f"A pacgrade grade is writing to {out}, or was killed. Wait for it, or run it again."
        )
    address = f"{path.resolve().as_uri()}?immutable=1"
    with (
        _errors_named(out),
        closing(sqlite3.connect(address, uri=True, factory=_ReadOnly)) as database,
    ):
        store = Store(database, _format_of(database, path))
        if not store.facts.get("assignment"):
            raise UserError(f"Nothing has been graded into {out} yet.")
        yield store


@contextmanager
def _errors_named(out: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if "locked" in str(error):
            raise UserError(f"Another pacgrade grade is writing to {out}. Wait for it.") from None
        raise UserError(f"{out / FILE} cannot be used: {error}.") from None


def _format_of(database: sqlite3.Connection, path: Path) -> int:
    (found,) = database.execute("PRAGMA user_version").fetchone()
    tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
    if tables and not (found and "facts" in tables):
        raise UserError(f"{path} is not pacgrade's. Choose another --out.")
    if found > FORMAT:
        raise UserError(f"{path} is from a later pacgrade (format {found}). Upgrade.")
    return int(found)
