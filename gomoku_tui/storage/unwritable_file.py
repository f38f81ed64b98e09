"""Opens a database in a read-only folder or on a full disk, to read it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gomoku_tui.storage.connections import JOURNALS, companion, connect, uri_of


def has_journal(path: Path) -> bool:
    """Whether some of the database's state lies outside its file, as after a kill."""
    return bool(_journals_of(path))


@contextmanager
def open_unwritable(path: Path) -> Iterator[sqlite3.Connection]:
    """The caller must have no connection to it: closing any file ends the process's locks on it."""
    journals = _journals_of(path)
    if not journals:
        # With `immutable`, SQLite creates no file. It would also ignore a journal.
        with closing(connect(f"{uri_of(path.absolute())}?immutable=1")) as connection:
            yield connection
        return
    with TemporaryDirectory(prefix="gomoku-") as folder:
        copy = Path(folder, "copy.db")
        shutil.copyfile(path, copy)
        for suffix in journals:
            shutil.copyfile(companion(path, suffix), companion(copy, suffix))
        with closing(connect(copy)) as connection:
            yield connection


def _journals_of(path: Path) -> list[str]:
    """The suffixes of those that are not empty."""
    journals = {suffix: companion(path, suffix) for suffix in JOURNALS}
    return [suffix for suffix, file in journals.items() if file.is_file() and file.stat().st_size]
