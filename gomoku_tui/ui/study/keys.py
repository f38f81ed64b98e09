"""The keys of the review screen, and which of them each mode hints at."""

from dataclasses import replace
from typing import Final

from textual.binding import Binding

from gomoku_tui.i18n.language import N_
from gomoku_tui.study.session import Mode
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS, SHOWING
from gomoku_tui.ui.study.view import View

# Headings in the help.
_LEARNING: Final = Binding.Group(N_("Learning"))
_STEPPING: Final = Binding.Group(N_("Going through the game"))
_CHANGING: Final = Binding.Group(N_("Your own moves"))
_ENGINE: Final = Binding.Group(N_("The engine"))
_EXPLORER: Final = Binding.Group(N_("Explorer"))
_NOTES: Final = Binding.Group(N_("Notes and variations"))
_GAMES: Final = Binding.Group(N_("Games and files"))
_OTHER: Final = Binding.Group(N_("Other keys"))

_PRACTISE: Final = N_("Learn from your mistakes")


def _key(
    group: Binding.Group,
    keys: str,
    action: str,
    tooltip: str,
    hint: str = "",
    label: str | None = None,
) -> Binding:
    return Binding(keys, action, hint, key_display=label, tooltip=tooltip, group=group)


_TYPE_AND_JUMP_KEYS: Final = [
    replace(key, tooltip="") for key in CURSOR_KEYS if key.key.startswith(("shift", "colon"))
]

REVIEW_KEYS: Final = [
    Binding("left", "arrow(-1,0)"),
    Binding("right", "arrow(1,0)"),
    Binding("up", "arrow(0,1)"),
    Binding("down", "arrow(0,-1)"),
    *_TYPE_AND_JUMP_KEYS,
    _key(_LEARNING, "z", "practise", _PRACTISE, _PRACTISE),
    _key(_LEARNING, "greater_than_sign", "lesson", N_("Take the lesson")),
    _key(_LEARNING, "equals_sign", "toggle_summary", N_("Summary")),
    _key(_STEPPING, "comma", "step(-1)", N_("Previous move"), N_("Earlier"), "←"),
    _key(_STEPPING, "full_stop", "step(1)", N_("Next move"), N_("Later"), "→"),
    _key(_STEPPING, "home", "first_move", N_("First move")),
    _key(_STEPPING, "end", "last_move", N_("Last move")),
    _key(_STEPPING, "left_square_bracket", "previous_mistake", N_("Previous mistake"), label="↑"),
    _key(_STEPPING, "right_square_bracket", "next_mistake", N_("Next mistake"), N_("Mistake"), "↓"),
    Binding("enter,space", "place", N_("Place")),
    _key(_ENGINE, "r", "start_review", N_("Review: find the mistakes"), N_("Review")),
    _key(_ENGINE, "r", "stop_review", N_("Cancel the review"), N_("Cancel")),
    _key(_ENGINE, "x", "cycle_line", N_("Show a line on the board"), N_("Line")),
    _key(
        _ENGINE, "exclamation_mark", "toggle_analysis", N_("Analyse: the best moves"), N_("Analyse")
    ),
    _key(_ENGINE, "w", "solve", N_("Solve: a win, then defences"), N_("Solve")),
    _key(_ENGINE, "underscore", "mode('BAR')", N_("Bar points")),
    _key(_ENGINE, "ctrl+e", "analysis_settings", N_("Analysis settings")),
    _key(_EXPLORER, "percent_sign", "toggle_explorer", N_("Explore openings"), N_("Explore")),
    _key(_EXPLORER, "ctrl+g", "list_games", N_("List those games"), N_("Games")),
    _key(_EXPLORER, "ctrl+l", "filter_games", N_("Filter the games"), N_("Filter")),
    *OVERLAY_KEYS,
    _key(SHOWING, "at", "turn", N_("Turn the board")),
    _key(SHOWING, "vertical_line", "mirror", N_("Mirror the board")),
    _key(_CHANGING, "v", "mode('TRY')", N_("Try moves"), N_("Try")),
    _key(_CHANGING, "u", "undo", N_("Undo a move or an edit"), N_("Undo")),
    _key(_CHANGING, "y", "redo", N_("Redo")),
    _key(_CHANGING, "tab", "tab", N_("Next variation")),
    _key(_CHANGING, "backspace", "main_line", N_("Back to the main line"), N_("Main line")),
    _key(_CHANGING, "plus", "mode('EDIT')", N_("Edit stones")),
    _key(_CHANGING, "s", "switch_side", N_("Pass, or other side"), N_("Other side to move")),
    _key(_CHANGING, "p", "play_on", N_("Play on from here")),
    _key(_CHANGING, "ctrl+r", "rule", N_("Rule and size")),
    _key(_NOTES, "semicolon", "comment", N_("Comment")),
    _key(_NOTES, "ctrl+f", "search", N_("Find in comments")),
    _key(_NOTES, "quotation_mark", "mode('LABEL')", N_("Label points")),
    _key(_NOTES, "asterisk", "mode('MARK')", N_("Mark points")),
    _key(_NOTES, "circumflex_accent", "promote", N_("Make this line the first")),
    _key(_NOTES, "left_curly_bracket", "reorder(-1)", N_("Move this line up")),
    _key(_NOTES, "right_curly_bracket", "reorder(1)", N_("Move this line down")),
    _key(_NOTES, "delete", "delete", N_("Delete from this move on")),
    _key(_NOTES, "ampersand", "merge", N_("Merge in a file")),
    _key(_GAMES, "pageup", "change_game(-1)", N_("Previous round")),
    _key(_GAMES, "pagedown", "change_game(1)", N_("Next round"), N_("Round")),
    _key(_GAMES, "slash", "history", N_("History"), N_("History")),
    _key(_GAMES, "ctrl+o", "open", N_("Open a file"), N_("Open")),
    _key(_GAMES, "ctrl+s", "save", N_("Save to a file")),
    _key(_GAMES, "ctrl+v", "paste", N_("Paste moves"), N_("Paste")),
    _key(_GAMES, "ctrl+y", "copy", N_("Copy the moves")),
    Binding("question_mark", "help", N_("Help")),
    _key(_OTHER, "escape", "escape", N_("Back"), N_("Back")),
    _key(_OTHER, "q", "app.leave", N_("Quit")),
]

