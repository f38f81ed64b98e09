"""Beside the lobby's list: who is here, and the chat."""

from typing import Final

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import _
from gomoku_tui.ui.online.chat_log import ChatLog
from gomoku_tui.ui.online.club.lobby_session import LobbySession

_MOST_NAMES: Final = 12


class LobbySide(Vertical):
    def __init__(self, session: LobbySession) -> None:
        super().__init__()
        self._session = session
        self._people = Static(id="people")
        self._shown_people = ""
        self._chat = ChatLog()

    def compose(self) -> ComposeResult:
        yield self._people
        yield self._chat

    def show_state(self) -> None:
        state = self._session.club.state
        names = [
            Content.styled(each.name, "$muted" if each.playing else "")
            for each in state.people[:_MOST_NAMES]
        ]
        if len(state.people) > _MOST_NAMES:
            names.append(Content("…"))
        people = Content.assemble((_("Here now: "), "bold"), Content(", ").join(names))
        if people.markup != self._shown_people:
            self._shown_people = people.markup
            self._people.update(people)
        self._chat.lines = tuple(
            (each.name, each.text) for each in state.chat if each.name not in self._session.blocked
        )
