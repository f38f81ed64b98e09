"""Converts between lines, wire messages and the core's values.

Reading trusts nothing. Bad input raises `WireError`, so any other exception is a bug.
"""

from enum import Enum
from typing import Final, TypeVar, cast, get_args

import msgspec

from gomoku_tui.core import actions
from gomoku_tui.core.clock import DAY_MS, TimeControl
from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Computer, Setup, SetupError, parse_named_opening
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import (
    CODE_LENGTH,
    Listing,
    NetworkError,
    NetworkErrorKind,
    normalize_code,
)
from gomoku_tui.play.room_state import Presence
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.club_requests import AnyClubRequest
from gomoku_tui.protocol.features import MissingFeatures

Value = TypeVar("Value")
Member = TypeVar("Member", bound=Enum)

_MAX_DETAIL_LENGTH: Final = 200
_BYE_REASONS: Final = (
    NetworkErrorKind.VERSION,
    NetworkErrorKind.UNKNOWN_GUEST,
    NetworkErrorKind.MESSAGE_TOO_LONG,
    NetworkErrorKind.TOO_FAST,
    NetworkErrorKind.IDLE,
    NetworkErrorKind.STOPPING,
    NetworkErrorKind.BANNED,
    NetworkErrorKind.RELINKED,
    NetworkErrorKind.KEY_REMOVED,
)
# A client of release 1.0 can run into these, and does not know them.
_CLUB_REASONS_AT_A_TABLE: Final = (Reason.NEEDS_ACCOUNT, Reason.BLOCKED, Reason.MUTED)


class WireError(Exception):
    """The other side sent something that the protocol does not allow."""


# Lines


class _IdField(msgspec.Struct):
    id: wire.Count | None = None


class _TypeField(msgspec.Struct):
    type: str


_ID_FIELD: Final = msgspec.json.Decoder(_IdField)
_TYPE_FIELD: Final = msgspec.json.Decoder(_TypeField)
_LISTING: Final = msgspec.json.Decoder(wire.Listing)
_CLIENT_MESSAGE: Final[msgspec.json.Decoder[wire.ClientMessage | AnyClubRequest]] = (
    msgspec.json.Decoder(wire.ClientMessage | AnyClubRequest)
)
_SERVER_MESSAGE: Final[msgspec.json.Decoder[wire.ServerMessage]] = msgspec.json.Decoder(
    wire.ServerMessage
)
_SERVER_MESSAGE_TYPES: Final = {kind.__name__.lower() for kind in get_args(wire.ServerMessage)}


