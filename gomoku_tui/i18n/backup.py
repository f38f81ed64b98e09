"""Words for a backup or a restore that failed."""

from gomoku_tui.i18n.language import _
from gomoku_tui.storage.archive import BackupError, BackupErrorKind


def backup_error_text(error: BackupError) -> str:
    return {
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
