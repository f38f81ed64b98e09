"""Who is to do what. On the computer's turn it shows that it thinks, or is being prepared."""

from typing import Final

from textual.content import Content

from gomoku_tui.core.match import Match
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.engine import preparing_text
from gomoku_tui.i18n.game import computer_is_thinking, turn_prompt
from gomoku_tui.ui.widgets.match_view import MatchView

_SPIN_SECONDS: Final = 0.2
_SPINNER: Final = "|/-\\"


class TurnPrompt(MatchView):
    def __init__(self, match: Match, pool: EnginePool, *, classes: str = "") -> None:
        super().__init__(match, classes=classes)
        self._pool = pool
        self._spins = 0

    def on_mount(self) -> None:
        if any(self.match.setup.computers):
            self.set_interval(_SPIN_SECONDS, self._spin)

    def watch_match(self) -> None:
        self._spins = 0
        self.refresh(layout=True)

    def _spin(self) -> None:
        if computer_is_thinking(self.match):
            self._spins += 1
            self.refresh(layout=self._pool.progress is not None)

    def render(self) -> Content:
        if not computer_is_thinking(self.match):
            return Content(turn_prompt(self.match))
        if self._pool.progress is not None:
            return Content(preparing_text(self._pool.progress))
        spinner = _SPINNER[self._spins % len(_SPINNER)]
        return Content(f"{turn_prompt(self.match)} {spinner}")
