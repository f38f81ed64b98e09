"""A game's review: the chances and the mistakes, and their stored form."""

import hashlib
from enum import StrEnum

import msgspec

from gomoku_tui.core.position import Position
from gomoku_tui.storage.studies import Studies
from gomoku_tui.study.tactics import Win


class MistakeKind(StrEnum):
    MISSED_WIN = "missed a win"
    LEFT_FOUR = "left a four"
    LEFT_THREE = "left an open three"
    ALLOWED_WIN = "allowed a win"
    FOUL = "forbidden move"
    LOST_GROUND = "lost ground"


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


def fingerprint(positions: list[Position]) -> str:
    """The key of a game's stored review. The same moves have the same key in any file."""
    start = positions[0]
    facts = (
        start.size,
        start.rule,
        start.to_move,
        sorted(start.stones.items()),
        positions[-1].moves,
    )
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


def stored_review(studies: Studies, positions: list[Position]) -> Review | None:
    """It blocks, and raises `StorageError`."""
    record = studies.review(fingerprint(positions))
    return msgspec.json.decode(record, type=Review) if record else None


def store_review(studies: Studies, positions: list[Position], review: Review) -> None:
    studies.save_review(fingerprint(positions), msgspec.json.encode(review).decode())
