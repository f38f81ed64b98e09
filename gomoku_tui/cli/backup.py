"""`gomoku backup` and `gomoku restore`. Their flags are in `history.py`."""

from argparse import Namespace

from gomoku_tui.cli.common import User, fail, print_error, print_text
from gomoku_tui.i18n.backup import backup_error_text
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
        fail(backup_error_text(error))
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
        outcome = _("Nothing was restored.")
        if error.kind is BackupErrorKind.UNFINISHED:
            outcome = _("Some files may have been restored. Run it again with --force.")
        fail(sentences(backup_error_text(error), outcome))
    text = ngettext(
        "Restored {count} file to {folder}.", "Restored {count} files to {folder}.", count
    )
    print_text(text.format(count=count, folder=destination.folder))
