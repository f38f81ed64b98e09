"""Sends the list of tables to the clients in the lobby, now and after each change."""

from collections.abc import Callable, Collection
from typing import Final

from gomoku_tui.play.lobby import Listing
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, features, wire
from gomoku_tui.protocol.features import Features
from gomoku_tui.server.attendance import Send
from gomoku_tui.server.delayed_call import DelayedCall
from gomoku_tui.server.room import Room

_DELAY_MS: Final = 500  # Changes are gathered for this long, so a busy list stays cheap.
_MAX_LISTED: Final = 100


class LobbyPublisher:
    def __init__(
        self, rooms: Collection[Room], count_visitors: Callable[[], int], time_source: TimeSource
    ) -> None:
        """`rooms` is a live view."""
        self._rooms = rooms
        self._count_visitors = count_visitors
        self._subscribers: dict[Send, Features] = {}
        self._publication = DelayedCall(time_source, _DELAY_MS, self._publish)

    def subscribe(self, send: Send, client_features: Features) -> None:
        self._subscribers[send] = client_features
        send(self._line_for(client_features))

    def unsubscribe(self, send: Send) -> None:
        self._subscribers.pop(send, None)

    def publish_soon(self) -> None:
        if self._subscribers:
            self._publication.schedule()

    def stop(self) -> None:
        self._publication.cancel()

    def _publish(self) -> None:
        feature_sets = set(self._subscribers.values())
        lines = {feature_set: self._line_for(feature_set) for feature_set in feature_sets}
        for send, client_features in list(self._subscribers.items()):
            send(lines[client_features])

    def _line_for(self, client_features: Features) -> bytes:
        rooms = [room for room in self._rooms if _is_shown(room, client_features)]
        rooms.sort(key=lambda room: not room.waiting)  # Those with a free seat come first.
        del rooms[_MAX_LISTED:]
        listings = [Listing(room.code, room.setup, room.match.scores) for room in rooms]
        tables = list(map(codec.listing_to_wire, listings))
        return codec.encode(wire.Lobby(tables, self._count_visitors()))


def _is_shown(room: Room, client_features: Features) -> bool:
    is_attended = room.has_player_here or (room.waiting and room.match.setup.is_slow)
    if not room.record.listed or not is_attended:
        return False
    return features.needed_for(room.match.setup) <= client_features
