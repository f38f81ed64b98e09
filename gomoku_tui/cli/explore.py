"""`gomoku explore`."""

import json
from argparse import Namespace

from rich.cells import set_cell_size

from gomoku_tui.cli.common import User, print_text
from gomoku_tui.cli.game_filter import filter_of
from gomoku_tui.cli.progress import index_games
from gomoku_tui.cli.source import file_or_moves
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.position import Position
from gomoku_tui.formats.reading import ReadOptions
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.explorer import book_heading, game_count
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import evaluation_text
from gomoku_tui.storage.explorer import Statistics
from gomoku_tui.storage.game_filter import GameFilter
from gomoku_tui.study.book import book_lines
from gomoku_tui.study.tactics import winning_chance


def run(options: Namespace, user: User) -> None:
    game_filter = filter_of(options)
    position = _position(options, game_filter)
    explorer = user.history.explorer
    index_games(explorer)
    statistics = explorer.statistics(position, game_filter)
    book = book_lines(position)
    if options.json:
        print(json.dumps(_as_json(statistics, book)))
    else:
        print_text(_as_text(statistics, book))


def _position(options: Namespace, game_filter: GameFilter) -> Position:
    if not "".join(options.moves).strip():
        rule = game_filter.rule or "freestyle"
        return Position.empty(size=options.size or DEFAULT_SIZE, rule=rule)
    source = file_or_moves(options.moves, ReadOptions(game_filter.rule, options.size))
    return source.final_position()


def _as_json(statistics: Statistics, book: list[Line]) -> object:
    return {
        "games": statistics.games,
        "moves": [each._asdict() | {"move": str(each.move)} for each in statistics.moves],
        "book": [
            {"move": str(line.moves[0]), "chance": round(winning_chance(line.score, line.plies), 2)}
            for line in book
        ],
    }


def _as_text(statistics: Statistics, book: list[Line]) -> str:
    def row(*cells: object) -> str:
        return " ".join(set_cell_size(str(cell), 8) for cell in cells).rstrip()

    lines = [game_count(statistics.games)]
    if statistics.moves:
        lines.append(row(_("Move"), _("Games"), _("Black"), _("White"), _("Drawn")))
        lines += [row(move_name(move), *counts) for move, *counts in statistics.moves]
    if book:
        lines += ["", book_heading()]
        lines += [f"{row(line.moves[0]):8} {evaluation_text(line)}" for line in book]
    return "\n".join(lines)
