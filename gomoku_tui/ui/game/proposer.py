"""Collects a player's fifth moves on the game screen."""

from gomoku_tui.core.actions import Propose
from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import ProposalsDue, proposals_due
from gomoku_tui.core.point import Point
from gomoku_tui.core.proposals import check_proposals
from gomoku_tui.i18n.language import _
from gomoku_tui.play.local_games import GameSession


class Proposer:
    """The points reach the table together, once the last is marked."""

    def __init__(self, session: GameSession, match: Match) -> None:
        self.points: tuple[Point, ...] = ()
        self.is_by_choice = False  # The player proposes instead of choosing a colour.
        self._session = session
        self._match = match

    def follow(self, match: Match) -> None:
        if match.turn != self._match.turn:
            self.give_up()
        self._match = match

    def give_up(self) -> None:
        self.points = ()
        self.is_by_choice = False

    @property
    def is_active(self) -> bool:
        round = self._match.round
        is_due = self.is_by_choice or isinstance(round.due, ProposalsDue)
        return is_due and self._match.awaits_step and self._session.holds(round.to_act)

    @property
    def text(self) -> str:
        template = _("Fifth moves marked: {marked} of {count}. Pick one again to remove it.")
        return template.format(marked=len(self.points), count=self._count)

    def toggle(self, point: Point) -> Propose | None:
        """The action to submit, if this was the last point. Raises `Refusal`."""
        if point in self.points:
            self.points = tuple(each for each in self.points if each != point)
            return None
        points = (*self.points, point)
        check_proposals(self._match.round.position, points)
        if len(points) == self._count:
            return Propose(points, self._match.turn)
        self.points = points
        return None

    @property
    def _count(self) -> int:
        due = proposals_due(self._match.round.due)
        return due.count if due else 0
