"""Runs the app in this terminal."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from random import Random
from typing import cast

import typer

from gomoku_tui.cli.common import Lang, fail, open_history, open_settings
from gomoku_tui.play.club import Club, Sitting
from gomoku_tui.play.timekeeper import Timekeeper
from gomoku_tui.storage.settings import Language
from gomoku_tui.storage.trouble import StorageError
from gomoku_tui.words.language import _, locale_language
from gomoku_tui.words.problems import trouble_text


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        fail(_("This needs a terminal, and none is attached. Over SSH, use ssh -t."))


def launch(
    context: typer.Context,
    lang: Lang | None,
    ascii_only: bool,
    sit_down: Callable[[Club], Sitting | None],
) -> None:
    settings, language = open_settings(context, lang)
    club = Club(open_history(context), Timekeeper(), Random())
    try:
        sitting = sit_down(club)
    except StorageError as error:
        fail(trouble_text(error.trouble))
    require_terminal()

    from gomoku_tui.ui.app import GomokuApp  # Textual is slow to import: not for --help.
    from gomoku_tui.ui.services import Services

    app = GomokuApp(
        Services(club, settings, locale_language(os.environ)),
        sitting,
        language=cast(Language, language),
        ascii_only=ascii_only or context.find_root().params["ascii_only"] or not _speaks_utf8(),
    )

    async def run() -> None:
        loop = asyncio.get_running_loop()

        def stop(number: int, _frame: object) -> None:
            loop.call_soon_threadsafe(app.exit, None, 128 + number)

        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, stop)
        await app.run_async()

    asyncio.run(run())
    raise typer.Exit(app.return_code or 0)


def _speaks_utf8() -> bool:
    return sys.stdout.encoding.lower().replace("-", "") == "utf8"
