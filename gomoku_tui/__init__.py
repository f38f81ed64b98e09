"""Five in a row. The names in `__all__` are the public API; everything else is internal."""

from gomoku_tui.api import Match
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.rules import Rule

__all__ = ["Colour", "Match", "Outcome", "Point", "Position", "Refusal", "Rule", "Termination"]