_HINTED_ACTIONS: Final = {
    Mode.STEP: {
        "step",
        "next_mistake",
        "cycle_line",
        "solve",
        "toggle_analysis",
        "mode",
        "main_line",
        "change_game",
    },
    Mode.TRY: {
        "place",
        "undo",
        "toggle_analysis",
        "solve",
        "main_line",
        "history",
        "open",
        "paste",
    },
    Mode.EDIT: {"place", "switch_side"},
    Mode.LABEL: {"place", "undo"},
    Mode.MARK: {"place", "undo"},
    Mode.BAR: {"place"},
}


def is_hinted(action: str, view: View) -> bool:
    name = action.partition("(")[0]
    if name in ("help", "escape"):
        return True
    if name == "practise":
        return bool(view.summary and view.summary.practice)
    if view.exploration:
        return name in ("step", "toggle_explorer", "list_games", "filter_games", "undo")
    if name == "toggle_explorer":
        return view.is_library and not view.is_empty
    if name in ("start_review", "stop_review"):
        may_be_reviewed = view.has_moves and not view.review.is_complete
        return may_be_reviewed and view.mode in (Mode.STEP, Mode.TRY) and view.move is not None
    if name not in _HINTED_ACTIONS[view.mode]:
        return False
    if name == "cycle_line":
        return bool(view.mistake or view.engine_lines)
    if name == "next_mistake":
        return not view.is_unreviewed_library
    if name == "main_line":
        return view.move is None
    if name in ("history", "open", "paste"):
        return view.is_empty
    if name in ("undo", "toggle_analysis", "solve"):
        return bool(view.position.stones)
    return True
