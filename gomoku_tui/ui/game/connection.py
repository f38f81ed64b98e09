"""How the game screen is connected to its table. This is for one in the same process.

`ui/online/connection.py` overrides what differs at a server's table.
"""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from textual.app import App
from textual.widget import Widget

from gomoku_tui.core.actions import Action
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n.language import _
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat import Seat, Update
from gomoku_tui.ui.game import questions
from gomoku_tui.ui.game.questions import WayOut
from gomoku_tui.ui.widgets.dialog import Dialog


class ShowsAnswers(Protocol):
    """The game screen."""

    @property
    def app(self) -> App[Any]: ...

    def start_job(self, group: str, job: Callable[[], Awaitable[None]]) -> None: ...

    async def show_update(self, update: Update) -> None: ...

    async def show_refusal(self, refusal: Refusal) -> None: ...


class Connection:
    closed_reason: Reason | None = Reason.TAKEN_OVER  # What to say if the table closes.

    def __init__(self, session: GameSession) -> None:
        self.session = session
        self.seat = session.seats[0]

    # What is shown

    def panel_widgets(self) -> list[Widget]:
        return []

    def title_prefix(self) -> str:
        return ""

    def title_alert(self, update: Update) -> str:
        """What holds the game up, if anything does."""
        return ""

    def help_note(self) -> str:
        return ""

    def leave_label(self) -> str:
        """For the button that leaves after a round."""
        return _("Home")

    def is_new(self, update: Update, shown: Update) -> bool:
        """An update comes both as the answer to an action and by the seat's stream."""
        return update.match.version > shown.match.version

    def follow(self, update: Update) -> str:
        """Take note of an update. Returns a message for the status line, if there is one."""
        return ""

    def on_shown(self, update: Update) -> None:
        """The update has been drawn."""

    def waiting_dialog(self) -> Dialog[WayOut] | None:
        """For a match that has not begun."""
        return None

    # What is done

    async def submit(self, page: ShowsAnswers, seat: Seat, action: Action) -> None:
        """The answer is shown at once, so the next key of a burst finds the move played."""
        try:
            with page.app.batch_update():  # No frame without the stone while it is being stored.
                await page.show_update(await seat.submit(action))
        except Refusal as refusal:
            await page.show_refusal(refusal)

    def say(self, page: ShowsAnswers, text: str) -> None:
        """Only a server's table has a chat."""

    def toggle_mute(self) -> str:
        """Returns a message for the status line."""
        return ""

    def question_before_leaving(self, way: WayOut) -> Dialog[WayOut] | None:
        latest = self.seat.latest
        if latest.match.round.outcome:
            return None
        return questions.leave(way, saved=not latest.unsaved)

    def give_up_seat(self) -> None:
        """The player goes home, but stays in the app."""
