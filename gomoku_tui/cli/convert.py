"""`gomoku convert`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain

from gomoku_tui.cli.common import USAGE_ERROR, User, fail, print_error
from gomoku_tui.cli.output import OUTPUT_FORMATS, write_output
from gomoku_tui.cli.source import file_or_moves, read_options
from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import Format, write_games
from gomoku_tui.i18n.files import losses_text
from gomoku_tui.i18n.language import _


def run(options: Namespace, user: User) -> None:
    format_name = _format_name(options)
    is_diagram = format_name not in tuple(Format)
    if options.move is not None and not is_diagram:
        fail(_("--move is for a diagram: svg, png or text."), USAGE_ERROR)
    source = file_or_moves(options.source, read_options(options, user))
    losses: set[Loss] = set()
    if is_diagram:
        pieces = _diagram(source.games(), format_name, options.move, losses)
    else:
        pieces = write_games(source.games(), Format(format_name), losses)
    first_piece = next(pieces, None)
    if not first_piece:  # No game could be read, so no file is made or replaced.
        sys.exit(1)
    write_output(options, chain([first_piece], pieces), is_binary=format_name in ("lib", "png"))
    if losses:
        print_error(losses_text(losses))
    if source.has_errors:
        sys.exit(1)


def _format_name(options: Namespace) -> str:
    suffix = options.output.suffix.lower().removeprefix(".") if options.output else ""
    name: str = options.to or suffix
    if name not in OUTPUT_FORMATS:
        choices = _("choose from {values}").format(values=", ".join(OUTPUT_FORMATS))
        fail(f"--to: {choices}", USAGE_ERROR)
    return name


def _diagram(
    games: Iterator[Game], format_name: str, move: int | None, losses: set[Loss]
) -> Iterator[bytes]:
    # These load Textual, which is slow to import.
    from gomoku_tui.study.lookup import notes_at
    from gomoku_tui.study.tree_cursor import TreeCursor
    from gomoku_tui.ui.board.diagram import DiagramFormat, draw_diagram
    from gomoku_tui.ui.board.scene import Overlays, add_markup, scene_of

    game = next(games, None)
    if not game:
        return
    if next(games, None):
        losses.add(Loss.OTHER_GAMES)
    cursor = TreeCursor(game)
    move_count = len(game.moves())
    if move is None:
        cursor.step_to_end()
    elif move <= move_count:
        cursor.go_to(move)
    else:
        fail(_("--move: the game ends at move {number}.").format(number=move_count), USAGE_ERROR)
    scene = scene_of(cursor.position, Overlays(numbers=True))
    notes = notes_at([cursor.place], game.size)
    add_markup(scene, notes.labels, notes.marks)
    yield draw_diagram(scene, DiagramFormat(format_name))
