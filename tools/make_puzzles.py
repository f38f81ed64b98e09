"""Fills up the collection of puzzles from games between the computer's levels.

The solver proves each puzzle, those already in the collection too. A puzzle that it cannot prove
is left out. The collection is saved as it grows, so a run may be interrupted.
"""

import asyncio
from argparse import ArgumentParser
from collections import Counter
from collections.abc import AsyncIterator
from random import Random
from typing import Final, NamedTuple

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point, all_points, distance
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.symmetry import Key, shape_key
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Request, SolveResult
from gomoku_tui.learn.puzzles import COLLECTION, Puzzle, collection
from gomoku_tui.learn.themes import Theme
from gomoku_tui.study.short_wins import after_pass, five_points
from gomoku_tui.study.tactics import best_line, solve, win_by_threats
from tools.puzzle_difficulty import measure_difficulty

_ANY_LENGTH: Final = 0
# For each rule, by the theme and the moves of the win.
_WANTED: Final = {
    Theme.SHORT: {1: 50, 2: 100},
    Theme.FOUR_THREE: {3: 200},
    Theme.DOUBLE_THREE: {3: 120},
    Theme.FOURS: {3: 50, 4: 70, 5: 50, 6: 30, 7: 20, 8: 10},
    Theme.THREATS: {4: 100, 5: 80, 6: 50, 7: 30, 8: 20},
    Theme.DEFENCE: {_ANY_LENGTH: 80},
}
_WANTED_FORBIDDEN: Final = {_ANY_LENGTH: 200}
_RULES: Final = (Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU)
_MOST_STONES: Final = 60
_MOST_STONES_BY_MOVES: Final = {1: 16, 2: 24, 3: 36}  # An easy puzzle has a clear board.
_MOST_FROM_ONE_GAME: Final = 3  # Each of another theme.
_MOST_STONES_IN_A_DEFENCE: Final = 22  # Later there is nearly always a four to put it off with.
_LONGEST_WIN: Final = 10
_SIDE_LINE_LEVEL: Final = 2  # It plays a second move in each position of a game.
_PLAYER_LEVELS: Final = (2, 2, 3, 4, 5, 5, 6)
_OPENING_STONES: Final = 3
_OPENING_POINTS: Final = [Point(x, y) for x in range(5, 10) for y in range(5, 10)]
_FINDING_NODES: Final = 6000
_PROVING_NODES: Final = 3_000_000
_DEFENCE_NODES: Final = 100_000
_GAMES_BETWEEN_SAVES: Final = 100


async def try_defences(
    engine: OwnEngine, position: Position, near: Point, nodes: int
) -> AsyncIterator[tuple[Point, SolveResult]]:
    """Each legal move, and whether the opponent then wins by threats. Those `near` come first."""
    for point in sorted(all_points(position.size), key=lambda point: distance(point, near)):
        if position.is_legal(point):
            solution = await solve(engine, position.play(point), position.to_move.other, nodes)
            yield point, solution.result


class _Kind(NamedTuple):
    rule: Rule
    theme: Theme
    moves: int


def _kind_of(puzzle: Puzzle) -> _Kind:
    is_rare = puzzle.theme in (Theme.DEFENCE, Theme.FORBIDDEN)
    return _Kind(puzzle.rule, puzzle.theme, _ANY_LENGTH if is_rare else puzzle.win.moves)


def _wanted_kinds() -> Counter[_Kind]:
    wanted: Counter[_Kind] = Counter()
    for rule in _RULES:
        themes = _WANTED | ({Theme.FORBIDDEN: _WANTED_FORBIDDEN} if rule is Rule.RENJU else {})
        for theme, counts in themes.items():
            wanted.update({_Kind(rule, theme, moves): count for moves, count in counts.items()})
    return wanted


