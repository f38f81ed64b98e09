"""Lessons, which are TOML files. `docs/lessons.md` describes the form."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Final

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.text import plain_characters
from gomoku_tui.formats.text import decode
from gomoku_tui.formats.toml import parse_toml
from gomoku_tui.learn.exercise import Exercise, Goal, stone_of
from gomoku_tui.learn.judge import position_after
from gomoku_tui.study.summary import Topic

MAX_BYTES: Final = 1 << 20
_FOLDER: Final = Path(__file__).with_name("lessons")
_KEYWORDS: Final = ("topic", "rule", "to_move", "goal")
_POINT_NAME: Final = re.compile(r"[^\s,;、]+")
_ANY_OTHER: Final = "other"
_NOT_EMPTY: Final = msgspec.Meta(min_length=1)

Text = str | Annotated[dict[str, str], _NOT_EMPTY]  # Or by language.
_Title = Annotated[str, _NOT_EMPTY] | Annotated[dict[str, str], _NOT_EMPTY]


class LessonErrorKind(Enum):
    TOO_LARGE = auto()
    BAD_FORM = auto()
    REFUSED = auto()


class LessonError(Exception):
    def __init__(self, kind: LessonErrorKind, cause: Exception | None = None, task: int = 0):
        super().__init__(kind, cause, task)
        self.kind = kind
        self.cause = cause
        self.task = task  # Its number from 1, or 0 for the whole file.


class _TaskTable(msgspec.Struct, forbid_unknown_fields=True):
    say: Text
    goal: Goal
    answer: str
    black: str = ""
    white: str = ""
    to_move: Colour | None = None
    then: Text = ""
    wrong: dict[str, Text] = {}


class _LessonTable(msgspec.Struct, forbid_unknown_fields=True):
    title: _Title
    task: Annotated[list[_TaskTable], _NOT_EMPTY]
    topic: Topic | None = None
    rule: Rule = Rule.FREESTYLE
    size: Annotated[int, msgspec.Meta(ge=MIN_SIZE, le=MAX_SIZE)] = DEFAULT_SIZE


@dataclass(frozen=True, slots=True)
class Task:
    exercise: Exercise
    instruction: Text
    conclusion: Text = ""
    reasons: tuple[tuple[Point, Text], ...] = ()  # Why each of these first moves is wrong.
    other_reason: Text = ""

    def reason_against(self, first_move: Point) -> Text:
        return dict(self.reasons).get(first_move, self.other_reason)


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    key: str  # Under which it is stored as done. Empty for one from a player's file.
    title: Text
    topic: Topic | None
    tasks: tuple[Task, ...]


@cache
def course() -> list[Lesson]:
    """Our own lessons. The number that orders a file is no part of its key."""
    paths = sorted(_FOLDER.glob("*.toml"))
    return [read_lesson(path.read_bytes(), path.stem.partition("-")[2]) for path in paths]


def count_done(done: set[str]) -> int:
    """Stored keys of lessons that the course no longer has do not count."""
    return sum(lesson.key in done for lesson in course())


def next_lesson(done: set[str], topic: Topic | None = None) -> Lesson:
    """The first that is not done, or else the first."""
    lessons = [lesson for lesson in course() if topic in (None, lesson.topic)]
    return next((lesson for lesson in lessons if lesson.key not in done), lessons[0])


def lesson_after(lesson: Lesson) -> Lesson | None:
    """None after the last, and after a player's own."""
    return next((later for each, later in pairwise(course()) if each.key == lesson.key), None)


def read_lesson(data: bytes, key: str = "") -> Lesson:
    """Raises `LessonError`."""
    if len(data) > MAX_BYTES:
        raise LessonError(LessonErrorKind.TOO_LARGE)
    with _as_lesson_error():
        fields = parse_toml(decode(data).text, _KEYWORDS)
        table = msgspec.convert(fields, _LessonTable, strict=False)
    tasks = []
    for number, task in enumerate(table.task, 1):
        with _as_lesson_error(number):
            tasks.append(_read_task(task, table))
    return Lesson(key, table.title, table.topic, tuple(tasks))


@contextmanager
def _as_lesson_error(task: int = 0) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise LessonError(LessonErrorKind.REFUSED, refusal, task) from refusal
    except (ValueError, msgspec.MsgspecError) as error:
        raise LessonError(LessonErrorKind.BAD_FORM, error, task) from error


def _read_task(task: _TaskTable, lesson: _LessonTable) -> Task:
    position = Position.from_stones(
        _points(task.black),
        _points(task.white),
        rule=lesson.rule,
        size=lesson.size,
        to_move=task.to_move,
    )
    if position.outcome:
        raise Refusal(Reason.ROUND_OVER)
    reasons = dict(task.wrong)
    other_reason = reasons.pop(_ANY_OTHER, "")
    by_point = [(point, text) for names, text in reasons.items() for point in _points(names)]
    for point, _text in by_point:
        position_after(position, task.goal, point)
    exercise = Exercise(position, task.goal, _read_answer(task, position))
    return Task(exercise, task.say, task.then, tuple(by_point), other_reason)


def _read_answer(task: _TaskTable, position: Position) -> tuple[Point, ...]:
    if task.goal is Goal.COLOUR:
        if set(position.stones.values()) != set(Colour):
            raise ValueError("a choice of colour needs stones of both colours")
        return (stone_of(position, Colour(task.answer.strip().lower())),)
    answer = _points(task.answer)
    if not answer:
        raise ValueError("`answer` names no point")
    for point in answer:
        position = position_after(position, task.goal, point)
    return tuple(answer)


def _points(text: str) -> list[Point]:
    return [Point.parse(name) for name in _POINT_NAME.findall(plain_characters(text))]
