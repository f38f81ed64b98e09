"""Words for the terms of a match."""

from gomoku_tui.core.area import Outside
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.match import POINTS_PER_WIN
from gomoku_tui.core.named_openings import NamedOpening, opening_of
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import Setup
from gomoku_tui.i18n.language import _, current_language, ngettext


def default_names() -> tuple[str, str]:
    return _("Player 1"), _("Player 2")


def rule_name(rule: Rule) -> str:
    return {
        Rule.FREESTYLE: _("Freestyle"),
        Rule.STANDARD: _("Standard"),
        Rule.RENJU: _("Renju"),
        Rule.CARO: _("Caro"),
    }[rule]


def rule_summary(rule: Rule) -> str:
    return {
        Rule.FREESTYLE: _("Five or more in a row wins."),
        Rule.STANDARD: _("Exactly five in a row wins; six or more does not."),
        Rule.RENJU: _("Black needs exactly five, and may not make six, two fours or two threes."),
        Rule.CARO: _("Exactly five wins, unless enemy stones block both its ends."),
    }[rule]


def opening_name(opening: Opening) -> str:
    return {
        Opening.FREE: _("Free"),
        Opening.PRO: _("Pro"),
        Opening.LONG_PRO: _("Long Pro"),
        Opening.SWAP: _("Swap"),
        Opening.SWAP2: _("Swap2"),
        Opening.RIF: _("RIF"),
        Opening.YAMAGUCHI: _("Yamaguchi"),
        Opening.SOOSYRV_8: _("Soosyrv-8"),
        Opening.TARAGUCHI_10: _("Taraguchi-10"),
    }[opening]


def opening_summary(opening: Opening) -> str:
    pro = _("Black starts at the centre, then plays outside the central {side}x{side}.")
    text = {
        Opening.FREE: _("Every stone may go anywhere."),
        Opening.PRO: pro,
        Opening.LONG_PRO: pro,
        Opening.SWAP: _("One player lays three stones; the other picks a colour."),
        Opening.SWAP2: _("As Swap, but the other may add two stones and hand the choice back."),
        Opening.RIF: _("Renju. Three stones and a swap; White picks one of two fifth moves."),
        Opening.YAMAGUCHI: _("As RIF, but who lays the three stones says how many fifth moves."),
        Opening.SOOSYRV_8: _("As RIF, but White asks for 1 to 8 fifth moves, and Black may swap."),
        Opening.TARAGUCHI_10: _("Renju. A swap after each of five stones, or ten fifth moves."),
    }[opening]
    return text.format(side=barred_square_side(opening))


def named_opening_text(opening: NamedOpening | None) -> str:
    """Such as "D4 Kagetsu". Empty for None."""
    if not opening:
        return ""
    name = opening.chinese_name if current_language() == "zh" else opening.name
    return f"{opening.code} {name}"


def opening_text(opening: Opening, position: Position) -> str:
    """The opening rule and the name of the first three stones, where there are such."""
    rule = "" if opening is Opening.FREE else opening_name(opening)
    return " · ".join(filter(None, [rule, named_opening_text(opening_of(position))]))


def barred_square_side(opening: Opening) -> int:
    """Of the central square that a stone must leave. 0 if the opening has none."""
    return max((area.side for area in opening.areas if isinstance(area, Outside)), default=0)


def headline(setup: Setup, *, clock_first: bool = False) -> str:
    """Such as "Renju · 15x15 · First to 2 wins · 5+3"."""
    parts = _time_limits(setup.time) if clock_first else []
    if setup.rated:
        parts.append(_("Rated"))
    parts += [rule_name(setup.rule), f"{setup.size}x{setup.size}"]
    if setup.opening is not Opening.FREE:
        parts.append(opening_name(setup.opening))
    parts.append(_("Single game") if setup.single_game else goal_name(setup.wins))
    if not clock_first:
        parts += _time_limits(setup.time)
    if not setup.assisted:
        parts.append(_("No undo or hints"))
    return " · ".join(parts)


def goal_name(wins: int) -> str:
    if wins == 1:
        return _("One win decides")
    return _("First to {wins} wins").format(wins=wins)


def clock_sentence(time: TimeControl) -> str:
    text = _("{minutes} min each, plus {seconds} s a move.")
    if not time.increment:
        text = _("{minutes} min each.")
    return text.format(minutes=f"{time.bank / 60_000:g}", seconds=f"{time.increment / 1000:g}")


def term_sentences(setup: Setup) -> dict[str, str]:
    """Each term of a match in full, by its label."""
    terms = {rule_name(setup.rule): rule_summary(setup.rule)}
    if setup.opening is not Opening.FREE:
        terms[opening_name(setup.opening)] = opening_summary(setup.opening)
    goal = _("{goal}. A win is {points} points.")
    if not setup.single_game:
        terms[_("Match")] = goal.format(goal=goal_name(setup.wins), points=POINTS_PER_WIN)
    if setup.rated:
        terms[_("Rated")] = _("Each game changes both ratings. There is no undo.")
    time = setup.time
    if time.bank:
        terms[_("Clock")] = clock_sentence(time)
    if time.days:
        terms[_("Each move")] = days_text(time.days)
    elif time.per_move:
        limit = _("At most {seconds} s.")
        terms[_("Each move")] = limit.format(seconds=f"{time.per_move / 1000:g}")
    return terms


def days_text(days: int) -> str:
    return ngettext("{count} day a move", "{count} days a move", days).format(count=days)


def hours_text(hours: int) -> str:
    days, rest = divmod(hours, 24)
    text = _("{days}d {hours}h") if days else _("{hours}h")
    return text.format(days=days, hours=rest)


def _time_limits(time: TimeControl) -> list[str]:
    limits = []
    if time.bank:
        limits.append(f"{time.bank / 60_000:g}+{time.increment / 1000:g}")
    if time.days:
        limits.append(days_text(time.days))
    elif time.per_move:
        limits.append(_("{seconds} s a move").format(seconds=f"{time.per_move / 1000:g}"))
    return limits


def score_line(names: tuple[str, str], scores: tuple[int, int]) -> str:
    """The brackets keep the score apart from a name that ends in a number."""
    return f"{names[0]} [{scores[0]}:{scores[1]}] {names[1]}"


def how_to_play() -> str:
    return _(
        "Black moves first. Five in a row, across, down or diagonally, wins the round "
        "and 10 points; a full board is a draw. Two wins take the match, unless "
        "you set another goal."
    )
