"""A backup's format: a zip file of the data folder, with the settings and a manifest at its top."""

import stat
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path, PureWindowsPath
from typing import Final
from zipfile import ZipFile, ZipInfo

import msgspec

from gomoku_tui.storage.folder_lock import LOCK_NAME
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.storage.schema import MIGRATIONS

FORMAT: Final = 1
MANIFEST_NAME: Final = "gomoku-backup.json"
SETTINGS_NAME: Final = "settings.toml"
DATABASE_NAMES: Final = ("games.db", "server/games.db")
NEW_SUFFIX: Final = ".restore-new"  # Of a restored file, until all have been written.

_LOCKS: Final = (LOCK_NAME, f"server/{LOCK_NAME}", f"server/{LOCK_NAME}-journal")
_MAX_MANIFEST_BYTES: Final = 1 << 24
_READ_BYTES: Final = 1 << 20
_ZIP_START: Final = b"PK\x03\x04"
_SQLITE_START: Final = b"SQLite format 3\0"
_USER_VERSION: Final = slice(60, 64)  # In a database's header.


class BackupErrorKind(Enum):
    FAILED = auto()
    IN_USE = auto()
    NOTHING_TO_SAVE = auto()
    ARCHIVE_EXISTS = auto()
    NOT_A_BACKUP = auto()
    DAMAGED = auto()
    TOO_NEW = auto()
    UNSAFE_NAME = auto()
    WOULD_REPLACE = auto()
    LEADS_OUTSIDE = auto()
    NOT_A_FILE = auto()
    UNFINISHED = auto()


class BackupError(Exception):
    def __init__(self, kind: BackupErrorKind, path: Path, detail: str = "") -> None:
        super().__init__(kind, path, detail)
        self.kind = kind
        self.path = path
        self.detail = detail


class _AnyManifest(msgspec.Struct):
    """What every later format must keep."""

    format: int


class Manifest(_AnyManifest):
    files: list[str]


def is_safe_name(name: str) -> bool:
    """Whether it is the plain name of a file inside the folder, here and on Windows."""
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        return False
    if "\\" in name or PureWindowsPath(name).anchor:
        return False
    if sys.platform == "win32" and ":" in name:
        return False
    return all(part.strip(". ") for part in name.split("/"))


def is_working_file(name: str) -> bool:
    """Such a file belongs to a running program, so a backup neither holds nor replaces it."""
    name = name.lower()
    is_reserved = name in (*_LOCKS, MANIFEST_NAME)
    return is_reserved or name.endswith((NEW_SUFFIX, ".db.lock"))


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, list[ZipInfo]]]:
    """The archive and its files, each read once to its end. Raises `BackupError` or `OSError`."""
    with path.open("rb") as file:
        starts_as_zip = file.read(len(_ZIP_START)) == _ZIP_START
        try:
            archive = ZipFile(file)
            members = _checked_members(archive, path)
        except BackupError:
            raise
        except Exception as error:  # zipfile and its decompressors raise a dozen kinds.
            kind = BackupErrorKind.DAMAGED if starts_as_zip else BackupErrorKind.NOT_A_BACKUP
            raise BackupError(kind, path, error_cause(error)) from error
        with archive:
            yield archive, members


def _checked_members(archive: ZipFile, path: Path) -> list[ZipInfo]:
    manifest = _read_manifest(archive, path)
    members: dict[str, ZipInfo] = {}
    for member in archive.infolist():
        name = member.filename
        if name == MANIFEST_NAME or member.is_dir():
            continue
        is_link = stat.S_ISLNK(member.external_attr >> 16)
        if is_link or name in members or not is_safe_name(name) or is_working_file(name):
            raise BackupError(BackupErrorKind.UNSAFE_NAME, path, name)
        members[name] = member
    for name in manifest.files:
        if name not in members:
            raise BackupError(BackupErrorKind.DAMAGED, path, name)
    for name, member in members.items():
        with archive.open(member) as content:
            start = content.read(_READ_BYTES)
            while content.read(_READ_BYTES):  # The checksum is compared at the end.
                pass
        if name in DATABASE_NAMES and _is_newer_database(start):
            raise BackupError(BackupErrorKind.TOO_NEW, path)
    return list(members.values())


def _read_manifest(archive: ZipFile, path: Path) -> Manifest:
    if MANIFEST_NAME not in archive.namelist():
        raise BackupError(BackupErrorKind.NOT_A_BACKUP, path)
    with archive.open(MANIFEST_NAME) as content:
        text = content.read(_MAX_MANIFEST_BYTES)
    if msgspec.json.decode(text, type=_AnyManifest).format > FORMAT:
        raise BackupError(BackupErrorKind.TOO_NEW, path)
    return msgspec.json.decode(text, type=Manifest)


def _is_newer_database(header: bytes) -> bool:
    version = int.from_bytes(header[_USER_VERSION])
    return header.startswith(_SQLITE_START) and version > len(MIGRATIONS)
