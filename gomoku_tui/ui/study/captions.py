"""The review screen's title, and the line under its board."""

from typing import Final

from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.files import player_names
from gomoku_tui.i18n.game import colour_name, round_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import explanation
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.ui.study.panel import place_text
from gomoku_tui.ui.study.view import View

_LONGEST_COMMENT: Final = 200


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
    return " · ".join(parts)


def caption_text(view: View, *, has_panel: bool) -> str:
    colour = colour_name(view.position.to_move)
    if view.mode is Mode.TRY:
        return _("Try a move for {colour}.").format(colour=colour)
    if view.mode is Mode.EDIT:
        template = _("Enter turns a point black, white or empty. {colour} is to move.")
        return template.format(colour=colour)
    if view.mistake:
        return explanation(view.mistake, view.review, view.position, player_names(view.game))
    if has_panel:
        return ""
    return f"{place_text(view)} {clean_text(view.comment[:_LONGEST_COMMENT])}"


def no_mistake_text(view: View) -> str:
    """Why there is no mistake to go to."""
    if view.progress is not None:
        return _("The review is still under way.")
    if None in view.review.chances:
        return _("Press r to review.")
    return _("No mistake was found.")


def unsaved_text(session: StudySession) -> str:
    """In a match, it names the rounds."""
    text = _("Your moves and comments are not saved.")
    if len(session.games) == 1:
        return text
    rounds = ", ".join(round_name(index + 1) for index in sorted(session.unsaved))
    return f"{text}\n{rounds}"
