"""Wins in one or two moves, and the defences to them. The rules find them, without the engine."""

from dataclasses import replace
from functools import cache

from gomoku_tui.core.lines import DIRECTIONS, FIVE, Colour, Direction, ends, step
from gomoku_tui.core.point import PASS, Move, Point, all_points, distance, on_board
from gomoku_tui.core.position import Position, line_reader
from gomoku_tui.core.rules import Rule


def after_pass(position: Position) -> Position:
    """With the other side to move, under any rule. What that side can then do is its threat."""
    return replace(position, to_move=position.to_move.other)


def five_points(position: Position, colour: Colour) -> list[Point]:
    reader = line_reader(position, colour)
    return [point for point in _gaps(position, colour, FIVE - 1) if reader.winning_line(point)]


def short_win(position: Position) -> tuple[Move, ...]:
    """For the side to move: a five, or a four that cannot be stopped, played out. Else empty."""
    if position.outcome:
        return ()
    fives = five_points(position, position.to_move)
    if fives:
        return (fives[0],)
    for point in _gaps(position, position.to_move, FIVE - 2):
        if position.is_legal(point):
            finish = unstoppable_five(position.play(point))
            if finish:
                return (point, *finish)
    return ()


def unstoppable_five(position: Position) -> tuple[Move, ...]:
    """If the side to move cannot stop a five: its last try, and the five. Else empty."""
    attacker = position.to_move.other
    fives = five_points(position, attacker)
    if position.outcome or not fives:
        return ()
    if five_points(position, position.to_move) or blocks_of_four(position):
        return ()
    nearest_first = sorted(all_points(position.size), key=lambda point: distance(point, fives[0]))
    last_try: Move = next(filter(position.is_legal, [*fives, *nearest_first]), PASS)
    return last_try, five_points(position.play(last_try), attacker)[0]


def blocks_of_four(position: Position) -> list[Point]:
    """The moves that stop every five of the opponent. Empty if it threatens none."""
    attacker = position.to_move.other
    fives = five_points(position, attacker)
    candidates = filter(position.is_legal, _stopping_points(position, attacker, fives))
    return [point for point in candidates if not five_points(position.play(point), attacker)]


def blocks_of_three(position: Position) -> list[Point]:
    """The moves that stop the opponent's win in two. Empty if it threatens none."""
    attacker = position.to_move.other
    attacker_to_move = after_pass(position)
    threat = short_win(attacker_to_move)
    if len(threat) <= 1:
        return []
    fives = five_points(attacker_to_move.play(threat[0]), attacker)
    points = [threat[0], *_stopping_points(position, attacker, fives)]
    candidates = [point for point in points if isinstance(point, Point)]
    return [
        point
        for point in filter(position.is_legal, candidates)
        if not short_win(position.play(point))
    ]


def obvious_move(position: Position) -> Move | None:
    """A win in one or two, or else the block of a four or of an open three."""
    if position.outcome:
        return None
    moves = (
        short_win(position)
        or blocks_of_four(position)
        or unstoppable_five(position)
        or blocks_of_three(position)
    )
    return moves[0] if moves else None


def _stopping_points(position: Position, attacker: Colour, fives: list[Point]) -> list[Point]:
    """In Caro a five is also stopped by a stone at each of its ends."""
    points = list(fives)
    if position.rule is Rule.CARO:
        reader = line_reader(position, attacker)
        for five in fives:
            for direction in DIRECTIONS:
                points += ends(reader.run(five, direction), direction)
    return list(dict.fromkeys(points))


def _gaps(position: Position, colour: Colour, count: int) -> list[Point]:
    """The empty points of each five points in a row that hold just `count` stones, of `colour`."""
    stones = position.stones
    gaps: set[Point] = set()
    for stone in (point for point, owner in stones.items() if owner is colour):
        for direction in DIRECTIONS:
            points = _points_in_reach(stone, direction)
            owners = [stones.get(point) for point in points]
            if owners.count(colour) < count:
                continue
            for start in range(FIVE):
                window = owners[start : start + FIVE]
                if window.count(colour) == count and colour.other not in window:
                    gaps.update(points[start : start + FIVE])
    return sorted(gap for gap in gaps if on_board(gap, position.size) and gap not in stones)


@cache
def _points_in_reach(stone: Point, direction: Direction) -> tuple[Point, ...]:
    return tuple(step(stone, direction, offset) for offset in range(1 - FIVE, FIVE))
