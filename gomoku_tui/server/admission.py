"""Lets visitors in, each under a name that nobody else has, and counts them."""

from collections import Counter
from collections.abc import Callable, Container

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind, normalize_code
from gomoku_tui.server import identity
from gomoku_tui.server.identity import Visitor
from gomoku_tui.storage.history import History
from gomoku_tui.storage.server_store import ServerStore


class Admission:
    def __init__(
        self, store: ServerStore, seated_ids: Container[str], on_change: Callable[[], None]
    ) -> None:
        self._connections: Counter[str] = Counter()  # By the visitor's id.
        self._store = store
        self._seated_ids = seated_ids
        self._on_change = on_change
        self._guest_ids: set[str] = set()  # Those whose rejoin codes work.

    def restore(self) -> None:
        """Forgets the guests who have no match. Raises `StorageError`."""
        self._store.delete_visitors_without_matches(identity.GUEST_PREFIX)
        self._store.load_names()
        self._guest_ids = self._store.visitors_with_matches(identity.GUEST_PREFIX)

    @property
    def visitor_count(self) -> int:
        return len(self._connections)

    def admit(self, key: str, user_name: str, rejoin_code: str) -> Visitor:
        """`key` is the fingerprint of a proven public key, or empty. Raises `NetworkError`."""
        guest_code = normalize_code(rejoin_code)
        if not guest_code and not key:
            guest_code = identity.new_code(identity.REJOIN_CODE_LENGTH)
        visitor_id = identity.guest_id(guest_code) if guest_code else key
        if rejoin_code and visitor_id not in self._guest_ids:
            raise NetworkError(NetworkErrorKind.UNKNOWN_GUEST)
        if guest_code:
            self._guest_ids.add(visitor_id)
        names = identity.candidate_names(user_name, visitor_id)
        name = next(names)
        while not self._claim_name(name, visitor_id):
            name = next(names)
        return Visitor(visitor_id, name, guest_code)

    def history_of(self, visitor: Visitor) -> History:
        return self._store.history_of(visitor.id)

    def add_connection(self, visitor: Visitor) -> None:
        self._connections[visitor.id] += 1
        self._on_change()

    def remove_connection(self, visitor: Visitor) -> None:
        self._connections[visitor.id] -= 1
        if not self._connections[visitor.id]:
            del self._connections[visitor.id]
        self._on_change()

    def _claim_name(self, name: str, visitor_id: str) -> bool:
        """A key keeps its names permanently, and a guest while connected or seated."""
        folded_name = identity.fold_name(name)
        holder = self._store.holder_of(folded_name)
        if holder == visitor_id:
            return True
        is_held_by_key = holder and not holder.startswith(identity.GUEST_PREFIX)
        if is_held_by_key or self._is_connected_or_seated(holder):
            return False
        self._store.give_name(folded_name, visitor_id)
        return True

    def _is_connected_or_seated(self, visitor_id: str) -> bool:
        return visitor_id in self._connections or visitor_id in self._seated_ids
