"""Lets a visitor in, as an account or as a guest."""

from collections.abc import Callable

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind, normalize_code
from gomoku_tui.server import identity
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.names import Names
from gomoku_tui.storage.server_store import ServerStore

Admit = Callable[[str], Visitor]  # Takes a rejoin code, or an empty one.


class Admission:
    def __init__(self, store: ServerStore, names: Names, accounts: Accounts) -> None:
        self._store = store
        self._names = names
        self._accounts = accounts
        self._guest_ids: set[str] = set()  # Those whose rejoin codes work.

    def restore(self) -> None:
        """Forgets the guests who have no match. Raises `StorageError`."""
        self._store.delete_visitors_without_matches(identity.GUEST_PREFIX)
        self._store.names.load()
        self._guest_ids = self._store.visitors_with_matches(identity.GUEST_PREFIX)

    def admit(self, key: str, user_name: str, rejoin_code: str, is_admin: bool = False) -> Visitor:
        """`key` is the fingerprint of a proven public key, or empty. Raises `NetworkError`."""
        account = self._accounts.with_key(key)
        if account and account.banned:
            raise NetworkError(NetworkErrorKind.BANNED)
        if rejoin_code or not key:
            return self._admit_guest(user_name, rejoin_code)
        account = account or self._accounts.create(key, user_name)
        return Visitor(account.id, account.name, key=key, is_admin=is_admin)

    def _admit_guest(self, user_name: str, rejoin_code: str) -> Visitor:
        code = normalize_code(rejoin_code) or identity.new_code(identity.REJOIN_CODE_LENGTH)
        guest_id = identity.guest_id(code)
        if rejoin_code and guest_id not in self._guest_ids:
            raise NetworkError(NetworkErrorKind.UNKNOWN_GUEST)
        self._guest_ids.add(guest_id)
        return Visitor(guest_id, self._names.claim_nearest(user_name, guest_id), code)
