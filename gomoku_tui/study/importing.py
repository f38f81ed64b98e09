"""Turns a game from a file into a match for the history."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position, after_recorded, as_recorded
from gomoku_tui.core.round import Round, Step
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_IMPORTED_NAME_LENGTH, SECOND_NAME_SUFFIX, Setup, Start
from gomoku_tui.core.text import clean_text
from gomoku_tui.formats import sgf, sgf_writer
from gomoku_tui.formats.sgf_writer import CHOICES_PROPERTY, OPENING_PROPERTY
from gomoku_tui.formats.tree import Game, Node, Result
from gomoku_tui.formats.trees import copy_node, walk
from gomoku_tui.storage.imports import Import
from gomoku_tui.study.records import WINNERS, main_positions

_MOST_NODES: Final = 200_000
_NOT_READ_BY_1_0: Final = ("DT", OPENING_PROPERTY, CHOICES_PROPERTY)  # From RIF.


def fits_the_history(game: Game) -> bool:
    """A large library stays in its file, from which it is read as it is needed."""
    return not game.is_library or not any(islice(walk(game.root), _MOST_NODES, None))


def as_import(game: Game, default_names: tuple[str, str]) -> Import:
    """A match of one round for the history's list, with the whole game as SGF beside it."""
    start = game.start()
    setup = Setup(
        _distinct_names(game, default_names),
        game.size,
        wins=1,
        rule=start.rule,
        start=Start.of(start),
        imported=True,
    )
    moves = game.moves()
    if any(node.edits for node in game.root.main_line()):  # A round cannot hold later edits.
        move_count = len(main_positions(game)) - 1
        moves = moves[:move_count]
    position = _final_position(start, moves)
    round = replace(
        Round.new(setup, starter=0),
        position=position,
        steps=_steps(moves, start.to_move),
        outcome=_outcome(position, game.result),
    )
    text = sgf_writer.write(game)
    after_root = text.removeprefix(sgf_writer.root_text(game))
    twins = tuple(_origin(sgf_writer.root_text(twin) + after_root) for twin in _twins_of(game))
    header = replace(game, root=Node(extra=game.root.extra))
    corrects = partial(_corrected, header) if game.rule else None
    return Import(Match(setup, (round,)), _origin(text), text, header, twins, corrects)


def _origin(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _twins_of(game: Game) -> Iterator[Game]:
    """The game under each rule that a user could give it, and as release 1.0 read it."""
    if game.rule_is_given or not game.rule:
        for rule in (None, *Rule):
            yield replace(game, rule=rule, rule_is_given=bool(rule))
    root = copy_node(game.root)
    root.extra = {
        name: values for name, values in (root.extra or {}).items() if name not in _NOT_READ_BY_1_0
    }
    yield replace(game, root=root, opening=Opening.FREE, choices=())


def _corrected(right: Game, stored_text: str) -> str:
    stored = sgf.parse_game(stored_text)
    stored.rule = right.rule
    stored.opening = right.opening
    stored.choices = right.choices
    stored.root.extra = (right.root.extra or {}) | (stored.root.extra or {})
    stored.root.extra.pop("RU", None)
    return sgf_writer.write(stored)


def _distinct_names(game: Game, default_names: tuple[str, str]) -> tuple[str, str]:
    default_black, default_white = default_names
    black = clean_text(game.black or "")[:MAX_IMPORTED_NAME_LENGTH] or default_black
    white = clean_text(game.white or "")[:MAX_IMPORTED_NAME_LENGTH] or default_white
    if white == black:
        max_length = MAX_IMPORTED_NAME_LENGTH - len(SECOND_NAME_SUFFIX)
        white = white[:max_length] + SECOND_NAME_SUFFIX
    if white == black:  # A name of full length that already ended with the suffix.
        white = default_white
    return black, white


def _final_position(start: Position, moves: list[Move]) -> Position:
    """Only the last move is judged by the rules, since it alone decides the outcome."""
    if not moves:
        return as_recorded(start, [])
    before_last_move = as_recorded(start, moves[:-1])
    return after_recorded(before_last_move, moves[-1])


def _steps(moves: list[Move], first_colour: Colour) -> tuple[Step, ...]:
    steps = []
    seat = 0 if first_colour is Colour.BLACK else 1
    for move in moves:
        steps.append(Step(seat, move, banks=(0, 0)))
        seat = 1 - seat
    return tuple(steps)


def _outcome(position: Position, stated_result: Result | None) -> Outcome | None:
    """Where the file's result and the board disagree, the file's is taken."""
    if not stated_result:
        return position.outcome
    winner = WINNERS[stated_result]
    if position.outcome and position.outcome.winner is winner:
        return position.outcome
    return Outcome(Termination.RECORDED, winner)
