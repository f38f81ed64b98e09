"""Who is in the lobby, what they say there, and whom they block."""

from collections import deque
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.server.seat_index import SeatIndex

MAX_BLOCKED: Final = 200
_MAX_LISTED: Final = 300
_MAX_CHAT_LINES: Final = 30


class People:
    """A method that takes a visitor may raise `Refusal`."""

    def __init__(self, accounts: Accounts, online: OnlineVisitors, seats: SeatIndex) -> None:
        self._accounts = accounts
        self._online = online
        self._seats = seats
        self._chat: deque[tuple[str, str]] = deque(maxlen=_MAX_CHAT_LINES)  # Account and text.

    def here(self) -> list[answers.Person]:
        """Those who are free to play come first."""
        people = [
            answers.Person(each.name, self._seats.is_busy(each.id))
            for each in self._online.visitors
        ]
        people.sort(key=lambda person: (person.playing, person.name.casefold()))
        return people[:_MAX_LISTED]

    def chat(self) -> list[answers.LobbyLine]:
        """A mute or a ban also takes back what the person has said."""
        lines = [(self._accounts.by_id[account_id], text) for account_id, text in self._chat]
        return [
            answers.LobbyLine(account.name, text)
            for account, text in lines
            if not account.muted and not account.banned
        ]

    def check_may_speak(self, visitor: Visitor) -> None:
        if self._accounts.record_of(visitor.id).muted:
            raise Refusal(Reason.MUTED)

    def say(self, visitor: Visitor, text: str) -> None:
        """Not for a guest, or anyone who is muted could come back as one."""
        visitor.require_account()
        self.check_may_speak(visitor)
        if clean_text(text):
            self._chat.append((visitor.id, clean_text(text)))

    def set_name(self, visitor: Visitor, name: str) -> None:
        account = self._accounts.of(visitor)
        if account.name_is_fixed:
            raise Refusal(Reason.NAME_FIXED)
        self._accounts.rename(account, name)

    def blocked_by(self, visitor: Visitor) -> list[str]:
        names = map(self._accounts.name_of, self._accounts.record_of(visitor.id).blocked)
        return list(filter(None, names))

    def set_blocked(self, visitor: Visitor, name: str, *, blocked: bool) -> None:
        account = self._accounts.of(visitor)
        other = self._accounts.id_of(name)
        if other == visitor.id:
            raise Refusal(Reason.YOURSELF)
        # Guests who have gone are forgotten.
        rest = [each for each in account.blocked if each != other and self._accounts.name_of(each)]
        if blocked and len(rest) >= MAX_BLOCKED:
            raise Refusal(Reason.LIMIT_REACHED)
        account.blocked = [*rest, other] if blocked else rest
        self._accounts.save(account)
