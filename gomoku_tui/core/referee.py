"""The one way to change a match."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.actions import (
    WATCHER,
    Action,
    Answer,
    Change,
    Choose,
    Command,
    Declare,
    Event,
    Pick,
    Place,
    Propose,
    StepAction,
)
from gomoku_tui.core.match import Match, MatchEnd, MatchOutcome, Offer
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import PASS
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup

MAX_UNACCEPTED_OFFERS: Final = 3  # Of one kind, by one player, in one round.

_RESTARTS: Final = (Command.RESTART_ROUND, Command.RESTART_MATCH)
_CONTROLS: Final = (*_RESTARTS, Command.PAUSE, Command.RESUME, Command.NEXT_ROUND, Command.REMATCH)


def apply(match: Match, seat: int, action: Action, now: int) -> tuple[Match, Event | None]:
    """Carry out an action at match time `now`, or raise `Refusal`.

    The deadline comes first, so a late timer cannot rescue a late move. There is no event when
    only time has passed.
    """
    match = match.at(now)
    if match.until_deadline == 0 and match.ready is not None:
        seat = 1 - match.ready
        after = _end_early(match, MatchOutcome(MatchEnd.NOT_READY, match.ready))
        change = Change.ENDED_EARLY
    elif match.until_deadline == 0:
        seat = match.round.to_act
        after = _next_turn(match, match.round.lost_by(seat, Termination.TIMEOUT))
        change = Change.ENDED
    elif action is Command.CHECK_CLOCK:
        return match, None
    else:
        _check_allowed(match, seat, action)
        after, change = _carry_out(match, seat, action)
    return replace(after, version=match.version + 1), Event(change, seat)


def _check_allowed(match: Match, seat: int, action: Action) -> None:
    policy = match.setup.policy
    _check(not match.early_outcome, Reason.MATCH_OVER)
    if seat == WATCHER:
        _check(policy.watchers_control and action in _CONTROLS, Reason.WATCHING)
    if action is not Command.ABANDON:
        _check(not match.setup.has_free_seat, Reason.NOT_STARTED)
    if action is Command.PAUSE:
        _check(policy.pause, Reason.NOT_AGAINST_A_PERSON)
    if action in _RESTARTS:
        _check(policy.restart, Reason.NOT_AGAINST_A_PERSON)
    if action is Command.UNDO:
        _check(policy.undo, Reason.UNASSISTED)
    if action is Command.REDO:
        _check(match.setup.assisted, Reason.UNASSISTED)


def _carry_out(match: Match, seat: int, action: Action) -> tuple[Match, Change]:
    """First the actions that may follow the end of a round."""
    match action:
        case Command.NEXT_ROUND:
            return _next_round(match, seat)
        case Command.REMATCH:
            return _rematch(match, seat)
        case Command.UNDO if not match.setup.policy.needs_consent:
            return _undo(match, seat), Change.UNDONE
        case Command.ABANDON:
            return _end_early(match, MatchOutcome(MatchEnd.ABANDONED)), Change.ENDED_EARLY
        case Command.LOSE_BY_LEAVING:
            return _end_early(match, MatchOutcome(MatchEnd.LEFT, 1 - seat)), Change.ENDED_EARLY
        case Command.LOSE_BY_ABSENCE:
            return _end_early(match, MatchOutcome(MatchEnd.ABSENCE, 1 - seat)), Change.ENDED_EARLY
        case Command.WIN_BY_ADJUDICATION:
            return _adjudicate(match, seat), Change.ENDED_EARLY
        case Command.DRAW_BY_ADJUDICATION:
            return _adjudicate(match, None), Change.ENDED_EARLY
    _check(not match.round.outcome, Reason.ROUND_OVER)
    return _carry_out_in_round(match, seat, action)


def _carry_out_in_round(match: Match, seat: int, action: Action) -> tuple[Match, Change]:
    round = match.round
    match action:
        case Place() | Choose() | Declare() | Propose() | Pick():
            _check_turn(match, seat, action.turn)
            after_step, change = _take_step(round, action)
            return _next_turn(match, after_step), change
        case Command.OFFER_DRAW | Command.UNDO:
            offer = Offer(match.version + 1, seat, undo=action is Command.UNDO)
            return _offer(match, offer), Change.OFFERED
        case Answer():
            return _answer(match, seat, action)
        case Command.REDO:
            return _redo(match), Change.REDONE
        case Command.RESIGN:
            return _next_turn(match, round.lost_by(seat, Termination.RESIGNATION)), Change.ENDED
        case Command.CLAIM:
            _check(not match.paused, Reason.PAUSED)
            return _next_turn(match, round.lost_by(1 - seat, Termination.ABSENCE)), Change.ENDED
        case Command.RESTART_ROUND:
            return _next_turn(match, Round.new(match.setup, round.starter)), Change.RESTARTED
        case Command.RESTART_MATCH:
            return _restarted(match, match.setup), Change.RESTARTED
        case Command.PAUSE:
            _check(match.setup.can_pause, Reason.NO_CLOCK)
            return replace(match, paused=True), Change.PAUSED
        case Command.SUSPEND:
            return replace(match, paused=True), Change.PAUSED
        case Command.RESUME:
            return replace(match, paused=False), Change.RESUMED
    raise AssertionError(f"{action} has no rule")


def _take_step(round: Round, action: StepAction) -> tuple[Round, Change]:
    match action:
        case Place(move):
            return round.play(move), Change.PASSED if move == PASS else Change.MOVED
        case Choose(choice):
            return round.choose(choice), Change.CHOSE
        case Declare(count):
            return round.declare(count), Change.DECLARED
        case Propose(points):
            return round.propose(points), Change.PROPOSED
        case Pick(point):
            return round.pick(point), Change.PICKED


def _undo(match: Match, seat: int) -> Match:
    _check(not match.paused, Reason.PAUSED)
    after = _next_turn(match, match.round.undone_for(seat))
    if not match.setup.policy.redo:
        return after
    return replace(after, undone=(*match.undone, match.round))


def _redo(match: Match) -> Match:
    _check(not match.paused, Reason.PAUSED)
    _check(bool(match.undone), Reason.NOTHING_TO_REDO)
    after = _next_turn(match, match.undone[-1])
    return replace(after, undone=match.undone[:-1])


def _offer(match: Match, offer: Offer) -> Match:
    _check(not match.offer, Reason.OFFER_PENDING)
    if not match.setup.policy.needs_consent:
        _check_turn(match, offer.seat, match.turn)
        return replace(match, offer=offer)
    if offer.undo:
        _undo(match, offer.seat)  # Only a check: nobody is asked for an impossible undo.
    earlier = [
        old for old in match.unaccepted_offers if old.seat == offer.seat and old.undo == offer.undo
    ]
    asked_this_turn = any(old.id > match.turn for old in earlier)
    _check(len(earlier) < MAX_UNACCEPTED_OFFERS and not asked_this_turn, Reason.ASKED_TOO_OFTEN)
    return replace(match, offer=offer, unaccepted_offers=(*match.unaccepted_offers, offer))


def _answer(match: Match, seat: int, answer: Answer) -> tuple[Match, Change]:
    offer = match.offer
    if not offer or offer.id != answer.offer_id or offer.seat == seat:
        raise Refusal(Reason.STALE)
    if not answer.accept:
        return replace(match, offer=None), Change.DECLINED
    if offer.undo:
        accepted = replace(match, unaccepted_offers=match.unaccepted_offers[:-1])
        return _undo(accepted, offer.seat), Change.UNDONE
    drawn = replace(match.round, outcome=Outcome(Termination.AGREEMENT))
    return _next_turn(match, drawn), Change.ENDED


def _next_round(match: Match, seat: int) -> tuple[Match, Change]:
    _check(bool(match.round.outcome), Reason.ROUND_NOT_OVER)
    _check(not match.outcome, Reason.MATCH_OVER)
    if _must_wait_for_other(match, seat):
        return _ready(match, seat), Change.READY
    round = Round.new(match.setup, match.setup.starter_after(match.round.starter))
    after = replace(match, rounds=(*match.rounds, round), unaccepted_offers=())
    return _next_turn(after, round), Change.ROUND_STARTED


def _rematch(match: Match, seat: int) -> tuple[Match, Change]:
    _check(bool(match.round.outcome), Reason.ROUND_NOT_OVER)
    _check(bool(match.outcome), Reason.STALE)
    if _must_wait_for_other(match, seat):
        return _ready(match, seat), Change.READY
    setup = replace(match.setup, first=match.setup.starter_after(match.setup.first))
    return replace(_restarted(match, setup), number=match.number + 1), Change.MATCH_STARTED


def _must_wait_for_other(match: Match, seat: int) -> bool:
    return match.setup.policy.needs_consent and match.ready != 1 - seat


def _ready(match: Match, seat: int) -> Match:
    _check(match.ready is None, Reason.OFFER_PENDING)
    return replace(match, ready=seat).with_new_countdown()


def _end_early(match: Match, outcome: MatchOutcome) -> Match:
    _check(not match.outcome, Reason.MATCH_OVER)
    return replace(
        match, early_outcome=outcome, offer=None, ready=None, paused=False, countdown=None
    )


def _adjudicate(match: Match, winner: int | None) -> Match:
    """A round under way gets the same result as the match."""
    ended = _end_early(match, MatchOutcome(MatchEnd.ADJUDICATED, winner))
    round = match.round
    if round.outcome:
        return ended
    colour = None if winner is None else round.colour_of(winner)
    return ended.with_round(replace(round, outcome=Outcome(Termination.RECORDED, colour)))


def _restarted(match: Match, setup: Setup) -> Match:
    return replace(Match.new(setup), number=match.number, time=match.time, turn=match.version + 1)


def _next_turn(match: Match, round: Round) -> Match:
    after = match.with_round(round)
    after = replace(after, turn=match.version + 1, offer=None, ready=None, paused=False, undone=())
    return after.with_new_countdown()


def _check_turn(match: Match, seat: int, turn: int) -> None:
    _check(turn == match.turn, Reason.STALE)
    _check(seat == match.round.to_act, Reason.NOT_YOUR_TURN)
    _check(not match.paused, Reason.PAUSED)


def _check(condition: bool, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
