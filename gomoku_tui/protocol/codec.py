"""Converts between lines, wire messages and the core's values.

Reading trusts nothing. Bad input raises `WireError`, so any other exception is a bug.
"""

from dataclasses import replace
from enum import Enum
from typing import Final, TypeVar, cast, get_args

import msgspec

from gomoku_tui.core import actions
from gomoku_tui.core.clock import Clocks, TimeControl
from gomoku_tui.core.match import Match, MatchEnd, MatchOutcome, Offer
from gomoku_tui.core.opening import Decision, parse_decision
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Computer, Setup, SetupError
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
)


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
_MATCH: Final = msgspec.json.Decoder(wire.Match)
_CLIENT_MESSAGE: Final[msgspec.json.Decoder[wire.ClientMessage]] = msgspec.json.Decoder(
    wire.ClientMessage
)
_SERVER_MESSAGE: Final[msgspec.json.Decoder[wire.ServerMessage]] = msgspec.json.Decoder(
    wire.ServerMessage
)
_SERVER_MESSAGE_TYPES: Final = {kind.__name__.lower() for kind in get_args(wire.ServerMessage)}


def encode(message: wire.Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode_request_id(line: bytes) -> int | None:
    """Read on its own, so that the refusal of a malformed request can carry it."""
    return _decode(_ID_FIELD, line).id


def decode_client_message(line: bytes) -> wire.ClientMessage:
    return _decode(_CLIENT_MESSAGE, line)


def decode_server_message(line: bytes) -> wire.ServerMessage | None:
    """None for a type of message that this release does not know."""
    if _decode(_TYPE_FIELD, line).type not in _SERVER_MESSAGE_TYPES:
        return None
    return _decode(_SERVER_MESSAGE, line)


def _decode(decoder: msgspec.json.Decoder[Value], data: bytes | msgspec.Raw) -> Value:
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise WireError(str(error)) from error


# Codes and moves


def code_of(member: Enum) -> str:
    return member.name.lower()


def _member_of(enum: type[Member], code: str) -> Member | None:
    return enum.__members__.get(code.upper())


def _move_from_wire(text: str) -> Move:
    try:
        return parse_move(text)
    except ValueError as error:
        raise WireError(str(error)) from error


def _decision_from_wire(text: str) -> Decision:
    try:
        return parse_decision(text)
    except ValueError as error:
        raise WireError(str(error)) from error


def _point_from_wire(text: str) -> Point:
    move = _move_from_wire(text)
    if not isinstance(move, Point):
        raise WireError(f"{text!r} is not a point")
    return move


def presence_from_wire(codes: tuple[str, str]) -> tuple[Presence, Presence]:
    """An unknown code counts as `here`, which neither stops the game nor closes the table."""
    first = _member_of(Presence, codes[0]) or Presence.HERE
    second = _member_of(Presence, codes[1]) or Presence.HERE
    return first, second


def event_to_wire(event: actions.Event | None) -> wire.Event | None:
    if not event:
        return None
    return wire.Event(code_of(event.change), event.seat)


def event_from_wire(record: wire.Event | None) -> actions.Event | None:
    """None for an unknown change too."""
    if not record:
        return None
    change = _member_of(actions.Change, record.change)
    return actions.Event(change, record.seat) if change else None


def error_from_wire(bye: wire.Bye) -> NetworkError:
    kind = _member_of(NetworkErrorKind, bye.reason)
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
        case wire.Answer():
            return actions.Answer(request.offer, request.accept)
        case wire.Do():
            return actions.Command[request.command.upper()]


def bad_request(request_id: int | None, problem: str) -> wire.Refused:
    """The problem may quote the client's text, so it is escaped and cut short."""
    detail = problem.encode("unicode_escape").decode()[:_MAX_DETAIL_LENGTH]
    return wire.Refused(request_id, code_of(Reason.BAD_REQUEST), detail=detail)


def refusal_to_wire(request_id: int | None, refusal: Refusal) -> wire.Refused:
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
    reason = _member_of(Reason, message.reason) or Reason.BAD_REQUEST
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
        move_ms=setup.time.per_move,
        computer=computer.level if computer else 0,
        unassisted=not setup.assisted,
    )


def setup_from_wire(terms: wire.Terms, names: tuple[str, str | None]) -> Setup:
    first_name = clean_text(names[0])
    second_name = clean_text(names[1]) if names[1] else None
    computer = Computer(terms.computer) if terms.computer else None
    try:
        return Setup(
            names=(first_name, second_name),
            size=terms.size,
            wins=terms.wins,
            first=terms.first,
            keep_colours=terms.keep_colours,
            time=TimeControl(terms.clock_ms, terms.increment_ms, terms.move_ms),
            rule=terms.rule,
            opening=terms.opening,
            networked=True,
            computers=(None, computer),
            assisted=not terms.unassisted,
        )
    except SetupError as error:
        raise WireError(str(error)) from error


