"""The rules and the keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n import terms
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.key_sheet import KeyLine, KeySheet
from gomoku_tui.ui.widgets.scroller import Scroller


class HelpDialog(KeySheet):
    def __init__(self, *, in_game: bool = False, online: bool = False, note: str = "") -> None:
        super().__init__()
        self._in_game = in_game
        self._online = online
        self._note = note

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet") as sheet, Scroller():
            sheet.border_title = _("Help")
            if self._note:
                yield Static(self._note, classes="heading")
            yield Static(
                _(
                    "Black moves first. Five in a row, across, down or diagonally, wins the round "
                    "and 10 points; a full board is a draw. The first to 20 wins the match, unless "
                    "you set another goal."
                )
            )
            yield Static(_("Keys"), classes="heading")
            with Vertical(id="keys"):
                for key, text, action in _keys() + (_online_keys() if self._online else []):
                    yield KeyLine(key, text, action if self._in_game else "")
            yield Static(_("Rules"), classes="heading")
            for rule in Rule:
                yield _definition(terms.rule_name(rule), terms.rule_summary(rule))
            yield Static(_("Openings"), classes="heading")
            for opening in Opening:
                yield _definition(terms.opening_name(opening), terms.opening_summary(opening))
        yield KeyHints()


def _definition(name: str, text: str) -> Horizontal:
    return Horizontal(Static(name, classes="term"), Static(text), classes="definition")


def _online_keys() -> list[tuple[str, str, str]]:
    return [
        ("/", _("Chat"), "chat"),
        ("x", _("Mute"), "mute"),
        ("v", _("Claim the round"), "claim"),
    ]


def _keys() -> list[tuple[str, str, str]]:
    return [
        (_("Arrows hjkl"), _("Move the cursor"), ""),
        (_("Enter Space"), _("Place a stone"), "place"),
        (_("Shift+arrow"), _("Jump four points"), ""),
        ("H8  8,8  :", _("Type a point"), "type_point"),
        ("Home End", _("Left, right edge"), ""),
        ("u", _("Take back a move"), "undo"),
        ("PgUp PgDn", _("Top, bottom edge"), ""),
        ("d", _("Offer a draw"), "offer_draw"),
        ("g", _("Go to the last move"), "go_to_last"),
        ("r", _("Resign the round"), "resign"),
        ("c", _("Go to the centre"), "go_to_centre"),
        ("n", _("Restart"), "restart"),
        ("m", _("Move numbers"), "toggle_numbers"),
        ("p", _("Pause the clocks"), "pause"),
        ("t", _("Fours and threes"), "toggle_threats"),
        ("s", _("Pass, in Renju"), "pass_turn"),
        ("i", _("Hint"), "hint"),
        ("?", _("Help"), ""),
        ("Esc", _("Leave"), "escape"),
        ("q", _("Quit"), "quit"),
    ]
