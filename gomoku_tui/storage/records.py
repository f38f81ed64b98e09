"""The stored form of a match. It is apart from the core's classes so that they are free to change.

A field may be added here, with a default. Any other change needs a migration.
"""

from dataclasses import replace
from typing import Annotated

import msgspec

from gomoku_tui.core.clock import Clocks, TimeControl
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match, MatchEnd, MatchOutcome, Offer
from gomoku_tui.core.opening import Choice, Opening, parse_decision
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Point
from gomoku_tui.core.position import as_recorded
from gomoku_tui.core.round import Round, Step
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import TOP_LEVEL, Computer, Setup, Start

SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=1)]
OfferRecord = tuple[int, SeatNumber, bool]  # Id, seat, and whether it is for an undo.


class ComputerRecord(msgspec.Struct):
    level: Annotated[int, msgspec.Meta(ge=1, le=TOP_LEVEL)]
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
    unheeded: list[OfferRecord]
    ready: SeatNumber | None
    computers: tuple[ComputerRecord | None, ComputerRecord | None]
    start: tuple[list[str], list[str], Colour] | None  # Black's stones, White's, who moves.
    imported: bool
    assisted: bool = True
    early_outcome: tuple[MatchEnd, SeatNumber | None] | None = None  # Reason and winner.


class RoundRecord(msgspec.Struct):
    starter: SeatNumber
    steps: list[tuple[SeatNumber, str, tuple[int, int]]]  # Seat, move or choice, banks before.
    banks: tuple[int, int]
    spent: int
    outcome: tuple[Termination, Colour | None, list[str]] | None


def encode_match(match: Match) -> str:
    setup, time, offer = match.setup, match.setup.time, match.offer
    early = match.early_outcome
    first, second = (
        ComputerRecord(c.level, c.seed, c.command) if c else None for c in setup.computers
    )
    record = MatchRecord(
        names=setup.names,
        size=setup.size,
        wins=setup.wins,
        first=setup.first,
        keep_colours=setup.keep_colours,
        time=(time.bank, time.increment, time.per_move),
        rule=setup.rule,
        opening=setup.opening,
        networked=setup.networked,
        number=match.number,
        version=match.version,
        turn=match.turn,
        offer=(offer.id, offer.seat, offer.undo) if offer else None,
        unheeded=[(each.id, each.seat, each.undo) for each in match.unaccepted_offers],
        ready=match.ready,
        computers=(first, second),
        start=_start_record(setup.start) if setup.start else None,
        imported=setup.imported,
        assisted=setup.assisted,
        early_outcome=(early.reason, early.winner) if early else None,
    )
    return msgspec.json.encode(record).decode()


def encode_round(round: Round) -> str:
    end = round.outcome
    record = RoundRecord(
        starter=round.starter,
        steps=[(step.seat, str(step.decision), step.banks) for step in round.steps],
        banks=round.clocks.banks,
        spent=round.clocks.spent,
        outcome=(end.termination, end.winner, list(map(str, end.line))) if end else None,
    )
    return msgspec.json.encode(record).decode()


def decode_match(text: str, rounds: list[str]) -> Match:
    """Raises `ValueError` or `msgspec.MsgspecError` if the texts are not such records."""
    record = msgspec.json.decode(text, type=MatchRecord)
    if not rounds:
        raise ValueError("it has no rounds")
    first, second = (Computer(c.level, c.seed, c.command) if c else None for c in record.computers)
    setup = Setup(
        names=_read_names(record),
        size=record.size,
        wins=record.wins,
        first=record.first,
        keep_colours=record.keep_colours,
        time=TimeControl(*record.time),
        rule=record.rule,
        opening=record.opening,
        networked=record.networked,
        computers=(first, second),
        start=_read_start(*record.start) if record.start else None,
        imported=record.imported,
        assisted=record.assisted,
    )
    return Match(
        setup,
        tuple(_decode_round(setup, round) for round in rounds),
        offer=Offer(*record.offer) if record.offer else None,
        early_outcome=MatchOutcome(*record.early_outcome) if record.early_outcome else None,
        unaccepted_offers=tuple(Offer(*each) for each in record.unheeded),
        ready=record.ready,
        number=record.number,
        version=record.version,
        turn=record.turn,
    )


def _read_names(record: MatchRecord) -> tuple[str, str | None]:
    first, second = record.names
    if record.networked and second == "…":  # Database version 1 wrote a free seat so.
        return first, None
    return first, second


def _start_record(start: Start) -> tuple[list[str], list[str], Colour]:
    return list(map(str, start.black)), list(map(str, start.white)), start.to_move


def _read_start(black: list[str], white: list[str], to_move: Colour) -> Start:
    return Start(tuple(map(Point.parse, black)), tuple(map(Point.parse, white)), to_move)


def _decode_round(setup: Setup, text: str) -> Round:
    record = msgspec.json.decode(text, type=RoundRecord)
    steps = tuple(
        Step(seat, parse_decision(decision), banks) for seat, decision, banks in record.steps
    )
    moves = (step.decision for step in steps if not isinstance(step.decision, Choice))
    position = as_recorded(setup.first_position(), moves)
    outcome = None
    if record.outcome:
        termination, winner, line = record.outcome
        outcome = Outcome(termination, winner, tuple(map(Point.parse, line)))
        if termination.by_a_move:
            position = replace(position, outcome=outcome)
    clocks = Clocks(record.banks, record.spent)
    return Round(setup, record.starter, position, clocks, steps, outcome)
