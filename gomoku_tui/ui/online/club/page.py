"""The base of the club's screens: a list of rows, made from what the server answers."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.seat_requests import SeatRequest
from gomoku_tui.protocol.club_requests import ClubRequest
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.page import Page
from gomoku_tui.ui.widgets.status_line import Notice
from gomoku_tui.ui.widgets.text_dialog import TextDialog

Action = Callable[[], Awaitable[object]]


class Row(NamedTuple):
    text: str | Content
    action: Action | None = None
    key: object = None  # Tells the row from the others when its text changes.


class Contents(NamedTuple):
    title: str
    heading: str
    rows: list[Row]


def section(heading: str, rows: Sequence[Row]) -> list[Row]:
    return [Row(""), Row(Content.styled(heading, "bold")), *(rows or [Row(_("None"))])]


def column(text: str, width: int) -> Content:
    return Content(text).truncate(width, ellipsis=True, pad=True)


class ClubPage(ListPage):
    """Requests run in the background, so that keys work on a bad line."""

    def __init__(self, session: LobbySession) -> None:
        super().__init__()
        self.session = session
        self.club = session.club
        self._heading = Static(_("Asking the server…"))
        self._rows: list[Row] = []
        self._followed: object = None
        self._was_compact = False

    async def load(self) -> Contents:
        """It may raise `Refusal`."""
        raise NotImplementedError

    def followed(self) -> object:
        """The page is loaded again when this part of the club's state changes."""
        return None

    def compose(self) -> ComposeResult:
        yield from self.compose_list("", self._heading)

    def on_mount(self) -> None:
        self.club.listeners.append(self._on_news)
        self.reload()

    def on_unmount(self) -> None:
        self.club.listeners.remove(self._on_news)

    async def uncovered(self) -> None:
        self.reload()

    def on_resize(self, _event: events.Resize) -> None:
        if self.compact != self._was_compact:  # The rows have other columns then.
            self.reload()

    def _on_news(self) -> None:
        if self.followed() != self._followed:
            self.call_later(self.reload)

    def reload(self) -> None:
        self._followed = self.followed()
        self._was_compact = self.compact
        self.start_job("load", self._load_and_show)

    async def _load_and_show(self) -> None:
        try:
            title, heading, rows = await self.load()
        except Refusal as refusal:
            self.complain(refusal_text(refusal))
            return
        self.query_one(".panel").border_title = Content(title)
        self._heading.update(Content(heading))
        self._show_rows(_without_gap_at_top(rows))

    def _show_rows(self, rows: list[Row]) -> None:
        """The highlight stays on its row or, if that has gone, near its place."""
        place = self.rows.highlighted or 0
        chosen = _identity(self._rows[place]) if self._rows else None
        usable = [index for index, row in enumerate(rows) if row.action]
        same = [index for index in usable if _identity(rows[index]) == chosen]
        scroll = self.rows.scroll_y
        self._rows = rows
        # A `Content` is never read as markup.
        self.rows.set_options(
            Option(Content.assemble(row.text), disabled=not row.action) for row in rows
        )
        candidates = same or usable
        self.rows.highlighted = min(candidates, key=lambda index: abs(index - place), default=None)
        self.rows.scroll_y = scroll

    async def action_open(self) -> None:
        action = None if self.rows.highlighted is None else self._rows[self.rows.highlighted].action
        if action:
            self.show_notice(Notice())
            await action()

    # Actions for rows

    def opens(self, make_page: Callable[..., Page[Any]], *arguments: object) -> Action:
        async def action() -> None:
            await self.app.push_screen(make_page(self.session, *arguments))

        return action

    def seats(self, seat_request: SeatRequest) -> Action:
        async def action() -> None:
            self.session.request_seat(seat_request)

        return action

    def runs(self, job: Action) -> Action:
        """In the background. A refusal is shown."""

        async def action() -> None:
            self._start(job)

        return action

    def sends(self, request: ClubRequest) -> Action:
        return self.runs(partial(self._change, request))

    def asks_to_choose(
        self, question: str, detail: str, options: Sequence[tuple[str, ClubRequest]]
    ) -> Action:
        def on_answer(index: int | None) -> None:
            if index is not None:
                self._start(partial(self._change, options[index][1]))

        async def action() -> None:
            labels = {index: label for index, (label, _request) in enumerate(options)}
            await self.app.push_screen(ConfirmDialog(question, detail, labels), on_answer)

        return action

    def asks_for_text(
        self, question: str, length: int, request: Callable[[str], ClubRequest], text: str = ""
    ) -> Action:
        def on_answer(answer: str | None) -> None:
            if answer is not None and answer != text:
                self._start(partial(self._change, request(answer)))

        async def action() -> None:
            await self.app.push_screen(TextDialog(question, "", length, text), on_answer)

        return action

    async def _change(self, request: ClubRequest) -> None:
        await self.club.ask(request, object)
        self.reload()

    def _start(self, job: Action) -> None:
        async def run() -> None:
            try:
                await job()
            except Refusal as refusal:
                self.complain(refusal_text(refusal))

        self.start_job("action", run)


def _identity(row: Row) -> object:
    return str(row.text) if row.key is None else row.key


def _without_gap_at_top(rows: list[Row]) -> list[Row]:
    return rows[1:] if rows and rows[0] == Row("") else rows
