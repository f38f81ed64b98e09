"""Who is at a server's table, and what they have said."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final

CLAIM_SECONDS: Final = 60
MAX_CHAT_LENGTH: Final = 200
RETURN_SECONDS: Final = 300  # In place of `CLAIM_SECONDS`, after a failure of the server.


class Presence(StrEnum):
    VACANT = "vacant"
    HERE = "here"
    AWAY = "away"
    OVERDUE = "overdue"  # Away for so long that the other may claim the match.
    LEFT = "left"  # The player gave up the seat, which closes the table.


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: int
    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class RoomState:
    code: str
    presence: tuple[Presence, Presence]
    watchers: int = 0
    chat: tuple[ChatLine, ...] = ()  # The latest lines.
    connected: bool = True  # False while this client is reconnecting.
    in_tournament: bool = False

    @property
    def waiting(self) -> bool:
        return Presence.VACANT in self.presence

    @property
    def closed(self) -> bool:
        return Presence.LEFT in self.presence
