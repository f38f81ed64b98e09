"""The rooms in which each visitor has a seat: one live one, and any number of slow ones."""

from gomoku_tui.server.room import Room


class SeatIndex:
    def __init__(self) -> None:
        self._live: dict[str, Room] = {}  # By the visitor's id.
        self._slow: dict[str, dict[str, Room]] = {}  # By the visitor's id, and then by code.

    def __contains__(self, visitor_id: str) -> bool:
        return visitor_id in self._live or visitor_id in self._slow

    def live_room(self, visitor_id: str) -> Room | None:
        return self._live.get(visitor_id)

    def slow_rooms(self, visitor_id: str) -> list[Room]:
        return list(self._slow.get(visitor_id, {}).values())

    def rooms_of(self, visitor_id: str) -> list[Room]:
        live_room = self.live_room(visitor_id)
        slow_rooms = self.slow_rooms(visitor_id)
        return [live_room, *slow_rooms] if live_room else slow_rooms

    def is_busy(self, visitor_id: str) -> bool:
        """Whether the visitor is in a live match that has both its players, and is not over."""
        room = self.live_room(visitor_id)
        return room is not None and not room.waiting and not room.match.outcome

    def add(self, room: Room) -> None:
        for visitor_id in filter(None, room.record.visitors):
            if room.match.setup.is_slow:
                self._slow.setdefault(visitor_id, {})[room.code] = room
            else:
                self._live[visitor_id] = room

    def remove(self, room: Room) -> None:
        for visitor_id in filter(None, room.record.visitors):
            if not room.match.setup.is_slow:
                del self._live[visitor_id]
                continue
            del self._slow[visitor_id][room.code]
            if not self._slow[visitor_id]:
                del self._slow[visitor_id]
