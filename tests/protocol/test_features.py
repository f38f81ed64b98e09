"""Whatever release 1.0 cannot read must need a feature."""

from itertools import product

import msgspec
import pytest

from gomoku_tui.core.clock import DAY_MS, TimeControl
from gomoku_tui.core.named_openings import NAMED_OPENINGS
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.rules import Rule
from gomoku_tui.play.room_state import Presence
from gomoku_tui.protocol import features, wire
from gomoku_tui.protocol.features import Feature
from tests.helpers import setup

# 1.0 ends its visit on any other value of these.
RULES_IN_1_0 = {"freestyle", "standard", "renju", "caro"}
OPENINGS_IN_1_0 = {"free", "pro", "long-pro", "swap", "swap2"}
PRESENCES_IN_1_0 = {"vacant", "here", "away", "overdue", "left"}
# It ignores any other term, and so would show a different game.
TERMS_IN_1_0 = {
    "rule",
    "opening",
    "size",
    "wins",
    "first",
    "keep_colours",
    "clock_ms",
    "increment_ms",
    "move_ms",
    "computer",
}


@pytest.mark.parametrize(
    ("rule", "opening"),
    [pair for pair in product(Rule, Opening) if pair[0] == "renju" or not pair[1].is_championship],
)
def test_a_rule_or_opening_needs_a_feature_unless_1_0_has_it(rule, opening):
    is_in_1_0 = rule in RULES_IN_1_0 and opening in OPENINGS_IN_1_0
    needed = features.needed_for(setup(rule=rule, opening=opening))
    assert is_in_1_0 == (needed == features.NONE)


def test_each_later_term_needs_a_feature():
    terms = {field.name for field in msgspec.structs.fields(wire.Terms)}
    same_game = {"rated", "single_game"}  # Release 1.0 plays these rightly without knowing them.
    assert terms - TERMS_IN_1_0 - same_game == {"unassisted", "named_opening", "days"}
    assert features.needed_for(setup(time=TimeControl(per_move=DAY_MS))) == {Feature.SLOW_GAMES}
    assert features.needed_for(setup(named_opening=NAMED_OPENINGS[0])) == {Feature.RENJU_OPENINGS}
    assert features.needed_for(setup(assisted=False)) == {Feature.UNASSISTED}


def test_every_presence_is_one_of_1_0():
    assert set(Presence) == PRESENCES_IN_1_0


def test_an_unknown_feature_is_ignored():
    assert features.known_among(["teleport", "unassisted"]) == {Feature.UNASSISTED}
