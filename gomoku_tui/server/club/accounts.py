"""The accounts: each is a name with its keys."""

from collections.abc import Callable
from typing import Final

from msgspec import Struct

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.server import identity
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.names import Names
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.storage.club_records import ClubRecords
from gomoku_tui.storage.server_store import ServerStore

_MOST_FORMER_NAMES: Final = 20


class Account(Struct, omit_defaults=True):
    """It is stored as it is. A field may be added, with a default."""

    id: str  # Usually its first key, under which release 1.0 stored the visitor's games.
    name: str
    keys: list[str]  # Fingerprints. None is left once the last has joined another account.
    blocked: list[str] = []  # Ids.
    banned: bool = False
    muted: bool = False
    name_is_fixed: bool = False  # By an admin.
    former_names: list[str] = []  # Its earlier games are tallied under these.

    def remember_names(self, *names: str) -> None:
        self.former_names = list(dict.fromkeys([*self.former_names, *names]))[-_MOST_FORMER_NAMES:]


class Accounts:
    """A method that takes a name or a visitor may raise `Refusal`."""

    def __init__(self, store: ServerStore, names: Names, online: OnlineVisitors) -> None:
        self.by_id: dict[str, Account] = {}
        self.on_rename: Callable[[Account], None] = lambda account: None
        self._by_key: dict[str, Account] = {}
        self._records = ClubRecords(store.history.database, "account", Account)
        self._store = store
        self._names = names
        self._online = online

    def restore(self) -> None:
        """After the names are loaded. Raises `StorageError`."""
        for account in self._records.load():
            self._index(account)
        for holder in self._store.names.holders:
            if holder not in self.by_id and not identity.is_guest(holder):
                self._adopt(holder)

    def _adopt(self, key: str) -> None:
        """A visitor of release 1.0. If no match has their name as typed, their next login will."""
        for name in self._store.names_at_tables(key):
            if self._names.holder_of(name) == key:
                self.save(Account(key, name, [key]))
                return

    def create(self, key: str, user_name: str) -> Account:
        account_id = key
        while account_id in self.by_id:  # The key was removed from the account that it began.
            account_id += "+"
        account = Account(account_id, self._names.claim_nearest(user_name, account_id), [key])
        self.save(account)
        return account

    def save(self, account: Account) -> None:
        self._index(account)
        self._records.save(account.id, account)

    def _index(self, account: Account) -> None:
        self.by_id[account.id] = account
        self._by_key.update(dict.fromkeys(account.keys, account))

    def remove_key(self, account: Account, key: str) -> None:
        account.keys.remove(key)
        del self._by_key[key]
        self.save(account)

    def rename(self, account: Account, name: str) -> None:
        if not identity.is_plain_name(name):
            raise Refusal(Reason.BAD_NAME)
        if not self._names.claim(name, account.id):
            raise Refusal(Reason.NAME_TAKEN)
        account.remember_names(account.name)
        account.name = name
        self.save(account)
        for connection in self._online.connections_of(account.id):
            connection.visitor.name = name
        self.on_rename(account)

    # Finding people

    def with_key(self, key: str) -> Account | None:
        return self._by_key.get(key)

    def of(self, visitor: Visitor) -> Account:
        visitor.require_account()
        return self.by_id[visitor.id]

    def id_of(self, name: str) -> str:
        """An account's, or that of a guest who is here."""
        visitor_id = self._names.holder_of(name)
        if not self.name_of(visitor_id):
            raise Refusal(Reason.NO_SUCH_PERSON)
        return visitor_id

    def name_of(self, visitor_id: str) -> str:
        """Empty for a guest who has gone."""
        if visitor_id in self.by_id:
            return self.by_id[visitor_id].name
        connections = self._online.connections_of(visitor_id)
        return connections[0].visitor.name if connections else ""

    def record_of(self, visitor_id: str) -> Account:
        """For a guest, one that is never stored."""
        return self.by_id.get(visitor_id) or Account(visitor_id, self.name_of(visitor_id), [])

    def are_blocked(self, one: str, other: str) -> bool:
        """Whether either has blocked the other."""
        return other in self.record_of(one).blocked or one in self.record_of(other).blocked
