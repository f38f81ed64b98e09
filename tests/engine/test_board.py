"""The engine's incremental state against a recomputation, and its rules against the core's."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku_tui import Colour, Point, Position, Rule
from gomoku_tui.core.point import all_points
from gomoku_tui.core.position import line_reader
from gomoku_tui.engine.evaluation import evaluate
from gomoku_tui.engine.searcher import Searcher
from gomoku_tui.engine.state import (
    BLACK,
    EMPTY,
    FEATURE_LIMIT,
    NEIGHBOURS,
    PROVEN,
    WHITE,
    WIN,
    cell_at,
    point_at,
)
from gomoku_tui.engine.variant import Variant

STONES = {Colour.BLACK: BLACK, Colour.WHITE: WHITE}
SEARCHER = Searcher()
boards = st.tuples(st.sampled_from(Rule), st.sampled_from([5, 6, 9, 15, 26]), st.integers(0, 10**6))


def scattered(rule, size, seed):
    """A crowded patch, against an edge as often as not, with no five yet."""
    random, position = Random(seed), Position.empty(size=size, rule=rule)
    side = min(size, 8)
    left, bottom = (random.choice([0, size - side, (size - side) // 2]) for _axis in "xy")
    points = [Point(left + x, bottom + y) for x, y in all_points(side)]
    for point in random.sample(points, random.randrange(len(points) * 3 // 4)):
        if position.is_legal(point) and not position.play(point).outcome:
            position = position.play(point)
    return position


def seated(position):
    SEARCHER.set_board(position.size, position.size, Variant[position.rule.name])
    stones = {cell_at(*point): STONES[colour] for point, colour in position.stones.items()}
    SEARCHER.set_position(stones, STONES[position.to_move])
    return SEARCHER


def points(cells):
    return {Point(*point_at(cell)) for cell in cells}


def best_line(position, nodes=3000):
    searcher = seated(position)
    lines = list(searcher.deepen(searcher.legal_moves(), 1, 20, nodes))
    return lines[-1] if lines else None


@settings(max_examples=60)
@given(boards)
def test_the_state_after_a_search_is_what_the_stones_give(board):
    position = scattered(*board)
    best_line(position)
    s = SEARCHER.state
    assert points(np.flatnonzero(np.isin(s.stones, (BLACK, WHITE)))) == set(position.stones)
    assert s.to_move == STONES[position.to_move]
    cells = np.array([cell_at(*point) for point in all_points(position.size)])
    around = s.stones[cells[:, None] + NEIGHBOURS[: s.neighbour_count]].reshape(len(cells), -1, 4)
    lines = (around.astype(int) << 2 * np.arange(around.shape[1])[:, None]).sum(axis=1)
    assert (s.lines[cells] == lines).all()
    score = evaluate(s)
    rows = s.rows[s.patterns[lines & 0xFFFF]].astype(int).sum(axis=1)
    features = rows.clip(0, FEATURE_LIMIT) * (s.stones[cells] == EMPTY)[:, None]
    assert (s.features[cells] == features).all()
    hidden = (s.hidden_weights[s.to_move] @ features.sum(axis=0) + s.hidden_biases).clip(0)
    assert score == ((hidden @ s.output_weights + s.output_bias) * 200 >> 26).clip(-5000, 5000)
    shapes = s.line_shapes[lines].astype(int) * (s.stones[cells] == EMPTY)[:, None]
    for colour, nibbles in ((BLACK, shapes & 15), (WHITE, shapes >> 4)):
        crosses = (nibbles << np.arange(0, 16, 4)).sum(axis=1)
        assert (s.crosses[colour, cells] == crosses).all()
        assert (s.threats[colour, cells] == s.cross_threats[colour, crosses]).all()


@settings(max_examples=120)
@given(boards)
def test_fives_and_legal_moves_are_the_cores(board):
    position = scattered(*board)
    searcher = seated(position)
    empty = [point for point in all_points(position.size) if point not in position.stones]
    for colour, stone in STONES.items():
        fives = {point for point in empty if line_reader(position, colour).winning_line(point)}
        assert points(searcher.fives(stone)) == fives
    barred = position.forbidden_points() if position.to_move is Colour.BLACK else []
    assert points(searcher.legal_moves()) == set(empty) - set(barred)


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.CARO])
def test_the_network_sees_no_difference_in_a_mirror_or_between_the_colours(rule):
    position = scattered(rule, 15, 3)
    black, white = (
        [Point(y, 14 - x) for (x, y), c in position.stones.items() if c is own] for own in Colour
    )
    turned = Position.from_stones(white, black, rule=rule, to_move=position.to_move.other)
    assert evaluate(seated(position).state) == evaluate(seated(turned).state) != 0


def test_the_900_renju_positions():
    for line in (Path(__file__).parents[1] / "data/renju-forbidden.jsonl").read_text().splitlines():
        case = json.loads(line)
        position = Position.from_stones(case["black"], case["white"], rule="renju", to_move="black")
        barred = set(all_points(15)) - set(position.stones) - points(seated(position).legal_moves())
        assert sorted(map(str, barred)) == sorted(case["forbidden"])


@settings(max_examples=80)
@given(boards)
def test_a_claimed_win_is_won_in_time_against_the_best_defence(board):
    position = scattered(*board)
    if seated(position).fives(STONES[position.to_move]):
        return
    if not (claim := best_line(position)) or claim.score < PROVEN:
        return
    winner = position.to_move
    for _ply in range(WIN - claim.score + 6):  # The attack need not find its quickest way again.
        if not position.outcome:
            line = best_line(position, 20_000)
            cells = SEARCHER.fives(SEARCHER.state.to_move) or (line and line.cells)
            position = position.play(Point(*point_at((cells or SEARCHER.legal_moves())[0])))
    assert position.outcome.winner is winner


@pytest.mark.skipif("NUMBA_BOUNDSCHECK" in os.environ, reason="this is that run")
def test_all_this_with_bounds_checks():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    run = subprocess.run(command, env={**os.environ, "NUMBA_BOUNDSCHECK": "1"}, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()
