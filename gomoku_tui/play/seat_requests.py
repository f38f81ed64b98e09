"""Ways to get a seat in a lobby, as values that can be passed on and run later."""

from collections.abc import Awaitable, Callable

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup
from gomoku_tui.play.lobby import Lobby, OnlineSeat

SeatRequest = Callable[[Lobby], Awaitable[OnlineSeat]]


def joining(code: str) -> SeatRequest:
    """Whoever comes too late for the seat watches."""

    async def join(lobby: Lobby) -> OnlineSeat:
        try:
            return await lobby.join(code)
        except Refusal as refusal:
            if refusal.reason is not Reason.TABLE_FULL:
                raise
            return await lobby.watch(code)

    return join


def watching(code: str) -> SeatRequest:
    return lambda lobby: lobby.watch(code)


def creating(setup: Setup, *, listed: bool = False) -> SeatRequest:
    return lambda lobby: lobby.create(setup, listed=listed)


def seeking(setup: Setup) -> SeatRequest:
    return lambda lobby: lobby.seek(setup)
