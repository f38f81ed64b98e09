"""Who is connected, and how to reach each of their terminals and clients."""

from collections.abc import Callable
from dataclasses import dataclass

from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.room import Room


@dataclass(frozen=True, slots=True, eq=False)
class Connection:
    visitor: Visitor
    dismiss: Callable[[NetworkErrorKind], None]
    take_to: Callable[[Room], None] = lambda room: None  # A terminal's app is a client of its own.


class OnlineVisitors:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._connections: dict[str, list[Connection]] = {}  # By the visitor's id.
        self._on_change = on_change

    def __contains__(self, visitor_id: str) -> bool:
        return visitor_id in self._connections

    @property
    def count(self) -> int:
        return len(self._connections)

    @property
    def visitors(self) -> list[Visitor]:
        return [connections[0].visitor for connections in self._connections.values()]

    def connections_of(self, visitor_id: str) -> list[Connection]:
        return list(self._connections.get(visitor_id, []))

    def add(self, connection: Connection) -> None:
        self._connections.setdefault(connection.visitor.id, []).append(connection)
        self._on_change()

    def remove(self, connection: Connection) -> None:
        connections = self._connections[connection.visitor.id]
        connections.remove(connection)
        if not connections:
            del self._connections[connection.visitor.id]
        self._on_change()

    def dismiss(self, visitor_id: str, kind: NetworkErrorKind, key: str = "") -> None:
        """With a key, only the connections that logged in with it."""
        for connection in self.connections_of(visitor_id):
            if key in ("", connection.visitor.key):
                connection.dismiss(kind)

    def take_players_to(self, room: Room) -> None:
        for visitor_id in room.record.visitors:
            for connection in self.connections_of(visitor_id):
                connection.take_to(room)
