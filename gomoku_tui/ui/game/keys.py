"""The keys of the game screen, and which of them a match offers."""

from typing import Final

from textual.binding import Binding

from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import Setup
from gomoku_tui.i18n.language import N_
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS

GAME_KEYS: Final = [
    Binding("v", "claim", N_("Claim the round"), tooltip=N_("Claim the round")),
    Binding("y", "answer(True)", N_("Accept")),
    Binding("n", "answer(False)", N_("Decline")),
    Binding("enter,space", "place", N_("Place"), tooltip=N_("Place a stone")),
    *CURSOR_KEYS,
    *OVERLAY_KEYS,
    Binding("u", "undo", N_("Undo"), tooltip=N_("Take back a move")),
    Binding("i", "hint", N_("Hint"), tooltip=N_("Hint")),
    Binding("p", "pause", N_("Pause"), tooltip=N_("Pause the clocks")),
    Binding("s", "pass_turn", N_("Pass"), tooltip=N_("Pass, in Renju")),
    Binding("d", "offer_draw", N_("Draw"), tooltip=N_("Offer a draw")),
    Binding("r", "resign", N_("Resign"), tooltip=N_("Resign the round")),
    Binding("n", "restart", N_("Restart"), tooltip=N_("Restart")),
    Binding("slash", "chat", N_("Chat"), tooltip=N_("Chat")),
    Binding("x", "mute", N_("Mute"), tooltip=N_("Mute")),
    Binding("escape", "escape", N_("Leave"), tooltip=N_("Leave")),
    Binding("question_mark", "help", N_("Help")),
    Binding("q", "quit", N_("Quit"), tooltip=N_("Quit")),
]

_PLAYERS_ACTIONS: Final = frozenset(
    ["place", "undo", "hint", "pass_turn", "offer_draw", "resign", "claim", "chat"]
)


def watcher_may(action: str, setup: Setup) -> bool:
    if action in ("pause", "restart"):
        return setup.policy.watchers_control
    return action not in _PLAYERS_ACTIONS


def match_offers(action: str, setup: Setup) -> bool:
    policy = setup.policy
    return {
        "undo": policy.undo,
        "hint": policy.hints,
        "toggle_threats": policy.hints,
        "pause": setup.can_pause,
        "pass_turn": setup.rule is Rule.RENJU,
        "restart": policy.restart,
        "chat": policy.chat,
        "mute": policy.chat,
        "claim": policy.claim,
    }.get(action, True)
