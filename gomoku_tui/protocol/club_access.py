"""A server's club as one visitor reaches it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from gomoku_tui.play.lobby import Lobby
from gomoku_tui.protocol.club_answers import ClubState
from gomoku_tui.protocol.club_requests import ClubRequest

Answer = TypeVar("Answer")


class ClubAccess(Protocol):
    """Every text in the state and in an answer is safe to show."""

    state: ClubState
    listeners: list[Callable[[], object]]  # Called after each change of the state.
    on_seated: Callable[[str], object]  # Takes the code of a table that the server has opened.

    async def ask(self, request: ClubRequest, answer_type: type[Answer]) -> Answer:
        """Raises `Refusal`."""


class ClubLobby(Lobby, Protocol):
    @property
    def club(self) -> ClubAccess | None:
        """None if the server is too old to have one."""