def encode(message: wire.Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode_request_id(line: bytes) -> int | None:
    """Read on its own, so that the refusal of a malformed request can carry it."""
    return decode(_ID_FIELD, line).id


def decode_client_message(line: bytes) -> wire.ClientMessage | AnyClubRequest:
    return decode(_CLIENT_MESSAGE, line)


def decode_server_message(line: bytes) -> wire.ServerMessage | None:
    """None for a type of message that this release does not know."""
    if decode(_TYPE_FIELD, line).type not in _SERVER_MESSAGE_TYPES:
        return None
    return decode(_SERVER_MESSAGE, line)


def decode(decoder: msgspec.json.Decoder[Value], data: bytes | msgspec.Raw) -> Value:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise WireError(str(error)) from error


# Codes and moves


def code_of(member: Enum) -> str:
    return member.name.lower()


def member_of(enum: type[Member], code: str) -> Member | None:
    return enum.__members__.get(code.upper())


def _move_from_wire(text: str) -> Move:
    try:
        return parse_move(text)
    except ValueError as error:
        raise WireError(str(error)) from error


def _point_from_wire(text: str) -> Point:
    move = _move_from_wire(text)
    if not isinstance(move, Point):
        raise WireError(f"{text!r} is not a point")
    return move


def presence_from_wire(codes: tuple[str, str]) -> tuple[Presence, Presence]:
    """An unknown code counts as `here`, which neither stops the game nor closes the table."""
    first = member_of(Presence, codes[0]) or Presence.HERE
    second = member_of(Presence, codes[1]) or Presence.HERE
    return first, second


def event_to_wire(event: actions.Event | None) -> wire.Event | None:
    if not event:
        return None
    return wire.Event(code_of(event.change), event.seat)


def event_from_wire(record: wire.Event | None) -> actions.Event | None:
    """None for an unknown change too."""
    if not record:
        return None
    change = member_of(actions.Change, record.change)
    return actions.Event(change, record.seat) if change else None


def error_from_wire(bye: wire.Bye) -> NetworkError:
    kind = member_of(NetworkErrorKind, bye.reason)
    if kind in _BYE_REASONS:
        return NetworkError(kind)
    return NetworkError(NetworkErrorKind.TURNED_AWAY, bye.reason)


# Actions and refusals


def action_to_wire(action: actions.Action) -> wire.ActionRequest:
    match action:
        case actions.Place(move, turn):
            return wire.Place(str(move), turn)
        case actions.Choose(choice, turn):
            return wire.Choose(choice, turn)
        case actions.Declare(count, turn):
            return wire.Declare(count, turn)
        case actions.Propose(points, turn):
            return wire.Propose(list(map(str, points)), turn)
        case actions.Pick(point, turn):
            return wire.Pick(str(point), turn)
        case actions.Answer(offer_id, accept):
            return wire.Answer(offer_id, accept)
        case actions.Command():
            return wire.Do(cast(wire.CommandName, code_of(action)))


def action_from_wire(request: wire.ActionRequest) -> actions.Action:
    match request:
        case wire.Place():
            return actions.Place(_move_from_wire(request.move), request.turn)
        case wire.Choose():
            return actions.Choose(request.choice, request.turn)
        case wire.Declare():
            return actions.Declare(request.count, request.turn)
        case wire.Propose():
            return actions.Propose(tuple(map(_point_from_wire, request.points)), request.turn)
        case wire.Pick():
            return actions.Pick(_point_from_wire(request.point), request.turn)
        case wire.Answer():
            return actions.Answer(request.offer, request.accept)
        case wire.Do():
            return actions.Command[request.command.upper()]


def bad_request(request_id: int | None, problem: str) -> wire.Refused:
    """The problem may quote the client's text, so it is escaped and cut short."""
    detail = problem.encode("unicode_escape").decode()[:_MAX_DETAIL_LENGTH]
    return wire.Refused(request_id, code_of(Reason.BAD_REQUEST), detail=detail)


def refusal_to_wire(
    request_id: int | None, refusal: Refusal, *, knows_club: bool = True
) -> wire.Refused:
    if refusal.reason in _CLUB_REASONS_AT_A_TABLE and not knows_club:
        return bad_request(request_id, refusal.reason)
    if isinstance(refusal, MissingFeatures):
        # The client may be as old as 1.0, so the reason is one that 1.0 has.
        names = sorted(map(str, refusal.missing))
        message = bad_request(request_id, f"this table needs the features: {', '.join(names)}")
        message.features = names
        return message
    point = str(refusal.point) if refusal.point else ""
    stones = [str(stone) for stone in refusal.stones]
    return wire.Refused(request_id, code_of(refusal.reason), point, stones)


def refusal_from_wire(message: wire.Refused) -> Refusal:
    """An unknown reason counts as `bad_request`."""
    if message.features:
        return Refusal(Reason.MISSING_FEATURE)
    reason = member_of(Reason, message.reason) or Reason.BAD_REQUEST
    point = _point_from_wire(message.point) if message.point else None
    stones = tuple(_point_from_wire(stone) for stone in message.stones)
    return Refusal(reason, point, stones)


# Terms and listings


def terms_to_wire(setup: Setup) -> wire.Terms:
    computer = setup.computers[1]
    return wire.Terms(
        rule=setup.rule,
        opening=setup.opening,
        size=setup.size,
        wins=setup.wins,
        first=setup.first,
        keep_colours=setup.keep_colours,
        clock_ms=setup.time.bank,
        increment_ms=setup.time.increment,
        move_ms=0 if setup.is_slow else setup.time.per_move,
        computer=round(computer.level) if computer else 0,
        unassisted=not setup.assisted,
        named_opening=setup.named_opening.code if setup.named_opening else "",
        rated=setup.rated,
        single_game=setup.single_game,
        days=setup.time.days,
    )


def setup_from_wire(terms: wire.Terms, names: tuple[str, str | None]) -> Setup:
    first_name = clean_text(names[0])
    second_name = clean_text(names[1]) if names[1] else None
    computer = Computer(terms.computer) if terms.computer else None
    time = TimeControl(terms.clock_ms, terms.increment_ms, terms.move_ms)
    wins = terms.wins
    if terms.days:
        time = TimeControl(per_move=terms.days * DAY_MS)
        wins = 1
    try:
        return Setup(
            names=(first_name, second_name),
            size=terms.size,
            wins=wins,
            first=terms.first,
            keep_colours=terms.keep_colours,
            time=time,
            rule=terms.rule,
            opening=terms.opening,
            networked=True,
            computers=(None, computer),
            assisted=not terms.unassisted,
            named_opening=parse_named_opening(terms.named_opening),
            rated=terms.rated,
            single_game=wins == 1 and (terms.single_game or terms.rated or bool(terms.days)),
        )
    except SetupError as error:
        raise WireError(str(error)) from error


def setup_of(terms: wire.Terms) -> Setup:
    """With stand-ins for the names, to check the terms or to put them into words."""
    return setup_from_wire(terms, ("1", "2"))


def table_code_from_wire(code: str) -> str:
    return normalize_code(code)[:CODE_LENGTH]


def listing_to_wire(listing: Listing) -> msgspec.Raw:
    setup = listing.setup
    record = wire.Listing(listing.code, terms_to_wire(setup), setup.names, listing.scores)
    return msgspec.Raw(msgspec.json.encode(record))


def listing_from_wire(encoded: msgspec.Raw) -> Listing:
    record = decode(_LISTING, encoded)
    setup = setup_from_wire(record.terms, record.names)
    return Listing(table_code_from_wire(record.code), setup, record.scores)
