"""Writes games in a format, and tells what it had to leave out."""

import json
from collections.abc import Iterable, Iterator
from enum import Enum, StrEnum, auto

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE, PASS
from gomoku_tui.formats import pos, psq, sgf_writer
from gomoku_tui.formats.tree import Game


class Format(StrEnum):
    SGF = "sgf"
    PSQ = "psq"
    POS = "pos"
    JSON = "json"


class Loss(Enum):
    OTHER_GAMES = auto()
    VARIATIONS = auto()
    COMMENTS = auto()
    SET_UP = auto()
    AFTER_A_PASS = auto()
    SIZE = auto()
    DETAILS = auto()


def write_games(games: Iterable[Game], format: Format, losses: set[Loss]) -> Iterator[str]:
    """The text, piece by piece. What is left out is added to `losses`."""
    number = -1
    for number, game in enumerate(games):
        if format is Format.SGF:
            yield sgf_writer.write(game)
        elif format is Format.PSQ and number:
            losses.add(Loss.OTHER_GAMES)
        else:
            losses.update(loss for loss, lost in _left_out(game, format).items() if lost)
            if format is Format.JSON:
                yield (",\n" if number else "[\n") + json.dumps(as_json(game))
            else:
                yield psq.write(game) if format is Format.PSQ else pos.write(game, number + 1)
    if format is Format.JSON and number >= 0:
        yield "\n]\n"


def as_json(game: Game) -> dict[str, object]:
    start = game.start()
    stones = {c: sorted(str(p) for p in start.stones if start.stones[p] is c) for c in Colour}
    return {
        "size": game.size,
        "rule": game.rule,
        "black": game.black,
        "white": game.white,
        "result": game.result,
        "setup": stones if start.stones else None,
        "first": start.to_move,
        "moves": list(map(str, game.moves())),
    }


def _left_out(game: Game, format: Format) -> dict[Loss, object]:
    nodes, start = list(game.root.main_line()), game.start()
    first_move = next((index for index, node in enumerate(nodes) if node.move), len(nodes))
    edited_later = any(node.edits for node in nodes[first_move + 1 :])
    set_up = format is not Format.JSON and (start.stones or start.to_move is Colour.WHITE)
    details = game.rule or game.result or (format is Format.POS and (game.black or game.white))
    return {
        Loss.VARIATIONS: any(node.children[1:] for node in nodes),
        Loss.COMMENTS: any(node.comment or "LB" in (node.extra or ()) for node in nodes),
        Loss.SET_UP: set_up or edited_later,
        Loss.AFTER_A_PASS: format is Format.PSQ and PASS in game.moves(),
        Loss.SIZE: format is Format.POS and game.size != DEFAULT_SIZE,
        Loss.DETAILS: format is not Format.JSON and details,
    }