class _Maker:
    def __init__(self, engine: OwnEngine, seed: int) -> None:
        self.wanted = _wanted_kinds()
        self._engine = engine
        self._random = Random(seed)
        self._puzzles: dict[Key, Puzzle] = {}

    def save(self) -> None:
        puzzles = sorted(self._puzzles.values(), key=lambda puzzle: (puzzle.rating, puzzle.key))
        COLLECTION.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))

    async def keep_if_proven(self, puzzle: Puzzle) -> None:
        position = puzzle.position()
        attacker_to_move = after_pass(position) if puzzle.defence else position
        win = await win_by_threats(self._engine, attacker_to_move, _PROVING_NODES)
        if not win:
            return
        defence = await self._only_defence(position) if puzzle.defence else ""
        if str(defence) == puzzle.defence:
            await self._add(Puzzle.of(position, win, defence=puzzle.defence))

    async def use_a_game(self) -> None:
        rule = self._random.choice([kind.rule for kind in +self.wanted])
        positions = await self._play(rule)
        positions += [await self._after_a_move(each, _SIDE_LINE_LEVEL) for each in positions]
        positions = [position for position in positions if not position.outcome]
        self._random.shuffle(positions)
        themes: set[Theme] = set()
        for position in positions:
            puzzle = await self._find_puzzle(position, themes)
            if puzzle:
                themes.add(puzzle.theme)
                await self._add(puzzle)
            if len(themes) == _MOST_FROM_ONE_GAME:
                return

    async def _add(self, puzzle: Puzzle) -> None:
        difficulty = await measure_difficulty(self._engine, puzzle)
        measured = msgspec.structs.replace(puzzle, difficulty=difficulty)
        self._puzzles[shape_key(puzzle.position().stones)] = measured
        self.wanted[_kind_of(puzzle)] -= 1

    async def _play(self, rule: Rule) -> list[Position]:
        levels = {colour: self._random.choice(_PLAYER_LEVELS) for colour in Colour}
        position = Position.empty(rule=rule)
        for point in self._random.sample(_OPENING_POINTS, _OPENING_STONES):
            position = position.play(point)
        positions = []
        while not position.outcome and len(position.stones) <= _MOST_STONES:
            positions.append(position)
            position = await self._after_a_move(position, levels[position.to_move])
        return positions

    async def _after_a_move(self, position: Position, level: int) -> Position:
        request = Request(position, level=level, seed=self._random.randrange(1 << 30))
        return position.play((await self._engine.think(request)).move)

    async def _find_puzzle(self, position: Position, taken: set[Theme]) -> Puzzle | None:
        win = await win_by_threats(self._engine, position, _FINDING_NODES)
        faces_four = five_points(position, position.to_move.other)
        if faces_four and not (win and win.moves == 1):
            return None
        if win:
            puzzle = Puzzle.of(position, win)
            is_wanted = puzzle.theme not in taken and self._is_wanted(puzzle, position)
            return puzzle if is_wanted and await self._is_urgent(puzzle, position) else None
        if Theme.DEFENCE in taken or len(position.stones) > _MOST_STONES_IN_A_DEFENCE:
            return None
        return await self._find_defence(position)

    def _is_wanted(self, puzzle: Puzzle, position: Position) -> bool:
        most_stones = _MOST_STONES
        if puzzle.theme not in (Theme.FORBIDDEN, Theme.DEFENCE):
            most_stones = _MOST_STONES_BY_MOVES.get(puzzle.win.moves, _MOST_STONES)
        if self.wanted[_kind_of(puzzle)] <= 0 or puzzle.stone_count > most_stones:
            return False
        return puzzle.win.moves <= _LONGEST_WIN and shape_key(position.stones) not in self._puzzles

    async def _is_urgent(self, puzzle: Puzzle, position: Position) -> bool:
        """Where the attacker could pass and still win, nearly any move would be right."""
        if puzzle.theme is Theme.SHORT:
            return True
        defence = await best_line(self._engine, after_pass(position), _DEFENCE_NODES)
        return defence.plies >= 0

    async def _find_defence(self, position: Position) -> Puzzle | None:
        threat = await win_by_threats(self._engine, after_pass(position), _FINDING_NODES)
        if not threat:
            return None
        if not self._is_wanted(Puzzle.of(position, threat, defence=threat.line[0]), position):
            return None
        defence = await self._only_defence(position)
        return Puzzle.of(position, threat, defence=str(defence)) if defence else None

    async def _only_defence(self, position: Position) -> Point | None:
        """Every other move is proven to lose by threats, and this one is proven not to."""
        engine = self._engine
        defence = await self._likely_only_defence(position)
        if not defence:
            return None
        after = position.play(defence)
        attack = await solve(engine, after, after.to_move, _DEFENCE_NODES)
        if attack.result is not SolveResult.NONE:
            return None
        loses_quietly = (await best_line(engine, after, _DEFENCE_NODES)).plies > 0
        if loses_quietly:
            return None
        async for point, result in try_defences(engine, position, defence, _DEFENCE_NODES):
            if result is not SolveResult.WIN and point != defence:
                return None
        return defence

    async def _likely_only_defence(self, position: Position) -> Point | None:
        """Two short searches rule out most positions, before every move is tried."""
        best = await best_line(self._engine, position, _FINDING_NODES)
        move = best.moves[0]
        if best.plies or not isinstance(move, Point):
            return None
        if five_points(position.play(move), position.to_move):  # It might only put the attack off.
            return None
        second_best = await best_line(self._engine, position, _FINDING_NODES, avoid=move)
        return move if second_best.plies < 0 else None


async def _make_puzzles(game_count: int, seed: int) -> None:
    pool = EnginePool(1)
    async with pool.engine() as engine:
        maker = _Maker(engine, seed)
        for puzzle in collection().values():
            await maker.keep_if_proven(puzzle)
        for number in range(game_count):
            if not +maker.wanted:
                break
            await maker.use_a_game()
            if number % _GAMES_BETWEEN_SAVES == 0:
                maker.save()
                print(f"{number} games, {(+maker.wanted).total()} puzzles wanted", flush=True)
    maker.save()
    await pool.close()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000, help="the most that are played")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    asyncio.run(_make_puzzles(options.games, options.seed))


if __name__ == "__main__":
    main()
