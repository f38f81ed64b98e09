"""The keys of the game screen, and which of them a match offers."""

from typing import Final

from textual.binding import Binding

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import Setup
from gomoku_tui.i18n.language import N_
from gomoku_tui.i18n.network import may_claim
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat import Update
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS, PLACE_KEY, SHOWING

_PLAYING: Final = Binding.Group(N_("The round"))
_OTHER: Final = Binding.Group(N_("Other keys"))

GAME_KEYS: Final = [
    Binding("y", "answer(True)", N_("Accept")),
    Binding("n", "answer(False)", N_("Decline"), key_display="Esc"),
    PLACE_KEY,
    *CURSOR_KEYS,
    Binding("v", "claim", N_("Claim the match"), tooltip=N_("Claim the match"), group=_PLAYING),
    Binding("u", "undo", N_("Undo"), tooltip=N_("Take back a move"), group=_PLAYING),
    Binding("y", "redo", N_("Redo"), tooltip=N_("Redo the move"), group=_PLAYING),
    Binding("exclamation_mark", "hint", N_("Hint"), tooltip=N_("Hint"), group=SHOWING),
    *OVERLAY_KEYS,
    Binding("p", "resume", N_("Go on")),
    Binding("p", "pause", N_("Pause"), tooltip=N_("Pause the clocks"), group=_PLAYING),
    Binding("s", "pass_turn", N_("Pass"), tooltip=N_("Pass, in Renju"), group=_PLAYING),
    Binding("equals_sign", "offer_draw", N_("Draw"), tooltip=N_("Offer a draw"), group=_PLAYING),
    Binding("r", "resign", N_("Resign"), tooltip=N_("Resign the round"), group=_PLAYING),
    Binding("ctrl+n", "restart", N_("Restart"), tooltip=N_("Restart"), group=_PLAYING),
    Binding("slash", "chat", N_("Chat"), tooltip=N_("Chat"), group=_OTHER),
    Binding("x", "mute", N_("Mute"), tooltip=N_("Mute"), group=_OTHER),
    Binding("escape", "escape", N_("Leave"), tooltip=N_("Leave"), group=_OTHER),
    Binding("question_mark", "help", N_("Help")),
    Binding("q", "quit", N_("Quit"), tooltip=N_("Quit"), group=_OTHER),
]

_PLAYERS_ACTIONS: Final = frozenset(
    ["place", "undo", "redo", "hint", "pass_turn", "offer_draw", "resign", "claim", "chat"]
)
_NEEDING_THE_BOARD: Final = ("place", "undo", "redo", "hint", "pass_turn", "offer_draw")


def is_bound(action: str, match: Match, session: GameSession) -> bool:
    """A key that is bound, but that the match does not offer, says why when it is pressed."""
    setup = match.setup
    if action == "answer":
        return bool(match.offer and session.holds(1 - match.offer.seat))
    if action == "resume" and not (match.paused and setup.policy.pause):
        return False
    if action in ("chat", "mute", "claim") and not match_offers(action, setup):
        return False
    if action == "redo" and not setup.table_policy.redo:
        return False
    if not session.holds(WATCHER):
        return True
    if action in ("pause", "resume", "restart"):
        return setup.policy.watchers_control
    return action not in _PLAYERS_ACTIONS


def is_timely(action: str, update: Update, seat: int) -> bool:
    """Whether a key is worth its room on the bottom line now."""
    match = update.match
    room = update.room
    if match.paused and action in _NEEDING_THE_BOARD:
        return False
    return {
        "pause": not match.paused,
        "redo": bool(match.undone) and not match.offer,
        "pass_turn": not match.round.plan,
        "offer_draw": not match.offer,
        "restart": not match.offer,
        "hint": any(match.setup.computers),
        "claim": bool(room and may_claim(match, room, seat)),
        "mute": bool(room and room.chat),
    }.get(action, True)


def match_offers(action: str, setup: Setup) -> bool:
    policy = setup.policy
    return {
        "undo": policy.undo,
        "redo": policy.redo,
        "hint": policy.hints,
        "toggle_threats": policy.hints,
        "pause": setup.can_pause,
        "pass_turn": setup.rule is Rule.RENJU,
        "restart": policy.restart,
        "chat": policy.chat,
        "mute": policy.chat,
        "claim": policy.claim,
    }.get(action, True)
