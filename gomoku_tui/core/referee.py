"""The one way to change a match."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.actions import WATCHER, Action, Answer, Change, Choose, Command, Event, Place
from gomoku_tui.core.match import Match, Offer
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import PASS
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup

MOST_UNHEEDED: Final = 3  # Requests of one kind by one player in a round.
_NOT_BY_CONSENT: Final = (Command.PAUSE, Command.RESTART_ROUND, Command.RESTART_MATCH)
_WATCHERS_COMMANDS: Final = (*_NOT_BY_CONSENT, Command.RESUME, Command.NEXT_ROUND, Command.REMATCH)


def apply(match: Match, seat: int, action: Action, now: int) -> tuple[Match, Event | None]:
    """Carry out an action at match time `now`, or raise `Refusal`.

    The deadline comes first, so a late timer cannot rescue a late move. There is no event when
    only time has passed.
    """
    match = match.at(now)
    if match.time_left == 0:
        seat = match.round.to_act
        after = _next_turn(match, match.round.lost_by(seat, Termination.TIMEOUT))
        change = Change.ENDED
    elif action is Command.CHECK_CLOCK:
        return match, None
    else:
        after, change = _carry_out(match, seat, action)
    return replace(after, version=match.version + 1), Event(change, seat)


def _carry_out(match: Match, seat: int, action: Action) -> tuple[Match, Change]:
    round, setup = match.round, match.setup
    may_watcher = action in _WATCHERS_COMMANDS and not setup.networked
    _check(seat != WATCHER or may_watcher, Reason.WATCHING)
    _check(not (setup.by_consent and action in _NOT_BY_CONSENT), Reason.NOT_AGAINST_A_PERSON)
    if action in (Command.NEXT_ROUND, Command.REMATCH):
        return _go_on(match, seat, rematch=action is Command.REMATCH)
    if action is Command.UNDO and not setup.by_consent:
        return _undo(match, seat), Change.UNDONE

    _check(not round.outcome, Reason.ROUND_OVER)
    match action:
        case Place(move, turn):
            _check_turn(match, seat, turn)
            change = Change.PASSED if move == PASS else Change.MOVED
            return _next_turn(match, round.play(move)), change
        case Choose(choice, turn):
            _check_turn(match, seat, turn)
            return _next_turn(match, round.choose(choice)), Change.CHOSE
        case Command.OFFER_DRAW | Command.UNDO:
            offer = Offer(match.version + 1, seat, undo=action is Command.UNDO)
            return _offer(match, offer), Change.OFFERED
        case Answer():
            return _answer(match, seat, action)
        case Command.RESIGN:
            return _next_turn(match, round.lost_by(seat, Termination.RESIGNATION)), Change.ENDED
        case Command.CLAIM:
            return _next_turn(match, round.lost_by(1 - seat, Termination.ABSENCE)), Change.ENDED
        case Command.RESTART_ROUND:
            return _next_turn(match, Round.new(setup, round.starter)), Change.RESTARTED
        case Command.RESTART_MATCH:
            return _anew(match, setup), Change.RESTARTED
        case Command.PAUSE:
            _check(setup.can_pause, Reason.NO_CLOCK)
            return replace(match, paused=True), Change.PAUSED
        case _:
            return replace(match, paused=False), Change.RESUMED


def _undo(match: Match, seat: int) -> Match:
    _check(not match.paused, Reason.PAUSED)
    return _next_turn(match, match.round.undone_for(seat))


def _offer(match: Match, offer: Offer) -> Match:
    _check(not match.offer, Reason.OFFER_PENDING)
    if not match.setup.by_consent:
        _check_turn(match, offer.seat, match.turn)
        return replace(match, offer=offer)
    if offer.undo:
        _undo(match, offer.seat)  # Nobody is asked for what cannot be done.
    like = [old for old in match.unheeded if (old.seat, old.undo) == (offer.seat, offer.undo)]
    this_turn = any(old.id > match.turn for old in like)
    _check(len(like) < MOST_UNHEEDED and not this_turn, Reason.ASKED_TOO_OFTEN)
    return replace(match, offer=offer, unheeded=(*match.unheeded, offer))


def _answer(match: Match, seat: int, answer: Answer) -> tuple[Match, Change]:
    if not (offer := match.offer) or (offer.id, offer.seat) != (answer.offer_id, 1 - seat):
        raise Refusal(Reason.STALE)
    if not answer.accept:
        return replace(match, offer=None), Change.DECLINED
    if offer.undo:
        return _undo(replace(match, unheeded=match.unheeded[:-1]), offer.seat), Change.UNDONE
    drawn = replace(match.round, outcome=Outcome(Termination.AGREEMENT))
    return _next_turn(match, drawn), Change.ENDED


def _go_on(match: Match, seat: int, *, rematch: bool) -> tuple[Match, Change]:
    setup = match.setup
    _check(bool(match.round.outcome), Reason.ROUND_NOT_OVER)
    _check(rematch or match.winner is None, Reason.MATCH_OVER)
    _check(not rematch or match.winner is not None, Reason.STALE)
    if setup.by_consent and match.ready != 1 - seat:
        _check(match.ready is None, Reason.OFFER_PENDING)
        return replace(match, ready=seat), Change.READY
    if rematch:
        swapped = replace(setup, first=setup.starter_after(setup.first))
        return replace(_anew(match, swapped), number=match.number + 1), Change.MATCH_STARTED
    round = Round.new(setup, setup.starter_after(match.round.starter))
    after = replace(match, rounds=(*match.rounds, round), unheeded=())
    return _next_turn(after, round), Change.ROUND_STARTED


def _anew(match: Match, setup: Setup) -> Match:
    return replace(Match.new(setup), number=match.number, time=match.time, turn=match.version + 1)


def _next_turn(match: Match, round: Round) -> Match:
    after = match.with_round(round)
    return replace(after, turn=match.version + 1, offer=None, ready=None, paused=False)


def _check_turn(match: Match, seat: int, turn: int) -> None:
    _check(turn == match.turn, Reason.STALE)
    _check(seat == match.round.to_act, Reason.NOT_YOUR_TURN)
    _check(not match.paused, Reason.PAUSED)


def _check(condition: bool, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
