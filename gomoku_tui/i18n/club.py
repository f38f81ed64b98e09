"""Words for ratings, tournaments and slow games."""

from datetime import datetime

from gomoku_tui.club.tournament import Ending, System, result_of
from gomoku_tui.core.match import POINTS_PER_WIN, MatchEnd
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.terms import headline, rule_name
from gomoku_tui.protocol import codec, wire
from gomoku_tui.protocol.club_answers import Rating, TournamentSummary
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.storage.history import Entry


def terms_text(terms: wire.Terms) -> str:
    try:
        return headline(codec.setup_of(terms), clock_first=True)
    except WireError:  # A later release allows them.
        return "?"


def rating_text(rating: Rating) -> str:
    return f"{rating.rating}?" if rating.provisional else str(rating.rating)


def new_rating_text(rating: Rating) -> str:
    text = _("Your {rule} rating: {rating} ({change})")
    change = f"{rating.change:+}"
    return text.format(rule=rule_name(rating.rule), rating=rating_text(rating), change=change)


def tally_text(wins: int, losses: int, draws: int) -> str:
    text = _("{wins} won, {losses} lost, {draws} drawn")
    return text.format(wins=wins, losses=losses, draws=draws)


def result_text(entry: Entry) -> str:
    """1-0, 0-1 or 1/2 if at most one round decided the match. Otherwise its points, as 20:10."""
    rounds = sum(entry.scores) // POINTS_PER_WIN + entry.draws
    is_decided = entry.end not in (None, MatchEnd.ABANDONED)
    others_points = [points for seat, points in enumerate(entry.scores) if seat != entry.winner]
    if is_decided and rounds <= 1 and not any(others_points):
        return result_of(entry.winner).value
    return f"{entry.scores[0]}:{entry.scores[1]}"


def result_line(names: tuple[str, str], entry: Entry) -> str:
    """The brackets keep the result apart from a name that ends in a number."""
    return f"{names[0]} [{result_text(entry)}] {names[1]}"


def player_count(count: int) -> str:
    return ngettext("{count} player", "{count} players", count).format(count=count)


def system_name(system: str) -> str:
    names: dict[str, str] = {
        System.SWISS: _("Swiss"),
        System.ROUND_ROBIN: _("Round-robin"),
        System.ARENA: _("Arena"),
    }
    return names.get(system, system)


def system_summary(system: System) -> str:
    return {
        System.SWISS: _("Each round pairs players with like scores. No two meet twice."),
        System.ROUND_ROBIN: _("Everyone meets everyone. Nobody can enter after the start."),
        System.ARENA: _("Players are paired again as they finish, until the time is up."),
    }[system]


def ending_text(ending: str) -> str:
    texts: dict[str, str] = {
        Ending.COMPLETE: _("Every round was played"),
        Ending.TIME_UP: _("The time is up"),
        Ending.NO_PAIRING: _("No pairing is left without a repeat or a second bye"),
        Ending.TOO_FEW_PLAYERS: _("Fewer than two players are left"),
        Ending.BY_ORGANISER: _("The organiser ended it"),
    }
    return texts.get(ending, ending)


def stage_text(summary: TournamentSummary) -> str:
    """In a few words."""
    if summary.ending:
        return _("Finished")
    if summary.state == "open" and summary.starts:
        return _("Starts {time}").format(time=_time_text(summary.starts, "%Y-%m-%d %H:%M"))
    if summary.state == "open":
        return _("Open for entries")
    if summary.ends:
        return _("Until {time}").format(time=_time_text(summary.ends, "%H:%M"))
    return _("Round {number} of {count}").format(number=summary.round, count=summary.rounds)


def state_text(summary: TournamentSummary) -> str:
    """The stage, and what comes next."""
    detail = ""
    if summary.ending:
        detail = ending_text(summary.ending)
    elif summary.next_round:
        time = _time_text(summary.next_round, "%H:%M:%S")
        detail = _("The next round starts at {time}").format(time=time)
    elif summary.state == "open" and not summary.starts:
        detail = _("{name} will start it").format(name=summary.organiser)
    return " · ".join(filter(None, [stage_text(summary), detail]))


def bad_start_text() -> str:
    return _("Write the start as 19:30, as 2027-01-05 19:30, or as +10 for minutes from now.")


def _time_text(unix_ms: int, pattern: str) -> str:
    """With the zone, since an `ssh` visitor sees the server's."""
    return datetime.fromtimestamp(unix_ms // 1000).astimezone().strftime(f"{pattern} %Z")
