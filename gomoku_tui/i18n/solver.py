"""Words for what the solver finds."""

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.request import Means, Solution, SolveResult
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.i18n.study import win_name
from gomoku_tui.study.solver import Defences
from gomoku_tui.study.wins import Win


def solution_text(solution: Solution, position: Position, attacker: Colour, means: Means) -> str:
    colour = colour_name(attacker)
    if solution.result is SolveResult.UNKNOWN:
        return _("No win was found for {colour} in the time.").format(colour=colour)
    if solution.result is SolveResult.NONE:
        return {
            Means.FOURS: _("{colour} has no win by fours."),
            Means.THREATS: _("{colour} has no win by threes and fours."),
            Means.ANY: _("{colour} has no forced win."),
        }[means].format(colour=colour)
    if position.to_move is not attacker or not solution.line:
        return _("{colour} wins against any defence.").format(colour=colour)
    win = win_name(Win.of(position, solution.line))
    return _("{colour} has {win}.").format(colour=colour, win=win)


def defences_text(defences: Defences, position: Position, most_named: int) -> str:
    colour = colour_name(position.to_move)
    points = defences.points
    if not points:
        return _("{colour} has no defence.").format(colour=colour)
    if defences.are_all_moves:
        text = _("No move of {colour} was found to lose.").format(colour=colour)
    elif len(points) > most_named:
        text = _("{colour} has {count} defences.").format(colour=colour, count=len(points))
    else:
        names = " ".join(map(str, points))
        text = _("Defences for {colour}: {points}.").format(colour=colour, points=names)
    if defences.unproven:
        doubt = _("Not proven to hold: {count}.").format(count=len(defences.unproven))
        return sentences(text, doubt)
    return text
