"""A hint that is given in steps: the idea in words, then the area, then the point with its line."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Final

from textual.geometry import clamp

from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position
from gomoku_tui.i18n.exercises import idea_text
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.study.advice import Advice
from gomoku_tui.ui.board.scene import Overlays

_AREA_SIDE: Final = 5
_LONGEST_LINE: Final = 9


class _Step(IntEnum):
    IDEA = auto()
    AREA = auto()
    POINT = auto()


@dataclass(frozen=True, slots=True)
class Hint:
    position: Position
    advice: Advice
    step: _Step = _Step.IDEA

    def next(self) -> "Hint":
        """A pass has no area."""
        has_area = self.step is _Step.IDEA and isinstance(self.advice.line[0], Point)
        return replace(self, step=_Step.AREA if has_area else _Step.POINT)

    @property
    def point(self) -> Point | None:
        """Once it is given away."""
        move = self.advice.line[0]
        return move if self.step is _Step.POINT and isinstance(move, Point) else None

    @property
    def text(self) -> str:
        if self.step is _Step.IDEA:
            return _("{idea} Press ! for the area.").format(idea=idea_text(self.advice))
        if self.step is _Step.AREA:
            first, *_others, last = self._area()
            template = _("Look between {first} and {last}. Press ! for the point.")
            return template.format(first=first, last=last)
        move, *rest = map(move_name, self.advice.line[:_LONGEST_LINE])
        template = _("Hint: {move}, and then {line}") if rest else _("Hint: {move}")
        return template.format(move=move, line=" ".join(rest))

    def added_to(self, overlays: Overlays) -> Overlays:
        area = self._area() if self.step is _Step.AREA else ()
        line = self.advice.line[:_LONGEST_LINE] if self.step is _Step.POINT else ()
        return replace(overlays, foul=(), hint_area=area, hint_line=line)

    def _area(self) -> tuple[Point, ...]:
        """The point's place in it varies, or its middle would give the point away."""
        point = self.advice.line[0]
        assert isinstance(point, Point)
        rows_in, columns_in = divmod(len(self.position.stones) + point.x + 2 * point.y, 3)
        highest = self.position.size - _AREA_SIDE
        left = clamp(point.x - 1 - columns_in, 0, highest)
        bottom = clamp(point.y - 1 - rows_in % 3, 0, highest)
        side = range(_AREA_SIDE)
        return tuple(Point(left + x, bottom + y) for x in side for y in side)
