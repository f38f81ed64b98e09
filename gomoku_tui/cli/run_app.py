"""Runs the app in this process's terminal, and obeys the signals that end or suspend it."""

import asyncio
import signal
import sys
from collections.abc import Callable
from functools import partial

from gomoku_tui.ui.app import GomokuApp

if sys.platform == "win32":

    async def run_here(new_app: Callable[..., GomokuApp]) -> GomokuApp:
        """Returns the app once it has ended."""
        app = new_app()
        _exit_on(app, signal.SIGTERM, signal.SIGINT)
        await app.run_async()
        return app

else:
    from gomoku_tui.ui.terminal.local import LocalTerminal

    async def run_here(new_app: Callable[..., GomokuApp]) -> GomokuApp:
        """Returns the app once it has ended."""
        terminal = LocalTerminal()
        app = new_app(terminal=terminal)
        _exit_on(app, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
        app.stop_process = terminal.suspend
        _call_on(signal.SIGTSTP, lambda: app.call_later(app.action_stop_process))
        with terminal.opened():
            await app.run_async()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        return app


def _exit_on(app: GomokuApp, *numbers: int) -> None:
    for number in numbers:
        _call_on(number, partial(app.exit, return_code=128 + number))


def _call_on(number: int, callback: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()

    def handle(*_details: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(callback)

    signal.signal(number, handle)
