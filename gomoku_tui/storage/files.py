"""The user's own files. Only a local app is given this."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gomoku_tui.formats.errors import FormatError, FormatErrorKind, check_size, read_limited
from gomoku_tui.storage import paths
from gomoku_tui.storage.connections import COMPANIONS, companion
from gomoku_tui.storage.folder_lock import LOCK_NAME


class Files:
    """Every method may raise `OSError`."""

    def path(self, text: str) -> Path:
        """Read a path as it is typed or dropped into a terminal: maybe quoted, maybe with `~`."""
        name = text.strip().strip("'\"")
        if os.name == "posix" and not os.path.lexists(name):  # Some terminals drop `My\ Games`.
            name = re.sub(r"\\(\W)", r"\1", name)
        return paths.expand_home(name).absolute()

    def listing(self, folder: Path) -> list[tuple[str, bool]]:
        """Each name that is not hidden, and whether it is a folder. Folders come first."""
        with os.scandir(folder) as entries:
            visible = [entry for entry in entries if not entry.name.startswith(".")]
        visible.sort(key=lambda entry: (not entry.is_dir(), entry.name.casefold()))
        return [(entry.name, entry.is_dir()) for entry in visible]

    def read(self, path: Path) -> bytes:
        """Also raises `FormatError`, for a file that is too large or is our own database."""
        if _is_locked_by_us(path):
            raise FormatError(FormatErrorKind.UNKNOWN_FORMAT)
        with path.open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size)
            return read_limited(file)

    def write(self, path: Path, pieces: Iterable[bytes], *, overwrite: bool) -> None:
        """Write the whole file or none of it. Raises `FileExistsError` unless told to overwrite."""
        exists = is_taken(path)
        if exists and not path.is_file():  # Such as /dev/stdout.
            _write_pieces(path, pieces)
        elif exists and not overwrite:
            raise FileExistsError(path)
        else:
            _write_atomically(path.resolve(), pieces)


def is_taken(path: Path) -> bool:
    """Unlike `Path.exists`, it raises `OSError` for every name that no file can have."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _is_locked_by_us(path: Path) -> bool:
    """Closing a file ends all of the process's locks on it, SQLite's too.

    Another process could then delete the write-ahead log, with the games in it. See section 2.2 of
    https://www.sqlite.org/howtocorrupt.html.
    """
    database = paths.database_file()
    companions = [companion(database, suffix) for suffix in COMPANIONS]
    locked = [database, *companions, paths.data_folder() / LOCK_NAME]
    return os.path.realpath(path) in map(os.path.realpath, locked)


def _write_atomically(target: Path, pieces: Iterable[bytes]) -> None:
    temporary = target.with_name(f".gomoku-{os.urandom(8).hex()}.tmp")
    try:
        _write_pieces(temporary, pieces)
        with temporary.open("r+b") as file:  # Or a power cut could leave an empty file.
            os.fsync(file.fileno())
        with suppress(OSError):  # There may be no old file, or no permissions to copy.
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _write_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)
