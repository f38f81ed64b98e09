"""A game's review: the chances and the mistakes, and their stored form."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.storage.studies import Studies
from gomoku_tui.study.wins import Win

VERSION: Final = 2  # A review by an earlier method is made again.
LEAST_DROP: Final = 0.25  # A smaller drop in winning chances is no mistake, unless it is proven.


@dataclass(frozen=True, slots=True)
class MainLine:
    """What is reviewed. Move `number` counts from 1, and leads to `positions[number]`."""

    positions: list[Position]
    laid: int = 0  # How many stones the opening rule had laid. They are not judged.
    chosen: Colour | None = None  # The colour that was chosen after those.

    @property
    def move_count(self) -> int:
        return len(self.positions) - 1

    def move(self, number: int) -> Move:
        return self.positions[number].moves[-1]

    def mover(self, number: int) -> Colour:
        """The colour of the player who is judged at that move."""
        if self.chosen and number == self.laid:
            return self.chosen
        return self.positions[number - 1].to_move

    @property
    def judged_numbers(self) -> range:
        """A record may go on after the game is over."""
        ends = (number for number, position in enumerate(self.positions) if position.outcome)
        last = next(ends, self.move_count)
        return range(self.laid + 1, last + 1)


class MistakeKind(StrEnum):
    MISSED_WIN = "missed a win"
    LEFT_FOUR = "left a four"
    LEFT_THREE = "left an open three"
    ALLOWED_WIN = "allowed a win"
    FOUL = "forbidden move"
    LOST_GROUND = "lost ground"
    WRONG_COLOUR = "chose the worse colour"  # After the move with its number.


class Mistake(msgspec.Struct, frozen=True):
    number: int  # The move's number, from 1.
    kind: MistakeKind = msgspec.field(name="fault")  # Its name when stored, and in JSON.
    better: tuple[str, ...]  # The better move, and its line.
    missed: Win | None = None
    allowed: Win | None = None


class Review(msgspec.Struct):
    """This is also its stored form: a field may be added, with a default."""

    chances: list[float | None]  # Black's, in each position. None until it has been searched.
    mistakes: list[Mistake] = []
    unchecked: int = 0  # The engine works backwards. It has yet to check the moves up to this.
    version: int = 1

    @property
    def is_complete(self) -> bool:
        return self.version >= VERSION and not self.unchecked

    @property
    def progress(self) -> float:
        if self.version < VERSION:
            return 0
        return 1 - self.unchecked / max(1, len(self.chances) - 1)

    def chance(self, index: int, colour: Colour) -> float | None:
        black = self.chances[index]
        if black is None:
            return None
        return black if colour is Colour.BLACK else 1 - black

    def drop(self, number: int, mover: Colour) -> float:
        """How much of its chances the mover lost by a move. 0 until that is known."""
        before = self.chance(number - 1, mover)
        after = self.chance(number, mover)
        return 0 if before is None or after is None else before - after

    def set_mistake(self, number: int, mistake: Mistake | None) -> None:
        others = [other for other in self.mistakes if other.number != number]
        mistakes = [*others, mistake] if mistake else others
        self.mistakes = sorted(mistakes, key=lambda each: each.number)

    def mistake_at(self, number: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.number == number), None)

    def mistake_after(self, number: int) -> Mistake | None:
        """After the last comes the first."""
        later = [mistake for mistake in self.mistakes if mistake.number > number]
        candidates = later or self.mistakes
        return candidates[0] if candidates else None

    def mistake_before(self, number: int) -> Mistake | None:
        """Before the first comes the last."""
        earlier = [mistake for mistake in self.mistakes if mistake.number < number]
        candidates = earlier or self.mistakes
        return candidates[-1] if candidates else None


def fingerprint(line: MainLine) -> str:
    """The key of a game's stored review. The same moves have the same key in any file."""
    start = line.positions[0]
    facts: list[object] = [
        start.size,
        start.rule,
        start.to_move,
        sorted(start.stones.items()),
        line.positions[-1].moves,
    ]
    if line.laid:
        facts += [line.laid, line.chosen]
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


def stored_review(studies: Studies, line: MainLine) -> Review | None:
    """It blocks, and raises `StorageError`."""
    record = studies.review(fingerprint(line))
    return msgspec.json.decode(record, type=Review) if record else None


def store_review(studies: Studies, line: MainLine, review: Review) -> None:
    studies.save_review(fingerprint(line), msgspec.json.encode(review).decode())
