import json
import re
import subprocess
from pathlib import Path

import pytest

from gomoku_tui import Position
from gomoku_tui.engine.limits import Limits
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.gomocup.own import COMMAND
from tests.engine.manager import MOVE, Manager
from tests.helpers import drawn

TACTICS = Path(__file__).parents[1] / "data/tactics.jsonl"


@pytest.fixture
def manager():
    manager = Manager()
    assert manager.ask("PREPARE") == "OK"
    assert manager.ask("START 15", "INFO max_node 3000") == "OK"
    yield manager
    manager.end()


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["START 4"], "ERROR unsupported size"),
        (["START x"], "ERROR expected a number"),
        (["TURN 15,0"], "ERROR 15,0 is off the board"),
        (["YXBOARD", "7,7,1", "DONE", "TURN 7,7"], "ERROR 7,7 is occupied"),
        (["BOARD", "7,7,1", "7,7,2", "DONE"], "ERROR 7,7 is occupied"),
        (["BOARD", "7,7,5", "DONE"], "ERROR a stone's owner"),
        (["TAKEBACK 1,1"], "ERROR 1,1 is empty"),
        (["SWAP2BOARD", "7,7", "DONE"], "ERROR SWAP2BOARD takes"),
        (["POSITION red"], "ERROR a colour is"),
        (["\x1b[2Jdance"], r"UNKNOWN command '\x1b"),
        (["about"], 'name="gomoku-tui"'),
    ],
)
def test_it_keeps_playing_after_each_of_these_answers(manager, lines, answer):
    assert manager.ask(*lines).startswith(answer)
    assert MOVE.fullmatch(manager.ask("INFO level nine", "INFO folder C:\\x", "TURN 0,0"))


def test_takeback_and_restart_free_their_points(manager):
    assert manager.ask("BEGIN") == "7,7"
    assert manager.ask("TAKEBACK 7,7") == "OK"
    assert MOVE.fullmatch(manager.ask("TURN 7,7"))
    assert manager.ask("RESTART") == "OK"
    assert manager.ask("BEGIN") == "7,7"


def test_board_tells_own_stones_from_the_enemys(manager):
    rows = [f"{x},{y},{owner}" for x in range(4) for y, owner in ((0, 2), (5, 1))]
    assert manager.ask("BOARD", *rows, "DONE") == "4,5"


def test_swap2_lays_three_stones_and_takes_the_better_side(manager):
    assert len(set(manager.ask("SWAP2BOARD", "DONE").split())) == 3
    assert manager.ask("SWAP2BOARD", "7,7", "0,0", "8,7", "DONE") == "SWAP"
    assert MOVE.fullmatch(manager.ask("SWAP2BOARD", "0,0", "7,7", "14,14", "DONE"))


def test_yxstop_ends_an_endless_search(manager):
    manager.send("INFO max_node 0", "INFO timeout_turn 100000000")
    assert MOVE.fullmatch(manager.ask("TURN 3,3", "YXSTOP"))


def test_several_threads_find_a_win_and_stop(manager):
    manager.send("INFO max_node 0", "INFO thread_num 3", "INFO timeout_turn 100000000")
    assert MOVE.fullmatch(manager.ask("TURN 3,3", "YXSTOP"))
    manager.move_in(Position.from_stones(["h8", "i8", "j9", "j10"], ["a1", "a15", "o1", "o15"]))
    assert " win 5 moves " in manager.messages[-1]


def test_yxnbest_streams_distinct_lines(manager):
    manager.ask("INFO max_node 0", "INFO max_depth 4", "POSITION w 7,7,b", "YXNBEST 3")
    move_of_rank = {}
    for message in manager.messages:
        match = re.match(r"MESSAGE line (?P<rank>\d+) .* moves (?P<move>\S+)", message)
        move_of_rank[match["rank"]] = match["move"]
    assert sorted(move_of_rank) == ["1", "2", "3"]
    assert len(set(move_of_rank.values())) == 3


