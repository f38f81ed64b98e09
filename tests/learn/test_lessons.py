import pytest

from gomoku_tui import Point, Position
from gomoku_tui.cli import main
from gomoku_tui.core.point import all_points, distance
from gomoku_tui.learn.exercise import Goal
from gomoku_tui.learn.judge import Failure, Status, judge
from gomoku_tui.learn.lesson import course, next_lesson, read_lesson
from gomoku_tui.learn.lesson_check import check_lesson
from gomoku_tui.study.summary import Topic
from gomoku_tui.study.wins import Win
from tests.study.wins import assert_fits_its_line, board_of, checker_for

LESSON = """
title = "Mine"

[[task]]
say = "Make an open four."
black = "g8 h8 i8"
white = "g9 h7 j10"
goal = "win"
answer = "j8 k8 f8"
wrong.k8 = "It has a gap."
"""
TASKS = [task for lesson in course() for task in lesson.tasks]


def check_file(home, capsys, text):
    (path := home / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(SystemExit) as end:
        main(["learn", str(path), "--check"])
    assert end.value.code
    return capsys.readouterr().err + str(end.value.code)


def test_the_course_is_whole_in_both_languages():
    assert len({lesson.key for lesson in course()}) >= 24
    assert all(len(lesson.tasks) >= 3 and set(lesson.title) == {"en", "zh"} for lesson in course())
    assert all(next_lesson(set(), topic).topic is topic for topic in Topic)
    for task in TASKS:
        reasons = [text for _point, text in task.reasons]
        for text in (task.instruction, task.conclusion, task.other_reason, *reasons):
            assert set(text) == {"en", "zh"}


@pytest.mark.parametrize("part", range(3))
@pytest.mark.exhaustive
async def test_the_engine_proves_each_answer_and_refutes_each_wrong_try(pool, part):
    for lesson in course()[part::3]:
        assert [finding async for finding in check_lesson(lesson, pool)] == [], lesson.key


def test_each_win_is_played_out_to_its_five():
    for task in TASKS:
        position = task.exercise.position
        if task.exercise.goal is Goal.WIN:
            assert_fits_its_line(position, Win.of(position, task.exercise.answer))


async def test_every_four_and_three_is_accepted_and_nothing_else():
    exercises = [task.exercise for task in TASKS if task.exercise.goal in (Goal.FOUR, Goal.THREE)]
    assert exercises
    for exercise in exercises:
        position = exercise.position
        checker = checker_for(position)
        makes_it = checker.fives_through if exercise.goal is Goal.FOUR else checker.threes_through
        for point in filter(position.is_legal, all_points(position.size)):
            if any(distance(point, stone) <= 3 for stone in position.stones):
                verdict = await judge(None, position, exercise.goal, point)
                expected = makes_it(board_of(position.play(point)), point)
                assert (verdict.status is Status.SOLVED) == bool(expected), (position, point)


@pytest.mark.parametrize(
    ("move", "failure"),
    [
        ("i8", None),
        ("g7", None),
        ("j8", Failure.FEWER_TWOS),
        ("h5", Failure.NO_TWO),  # Its column is closed.
        ("l8", Failure.NO_TWO),  # Four steps away.
    ],
)
async def test_a_move_must_make_as_many_open_twos_as_any(move, failure):
    black, white = ([Point.parse(name) for name in names.split()] for names in ("h7 h8", "h6 h9"))
    verdict = await judge(None, Position.from_stones(black, white), Goal.TWOS, Point.parse(move))
    assert verdict.failure is failure
    assert verdict.status is (Status.FAILED if failure else Status.SOLVED)


@pytest.mark.parametrize(
    "data",
    [
        LESSON.encode("utf-8-sig"),
        LESSON.encode("utf-16"),
        LESSON.replace("\n", "\r\n").encode(),
        LESSON.replace("g8 h8 i8", "G8, H8，ｉ８").replace('"win"', '" Win"').encode(),
    ],
)
def test_a_lesson_is_read_as_people_save_and_type_it(data):
    [task] = read_lesson(data).tasks
    assert task == read_lesson(LESSON.encode()).tasks[0]
    assert task.reason_against(Point.parse("k8")) == "It has a gap."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("j8 k8 f8", "a1", "Task 1: The answer's a1 is wrong. You missed an open four."),
        ("wrong.k8", "wrong.f8", "f8 is listed as wrong, but it is right."),
        ("g9 h7", "g8 h7", "g8 is named twice"),
        ("g9 h7", "z9 h7", "z9 is off the board"),
        ("goal", "gaol", "unknown field `gaol`"),
        ('"Mine"', '"Mine', "line 2"),
        ('"Mine"', '""', "title"),
    ],
)
def test_a_fault_in_a_players_lesson_is_named(home, capsys, old, new, message):
    assert message in check_file(home, capsys, LESSON.replace(old, new))
