"""Brings a backup back.

Every file is first written beside its place, so a bad archive or a full disk changes nothing. Only
then are they renamed. If that is interrupted, the same restore with `--force` completes it.
"""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from gomoku_tui.storage.archive import (
    DATABASE_NAMES,
    NEW_SUFFIX,
    SETTINGS_NAME,
    BackupError,
    BackupErrorKind,
    open_backup,
)
from gomoku_tui.storage.connections import COMPANIONS
from gomoku_tui.storage.folder_lock import LOCK_NAME, FolderInUse, exclusive_lock, require_closed
from gomoku_tui.storage.problems import error_cause


@dataclass(frozen=True, slots=True)
class Destination:
    folder: Path
    settings: Path

    def path_of(self, name: str, suffix: str = "") -> Path:
        path = self.settings if name == SETTINGS_NAME else self.folder / name
        return path.with_name(path.name + suffix)


def restore_backup(path: Path, destination: Destination, *, force: bool) -> int:
    """Returns the number of files. Those that the backup lacks stay. Raises `BackupError`."""
    with _as_backup_errors(destination), open_backup(path) as (archive, members):
        names = [member.filename for member in members]
        _check_places(names, destination, force=force)  # A refusal then leaves not even a lock.
        destination.folder.mkdir(parents=True, exist_ok=True)
        with _sole_use(destination.folder):
            _check_places(names, destination, force=force)
            try:
                for member in members:
                    _extract(archive, member, destination)
                _move_into_place(names, destination)
            finally:
                for name in names:
                    with suppress(OSError):
                        destination.path_of(name, NEW_SUFFIX).unlink()
    return len(names)


@contextmanager
def _as_backup_errors(destination: Destination) -> Iterator[None]:
    try:
        yield
    except FolderInUse as error:
        raise BackupError(BackupErrorKind.IN_USE, destination.folder) from error
    except (OSError, sqlite3.Error) as error:
        failed = str(getattr(error, "filename", None) or destination.folder)
        path = Path(failed.removesuffix(NEW_SUFFIX))
        raise BackupError(BackupErrorKind.FAILED, path, error_cause(error)) from error


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    with ExitStack() as held:
        held.enter_context(exclusive_lock(folder))
        if (folder / "server" / LOCK_NAME).exists():
            held.enter_context(exclusive_lock(folder / "server"))
        for name in DATABASE_NAMES:
            require_closed(folder / name)
        yield


def _check_places(names: list[str], destination: Destination, *, force: bool) -> None:
    folder = destination.folder.resolve()
    for name in names:
        path = destination.path_of(name)
        if name != SETTINGS_NAME and not path.parent.resolve().is_relative_to(folder):
            raise BackupError(BackupErrorKind.LEADS_OUTSIDE, path.parent)
        for replaced in (path, *_companions_of(path)):
            if replaced.is_dir():
                raise BackupError(BackupErrorKind.NOT_A_FILE, replaced)
            if os.path.lexists(replaced) and not force:
                raise BackupError(BackupErrorKind.WOULD_REPLACE, replaced)


def _companions_of(path: Path) -> list[Path]:
    if path.suffix != ".db":
        return []
    return [Path(f"{path}{suffix}") for suffix in COMPANIONS]


def _extract(archive: ZipFile, member: ZipInfo, destination: Destination) -> None:
    path = destination.path_of(member.filename, NEW_SUFFIX)
    _make_folder(path.parent)
    path.unlink(missing_ok=True)  # A restore that was killed leaves it behind.
    owners_execute_bit = (member.external_attr >> 16) & 0o100
    path.touch(0o600 | owners_execute_bit, exist_ok=False)
    with archive.open(member) as content, path.open("wb") as file:
        shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())
    _give_to_folders_owner(path)


def _move_into_place(names: list[str], destination: Destination) -> None:
    for name in sorted(names):  # A damaged database's own log follows it.
        path = destination.path_of(name)
        try:
            for companion in _companions_of(path):  # SQLite would apply an old log to the new file.
                companion.unlink(missing_ok=True)
            destination.path_of(name, NEW_SUFFIX).replace(path)
        except OSError as error:
            raise BackupError(BackupErrorKind.UNFINISHED, path, error_cause(error)) from error
        _sync_folder(path.parent)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(0o700)
        _give_to_folders_owner(folder)


def _give_to_folders_owner(path: Path) -> None:
    """After a restore by root, a service must still be able to read its files."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        with suppress(PermissionError):  # Some file systems have no owners.
            os.chown(path, folder.st_uid, folder.st_gid)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some file systems cannot.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