def test_a_proof_is_reported_as_a_win_and_an_estimate_as_a_score(manager):
    manager.move_in(Position.from_stones(["h8", "i8", "j8"], ["a1", "a3", "a5"]))
    assert " win 3 moves " in manager.messages[-1]
    manager.move_in(Position.from_stones(["h8"]))
    assert " score " in manager.messages[-1]


@pytest.mark.parametrize("level", [*range(1, 9), 2.5, 7.9])
@pytest.mark.sample(level=[1, 2, 8])
def test_every_level_makes_its_five_and_from_2_blocks_a_four(manager, level):
    can_win = Position.from_stones(["a1", "b2", "d4", "e5"], ["h8", "h9", "h10", "h12"])
    must_block = Position.from_stones(["a1", "b2", "d4", "k5"], ["h8", "h9", "h10", "h12"])
    for seed in range(20):
        assert str(manager.move_in(can_win, f"level {level}", f"seed {seed}")) == "c3"
        if level > 1:
            assert str(manager.move_in(must_block)) == "h11"


def test_a_low_level_varies_but_stays_near_the_stones(manager):
    position = Position.from_stones(["c3", "d4"], ["c4"])
    moves = {manager.move_in(position, "level 1", f"seed {seed}") for seed in range(30)}
    assert len(moves) > 3
    assert all(x <= 5 and y <= 5 for x, y in moves)
    assert len({manager.move_in(position, "seed 7") for _ in range(5)}) == 1


EDGE_CASES = {
    "lost": Position.from_stones(["a1"], ["h8", "h9", "h10", "h11"]),
    "corner": Position.from_stones(["z26"], size=26),
    "last point": drawn(
        """
        X X O O X
        O O X X O
        X X O O X
        O O X X O
        X X O O .
        """,
        size=5,
    )[0],
    "only block is forbidden": drawn(
        """
        . . . . . . X .
        . . . . . X . .
        . . X X . . . .
        . . . . O . . .
        . . . . O . . .
        . . . . O . . .
        . . . . O . . .
        . . . . X . . .
        """,
        rule="renju",
        to_move="black",
    )[0],
}


@pytest.mark.parametrize("level", [1, 4, 8])
@pytest.mark.parametrize("case", EDGE_CASES)
def test_it_always_has_a_legal_move(manager, case, level):
    assert EDGE_CASES[case].is_legal(manager.move_in(EDGE_CASES[case], f"level {level}"))


def test_the_forbidden_block_is_really_forbidden():
    assert "e6" in map(str, EDGE_CASES["only block is forbidden"].forbidden_points())


@pytest.mark.exhaustive
def test_tactics(manager):
    missed = []
    for line in TACTICS.read_text().splitlines():
        case = json.loads(line)
        moves = read_moves(case["moves"])
        position = Position.from_stones(moves[::2], moves[1::2])
        move = manager.move_in(position, "max_node 1000000")
        if str(move) not in case["wins"] and " win " not in manager.messages[-1]:
            missed.append(case)
    assert len(missed) <= 1


@pytest.mark.parametrize("turn", [0, 1, 30, 200, 5000, None])
@pytest.mark.parametrize("left", [1, 100, 60_000])
def test_the_hard_limit_is_within_the_turn_and_the_clock(turn, left):
    limits = Limits(turn, timeout_match=60_000, time_left=left, time_increment=3000)
    allowed_ms = left if turn is None else min(turn, left)
    hard_ms = limits.time_budget().hard_seconds * 1000
    assert 0 < hard_ms <= max(1, allowed_ms)


def test_the_process_answers_and_exits_when_its_input_closes():
    run = subprocess.run(
        COMMAND, input=b"\xef\xbb\xbfstart 20\r\n\r\nBEGIN\r\n", capture_output=True
    )
    answers = [line for line in run.stdout.decode().splitlines() if "MESSAGE" not in line]
    assert (run.returncode, answers, run.stderr) == (0, ["OK", "10,10"], b"")


