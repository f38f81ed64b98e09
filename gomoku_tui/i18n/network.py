"""Words for playing across a network."""

from math import ceil

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match, MatchEnd
from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.game import keys_to_press, match_reason, match_result, player_name
from gomoku_tui.i18n.language import _
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.play.room_state import RETURN_SECONDS, Presence, RoomState


def code_line(code: str) -> str:
    return _("Code: {code}").format(code=code)


def rejoin_line(code: str) -> str:
    if not code:
        return ""
    return _("As a guest, you return by: ssh ... rejoin {code}").format(code=code)


def reconnecting() -> str:
    return _("The connection is lost. Trying again…")


def situation(match: Match, room: RoomState, own_seat: int) -> str:
    """What holds the game up, if anything does."""
    if not room.connected:
        return reconnecting()
    if room.presence == (Presence.LEFT, Presence.LEFT):
        is_decided = match.outcome and match.outcome.reason is not MatchEnd.ABANDONED
        return match_result(match) if is_decided else _("This table has been closed.")
    if match.early_outcome and match.winner is not None:
        return f"{match_result(match)} · {match_reason(match)}"
    absences = (_absence_text(match, room, own_seat, seat) for seat in (0, 1))
    return next(filter(None, absences), "") or _readiness_text(match, own_seat)


def _absence_text(match: Match, room: RoomState, own_seat: int, seat: int) -> str:
    presence = room.presence[seat]
    name = player_name(match.setup, seat)
    if presence is Presence.LEFT:
        return _("{name} has left the table.").format(name=name)
    if presence is Presence.OVERDUE and may_claim(match, room, own_seat):
        text = _("{name} is away. Press {keys} to claim the match.")
        if match.setup.single_game:
            text = _("{name} is away. Press {keys} to claim the game.")
        return text.format(name=name, keys=keys_to_press("v", match.setup.size))
    if presence is Presence.AWAY and match.paused and not match.setup.policy.pause:
        text = _("{name} is away, and has {minutes} minutes to come back.")
        return text.format(name=name, minutes=RETURN_SECONDS // 60)
    if presence not in (Presence.AWAY, Presence.OVERDUE) or match.setup.is_slow:
        return ""
    if match.countdown is not None and match.is_waiting_for(own_seat):
        return _("{name} is away. Your time runs on.").format(name=name)
    return _("{name} is away.").format(name=name)


def _readiness_text(match: Match, own_seat: int) -> str:
    if match.ready is None:
        return ""
    if match.ready == own_seat:
        other = player_name(match.setup, 1 - own_seat)
        return _("Waiting for {name} to be ready.").format(name=other)
    name = player_name(match.setup, match.ready)
    if match.countdown is None or own_seat == WATCHER:
        return _("{name} is ready to go on.").format(name=name)
    text = _("{name} is ready. Go on within {seconds} s, or lose.")
    return text.format(name=name, seconds=ceil(match.countdown / 1000))


def may_claim(match: Match, room: RoomState, own_seat: int) -> bool:
    is_in_play = not match.outcome and not match.paused
    return is_in_play and own_seat != WATCHER and room.presence[1 - own_seat] is Presence.OVERDUE


def network_error_text(error: NetworkError) -> str:
    return {
        NetworkErrorKind.VERSION: _("The server speaks another version of the protocol."),
        NetworkErrorKind.UNKNOWN_GUEST: _("The server knows no guest with that rejoin code."),
        NetworkErrorKind.MESSAGE_TOO_LONG: _("The server ended the visit: a message was too long."),
        NetworkErrorKind.TOO_FAST: _("The server ended the visit: too many messages."),
        NetworkErrorKind.IDLE: _("The server ended the visit: nothing was done for too long."),
        NetworkErrorKind.STOPPING: _(
            "The server is stopping. Its tables will be there when it is back."
        ),
        NetworkErrorKind.BANNED: _("An admin has banned you from this server."),
        NetworkErrorKind.RELINKED: _(
            "This key has joined the other account. Connect again to use it."
        ),
        NetworkErrorKind.KEY_REMOVED: _("This key has been removed from its account."),
        NetworkErrorKind.BAD_ADDRESS: _(
            "Write the server as HOST or HOST:PORT, such as example.org:2323."
        ),
        NetworkErrorKind.BAD_NAME: _("SSH cannot carry the name {detail}. Choose another."),
        NetworkErrorKind.UNREACHABLE: _("The server cannot be reached ({detail})."),
        NetworkErrorKind.TURNED_AWAY: _("The server refused: {detail}"),
        NetworkErrorKind.PRIVATE: _(
            "The server is private. Send its host your public key, {detail}."
        ),
        NetworkErrorKind.KEY_CHANGED: _(
            "The server's key has changed, so this may be another server. "
            "If its host made a new key, delete the server's line in {detail}."
        ),
        NetworkErrorKind.NONSENSE: _("The server sent something that makes no sense."),
        NetworkErrorKind.FILE: _("A key file cannot be used: {detail}."),
        NetworkErrorKind.NOT_HOSTED: _("The server did not start: {detail}"),
    }[error.kind].format(detail=clean_text(error.detail[:300]) or _("no answer"))
