"""The commands: the only place where the parts are wired together."""

import sys

import typer

from gomoku_tui.cli import history, play
from gomoku_tui.cli.common import fail

app = typer.Typer(
    name="gomoku",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(play.home)
app.command()(play.play)
app.command()(play.resume)
app.command()(history.history)


def main() -> None:
    try:
        sys.exit(app(prog_name="gomoku", standalone_mode=False))
    except typer.TyperException as error:
        fail(error.format_message(), error.exit_code)
