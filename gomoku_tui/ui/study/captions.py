"""The review screen's title, and the line under its board."""

from typing import Final

from gomoku_tui.i18n.files import player_names, result_text
from gomoku_tui.i18n.game import colour_name, keys_to_press, round_name
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.openings import decision_text
from gomoku_tui.i18n.solver import defences_text, solution_text
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.i18n.study import explanation
from gomoku_tui.i18n.terms import opening_text, rule_name
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.ui.study.solver_worker import Finding
from gomoku_tui.ui.study.view import View, name_of

_MOST_NAMED_DEFENCES: Final = 6


def title_text(session: StudySession) -> str:
    game = session.game
    rule = rule_name(game.empty_board().rule)
    if not game.rule:
        rule = _("{rule} (not stated)").format(rule=rule)
    parts = [rule, f"{game.size}x{game.size}"]
    if session.round and session.round.is_discarded:
        name = round_name(session.round.index + 1)
        parts.append(_("{round}, before the restart").format(round=name))
    elif len(session.games) > 1:
        parts.append(f"{round_name(session.index + 1)}/{len(session.games)}")
    position = session.cursor.position
    if session.move_number is not None and not session.is_library:
        position = session.main_line.positions[-1]
    parts.append(opening_text(game.opening, position))
    return " · ".join(filter(None, parts))


def panel_title(view: View) -> str:
    if view.exploration:
        return _("Explorer")
    return _("Study") if view.is_unreviewed_library else _("Review")


def caption_text(view: View) -> str:
    colour = colour_name(view.position.to_move)
    line = view.stepped_line
    if line:
        template = _("Line {rank}, move {count} of {moves}. Left and Right step through it.")
        return template.format(rank=line.rank, count=line.count, moves=len(line.moves))
    if view.finding and view.mode in (Mode.STEP, Mode.TRY):
        return _finding_text(view.finding)
    if view.mode is not Mode.STEP:
        return {
            Mode.TRY: _("Try a move for {colour}."),
            Mode.EDIT: _("Enter turns a point black, white or empty. {colour} is to move."),
            Mode.LABEL: _("Choose a point to label."),
            Mode.MARK: _("Choose a point to mark, or to clear."),
            Mode.BAR: _("Choose a point to bar from the analysis, or to allow again."),
        }[view.mode].format(colour=colour)
    if view.mistake:
        return explanation(view.mistake, view.review, view.main_line, player_names(view.game))
    steps = view.opening_steps
    return sentences(*(decision_text(step, name_of(view.game, colour)) for colour, step in steps))


def _finding_text(finding: Finding) -> str:
    question = finding.question
    if question.position.outcome:
        return _("The game is over in this position.")
    if finding.defences:
        return defences_text(finding.defences, question.position, _MOST_NAMED_DEFENCES)
    if finding.solution and question.attacker:
        return solution_text(finding.solution, question.position, question.attacker, question.means)
    if question.attacker:
        return _("Looking for a win for {colour}…").format(colour=colour_name(question.attacker))
    colour = colour_name(question.position.to_move)
    return _("Looking for defences for {colour}…").format(colour=colour)


def place_text(view: View) -> str:
    if view.is_empty:
        return _("No moves yet")
    colour = colour_name(view.position.to_move)
    if view.is_unreviewed_library:
        return _("Move {move}, {colour} to move").format(move=view.move_count, colour=colour)
    if view.move is None:
        return _("Variation, {colour} to move").format(colour=colour)
    return _("Move {move} of {moves}").format(move=view.move, moves=view.main_line.move_count)


def state_text(view: View) -> str:
    """How far the review is or, once it is done, what it found."""
    if view.progress is not None:
        return _("Reviewing {progress:.0%}").format(progress=view.progress)
    if not view.has_moves or view.is_unreviewed_library:
        return ""
    if not view.review.is_complete:
        return _("Partly reviewed") if view.review.mistakes else _("Not reviewed")
    at_end = view.move == view.main_line.move_count
    if at_end and view.game.result:
        return result_text(view.game)
    count = len(view.review.mistakes)
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=count)


def no_mistake_text(view: View) -> str:
    """Why there is no mistake to go to."""
    if view.progress is not None:
        return _("The review is still under way.")
    if not view.review.is_complete:
        return _("Press {keys} to review.").format(keys=keys_to_press("r", view.position.size))
    return _("No mistake was found.")


def unsaved_text(session: StudySession) -> str:
    """In a match, it names the rounds."""
    text = _("Your moves and comments are not saved.")
    if len(session.games) == 1:
        return text
    rounds = ", ".join(round_name(index + 1) for index in sorted(session.unsaved))
    return f"{text}\n{rounds}"
