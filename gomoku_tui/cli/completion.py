"""`gomoku completion`."""

from argparse import Namespace

from gomoku_tui.cli.common import Commands, Parser, User, add_command
from gomoku_tui.i18n.language import _


def add_commands(commands: Commands, main_parser: Parser) -> None:
    def run(options: Namespace, _user: User) -> None:
        import shtab  # Imported here, so that the other commands start sooner.

        print(shtab.complete(main_parser, options.shell))

    example = 'eval "$(gomoku completion bash)"'
    parser = add_command(commands, "completion", _("print a script for tab completion"), example)
    parser.add_choice("shell", ["bash", "zsh", "fish", "powershell"], help=_("your shell"))
    parser.set_defaults(run=run)
