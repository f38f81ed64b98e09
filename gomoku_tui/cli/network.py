"""The commands `join` and `serve`."""

from argparse import Namespace

from gomoku_tui.cli.common import Commands, User, add_command, fail, lazy_command
from gomoku_tui.cli.launch import add_drawing_options, launch, open_local_games
from gomoku_tui.cli.serve_options import add_serve_options
from gomoku_tui.client.network_access import LocalNetworkAccess
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.play.lobby import NetworkError
from gomoku_tui.play.seat_requests import joining
from gomoku_tui.ui.routes import Route, ServerLobby


def add_commands(commands: Commands) -> None:
    example = "gomoku join example.org:2323 K7M2QX"
    join = add_command(commands, "join", _("play on a server"), example)
    join.set_defaults(run=_join)
    add_drawing_options(join)
    join.add_argument("server", metavar="HOST[:PORT]", help=_("the port is 2323 by default"))
    join.add_argument("code", metavar="CODE", nargs="?", help=_("a table; by default the lobby"))
    join.add_argument("--name", default="", help=_("what the other players see"))

    serve = add_command(commands, "serve", _("run a server"), "gomoku serve --host 0.0.0.0")
    serve.set_defaults(run=lazy_command("serve"))
    add_serve_options(serve)


def _join(options: Namespace, user: User) -> None:
    async def connect(network: LocalNetworkAccess) -> Route:
        try:
            lobby = await network.join(options.server, options.name or user.settings.current.name)
        except NetworkError as error:
            fail(network_error_text(error))
        return ServerLobby(lobby, joining(options.code) if options.code else None)

    launch(options, user, open_local_games(user), connect)
