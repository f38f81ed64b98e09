"""Carries out one client's requests about tables. A client follows either the lobby or one room."""

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.protocol import codec, features, wire
from gomoku_tui.protocol.features import Feature, Features
from gomoku_tui.server.attendance import Send
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.club.seating import setup_for
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.room import Room


class TableRequests:
    def __init__(self, club: Club, visitor: Visitor, client_features: Features, send: Send) -> None:
        self.visitor = visitor
        self.features = client_features
        self.room: Room | None = None  # The one that the client follows.
        self._club = club
        self._send = send
        self._seat = WATCHER

    @property
    def knows_club(self) -> bool:
        return Feature.CLUB in self.features

    def welcome(self) -> wire.Welcome:
        room = self._club.registry.room_of(self.visitor)
        return wire.Welcome(
            version=wire.VERSION,
            name=self.visitor.name,
            rejoin=self.visitor.rejoin_code,
            table=room.code if room and self._can_read(room) else "",
            features=sorted(features.ALL),
        )

    def handle(self, request: wire.Request) -> None:
        """Raises `Refusal` or `WireError`."""
        match request:
            case wire.Browse():
                self._browse()
            case wire.Create() | wire.Seek():
                self._create_or_seek(request)
            case wire.Join():
                room = self._find_room(request.code)
                self._club.seating.join(self.visitor, room)
                self._sit(room)
            case wire.Watch():
                self._enter(self._find_room(request.code), WATCHER)
            case wire.Leave():
                self._leave()
            case wire.Say():
                self._club.people.check_may_speak(self.visitor)
                self._current_room().say(self._seat, request.text)
            case wire.Shown() if self.room:
                self.room.on_shown(self._send)
            case _ if isinstance(request, wire.ActionRequest):
                self._current_room().act(self._seat, codec.action_from_wire(request))

    def move_to(self, room: Room) -> None:
        """The server has seated the visitor there."""
        if room.closed or not self._can_read(room):
            return
        if self.knows_club:
            self._send(codec.encode(wire.Seated(room.code)))
        self._sit(room)

    def unsubscribe(self) -> None:
        self._club.lobby.unsubscribe(self._send)
        self._club.news.unsubscribe(self._send)
        if self.room:
            self.room.remove_client(self._send)
        self.room = None

    def _browse(self) -> None:
        self.unsubscribe()
        self._club.lobby.subscribe(self._send, self.features)
        if self.knows_club:
            self._club.news.subscribe(self._send, self.visitor)

    def _create_or_seek(self, request: wire.Create | wire.Seek) -> None:
        setup = setup_for(self.visitor, request.terms)
        features.require(setup, self.features)
        if isinstance(request, wire.Create):
            room = self._club.seating.create(self.visitor, setup, listed=request.listed)
        else:
            room = self._club.seating.seek(self.visitor, setup)
        self._sit(room)

    def _leave(self) -> None:
        room = self._current_room()
        if self._seat != WATCHER and not room.closed:
            self._club.registry.close(room, leaver=self._seat)

    def _find_room(self, code: str) -> Room:
        room = self._club.registry.find(code)
        features.require(room.match.setup, self.features)
        return room

    def _current_room(self) -> Room:
        if not self.room:
            raise Refusal(Reason.NOT_SEATED)
        return self.room

    def _can_read(self, room: Room) -> bool:
        return features.needed_for(room.match.setup) <= self.features

    def _sit(self, room: Room) -> None:
        self._enter(room, room.seat_of(self.visitor.id))

    def _enter(self, room: Room, seat: int) -> None:
        self.unsubscribe()
        self.room = room
        self._seat = seat
        room.add_client(self._send, seat, follows_clock=Feature.CLOCK_SYNC in self.features)
