"""Brings a backup back: all of it, or nothing.

It writes a plan, puts each new file beside its place, moves the old ones aside and the new ones in,
and deletes the plan. While the plan exists, `undo_unfinished_restore` can bring the old state back.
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

import msgspec

from gomoku_tui.storage.archive import (
    DATABASE_COMPANIONS,
    DATABASE_NAMES,
    NEW_SUFFIX,
    OLD_SUFFIX,
    SETTINGS_NAME,
    BackupError,
    BackupErrorKind,
    is_safe_name,
    open_backup,
)
from gomoku_tui.storage.folder_lock import (
    LOCK_NAME,
    RESTORE_PLAN_NAME,
    FolderInUse,
    exclusive_lock,
    require_closed,
)
from gomoku_tui.storage.problems import error_cause

_Plan = dict[str, bool]  # For each name that the restore touches, whether its file existed.


@dataclass(frozen=True, slots=True)
class Destination:
    folder: Path
    settings: Path

    @property
    def plan_file(self) -> Path:
        return self.folder / RESTORE_PLAN_NAME

    def path_of(self, name: str, suffix: str = "") -> Path:
        path = self.settings if name == SETTINGS_NAME else self.folder / name
        return path.with_name(path.name + suffix)


def restore_backup(path: Path, destination: Destination, *, force: bool) -> int:
    """Returns the number of files. Those that the backup lacks stay. Raises `BackupError`."""
    with _as_backup_errors(destination), open_backup(path) as (archive, members):
        _make_plan(members, destination, force=force)  # A refusal then leaves not even a lock.
        destination.folder.mkdir(parents=True, exist_ok=True)
        with _sole_use(destination.folder):
            plan = _make_plan(members, destination, force=force)
            _delete_side_files(plan, destination)
            try:
                _write_plan(plan, destination)
                for member in members:
                    _extract(archive, member, destination)
                _swap(plan, destination)
            except BaseException:
                _undo(destination)
                raise
            with suppress(OSError):  # The restore is done, whether or not the old files go.
                _delete_side_files(plan, destination)
    return len(members)


def undo_unfinished_restore(destination: Destination) -> None:
    """After a kill or a power cut. Raises `BackupError`, also if the restore is still running."""
    with _as_backup_errors(destination), exclusive_lock(destination.folder):
        _undo(destination)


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


def _make_plan(members: list[ZipInfo], destination: Destination, *, force: bool) -> _Plan:
    names = [member.filename for member in members]
    # SQLite would apply an old database's log to the restored one.
    databases = [name for name in names if name.endswith(".db")]
    names += [name + suffix for name in databases for suffix in DATABASE_COMPANIONS]
    folder = destination.folder.resolve()
    plan = {}
    for name in names:
        path = destination.path_of(name)
        if name != SETTINGS_NAME and not path.parent.resolve().is_relative_to(folder):
            raise BackupError(BackupErrorKind.LEADS_OUTSIDE, path.parent)
        if path.is_dir():
            raise BackupError(BackupErrorKind.NOT_A_FILE, path)
        plan[name] = os.path.lexists(path)
        if plan[name] and not force:
            raise BackupError(BackupErrorKind.WOULD_REPLACE, path)
    return plan


def _write_plan(plan: _Plan, destination: Destination) -> None:
    with destination.plan_file.open("xb") as file:
        file.write(msgspec.json.encode(plan))
        file.flush()
        os.fsync(file.fileno())
    _sync_folder(destination.folder)


def _extract(archive: ZipFile, member: ZipInfo, destination: Destination) -> None:
    path = destination.path_of(member.filename, NEW_SUFFIX)
    _make_folder(path.parent)
    owners_execute_bit = (member.external_attr >> 16) & 0o100
    path.touch(0o600 | owners_execute_bit, exist_ok=False)
    with archive.open(member) as content, path.open("wb") as file:
        shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())
    _give_to_folders_owner(path)


def _swap(plan: _Plan, destination: Destination) -> None:
    for name, existed in plan.items():
        path = destination.path_of(name)
        if existed:
            path.replace(destination.path_of(name, OLD_SUFFIX))
        new = destination.path_of(name, NEW_SUFFIX)
        if new.exists():
            new.replace(path)
    for folder in {destination.path_of(name).parent for name in plan}:
        _sync_folder(folder)
    destination.plan_file.unlink()
    _sync_folder(destination.folder)


def _undo(destination: Destination) -> None:
    """It may itself be interrupted, and run again."""
    try:
        plan = msgspec.json.decode(destination.plan_file.read_bytes(), type=_Plan)
    except FileNotFoundError:
        return
    except msgspec.DecodeError:  # Nothing is touched before the plan is whole.
        plan = {}
    plan = {name: existed for name, existed in plan.items() if is_safe_name(name)}
    for name, existed in plan.items():
        path = destination.path_of(name)
        old = destination.path_of(name, OLD_SUFFIX)
        if os.path.lexists(old):
            old.replace(path)
        elif not existed and path.is_file():
            path.unlink()
    _delete_side_files(plan, destination)
    destination.plan_file.unlink()


def _delete_side_files(plan: _Plan, destination: Destination) -> None:
    for name in plan:
        for suffix in (NEW_SUFFIX, OLD_SUFFIX):
            path = destination.path_of(name, suffix)
            if os.path.lexists(path):
                path.unlink()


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
