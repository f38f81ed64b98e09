"""What the commands share: options, the user's files, and the way to fail."""

import os
import sys
from enum import StrEnum
from typing import Annotated, NoReturn

import typer

from gomoku_tui.core.setup import clean_text
from gomoku_tui.storage import paths
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.words.language import locale_language, speak
from gomoku_tui.words.problems import trouble_text

USAGE_ERROR = 2


class Lang(StrEnum):
    EN = "en"
    ZH = "zh"


LangOption = Annotated[
    Lang | None,
    typer.Option("--lang", case_sensitive=False, help="English or Simplified Chinese."),
]
AsciiOption = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters only.")]


def fail(message: str, code: int = 1) -> NoReturn:
    complain(message)
    sys.exit(code)


def complain(message: str) -> None:
    print(f"gomoku: {clean_text(message)}", file=sys.stderr)


def open_settings(context: typer.Context, lang: Lang | None) -> tuple[SettingsFile, str]:
    """Read the settings, and start speaking the language that they and the flags ask for."""
    settings = SettingsFile(paths.settings_file())
    language = str(lang or context.find_root().params["lang"] or settings.current.language)
    language = locale_language(os.environ) if language == "auto" else language
    speak(language)
    return settings, language


def open_history(context: typer.Context) -> History:
    database = Database(paths.database_file())
    database.on_moved = lambda trouble: complain(trouble_text(trouble))
    context.call_on_close(database.close)
    return History(database)
