"""Writes a backup, while apps and a server go on using the data folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from gomoku_tui.storage.archive import (
    FORMAT,
    MANIFEST_NAME,
    SETTINGS_NAME,
    BackupError,
    BackupErrorKind,
    Manifest,
    is_safe_name,
    is_working_file,
)
from gomoku_tui.storage.connections import COMPANIONS, JOURNALS, companion, connect, is_busy, uri_of
from gomoku_tui.storage.files import is_taken
from gomoku_tui.storage.problems import error_cause

_BUSY_SECONDS: Final = 15


@dataclass(slots=True)
class BackupReport:
    saved: list[str] = field(default_factory=list)
    unopened: list[Path] = field(default_factory=list)  # Databases that were copied as files.
    damaged: list[Path] = field(default_factory=list)  # Databases that open, but fail a check.
    left_out: list[Path] = field(default_factory=list)  # An archive cannot hold their names.


def write_backup(path: Path, folder: Path, settings: Path, *, force: bool) -> BackupReport:
    """The archive appears whole or not at all. Raises `BackupError`."""
    report = BackupReport()
    try:
        exists = is_taken(path)
        if exists and not path.is_file():
            raise BackupError(BackupErrorKind.NOT_A_FILE, path)
        if exists and not force:
            raise BackupError(BackupErrorKind.ARCHIVE_EXISTS, path)
        files = _files_to_save(folder, settings, path, report)
    except OSError as error:
        failed = Path(error.filename or folder)
        raise BackupError(BackupErrorKind.FAILED, failed, error_cause(error)) from error
    if not files:
        raise BackupError(BackupErrorKind.NOTHING_TO_SAVE, folder)
    try:
        with TemporaryDirectory(prefix=".gomoku-backup-", dir=path.parent) as scratch:
            unfinished = Path(scratch, "backup.zip")
            _write_archive(unfinished, files, report)
            unfinished.replace(path)
    except (OSError, sqlite3.Error) as error:
        failed = Path(getattr(error, "filename", None) or path)
        if failed not in files.values():  # A scratch file's name would mean nothing to the user.
            failed = path
        raise BackupError(BackupErrorKind.FAILED, failed, error_cause(error)) from error
    return report


def _files_to_save(
    folder: Path, settings: Path, archive: Path, report: BackupReport
) -> dict[str, Path]:
    """By their names in the archive."""
    files = {}
    for path in _files_under(folder, ()):
        name = path.relative_to(folder).as_posix()
        if is_working_file(name) or _is_companion(path) or path.resolve() == archive.resolve():
            continue
        if is_safe_name(name):
            files[name] = path
        else:
            report.left_out.append(path)
    if settings.is_file():
        files[SETTINGS_NAME] = settings
    return files


def _files_under(path: Path, ancestors: tuple[Path, ...]) -> Iterator[Path]:
    """It follows links, since the games may be on another disk, but not in a circle."""
    if path.is_file():
        yield path
    elif path.is_dir() and path.resolve() not in ancestors:
        for child in sorted(path.iterdir()):
            yield from _files_under(child, (*ancestors, path.resolve()))


def _is_companion(path: Path) -> bool:
    return path.name.endswith(tuple(f".db{suffix}" for suffix in COMPANIONS))


def _write_archive(path: Path, files: dict[str, Path], report: BackupReport) -> None:
    path.touch(0o600)
    with path.open("wb") as output:
        with ZipFile(output, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, source in files.items():
                if source.suffix == ".db":
                    _add_database(archive, name, source, path.with_name("copy.db"), report)
                else:
                    _add_file(archive, name, source)
            report.saved = archive.namelist()
            archive.writestr(MANIFEST_NAME, msgspec.json.encode(Manifest(FORMAT, report.saved)))
        output.flush()
        os.fsync(output.fileno())


def _add_file(archive: ZipFile, name: str, source: Path) -> None:
    with suppress(FileNotFoundError):  # A running app's temporary file may be gone by now.
        archive.write(source, name)


def _add_database(
    archive: ZipFile, name: str, source: Path, copy: Path, report: BackupReport
) -> None:
    """SQLite's backup API gives one moment's state, with the games that are only in the log."""
    database = _open_for_reading(source)
    if not database:
        report.unopened.append(source)
        _add_file(archive, name, source)
        for suffix in JOURNALS:
            _add_file(archive, name + suffix, companion(source, suffix))
        return
    copy.touch(0o600)
    with closing(database), closing(connect(copy)) as destination:
        database.backup(destination)
        if not _is_sound(destination):
            report.damaged.append(source)
    archive.write(copy, name)
    copy.unlink()


def _is_sound(database: sqlite3.Connection) -> bool:
    """The backup API copies pages without looking at them."""
    try:
        return database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except (sqlite3.Error, UnicodeDecodeError):
        return False


def _open_for_reading(path: Path) -> sqlite3.Connection | None:
    """In a read transaction, since `backup` would wait for a lock forever. None if damaged."""
    uri = f"{uri_of(path.absolute())}?mode=rw"  # A read-only connection leaves its log behind.
    connection = None
    try:
        connection = connect(uri, _BUSY_SECONDS)
        connection.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may quote the damage.
        if connection:
            connection.close()
        if is_busy(error):
            raise BackupError(BackupErrorKind.FAILED, path, error_cause(error)) from error
        return None
    return connection
