"""Lets visitors in, each under a name that nobody else has, and counts them."""

import logging
from collections import Counter
from collections.abc import Callable, Container

from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind, normalize_code
from gomoku_tui.server import identity
from gomoku_tui.server.identity import Visitor
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.server_store import ServerStore

_log = logging.getLogger("gomoku")


class Admission:
    def __init__(
        self, store: ServerStore, seated: Container[str], changed: Callable[[], None]
    ) -> None:
        self.present: Counter[str] = Counter()  # Each visitor's connections.
        self._store = store
        self._seated = seated
        self._changed = changed

    def admit(self, key: str, user_name: str, rejoin_code: str) -> Visitor:
        """`key` is the fingerprint of a proven public key, or empty. Raises `NetworkError`."""
        code = normalize_code(rejoin_code) or (
            "" if key else identity.new_code(identity.REJOIN_LENGTH)
        )
        visitor_id = identity.guest_id(code) if code else key
        names = identity.names_for(user_name, visitor_id)
        name = next(names)
        try:
            if rejoin_code and not (
                self._is_around(visitor_id) or self._store.has_played(visitor_id)
            ):
                raise NetworkError(NetworkErrorKind.UNKNOWN_GUEST)
            while not self._take_name(identity.folded(name), visitor_id):
                name = next(names)
        except StorageError as error:  # Whose the name is cannot be told, so it gets a tag.
            _log.error(storage_problem_text(error.problem))
            name = next(names)
        return Visitor(visitor_id, name, code)

    def count(self, visitor: Visitor, change: int) -> None:
        self.present[visitor.id] += change
        if not self.present[visitor.id]:
            del self.present[visitor.id]
        self._changed()

    def _take_name(self, name: str, visitor_id: str) -> bool:
        """A key keeps its names for good, and a guest while connected or seated."""
        if (holder := self._store.holder_of(name)) == visitor_id:
            return True
        if holder and (self._is_around(holder) or not holder.startswith(identity.GUEST)):
            return False
        self._store.give_name(name, visitor_id)
        return True

    def _is_around(self, visitor_id: str) -> bool:
        return visitor_id in self.present or visitor_id in self._seated
