"""Moves, positions and reviews as they lie on a board that is turned or mirrored."""

from collections.abc import Iterable
from dataclasses import replace
from types import MappingProxyType

import msgspec

from gomoku_tui.core.decision import NonMove, Proposals
from gomoku_tui.core.point import Move, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import IDENTITY, SYMMETRIES, Symmetry
from gomoku_tui.study.review import MainLine, Mistake, Review
from gomoku_tui.study.wins import Win


def turned_position(position: Position, symmetry: Symmetry) -> Position:
    if symmetry == IDENTITY:
        return position
    size = position.size
    stones = {symmetry.apply(point, size): colour for point, colour in position.stones.items()}
    moves = tuple(symmetry.apply_to_move(move, size) for move in position.moves)
    outcome = position.outcome
    if outcome:
        line = tuple(symmetry.apply(point, size) for point in outcome.line)
        outcome = replace(outcome, line=line)
    return replace(position, stones=MappingProxyType(stones), moves=moves, outcome=outcome)


def is_among(move: Move, others: Iterable[Move], position: Position) -> bool:
    """Whether it is one of them, or the image of one in a symmetric position."""
    images = {
        symmetry.apply_to_move(move, position.size)
        for symmetry in SYMMETRIES
        if turned_position(position, symmetry).stones == position.stones
    }
    return not images.isdisjoint(others)


def turned_step(step: NonMove, symmetry: Symmetry, size: int) -> NonMove:
    if isinstance(step, Proposals):
        return Proposals(tuple(symmetry.apply(point, size) for point in step.points))
    return step


def turned_main_line(line: MainLine, symmetry: Symmetry) -> MainLine:
    return replace(line, positions=[turned_position(each, symmetry) for each in line.positions])


def turned_review(review: Review, symmetry: Symmetry, size: int) -> Review:
    def turned_line(line: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(str(symmetry.apply_to_move(parse_move(move), size)) for move in line)

    def turned_win(win: Win | None) -> Win | None:
        return win and Win(win.motif, win.moves, turned_line(win.line))

    if symmetry == IDENTITY:
        return review
    mistakes = [
        Mistake(
            each.number,
            each.kind,
            turned_line(each.better),
            turned_win(each.missed),
            turned_win(each.allowed),
        )
        for each in review.mistakes
    ]
    return msgspec.structs.replace(review, mistakes=mistakes)
