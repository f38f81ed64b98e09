"""How the computer takes the steps of an opening that one search cannot answer."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random
from typing import Final

from gomoku_tui.core.decision import Choice
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.plan import ProposalsDue, proposals_due
from gomoku_tui.core.point import Point, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.core.proposals import with_twins
from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import EVEN_SCORE
from gomoku_tui.gomocup.request import Request, SearchResult
from gomoku_tui.play.engine_requests import verdict_request

Search = Callable[[Request], Awaitable[SearchResult]]

_NODES_FOR_EACH_MOVE: Final = 40_000
_MOST_DECLARED: Final = 8
_OPENINGS_TRIED: Final = 8


async def choose_colour(search: Search, round: Round) -> Choice:
    count = _proposal_count(round)
    if count:  # White will pick the worst of Black's proposals.
        black_score = (await _fifth_move_scores(search, round.position, count))[-1]
    else:
        score = (await search(verdict_request(round))).score
        black_score = score if round.position.to_move is Colour.BLACK else -score
    if Choice.PLACE_TWO in round.choices_due and abs(black_score) < EVEN_SCORE:
        return Choice.PLACE_TWO
    return Choice.BLACK if black_score >= 0 else Choice.WHITE


async def even_third_stone(search: Search, round: Round, request: Request) -> Point:
    """One of the 26 openings at random, if the proposals can make it even."""
    position = round.position
    count = _proposal_count(round)
    points = [point for point in all_points(position.size) if point not in round.barred_points]
    legal_points = list(filter(position.is_legal, points))
    imbalance = {}
    for point in Random(request.seed).sample(legal_points, _OPENINGS_TRIED):
        scores = await _fifth_move_scores(search, position.play(point), count or _MOST_DECLARED)
        imbalance[point] = min(map(abs, scores[-1:] if count else scores))
        if imbalance[point] < EVEN_SCORE:
            break
    return min(imbalance, key=lambda point: imbalance[point])


async def prefers_to_propose(search: Search, round: Round) -> bool:
    """Where it may propose instead of choosing a colour. The swaps would lead to an even game."""
    due = proposals_due(round.due)
    if not due:
        return False
    return (await _fifth_move_scores(search, round.position, due.count))[-1] > 0


async def choose_number(search: Search, position: Position, most: int) -> int:
    """The one that leaves the game most even, since the opponent chooses a colour next."""
    scores = await _fifth_move_scores(search, position, min(most, _MOST_DECLARED))
    return scores.index(min(scores, key=abs)) + 1


async def best_different_moves(search: Search, request: Request, count: int) -> dict[Point, int]:
    """No two give the same shape. Each has its score."""
    scores: dict[Point, int] = {}
    for _number in range(count):
        taken = with_twins(request.position, scores)
        result = await search(
            replace(request, nodes=_NODES_FOR_EACH_MOVE, avoid=taken, balance=False)
        )
        assert isinstance(result.move, Point), "an opening always leaves a point to play"
        scores[result.move] = result.score
    return scores


async def pick_proposal(search: Search, position: Position, points: tuple[Point, ...]) -> Point:
    """The one that is best for White."""
    white_scores = {}
    for point in points:
        request = Request(position.play(point), nodes=_NODES_FOR_EACH_MOVE)
        white_scores[point] = (await search(request)).score
    return max(points, key=lambda point: white_scores[point])


def _proposal_count(round: Round) -> int:
    """0 if it is not fixed yet, or the opening has none."""
    return next((due.count for due in round.plan if isinstance(due, ProposalsDue)), 0)


async def _fifth_move_scores(search: Search, position: Position, count: int) -> list[int]:
    """Of Black's best fifth moves, best first. A fourth move still to come is taken as the best."""
    if position.to_move is Colour.WHITE:
        fourth = await search(Request(position, nodes=_NODES_FOR_EACH_MOVE))
        position = position.play(fourth.move)
    scores = await best_different_moves(search, Request(position), count)
    return sorted(scores.values(), reverse=True)
