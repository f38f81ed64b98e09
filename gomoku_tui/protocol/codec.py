"""Between the core's values and the wire's. Reading trusts nothing, and raises `ValueError`."""

from dataclasses import replace
from itertools import zip_longest

import msgspec

from gomoku_tui.core import actions
from gomoku_tui.core.clock import Clocks, TimeControl
from gomoku_tui.core.match import Match, Offer
from gomoku_tui.core.opening import parse_decision
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Point, parse_move
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Computer, Setup
from gomoku_tui.core.text import clean_text
from gomoku_tui.protocol import wire


def line_of(message: wire.Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def terms_of(setup: Setup) -> wire.Terms:
    time, computer = setup.time, setup.computers[1]
    return wire.Terms(
        rule=setup.rule,
        opening=setup.opening,
        size=setup.size,
        wins=setup.wins,
        first=setup.first,
        keep_colours=setup.keep_colours,
        clock_ms=time.bank,
        increment_ms=time.increment,
        move_ms=time.per_move,
        computer=computer.level if computer else 0,
    )


def read_setup(terms: wire.Terms, names: tuple[str, str | None]) -> Setup:
    return Setup(
        names=(clean_text(names[0]), clean_text(names[1]) if names[1] else None),
        size=terms.size,
        wins=terms.wins,
        first=terms.first,
        keep_colours=terms.keep_colours,
        time=TimeControl(terms.clock_ms, terms.increment_ms, terms.move_ms),
        rule=terms.rule,
        opening=terms.opening,
        networked=True,
        computers=(None, Computer(terms.computer) if terms.computer else None),
    )


def match_record(match: Match) -> wire.Match:
    round, offer = match.round, match.offer
    return wire.Match(
        terms=terms_of(match.setup),
        names=match.setup.names,
        scores=match.scores,
        winner=match.winner,
        rounds=list(map(_round_record, match.rounds)),
        number=match.number,
        version=match.version,
        turn=match.turn,
        to_act=round.to_act if match.awaits_step else None,
        choices=list(round.choices_due),
        offer=wire.Offer(offer.id, offer.seat, "undo" if offer.undo else "draw") if offer else None,
        ready=match.ready,
        paused=match.paused,
    )


def read_match(record: wire.Match, known: Match | None) -> Match:
    """The steps are replayed by the rules, but for those that `known` already has."""
    setup, offer = read_setup(record.terms, record.names), record.offer
    earlier = known.rounds[: len(record.rounds)] if known and known.setup == setup else ()
    return Match(
        setup,
        tuple(_read_round(setup, *pair) for pair in zip_longest(record.rounds, earlier)),
        offer=Offer(offer.id, offer.seat, offer.kind == "undo") if offer else None,
        ready=record.ready,
        paused=record.paused,
        number=record.number,
        version=record.version,
        turn=record.turn,
    )


def _round_record(round: Round) -> wire.Round:
    end = round.outcome
    return wire.Round(
        starter=round.starter,
        steps=[str(step.decision) for step in round.steps],
        colours=(round.colour_of(0), round.colour_of(1)),
        clocks_ms=round.clocks.banks,
        spent_ms=round.clocks.spent,
        outcome=wire.Outcome(end.termination.name.lower(), end.winner) if end else None,
    )


def _read_round(setup: Setup, record: wire.Round, known: Round | None) -> Round:
    round = Round.new(setup, record.starter)
    if known and known.starter == record.starter:
        steps = [str(step.decision) for step in known.steps]
        round = known if record.steps[: len(steps)] == steps else round
    for step in record.steps[len(round.steps) :]:
        round = round.decide(parse_decision(step))
    outcome = round.position.outcome
    if record.outcome and not outcome:
        outcome = Outcome(Termination(record.outcome.termination), record.outcome.winner)
    return replace(round, outcome=outcome, clocks=Clocks(record.clocks_ms, record.spent_ms))


def request_for(action: actions.Action) -> wire.Request:
    match action:
        case actions.Place(move, turn):
            return wire.Place(str(move), turn)
        case actions.Choose(choice, turn):
            return wire.Choose(choice, turn)
        case actions.Answer(offer_id, accept):
            return wire.Answer(offer_id, accept)
        case _:
            return msgspec.convert({"type": "do", "command": action.name.lower()}, wire.Do)


def read_action(request: wire.Place | wire.Choose | wire.Answer | wire.Do) -> actions.Action:
    match request:
        case wire.Place():
            return actions.Place(parse_move(request.move), request.turn)
        case wire.Choose():
            return actions.Choose(request.choice, request.turn)
        case wire.Answer():
            return actions.Answer(request.offer, request.accept)
        case wire.Do():
            return actions.Command[request.command.upper()]


def refused(request_id: int | None, refusal: Refusal) -> wire.Refused:
    point, stones = str(refusal.point or ""), list(map(str, refusal.stones))
    return wire.Refused(request_id, refusal.reason.name.lower(), point, stones)


def read_refusal(message: wire.Refused) -> Refusal:
    reason = Reason.__members__.get(message.reason.upper(), Reason.BAD_REQUEST)
    point = Point.parse(message.point) if message.point else None
    return Refusal(reason, point, tuple(map(Point.parse, message.stones)))


def read_event(record: wire.Event | None) -> actions.Event | None:
    change = actions.Change.__members__.get(record.change.upper()) if record else None
    return actions.Event(change, record.seat) if record and change else None
