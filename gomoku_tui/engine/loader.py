"""Loads the search on a thread of its own, so that the manager is answered while it compiles."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib import import_module
from threading import Event, Thread
from typing import TYPE_CHECKING, Final

from gomoku_tui.engine import cache
from gomoku_tui.engine.command_reader import CommandReader
from gomoku_tui.engine.options import Options
from gomoku_tui.engine.state import new_state
from gomoku_tui.engine.tables import set_rule
from gomoku_tui.engine.variant import Variant

if TYPE_CHECKING:
    from gomoku_tui.engine.move_chooser import MoveChooser

# Importing a module compiles it. The numbers are the progress before each one.
_PERCENT_BEFORE_MODULE: Final = {
    "jit": 0,
    "board": 5,
    "moves": 15,
    "forcing": 35,
    "search": 45,
    "proof": 70,
}
_PERCENT_BEFORE_TABLES: Final = 85
_POLL_SECONDS: Final = 0.01
_USUAL_START_SECONDS: Final = 2


class Loader:
    """A method that returns the chooser raises what the loading has raised."""

    def __init__(self, commands: CommandReader, options: Options) -> None:
        self._commands = commands
        self._options = options
        self._must_compile = not (cache.is_usable() and cache.is_complete())
        options.has_compiler = self._must_compile
        self._started = time.monotonic()
        self._percent = 0
        self._reported_percent: int | None = None
        self._chooser: Future[MoveChooser] = Future()
        Thread(target=self._run, daemon=True).start()

    def if_ready(self) -> "MoveChooser | None":
        return self._chooser.result() if self._chooser.done() else None

    def wait_unless_compiling(self) -> None:
        if not self._must_compile:
            wait([self._chooser], self._started + _USUAL_START_SECONDS - time.monotonic())

    def wait(self, seconds: float, on_progress: Callable[[int], None]) -> "MoveChooser | None":
        """None if the time is up first, or the manager stops the wait."""
        if not self._chooser.done():
            stopped = Event()
            with self._commands.stop_timer(stopped.set, seconds):
                while not stopped.is_set() and not wait([self._chooser], _POLL_SECONDS).done:
                    self._report(on_progress)
        return self.if_ready()

    def _report(self, on_progress: Callable[[int], None]) -> None:
        if self._must_compile and self._percent != self._reported_percent:
            self._reported_percent = self._percent
            on_progress(self._percent)

    def _run(self) -> None:
        try:
            self._chooser.set_result(self._load())
        except Exception as error:
            self._chooser.set_exception(error)

    def _load(self) -> "MoveChooser":
        for module, percent in _PERCENT_BEFORE_MODULE.items():
            self._percent = percent
            import_module(f"gomoku_tui.engine.{module}")
        if self._must_compile:
            self._percent = _PERCENT_BEFORE_TABLES
            for variant in Variant:
                set_rule(new_state(), variant)
            cache.mark_complete()

        from gomoku_tui.engine.move_chooser import MoveChooser

        return MoveChooser(self._commands, self._options)
