"""The one way to change a match."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.actions import WATCHER, Action, Answer, Change, Choose, Command, Event, Place
from gomoku_tui.core.match import Match, Offer
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import PASS
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round

_WATCHERS_COMMANDS: Final = (
    Command.NEXT_ROUND,
    Command.PAUSE,
    Command.RESUME,
    Command.RESTART_ROUND,
    Command.RESTART_MATCH,
)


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
    round = match.round
    _check(seat != WATCHER or action in _WATCHERS_COMMANDS, Reason.WATCHING)
    if action is Command.NEXT_ROUND:
        return _next_round(match), Change.ROUND_STARTED
    if action is Command.UNDO:
        _check(not match.paused, Reason.PAUSED)
        return _next_turn(match, round.undone_for(seat)), Change.UNDONE

    _check(not round.outcome, Reason.ROUND_OVER)
    match action:
        case Place(move, turn):
            _check_turn(match, seat, turn)
            change = Change.PASSED if move == PASS else Change.MOVED
            return _next_turn(match, round.play(move)), change
        case Choose(choice, turn):
            _check_turn(match, seat, turn)
            return _next_turn(match, round.choose(choice)), Change.CHOSE
        case Command.OFFER_DRAW:
            _check_turn(match, seat, match.turn)
            _check(not match.offer, Reason.OFFER_PENDING)
            return replace(match, offer=Offer(match.version + 1, seat)), Change.OFFERED
        case Answer(offer_id, accept):
            _check(match.offer == Offer(offer_id, 1 - seat), Reason.STALE)
            if not accept:
                return replace(match, offer=None), Change.DECLINED
            drawn = replace(round, outcome=Outcome(Termination.AGREEMENT))
            return _next_turn(match, drawn), Change.ENDED
        case Command.RESIGN:
            return _next_turn(match, round.lost_by(seat, Termination.RESIGNATION)), Change.ENDED
        case Command.RESTART_ROUND:
            return _next_turn(match, Round.new(match.setup, round.starter)), Change.RESTARTED
        case Command.RESTART_MATCH:
            first = Round.new(match.setup, match.setup.first)
            return _next_turn(replace(match, rounds=(first,)), first), Change.RESTARTED
        case _:
            _check(match.setup.can_pause, Reason.NO_CLOCK)
            paused = action is Command.PAUSE
            return replace(match, paused=paused), Change.PAUSED if paused else Change.RESUMED


def _next_round(match: Match) -> Match:
    _check(bool(match.round.outcome), Reason.ROUND_NOT_OVER)
    _check(match.winner is None, Reason.MATCH_OVER)
    round = Round.new(match.setup, match.setup.starter_after(match.round.starter))
    return _next_turn(replace(match, rounds=(*match.rounds, round)), round)


def _next_turn(match: Match, round: Round) -> Match:
    return replace(match.with_round(round), turn=match.version + 1, offer=None, paused=False)


def _check_turn(match: Match, seat: int, turn: int) -> None:
    _check(turn == match.turn, Reason.STALE)
    _check(seat == match.round.to_act, Reason.NOT_YOUR_TURN)
    _check(not match.paused, Reason.PAUSED)


def _check(condition: bool, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)
