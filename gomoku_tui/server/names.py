"""Gives each visitor a name that nobody else has."""

from collections.abc import Callable

from gomoku_tui.server import identity
from gomoku_tui.storage.server_store import ServerStore


class Names:
    def __init__(self, store: ServerStore, is_connected_or_seated: Callable[[str], bool]) -> None:
        self._store = store
        self._is_connected_or_seated = is_connected_or_seated

    def holder_of(self, name: str) -> str:
        """The id of whoever has that name or one that looks like it, or an empty string."""
        return self._store.names.holder_of(identity.fold_name(name))

    def claim(self, name: str, visitor_id: str) -> bool:
        """An account keeps its names permanently, and a guest while connected or seated."""
        holder = self.holder_of(name)
        is_held = holder and (not identity.is_guest(holder) or self._is_connected_or_seated(holder))
        if is_held and holder != visitor_id:
            return False
        self._store.names.give(identity.fold_name(name), visitor_id)
        return True

    def claim_nearest(self, user_name: str, visitor_id: str) -> str:
        """The name itself, or else one with a tag."""
        candidates = identity.candidate_names(user_name, visitor_id)
        return next(name for name in candidates if self.claim(name, visitor_id))