def table_code_from_wire(code: str) -> str:
    return normalize_code(code)[:CODE_LENGTH]


def listing_to_wire(code: str, match: Match) -> msgspec.Raw:
    record = wire.Listing(code, terms_to_wire(match.setup), match.setup.names, match.scores)
    return msgspec.Raw(msgspec.json.encode(record))


def listing_from_wire(encoded: msgspec.Raw) -> Listing:
    record = _decode(_LISTING, encoded)
    setup = setup_from_wire(record.terms, record.names)
    return Listing(table_code_from_wire(record.code), setup, record.scores)


# Matches


def match_to_wire(match: Match) -> msgspec.Raw:
    outcome = match.outcome
    # `version`, and `to_act` without a winner, stay as 1.0 sent them at a closed table.
    if match.early_outcome:
        match = replace(match, version=match.version - 1)
    if outcome and outcome.reason is MatchEnd.ABANDONED:
        match = replace(match, early_outcome=None)
    record = wire.Match(
        terms=terms_to_wire(match.setup),
        names=match.setup.names,
        scores=match.scores,
        winner=outcome.winner if outcome else None,
        rounds=[_round_to_wire(round) for round in match.rounds],
        number=match.number,
        version=match.version,
        turn=match.turn,
        to_act=match.round.to_act if match.awaits_step else None,
        choices=list(match.round.choices_due),
        offer=_offer_to_wire(match.offer),
        ready=match.ready,
        paused=match.paused,
        outcome=wire.MatchOutcome(code_of(outcome.reason), outcome.winner) if outcome else None,
        countdown_ms=match.countdown,
    )
    return msgspec.Raw(msgspec.json.encode(record))


def match_from_wire(encoded: msgspec.Raw, previous: Match | None = None) -> Match:
    """Every step is replayed under the rules, except those that `previous` already has."""
    record = _decode(_MATCH, encoded)
    setup = setup_from_wire(record.terms, record.names)
    known_rounds = previous.rounds if previous and previous.setup == setup else ()
    rounds = []
    for index, round_record in enumerate(record.rounds):
        known = known_rounds[index] if index < len(known_rounds) else None
        rounds.append(_round_from_wire(setup, round_record, known))
    match = Match(
        setup,
        tuple(rounds),
        offer=_offer_from_wire(record.offer),
        ready=record.ready,
        paused=record.paused,
        number=record.number,
        version=record.version,
        turn=record.turn,
        countdown=record.countdown_ms,
    )
    if match.outcome or not record.outcome:
        return match
    reason = _member_of(MatchEnd, record.outcome.reason) or MatchEnd.ABANDONED
    return replace(match, early_outcome=MatchOutcome(reason, record.outcome.winner))


def _offer_to_wire(offer: Offer | None) -> wire.Offer | None:
    if not offer:
        return None
    return wire.Offer(offer.id, offer.seat, "undo" if offer.undo else "draw")


def _offer_from_wire(record: wire.Offer | None) -> Offer | None:
    """None for an unknown kind too, so that nobody accepts it as a draw."""
    if not record or record.kind not in ("draw", "undo"):
        return None
    return Offer(record.id, record.seat, undo=record.kind == "undo")


def _steps_to_wire(round: Round) -> list[str]:
    return [str(step.decision) for step in round.steps]


def _round_to_wire(round: Round) -> wire.Round:
    outcome = None
    if round.outcome:
        outcome = wire.RoundOutcome(code_of(round.outcome.termination), round.outcome.winner)
    return wire.Round(
        starter=round.starter,
        steps=_steps_to_wire(round),
        colours=(round.colour_of(0), round.colour_of(1)),
        clocks_ms=round.clocks.banks,
        spent_ms=round.clocks.spent,
        outcome=outcome,
    )


def _round_from_wire(setup: Setup, record: wire.Round, known: Round | None) -> Round:
    round = known if known and _continues(record, known) else Round.new(setup, record.starter)
    for step in record.steps[len(round.steps) :]:
        try:
            round = round.decide(_decision_from_wire(step))
        except Refusal as refusal:
            raise WireError(f"an illegal step: {refusal}") from refusal
    outcome = round.position.outcome
    if record.outcome and not outcome:
        termination = _member_of(Termination, record.outcome.termination) or Termination.RECORDED
        outcome = Outcome(termination, record.outcome.winner)
    return replace(round, outcome=outcome, clocks=Clocks(record.clocks_ms, record.spent_ms))


def _continues(record: wire.Round, known: Round) -> bool:
    known_steps = _steps_to_wire(known)
    return record.starter == known.starter and record.steps[: len(known_steps)] == known_steps
