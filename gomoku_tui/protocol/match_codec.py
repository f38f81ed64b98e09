"""Converts a match to and from the wire. Bad input raises `WireError`."""

from dataclasses import replace
from typing import Final

import msgspec

from gomoku_tui.core.clock import Clocks
from gomoku_tui.core.decision import Decision, parse_decision
from gomoku_tui.core.match import Match, MatchEnd, MatchOutcome, Offer
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.codec import (
    WireError,
    code_of,
    decode,
    member_of,
    setup_from_wire,
    terms_to_wire,
)

_MATCH: Final = msgspec.json.Decoder(wire.Match)


def match_to_wire(match: Match, names: tuple[str, str | None] | None = None) -> msgspec.Raw:
    """`names` take the place of the match's own."""
    outcome = match.outcome
    # `version`, and `to_act` without a winner, stay as 1.0 sent them at a closed table.
    if match.early_outcome:
        match = replace(match, version=match.version - 1)
    if outcome and outcome.reason is MatchEnd.ABANDONED:
        match = replace(match, early_outcome=None)
    record = wire.Match(
        terms=terms_to_wire(match.setup),
        names=names or match.setup.names,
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
    record = decode(_MATCH, encoded)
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
    if not record.outcome:
        return match
    reason = member_of(MatchEnd, record.outcome.reason) or MatchEnd.ABANDONED
    # An adjudication scores its round, so the match may look as if it had been played out.
    if match.outcome and reason is not MatchEnd.ADJUDICATED:
        return match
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
        termination = member_of(Termination, record.outcome.termination) or Termination.RECORDED
        outcome = Outcome(termination, record.outcome.winner)
    return replace(round, outcome=outcome, clocks=Clocks(record.clocks_ms, record.spent_ms))


def _continues(record: wire.Round, known: Round) -> bool:
    known_steps = _steps_to_wire(known)
    return record.starter == known.starter and record.steps[: len(known_steps)] == known_steps


def _decision_from_wire(text: str) -> Decision:
    try:
        return parse_decision(text)
    except ValueError as error:
        raise WireError(str(error)) from error
