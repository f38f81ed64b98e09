"""`gomoku backup` and `gomoku restore`. Their flags are in `history.py`."""

from argparse import Namespace
from typing import NoReturn

from gomoku_tui.cli.common import User, fail, print_error, print_text
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.storage import paths
from gomoku_tui.storage.archive import BackupError, BackupErrorKind
from gomoku_tui.storage.backup import write_backup
from gomoku_tui.storage.restore import Destination, restore_backup


def run_backup(options: Namespace, _user: User) -> None:
    folder = paths.data_folder()
    try:
        report = write_backup(options.file, folder, paths.settings_file(), force=options.force)
    except BackupError as error:
        _fail(error)
    for path in report.unopened:
        print_error(_("{path} cannot be opened, so it was copied as it is.").format(path=path))
    for path in report.damaged:
        print_error(
            _("{path} is damaged, and so is its copy. Keep your older backups.").format(path=path)
        )
    for path in report.left_out:
        print_error(_("{path} was left out, because of its name.").format(path=path))
    count = len(report.saved)
    text = ngettext(
        "Saved {count} file from {folder} in {path}.",
        "Saved {count} files from {folder} in {path}.",
        count,
    )
    print_text(text.format(count=count, folder=folder, path=options.file))


def run_restore(options: Namespace, _user: User) -> None:
    destination = Destination(paths.data_folder(), paths.settings_file())
    try:
        count = restore_backup(options.file, destination, force=options.force)
    except BackupError as error:
        if error.kind is BackupErrorKind.UNFINISHED:
            _fail(error, _("Some files may have been restored. Run it again with --force."))
        _fail(error, _("Nothing was restored."))
    text = ngettext(
        "Restored {count} file to {folder}.", "Restored {count} files to {folder}.", count
    )
    print_text(text.format(count=count, folder=destination.folder))


def _fail(error: BackupError, outcome: str = "") -> NoReturn:
    text = {
        BackupErrorKind.FAILED: "{path}: {detail}.",
        BackupErrorKind.UNFINISHED: "{path}: {detail}.",
        BackupErrorKind.IN_USE: _(
            "An app, a server or a restore is using {path}. Try again when it has ended."
        ),
        BackupErrorKind.NOTHING_TO_SAVE: _(
            "There is nothing to save in {path}. GOMOKU_HOME names another data folder."
        ),
        BackupErrorKind.ARCHIVE_EXISTS: _("{path} exists. Add --force to replace it."),
        BackupErrorKind.WOULD_REPLACE: _("{path} exists. Add --force to replace it."),
        BackupErrorKind.NOT_A_BACKUP: _("{path} was not made by gomoku backup."),
        BackupErrorKind.DAMAGED: _("{path} is damaged or incomplete ({detail})."),
        BackupErrorKind.TOO_NEW: _(
            "{path} is from a newer version of gomoku-tui. Upgrade to restore it."
        ),
        BackupErrorKind.UNSAFE_NAME: _("{path} holds an entry that no backup has: {detail}."),
        BackupErrorKind.LEADS_OUTSIDE: _(
            "{path} is a link that leads out of the data folder. Move it away first."
        ),
        BackupErrorKind.NOT_A_FILE: _("{path} is not a file."),
    }[error.kind].format(path=error.path, detail=error.detail)
    fail(sentences(text, outcome))
