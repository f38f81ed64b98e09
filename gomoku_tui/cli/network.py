"""`gomoku join`, and the flags of `gomoku serve`."""

from argparse import SUPPRESS, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gomoku_tui.cli.common import Commands, User, add_command, fail, lazy_command, whole_number
from gomoku_tui.cli.launch import add_drawing_options, launch, open_local_games
from gomoku_tui.client.network_access import LocalNetworkAccess
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.play.lobby import DEFAULT_PORT, MAX_PORT, NetworkError
from gomoku_tui.play.seat_requests import joining
from gomoku_tui.server.limits import Limits
from gomoku_tui.ui.routes import Route, ServerLobby

if TYPE_CHECKING:
    from gomoku_tui.protocol.address import Address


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
    add = serve.add_argument
    add("--host", metavar="H", default="127.0.0.1", help=_("127.0.0.1 by default"))
    port = whole_number(0, MAX_PORT)
    add(
        "--port", metavar="P", type=port, default=DEFAULT_PORT, help=_("2323 by default; 0 for any")
    )
    add(
        "--public-address",
        metavar="HOST[:PORT]",
        type=_public_address,
        help=_("the address that invitations give"),
    )
    serve.add_file("--authorized-keys", type=Path, help=_("let in only these public keys"))
    add("--next-free-port", action="store_true", help=SUPPRESS)
    add("--for-app", action="store_true", help=SUPPRESS)
    for name, text in {
        "max_connections": _("connections in all"),
        "max_per_address": _("connections from one address"),
        "max_terminals": _("connections that run the app on the server"),
        "max_tables": _("tables"),
        "max_message_bytes": _("the longest message"),
        "max_message_rate": _("messages a second from one client"),
        "login_seconds": _("the time to log in"),
        "idle_seconds": _("the time without input before a visit ends"),
        "abandon_seconds": _("the time without players before a table is cleared"),
        "engines": _("engine processes for all visitors; levels 1 to 7 have one more"),
        "workers": _("processes that run the app for terminals"),
    }.items():
        flag = "--" + name.replace("_", "-")
        default = getattr(Limits(), name)
        add(
            flag,
            metavar="N",
            type=whole_number(1, 10**7),
            default=default,
            help=f"{text} ({default})",
        )


def _public_address(text: str) -> "Address":
    from gomoku_tui.protocol.address import Address  # Imported late, to keep the start quick.

    try:
        return Address.parse(text, default_port=0)
    except NetworkError as error:
        raise ArgumentTypeError(network_error_text(error)) from error


def _join(options: Namespace, user: User) -> None:
    async def connect(network: LocalNetworkAccess) -> Route:
        try:
            lobby = await network.join(options.server, options.name or user.settings.current.name)
        except NetworkError as error:
            fail(network_error_text(error))
        return ServerLobby(lobby, joining(options.code) if options.code else None)

    launch(options, user, open_local_games(user), connect)
