"""The options of `gomoku serve`, as flags and in a TOML file."""

from argparse import SUPPRESS, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from gomoku_tui.cli.common import USAGE_ERROR, Parser, fail
from gomoku_tui.formats.text import decode
from gomoku_tui.formats.toml import parse_toml
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.play.lobby import MAX_PORT, NetworkError
from gomoku_tui.server.limits import Limits
from gomoku_tui.storage.paths import expand_home
from gomoku_tui.storage.problems import error_cause

if TYPE_CHECKING:
    from gomoku_tui.protocol.address import Address

_FILE_OPTIONS = ("--authorized-keys", "--admin-key")


def add_serve_options(serve: Parser) -> None:
    serve.add_file(
        "--config", type=Path, help=_("a TOML file of these options; a flag overrules it")
    )
    serve.add_argument("--next-free-port", action="store_true", help=SUPPRESS)
    serve.add_argument("--for-app", action="store_true", help=SUPPRESS)
    _add_options_of_a_file(serve)


def _add_options_of_a_file(parser: Parser) -> None:
    """None has a default, so that it shows which were given."""
    parser.add_argument("--host", metavar="H", help=_("127.0.0.1 by default"))
    parser.add_number("--port", 0, MAX_PORT, metavar="P", help=_("2323 by default; 0 for any"))
    parser.add_argument(
        "--public-address",
        metavar="HOST[:PORT]",
        type=_public_address,
        help=_("the address that invitations give"),
    )
    parser.add_file("--authorized-keys", type=Path, help=_("let in only these public keys"))
    parser.add_file("--admin-key", type=Path, action="append", help=_("the admins' public keys"))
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
        parser.add_number(_flag(name), 1, 10**7, help=f"{text} ({getattr(Limits(), name)})")


def given_options(options: Namespace) -> dict[str, Any]:
    """Those of the file, overruled by the flags."""
    sources = [_read_file(options.config), options] if options.config else [options]
    return {
        name: value
        for source in sources
        for name, value in vars(source).items()
        if value is not None
    }


class _FileParser(Parser):
    def error(self, message: str) -> NoReturn:
        fail(f"{self.prog}: {message.removeprefix('argument --')}", USAGE_ERROR)


def _read_file(path: Path) -> Namespace:
    parser = _FileParser(prog=str(path), add_help=False)
    _add_options_of_a_file(parser)
    try:
        table = parse_toml(decode(path.read_bytes()).text)
    except (OSError, ValueError) as error:
        parser.error(error_cause(error))
    known_flags = list(map(_flag, vars(parser.parse_args([]))))
    arguments = []
    for name, values in table.items():
        if _flag(name) not in known_flags:
            parser.error(_("there is no option {name}").format(name=name))
        for value in values if isinstance(values, list) else [values]:
            if type(value) not in (str, int):
                parser.error(_("{name} must be a text or a whole number").format(name=name))
            is_path = _flag(name) in _FILE_OPTIONS
            text = path.parent / expand_home(str(value)) if is_path else value
            arguments.append(f"{_flag(name)}={text}")
    return parser.parse_args(arguments)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _public_address(text: str) -> "Address":
    from gomoku_tui.protocol.address import Address  # Imported late, to keep the start quick.

    try:
        return Address.parse(text, default_port=0)
    except NetworkError as error:
        raise ArgumentTypeError(network_error_text(error)) from error
