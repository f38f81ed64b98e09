"""What a review comes to: each side's accuracy, the deciding move, and what to practise."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from math import exp
from statistics import fmean
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.study.review import LEAST_DROP, MainLine, Mistake, MistakeKind, Review
from gomoku_tui.study.wins import Motif

_ACCURACY_DECAY: Final = 3
_DECIDED_CHANCE: Final = 0.9


class Topic(StrEnum):
    """A thing to practise. Each mistake has one, and so has each lesson."""

    FIVE = "five"
    BLOCK_FOUR = "block four"
    OPEN_FOUR = "open four"
    BLOCK_THREE = "block three"
    FORKS = "forks"
    FOURS = "fours"
    THREATS = "threats"
    DEFENCE = "defence"
    FORBIDDEN = "forbidden"
    COLOUR = "colour"
    SHAPE = "shape"


_TOPIC_OF_MISSED: Final = {
    Motif.FIVE: Topic.FIVE,
    Motif.OPEN_FOUR: Topic.OPEN_FOUR,
    Motif.DOUBLE_FOUR: Topic.FORKS,
    Motif.FOUR_THREE: Topic.FORKS,
    Motif.DOUBLE_THREE: Topic.FORKS,
    Motif.FORBIDDEN: Topic.FORBIDDEN,
    Motif.FOURS: Topic.FOURS,
    Motif.THREATS: Topic.THREATS,
    Motif.FORCED: Topic.THREATS,
}
_TOPIC_OF_KIND: Final = {
    MistakeKind.LEFT_FOUR: Topic.BLOCK_FOUR,
    MistakeKind.LEFT_THREE: Topic.BLOCK_THREE,
    MistakeKind.ALLOWED_WIN: Topic.DEFENCE,
    MistakeKind.FOUL: Topic.FORBIDDEN,
    MistakeKind.LOST_GROUND: Topic.SHAPE,
    MistakeKind.WRONG_COLOUR: Topic.COLOUR,
}


@dataclass(frozen=True, slots=True)
class Summary:
    accuracy: dict[Colour, float]  # From 0 to 1. Empty until the review is complete.
    deciding_move: int | None
    practice: Topic | None


def summarise(game: MainLine, review: Review, learners: Collection[Colour]) -> Summary:
    """What to practise is for the `learners`."""
    practice = most_common_topic(mistakes_of(game, review, learners))
    if not review.is_complete:
        return Summary({}, None, practice)
    accuracy = {}
    for colour in Colour:
        losses = [_loss(review, number, colour) for number in _moves_of(game, colour)]
        if losses:
            accuracy[colour] = exp(-_ACCURACY_DECAY * fmean(losses))
    return Summary(accuracy, _deciding_move(game, review), practice)


def topic_of(mistake: Mistake) -> Topic:
    if mistake.kind is MistakeKind.MISSED_WIN and mistake.missed:
        return _TOPIC_OF_MISSED[mistake.missed.motif]
    return _TOPIC_OF_KIND[mistake.kind]


def most_common_topic(mistakes: list[Mistake]) -> Topic | None:
    """Of several that are as common, the most basic."""
    topics = Counter(map(topic_of, mistakes))
    return max(Topic, key=lambda topic: topics[topic]) if topics else None


def mistakes_of(game: MainLine, review: Review, colours: Collection[Colour]) -> list[Mistake]:
    return [mistake for mistake in review.mistakes if game.mover(mistake.number) in colours]


def count_topics(game: MainLine, review: Review, colours: Collection[Colour]) -> Counter[Topic]:
    return Counter(map(topic_of, mistakes_of(game, review, colours)))


def _moves_of(game: MainLine, colour: Colour) -> list[int]:
    return [number for number in game.judged_numbers if game.mover(number) is colour]


def _loss(review: Review, number: int, colour: Colour) -> float:
    """A mistake costs something even where the game was already won or lost."""
    least = LEAST_DROP if review.mistake_at(number) else 0
    return max(least, review.drop(number, colour))


def _deciding_move(game: MainLine, review: Review) -> int | None:
    """The loser's last large drop in chances or, without one, the largest."""
    last = game.judged_numbers.stop - 1
    leaders = [colour for colour in Colour if (review.chance(last, colour) or 0) > _DECIDED_CHANCE]
    if not leaders:
        return None
    loser = leaders[0].other
    drops = {number: review.drop(number, loser) for number in _moves_of(game, loser)}
    large = [number for number, drop in drops.items() if drop >= LEAST_DROP]
    if large:
        return large[-1]
    choice = review.mistake_at(game.laid)
    if choice and game.chosen is loser:
        return choice.number
    losing = [number for number, drop in drops.items() if drop > 0]
    return max(losing, key=lambda number: drops[number], default=None)
