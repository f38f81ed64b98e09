"""The keys of the review screen, and which of them each mode hints at."""

from dataclasses import replace
from typing import Final

from textual.binding import Binding

from gomoku_tui.i18n.language import N_
from gomoku_tui.study.session import Mode
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS
from gomoku_tui.ui.study.view import View

_BOARD_KEYS: Final = [
    replace(key, tooltip="") for key in CURSOR_KEYS if key.key.startswith(("shift", "colon"))
]

REVIEW_KEYS: Final = [
    Binding("left,h", "arrow(-1,0)"),
    Binding("right,l", "arrow(1,0)"),
    Binding("up,k", "arrow(0,1)"),
    Binding("down,j", "arrow(0,-1)"),
    *_BOARD_KEYS,
    Binding("comma", "step(-1)", N_("Earlier"), key_display="←", tooltip=N_("Previous move")),
    Binding("full_stop", "step(1)", N_("Later"), key_display="→", tooltip=N_("Next move")),
    Binding("home", "first_move", tooltip=N_("First move")),
    Binding("end", "last_move", tooltip=N_("Last move")),
    Binding(
        "left_square_bracket", "previous_mistake", key_display="↑", tooltip=N_("Previous mistake")
    ),
    Binding(
        "right_square_bracket",
        "next_mistake",
        N_("Mistake"),
        key_display="↓",
        tooltip=N_("Next mistake"),
    ),
    Binding("b", "cycle_mistake_line", N_("Line"), tooltip=N_("A mistake's lines")),
    Binding("r", "toggle_review", N_("Cancel"), tooltip=N_("Cancel or start review")),
    Binding("enter,space", "place", N_("Place")),
    Binding("u", "undo", N_("Undo"), tooltip=N_("Take back a tried move")),
    Binding("a", "toggle_analysis", N_("Analyse"), tooltip=N_("The three best moves")),
    Binding("v", "try_moves", N_("Try"), tooltip=N_("Try moves")),
    Binding("tab", "next_variation", tooltip=N_("Next variation")),
    Binding("g", "main_line", tooltip=N_("Back to the game")),
    Binding("e", "edit_stones", tooltip=N_("Edit stones")),
    Binding("w", "switch_side", N_("Other side to move"), tooltip=N_("Pass, or other side")),
    Binding("c", "comment", tooltip=N_("Comment")),
    Binding("p", "play_on", tooltip=N_("Play on from here")),
    *OVERLAY_KEYS,
    Binding("pageup", "change_game(-1)", tooltip=N_("Previous round")),
    Binding("pagedown", "change_game(1)", N_("Round"), tooltip=N_("Next round")),
    Binding("f", "history", N_("History"), tooltip=N_("One of your matches")),
    Binding("o", "open", N_("Open"), tooltip=N_("Open a file")),
    Binding("i", "paste", N_("Paste"), tooltip=N_("Paste moves")),
    Binding("s", "save", tooltip=N_("Save to a file")),
    Binding("y", "copy", tooltip=N_("Copy the moves")),
    Binding("question_mark", "help", N_("Keys")),
    Binding("escape", "escape", N_("Back")),
    Binding("q", "app.leave"),
]

_HINTED_ACTIONS: Final = {
    Mode.STEP: {
        "step",
        "next_mistake",
        "cycle_mistake_line",
        "toggle_review",
        "toggle_analysis",
        "try_moves",
        "change_game",
    },
    Mode.TRY: {"place", "undo", "toggle_analysis", "history", "open", "paste"},
    Mode.EDIT: {"place", "switch_side"},
}


def is_hinted(action: str, view: View) -> bool:
    name = action.partition("(")[0]
    if name in ("help", "escape"):
        return True
    if name not in _HINTED_ACTIONS[view.mode]:
        return False
    if name == "cycle_mistake_line":
        return bool(view.mistake)
    if name == "toggle_review":
        return view.progress is not None
    if name in ("history", "open", "paste"):
        return not view.game.root.children
    return True
