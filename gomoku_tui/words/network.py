"""Words for playing across a network."""

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.company import Company, Presence
from gomoku_tui.play.lobby import NetworkError, Obstacle
from gomoku_tui.words.game import player_name
from gomoku_tui.words.language import _


def code_line(code: str) -> str:
    return _("Code: {code}").format(code=code)


def rejoin_line(code: str) -> str:
    return code and _("As a guest, you return by: ssh … rejoin {code}").format(code=code)


def reconnecting() -> str:
    return _("The connection is lost. Trying again…")


def situation(match: Match, company: Company, own_seat: int) -> str:
    """What holds the game up, if anything does."""
    if not company.connected:
        return reconnecting()
    for seat, presence in enumerate(company.presence):
        overdue = _("{name} is away. Press v to claim the round.")
        text = {
            Presence.LEFT: _("{name} has left the table."),
            Presence.AWAY: _("{name} is away."),
            Presence.OVERDUE: overdue
            if may_claim(match, company, own_seat)
            else _("{name} is away."),
        }.get(presence)
        if company.presence == (Presence.LEFT, Presence.LEFT):
            return _("This table has been closed.")
        if text:
            return text.format(name=player_name(match.setup, seat))
    if match.ready is None:
        return ""
    if match.ready == own_seat:
        return _("Waiting for {name} to be ready.").format(
            name=player_name(match.setup, 1 - own_seat)
        )
    return _("{name} is ready to go on.").format(name=player_name(match.setup, match.ready))


def may_claim(match: Match, company: Company, own_seat: int) -> bool:
    return own_seat != WATCHER and Presence.OVERDUE in company.presence and not match.round.outcome


def obstacle_text(error: NetworkError) -> str:
    return {
        Obstacle.VERSION: _("The server speaks another version of the protocol."),
        Obstacle.UNKNOWN_GUEST: _("The server knows no guest with that rejoin code."),
        Obstacle.MESSAGE_TOO_LONG: _("The server ended the visit: a message was too long."),
        Obstacle.TOO_FAST: _("The server ended the visit: too many messages."),
        Obstacle.IDLE: _("The server ended the visit: nothing was done for too long."),
        Obstacle.STOPPING: _("The server is stopping. Its tables will be there when it is back."),
        Obstacle.BAD_ADDRESS: _("Write the server as HOST or HOST:PORT, such as example.org:2323."),
        Obstacle.BAD_NAME: _("SSH cannot carry the name {detail}. Choose another."),
        Obstacle.UNREACHABLE: _("The server cannot be reached ({detail})."),
        Obstacle.TURNED_AWAY: _("The server refused: {detail}"),
        Obstacle.PRIVATE: _("The server is private. Send its host your public key, {detail}."),
        Obstacle.KEY_CHANGED: _(
            "The server's key has changed, so this may be another server. "
            "If its host made a new key, delete the server's line in {detail}."
        ),
        Obstacle.NONSENSE: _("The server sent something that makes no sense."),
        Obstacle.FILE: _("A key file cannot be used: {detail}."),
        Obstacle.NOT_HOSTED: _("The server did not start: {detail}"),
    }[error.obstacle].format(detail=clean_text(error.detail[:300]) or _("no answer"))
