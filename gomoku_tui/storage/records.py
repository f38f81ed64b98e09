"""The stored form of a match. It is separate from the core's classes, so they can change.

A field may be added here, with a default. Any other change needs a migration.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import msgspec

from gomoku_tui.core.clock import Clocks, TimeControl
from gomoku_tui.core.decision import NonMove, parse_decision
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match, MatchEnd, MatchOutcome, Offer
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Point
from gomoku_tui.core.position import as_recorded
from gomoku_tui.core.round import Round, Step
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import TOP_LEVEL, Computer, Setup, Start, parse_named_opening

SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=1)]
OfferRecord = tuple[int, SeatNumber, bool]  # Id, seat, and whether it is for an undo.
StartRecord = tuple[list[str], list[str], Colour]  # Black's stones, White's, and who moves.
OutcomeRecord = tuple[Termination, Colour | None, list[str]]  # Reason, winner and winning line.


class ComputerRecord(msgspec.Struct):
    level: Annotated[float, msgspec.Meta(ge=1, le=TOP_LEVEL)]
    seed: int | None
    command: str


class MatchRecord(msgspec.Struct):
    names: tuple[str, str | None]
    size: int
    wins: int
    first: SeatNumber
    keep_colours: bool
    time: tuple[int, int, int]  # Bank, increment and limit per move.
    rule: Rule
    opening: Opening
    networked: bool
    number: int
    version: int
    turn: int
    offer: OfferRecord | None
    unaccepted_offers: list[OfferRecord] = msgspec.field(name="unheeded")
    ready: SeatNumber | None
    computers: tuple[ComputerRecord | None, ComputerRecord | None]
    start: StartRecord | None
    imported: bool
    assisted: bool = True
    early_outcome: tuple[MatchEnd, SeatNumber | None] | None = None  # Reason and winner.
    paused: bool = False
    named_opening: str = ""  # Its code.
    rated: bool = False
    single_game: bool = False


class RoundRecord(msgspec.Struct):
    starter: SeatNumber
    steps: list[tuple[SeatNumber, str, tuple[int, int]]]  # Seat, decision, banks before.
    banks: tuple[int, int]
    spent: int
    outcome: OutcomeRecord | None


def encode_match(match: Match) -> str:
    """Without its rounds, which are stored one by one."""
    setup = match.setup
    early_outcome = match.early_outcome
    computer0, computer1 = setup.computers
    record = MatchRecord(
        names=setup.names,
        size=setup.size,
        wins=setup.wins,
        first=setup.first,
        keep_colours=setup.keep_colours,
        time=(setup.time.bank, setup.time.increment, setup.time.per_move),
        rule=setup.rule,
        opening=setup.opening,
        networked=setup.networked,
        number=match.number,
        version=match.version,
        turn=match.turn,
        offer=_encode_offer(match.offer) if match.offer else None,
        unaccepted_offers=[_encode_offer(offer) for offer in match.unaccepted_offers],
        ready=match.ready,
        computers=(_encode_computer(computer0), _encode_computer(computer1)),
        start=_encode_start(setup.start) if setup.start else None,
        imported=setup.imported,
        assisted=setup.assisted,
        early_outcome=(early_outcome.reason, early_outcome.winner) if early_outcome else None,
        paused=match.paused,
        named_opening=setup.named_opening.code if setup.named_opening else "",
        rated=setup.rated,
        single_game=setup.single_game,
    )
    return msgspec.json.encode(record).decode()


def encode_round(round: Round) -> str:
    record = RoundRecord(
        starter=round.starter,
        steps=[(step.seat, str(step.decision), step.banks) for step in round.steps],
        banks=round.clocks.banks,
        spent=round.clocks.spent,
        outcome=_encode_outcome(round.outcome) if round.outcome else None,
    )
    return msgspec.json.encode(record).decode()


def decode_match(match_text: str, round_texts: list[str]) -> Match:
    """Raises `ValueError` or `msgspec.MsgspecError` if the texts are not such records."""
    record = msgspec.json.decode(match_text, type=MatchRecord)
    if not round_texts:
        raise ValueError("it has no rounds")
    setup = _decode_setup(record)
    return Match(
        setup,
        tuple(_decode_round(setup, text) for text in round_texts),
        offer=Offer(*record.offer) if record.offer else None,
        early_outcome=MatchOutcome(*record.early_outcome) if record.early_outcome else None,
        paused=record.paused,
        unaccepted_offers=tuple(Offer(*offer) for offer in record.unaccepted_offers),
        ready=record.ready,
        number=record.number,
        version=record.version,
        turn=record.turn,
    )


def _decode_setup(record: MatchRecord) -> Setup:
    computer0, computer1 = record.computers
    return Setup(
        names=record.names,
        size=record.size,
        wins=record.wins,
        first=record.first,
        keep_colours=record.keep_colours,
        time=TimeControl(*record.time),
        rule=record.rule,
        opening=record.opening,
        networked=record.networked,
        computers=(_decode_computer(computer0), _decode_computer(computer1)),
        start=_decode_start(record.start) if record.start else None,
        imported=record.imported,
        assisted=record.assisted,
        named_opening=parse_named_opening(record.named_opening),
        rated=record.rated,
        single_game=record.single_game,
    )


def _decode_round(setup: Setup, text: str) -> Round:
    record = msgspec.json.decode(text, type=RoundRecord)
    steps = tuple(
        Step(seat, parse_decision(decision), banks) for seat, decision, banks in record.steps
    )
    moves = (step.decision for step in steps if not isinstance(step.decision, NonMove))
    position = as_recorded(setup.first_position(), moves)
    outcome = _decode_outcome(record.outcome) if record.outcome else None
    if outcome and outcome.termination.by_a_move:
        position = replace(position, outcome=outcome)
    clocks = Clocks(record.banks, record.spent)
    return Round(setup, record.starter, position, clocks, steps, outcome)


def _encode_offer(offer: Offer) -> OfferRecord:
    return offer.id, offer.seat, offer.undo


def _encode_computer(computer: Computer | None) -> ComputerRecord | None:
    return ComputerRecord(computer.level, computer.seed, computer.command) if computer else None


def _decode_computer(record: ComputerRecord | None) -> Computer | None:
    return Computer(record.level, record.seed, record.command) if record else None


def _encode_start(start: Start) -> StartRecord:
    return _encode_points(start.black), _encode_points(start.white), start.to_move


def _decode_start(record: StartRecord) -> Start:
    black, white, to_move = record
    return Start(_decode_points(black), _decode_points(white), to_move)


def _encode_outcome(outcome: Outcome) -> OutcomeRecord:
    return outcome.termination, outcome.winner, _encode_points(outcome.line)


def _decode_outcome(record: OutcomeRecord) -> Outcome:
    termination, winner, line = record
    return Outcome(termination, winner, _decode_points(line))


def _encode_points(points: Iterable[Point]) -> list[str]:
    return [str(point) for point in points]


def _decode_points(texts: list[str]) -> tuple[Point, ...]:
    return tuple(Point.parse(text) for text in texts)
