import copy
import json
import pickle
from pathlib import Path
from random import Random

import pytest

from gomoku_tui import Colour, Point, Position, Refusal, Rule, Termination
from gomoku_tui.core.point import all_points
from gomoku_tui.core.threats import threats
from tests.helpers import drawn

DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


def naive_winner(position):
    for (x, y), colour in position.stones.items():
        for dx, dy in DIRECTIONS:
            before, *five, after = (
                position.stones.get((x + dx * n, y + dy * n)) for n in range(-1, 6)
            )
            exact = position.rule in ("standard", "caro") or (position.rule, colour) == (
                "renju",
                "black",
            )
            if five != [colour] * 5 or (exact and colour in (before, after)):
                continue
            if not (position.rule == "caro" and before == after == colour.other):
                return colour
    return None


@pytest.mark.parametrize("size", range(5, 27))
@pytest.mark.sample(size=[5, 6, 15, 26])
def test_wins_agree_with_a_naive_scan(size):
    random = Random(size)
    for rule in Rule:
        # A small window in a corner makes for crowded lines that touch the edges.
        left, bottom = (random.choice([0, max(0, size - 8)]) for _ in "xy")
        points = [p for p in all_points(size) if 0 <= p.x - left < 8 and 0 <= p.y - bottom < 8]
        position = Position.empty(size=size, rule=rule)
        for point in random.sample(points, len(points)):
            if position.is_legal(point):
                position = position.play(point)
                assert (position.outcome and position.outcome.winner) == naive_winner(position)


@pytest.mark.parametrize("size", range(5, 27))
@pytest.mark.sample(size=[5, 6, 15])
def test_a_five_wins_at_every_edge_and_never_wraps(size):
    rim = [p for p in all_points(size) if {0, size - 1} & set(p)]
    for x, y in rim:
        for dx, dy in [*DIRECTIONS, (-1, 0), (0, -1), (-1, -1), (-1, 1)]:
            line = [Point(x + dx * n, y + dy * n) for n in range(5)]
            wrapped = [Point(x % size, y % size) for x, y in line]
            after = Position.from_stones(wrapped[1:], size=size, to_move="black").play(line[0])
            if size > 5 or line == wrapped:
                assert bool(after.outcome) == (line == wrapped)


@pytest.mark.parametrize(
    ("row", "winning_rules"),
    [
        (". X X * X X .", "freestyle standard renju caro"),
        ("O X X * X X O", "freestyle standard renju"),
        ("X X * X X O", "freestyle standard renju caro"),
        (". X X * X X X .", "freestyle"),
        (". O O * O O O .", "freestyle renju"),
        ("X O O * O O X", "freestyle standard renju"),
    ],
)
@pytest.mark.parametrize("rule", Rule)
def test_no_rule_leaks_into_another(row, winning_rules, rule):
    colour = "black" if "X *" in row else "white"
    position, [point] = drawn(row, rule, to_move=colour)
    outcome = position.play(point, allow_foul=True).outcome
    assert bool(outcome and outcome.winner == colour) == (rule in winning_rules.split())


@pytest.mark.exhaustive
def test_all_reference_positions_have_the_right_forbidden_points():
    lines = (Path(__file__).parents[1] / "data/renju-forbidden.jsonl").read_text().splitlines()
    assert len(lines) == 900
    for case in map(json.loads, lines):
        position = Position.from_stones(case["black"], case["white"], rule="renju")
        assert sorted(map(str, position.forbidden_points())) == sorted(case["forbidden"])


DOUBLE_THREE = """
    . . . . X .
    . . . . X .
    . . X X * .
    . . . . . .
    . . . . . .
"""


@pytest.mark.parametrize(
    ("picture", "reason", "stones"),
    [
        (DOUBLE_THREE, "double three", 5),
        ("X . X * X . X", "double four", 5),
        ("X X X * X X", "overline", 6),
    ],
)
def test_a_foul_is_refused_with_its_reason_and_stones(picture, reason, stones):
    position, [point] = drawn(picture, "renju", to_move="black")
    with pytest.raises(Refusal) as refusal:
        position.play(point)
    assert (refusal.value.reason, len(refusal.value.stones)) == (reason, stones)
    recorded = position.play(point, allow_foul=True).outcome
    assert (recorded.termination, recorded.winner) == (Termination.FOUL, Colour.WHITE)
    assert drawn(picture, "renju", to_move="white")[0].is_legal(point)
    assert drawn(picture, "standard", to_move="black")[0].forbidden_points() == []


def test_a_five_takes_priority_over_an_overline():
    position, [point] = drawn(". X\n. X\n. X\n. X\nX * X X X X", "renju", to_move="black")
    assert position.play(point).outcome.winner is Colour.BLACK


def test_two_passes_draw_and_only_renju_has_them():
    position = Position.empty(rule="renju").play("h8").play("pass").play("h9").play("pass")
    assert position.outcome is None
    assert position.play("pass").outcome.termination is Termination.PASSES
    assert not Position.empty().is_legal("pass")


def test_a_full_board_is_a_draw_unless_its_last_stone_wins():
    rows = "X X O O X\nO O X X O\nX X O O X\nO O X X O\n{}"
    position, [point] = drawn(rows.format("X X O O *"), size=5)
    assert position.play(point).outcome.termination is Termination.FULL_BOARD
    position, [point] = drawn(rows.format("X X X X *"), size=5, to_move="black")
    assert position.play(point).outcome.winner is Colour.BLACK


@pytest.mark.parametrize(
    ("row", "rule", "expected"),
    [
        (". . X X X . .", "freestyle", [(3, "b1 f1")]),
        (". X . X X .", "freestyle", [(3, "c1")]),
        ("O X X X . .", "freestyle", []),
        ("O . X X X . O", "freestyle", []),
        ("X O O O O .", "freestyle", [(4, "f1")]),
        (". X X X X .", "freestyle", [(4, "a1 f1")]),
        ("X X X X . X", "standard", []),
        ("O X X X X . O", "caro", []),
    ],
)
def test_threats(row, rule, expected):
    found = threats(drawn(row, rule)[0])
    assert [(t.length, " ".join(map(str, t.shape.completions))) for t in found] == expected


def test_a_position_can_be_pickled_and_copied():
    position = Position.empty(rule="renju").play("h8").play("pass").play("pass")
    assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position