def test_solve_answers_with_a_line_or_with_none(manager):
    manager.send("POSITION b 7,7,b 8,7,b 9,7,b 5,7,w 7,8,w 0,0,w")
    assert manager.ask("SOLVE b fours") in (
        "SOLVED win 10,7 6,7 11,7",
        "SOLVED win 10,7 11,7 6,7",
    )
    manager.send("POSITION w 7,7,b")
    assert manager.ask("SOLVE w threats") == "SOLVED none"
    assert manager.ask("SOLVE w luck").startswith("ERROR")


@pytest.mark.exhaustive
def test_swap2_varies_its_openings_and_adds_two_stones_to_an_even_one(manager):
    manager.send("INFO max_node 40000", "INFO level 1")
    openings = [manager.ask(f"INFO seed {seed}", "SWAP2BOARD", "DONE") for seed in range(8)]
    assert len(set(openings)) == 8
    answers = [manager.ask("SWAP2BOARD", *opening.split(), "DONE") for opening in openings]
    assert 2 in [len(answer.split()) for answer in answers]


def test_yixin_board_is_told_the_forbidden_points(manager):
    stones = ["7,5,1", "0,0,2", "7,6,1", "0,2,2", "5,7,1", "0,4,2", "6,7,1", "0,6,2"]
    assert manager.ask("info rule 2", "start 15 15") == "OK"
    assert manager.ask("yxhashclear", "yxboard", *stones, "done", "yxshowforbid") == "FORBID 0707."
    assert manager.ask("info rule 0", "yxshowforbid") == "FORBID ."


OWN_FOUR = ["BOARD", *(f"{x},{y},{y + 1}" for x in range(1, 5) for y in (0, 1)), "DONE"]


def test_a_blocked_point_stays_blocked_until_it_is_freed(manager):
    assert manager.ask("yxblock", "0,0", "done", "start 15 15") == "OK"
    assert [manager.ask(*OWN_FOUR), manager.ask(*OWN_FOUR)] == ["5,0", "5,0"]
    assert manager.ask("yxblockundo", "0,0", "done", *OWN_FOUR) == "0,0"
    assert manager.ask("yxblock", "0,0", "done", "yxblockreset", *OWN_FOUR) == "0,0"


def test_avoid_holds_for_one_move_whichever_command_asks_for_it(manager):
    assert [manager.ask("AVOID 0,0", *OWN_FOUR), manager.ask(*OWN_FOUR)] == ["5,0", "0,0"]
    manager.send("POSITION w 1,0,b 2,0,b 3,0,b 4,0,b")
    assert manager.ask("AVOID 0,0", "TURN 9,9") == "5,0"


def test_no_move_follows_end(manager):
    manager.send("INFO max_node 0", "INFO timeout_turn 100000000", "TURN 3,3")
    assert [line for line in manager.end() if not line.startswith("MESSAGE")] == []


def test_too_little_memory_is_reported_and_enough_is_kept_to(manager):
    manager.ask("INFO max_memory 350000000", "INFO max_memory 70000000", "ABOUT")
    [message] = [each for each in manager.messages if "max_memory" in each]
    assert re.search(r"it needs 2\d\d MB", message)
    limits = Limits(max_memory=300 << 20, hash_size=1 << 20)
    assert limits.table_bytes(has_compiler=False) == 100 << 20
    assert limits.table_bytes(has_compiler=True) == 20 << 20


def test_a_weak_level_misses_diagonal_and_broken_threes_more_than_straight_ones(manager):
    def misses(three, blocks):
        position = Position.from_stones(three.split(), ["b2", "n3"])
        moves = [manager.move_in(position, "level 2", f"seed {seed}") for seed in range(60)]
        return sum(str(move) not in blocks.split() for move in moves)

    straight = misses("g8 h8 i8", "f8 j8")
    assert misses("g7 h8 i9", "f6 j10") > 2 * straight
    assert misses("g8 h8 j8", "f8 i8 k8") > 2 * straight
