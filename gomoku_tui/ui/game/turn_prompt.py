"""Who is to do what. On the computer's turn it shows that it thinks, or is being prepared."""

from collections.abc import Callable
from typing import Final

from textual.content import Content

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.engine import preparing_text
from gomoku_tui.i18n.game import computer_is_thinking, turn_prompt
from gomoku_tui.ui.widgets.match_view import MatchView

Progress = Callable[[], int | None]

_BEAT_SECONDS: Final = 0.2
_SPINNER: Final = "|/-\\"


class TurnPrompt(MatchView):
    def __init__(self, match: Match, progress: Progress, *, classes: str = "") -> None:
        super().__init__(match, classes=classes)
        self._progress = progress
        self._beats = 0

    def on_mount(self) -> None:
        if any(self.match.setup.computers):
            self.set_interval(_BEAT_SECONDS, self._beat)

    def watch_match(self) -> None:
        self._beats = 0
        self.refresh(layout=True)

    def _beat(self) -> None:
        if computer_is_thinking(self.match):
            self._beats += 1
            self.refresh(layout=self._progress() is not None)

    def render(self) -> Content:
        if not computer_is_thinking(self.match):
            return Content(turn_prompt(self.match))
        if (percent := self._progress()) is not None:
            return Content(preparing_text(percent))
        return Content(f"{turn_prompt(self.match)} {_SPINNER[self._beats % len(_SPINNER)]}")
