"""What the lobby hands to each of the club's screens."""

from collections.abc import Callable
from dataclasses import dataclass

from gomoku_tui.play.seat_requests import SeatRequest
from gomoku_tui.protocol.club_access import ClubAccess, ClubLobby
from gomoku_tui.protocol.club_answers import Identity
from gomoku_tui.ui.services import Services


@dataclass(frozen=True, slots=True)
class LobbySession:
    services: Services
    lobby: ClubLobby
    club: ClubAccess
    request_seat: Callable[[SeatRequest], None]

    @property
    def you(self) -> Identity:
        agenda = self.club.state.agenda
        if agenda:
            return agenda.you
        return Identity(self.lobby.name, admin=False, guest=bool(self.lobby.rejoin_code))

    @property
    def blocked(self) -> list[str]:
        agenda = self.club.state.agenda
        return agenda.blocked if agenda else []
