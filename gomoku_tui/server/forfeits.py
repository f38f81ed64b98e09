"""Who is to blame when a server's table closes before its match is decided."""

from gomoku_tui.core.actions import Command
from gomoku_tui.core.match import Match, MatchEnd
from gomoku_tui.server.attendance import PLAYER_SEATS, Attendance


def ending_of(
    match: Match, attendance: Attendance, leaver: int | None, *, in_tournament: bool
) -> tuple[int, Command]:
    """The seat and the command that end an unfinished match."""
    leaves_a_pairing = leaver is not None and in_tournament
    if not match.has_begun and not leaves_a_pairing:
        return 0, Command.ABANDON
    if attendance.overdue is not None:
        return attendance.overdue, Command.LOSE_BY_ABSENCE
    if leaver is not None:
        return leaver, Command.LOSE_BY_LEAVING
    if any(match.setup.computers) and not attendance.awaits_return:
        persons_seat = match.setup.computers.index(None)
        return persons_seat, Command.LOSE_BY_ABSENCE
    return 0, Command.ABANDON


def no_shows(match: Match, attendance: Attendance) -> list[int]:
    """The seats that made no step in a match that ended because nobody came or moved."""
    outcome = match.outcome
    round_outcome = match.round.outcome
    was_given_up = outcome and outcome.reason in (MatchEnd.ABSENCE, MatchEnd.ABANDONED)
    was_waited_out = round_outcome and round_outcome.termination.by_waiting
    if not was_given_up and not was_waited_out:
        return []
    absent = [seat for seat in PLAYER_SEATS if not attendance.is_connected(seat)]
    return [seat for seat in absent if not has_acted(match, seat)]


def has_acted(match: Match, seat: int) -> bool:
    return any(round.has_acted(seat) for round in match.rounds)
