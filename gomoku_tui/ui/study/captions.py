"""The review screen's title, and the line under its board."""

from gomoku_tui.i18n.files import player_names, result_text
from gomoku_tui.i18n.game import colour_name, keys_to_press, round_name
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.openings import decision_text
from gomoku_tui.i18n.study import explanation
from gomoku_tui.i18n.terms import opening_text, rule_name
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.ui.study.view import View, name_of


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
    if session.move_number is not None:
        position = session.main_line.positions[-1]
    parts.append(opening_text(game.opening, position))
    return " · ".join(filter(None, parts))


def caption_text(view: View) -> str:
    colour = colour_name(view.position.to_move)
    if view.mode is Mode.TRY:
        return _("Try a move for {colour}.").format(colour=colour)
    if view.mode is Mode.EDIT:
        template = _("Enter turns a point black, white or empty. {colour} is to move.")
        return template.format(colour=colour)
    if view.mistake:
        return explanation(view.mistake, view.review, view.main_line, player_names(view.game))
    steps = view.opening_steps
    return " ".join(decision_text(step, name_of(view.game, colour)) for colour, step in steps)


def place_text(view: View) -> str:
    if view.is_empty:
        return _("No moves yet")
    if view.move is None:
        colour = colour_name(view.position.to_move)
        return _("Variation, {colour} to move").format(colour=colour)
    return _("Move {move} of {moves}").format(move=view.move, moves=len(view.review.chances) - 1)


def state_text(view: View) -> str:
    """How far the review is or, once it is done, what it found."""
    if view.progress is not None:
        return _("Reviewing {progress:.0%}").format(progress=view.progress)
    if not view.has_moves:
        return ""
    if not view.review.is_complete:
        return _("Partly reviewed") if view.review.mistakes else _("Not reviewed")
    at_end = view.move == len(view.review.chances) - 1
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
