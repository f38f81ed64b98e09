"""Writes games in a format, and tells what it had to leave out."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE, PASS
from gomoku_tui.core.position import Position
from gomoku_tui.formats import pos, psq, renlib_writer, sgf_writer
from gomoku_tui.formats.details import details_of
from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.markup import has_markup
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.trees import copy_tree, merge


class Format(StrEnum):
    SGF = "sgf"
    PSQ = "psq"
    POS = "pos"
    JSON = "json"
    LIB = "lib"


def write_games(games: Iterable[Game], format: Format, losses: set[Loss]) -> Iterator[bytes]:
    """Yields the file piece by piece. What is left out is added to `losses`."""
    if format is Format.LIB:
        yield from _write_library(list(games), losses)
        return
    number = 0
    for number, game in enumerate(games, 1):
        if format is Format.PSQ and number > 1:
            losses.add(Loss.OTHER_GAMES)
        else:
            losses.update(_find_losses(game, format))
            for piece in _write_game(game, format, number):
                yield piece.encode(errors="replace")
    if format is Format.JSON and number > 0:
        yield b"\n]\n"


def _write_library(games: list[Game], losses: set[Loss]) -> Iterator[bytes]:
    """Several games become the branches of one tree."""
    if not games:
        return
    if any(_has_details(game) or game.black or game.white for game in games):
        losses.add(Loss.DETAILS)
    if any(game.size != DEFAULT_SIZE for game in games):
        losses.add(Loss.SIZE)
    library = games[0]
    if len(games) > 1:
        library = Game(library.size)
        for game in games:
            if game.root.edits:
                losses.add(Loss.AFTER_SET_UP)
            else:
                merge(library.root, copy_tree(game.root), keeps_main_line=False)
    yield from renlib_writer.write(library, losses)


def as_json(game: Game) -> dict[str, object]:
    start = game.start()
    setup = {colour: _stone_names(start, colour) for colour in Colour}
    return {
        "size": game.size,
        "rule": game.rule,
        "black": game.black,
        "white": game.white,
        "result": game.result,
        "setup": setup if start.stones else None,
        "first": start.to_move,
        "moves": list(map(str, game.moves())),
        "opening": game.opening,
        "choices": list(map(str, game.choices)),
    } | {name: value or None for name, value in details_of(game)._asdict().items()}


def _write_game(game: Game, format: Format, number: int) -> Iterable[str]:
    match format:
        case Format.SGF:
            return sgf_writer.write_in_pieces(game)
        case Format.PSQ:
            return [psq.write(game)]
        case Format.POS:
            return [pos.write(game, number)]
        case _:
            prefix = "[\n" if number == 1 else ",\n"
            return [prefix + json.dumps(as_json(game))]


def _stone_names(position: Position, colour: Colour) -> list[str]:
    return sorted(str(point) for point, stone in position.stones.items() if stone is colour)


def _find_losses(game: Game, format: Format) -> Iterator[Loss]:
    if format is Format.SGF:
        return
    nodes = list(game.root.main_line())
    if any(len(node.children) > 1 for node in nodes):
        yield Loss.VARIATIONS
    if any(node.comment or has_markup(node) for node in nodes):
        yield Loss.COMMENTS
    if _has_edits_after_a_move(game):
        yield Loss.SET_UP
    if format is Format.JSON:
        return

    start = game.start()
    if start.stones or start.to_move is Colour.WHITE:
        yield Loss.SET_UP
    if _has_details(game):
        yield Loss.DETAILS
    if format is Format.PSQ and PASS in game.moves():
        yield Loss.AFTER_A_PASS
    if format is Format.POS and game.size != DEFAULT_SIZE:
        yield Loss.SIZE
    keeps_names = format is Format.PSQ and game.black and game.white
    if (game.black or game.white) and not keeps_names:
        yield Loss.DETAILS


def _has_details(game: Game) -> bool:
    """Besides the players' names."""
    return any([game.rule, game.result, game.choices, *details_of(game)])


def _has_edits_after_a_move(game: Game) -> bool:
    has_moved = False
    for node in game.root.main_line():
        if has_moved and node.edits:
            return True
        if node.move:
            has_moved = True
    return False
