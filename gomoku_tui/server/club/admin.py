"""What only an admin may do. Each act is logged."""

from itertools import islice
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.server import identity
from gomoku_tui.server.club.accounts import Account, Accounts
from gomoku_tui.server.club.tournaments import Tournaments
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.log import log
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.server.room import Room
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.storage.club_records import ClubRecords
from gomoku_tui.storage.server_store import ServerStore

_MAX_LISTED: Final = 300


class Admin:
    def __init__(
        self,
        store: ServerStore,
        accounts: Accounts,
        online: OnlineVisitors,
        registry: RoomRegistry,
        tournaments: Tournaments,
    ) -> None:
        self.motd = ""
        self._database = store.history.database
        self._messages = ClubRecords(self._database, "message", str)
        self._accounts = accounts
        self._online = online
        self._registry = registry
        self._tournaments = tournaments
        self._started = registry.time_source.now()

    def restore(self) -> None:
        self.motd = "".join(self._messages.load())

    def answer(self, visitor: Visitor, request: requests.AdminRequest) -> answers.Status | None:
        """Raises `Refusal`."""
        if not visitor.is_admin:
            raise Refusal(Reason.NOT_AN_ADMIN)
        match request:
            case requests.Status():
                return self._status()
            case requests.Ban():
                self._ban(visitor, self._accounts.id_of(request.name))
            case requests.Unban():
                account = self._account_named(request.name)
                account.banned = False
                self._accounts.save(account)
            case requests.Mute() | requests.Unmute():
                account = self._account_named(request.name)
                account.muted = isinstance(request, requests.Mute)
                self._accounts.save(account)
            case requests.Rename():
                account = self._account_named(request.name)
                self._accounts.rename(account, request.new_name)
                account.name_is_fixed = True
                self._accounts.save(account)
            case requests.Close():
                self._registry.find(request.code).abandon()
            case requests.Adjudicate():
                room = self._registry.find(request.code)
                room.adjudicate(_seat_named(request.winner, room) if request.winner else None)
            case requests.Motd():
                self.motd = clean_text(request.text)
                self._messages.save("motd", self.motd)
        log.info(f"Admin {visitor.name} ({visitor.key}): {requests.describe(request)}")
        return None

    def _ban(self, admin: Visitor, visitor_id: str) -> None:
        """A guest has no key to refuse, and is only sent away."""
        if visitor_id == admin.id:
            raise Refusal(Reason.YOURSELF)
        account = self._accounts.by_id.get(visitor_id)
        if account:
            account.banned = True
            self._accounts.save(account)
        for runner in self._tournaments.entered_by(visitor_id):
            runner.leave(visitor_id)
        rooms = self._registry.seats.rooms_of(visitor_id)
        self._online.dismiss(visitor_id, NetworkErrorKind.BANNED)
        for room in rooms:
            if room.waiting or not room.setup.is_slow:
                self._registry.close(room, leaver=room.seat_of(visitor_id))

    def _account_named(self, name: str) -> Account:
        account = self._accounts.by_id.get(self._accounts.id_of(name))
        if not account:
            raise Refusal(Reason.NEEDS_ACCOUNT)
        return account

    def _status(self) -> answers.Status:
        accounts = [account for account in self._accounts.by_id.values() if account.keys]
        latest_rooms = islice(reversed(self._registry.rooms.values()), _MAX_LISTED)
        return answers.Status(
            minutes_up=(self._registry.time_source.now() - self._started) // 60_000,
            visitors=self._online.count,
            accounts=len(accounts),
            table_count=len(self._registry.rooms),
            tournaments=len(self._tournaments.unfinished),
            saving=not self._database.writes.problem,
            banned=[account.name for account in accounts if account.banned],
            muted=[account.name for account in accounts if account.muted],
            tables=[
                answers.OpenTable(room.code, room.setup.names, codec.terms_to_wire(room.setup))
                for room in latest_rooms
            ],
        )


def _seat_named(name: str, room: Room) -> int:
    """By the player's present name, or by the one that the match began with."""
    for names in (room.setup.names, room.match.setup.names):
        for seat, seated_name in enumerate(names):
            if seated_name and identity.fold_name(seated_name) == identity.fold_name(name):
                return seat
    raise Refusal(Reason.NO_SUCH_PERSON)
