import pytest

from gomoku_tui.core.match import MatchEnd
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n.club import result_text
from gomoku_tui.i18n.network import situation
from gomoku_tui.play.room_state import Presence, RoomState
from gomoku_tui.storage.history import Entry
from tests.helpers import BLACK_WINS
from tests.local_server import alternate


@pytest.mark.parametrize(
    ("scores", "draws", "winner", "end", "text"),
    [
        ((10, 0), 0, 0, MatchEnd.SCORE, "1-0"),
        ((0, 0), 1, None, MatchEnd.SCORE, "1/2"),
        ((0, 0), 0, 1, MatchEnd.ABSENCE, "0-1"),
        ((0, 0), 0, None, MatchEnd.ADJUDICATED, "1/2"),
        ((10, 0), 0, 0, MatchEnd.ADJUDICATED, "1-0"),
        ((0, 0), 0, None, MatchEnd.ABANDONED, "0:0"),
        ((10, 0), 0, None, None, "10:0"),
        ((10, 0), 0, 1, MatchEnd.LEFT, "10:0"),
        ((20, 10), 0, 0, MatchEnd.SCORE, "20:10"),
    ],
)
def test_one_game_has_a_result_and_a_match_a_score(scores, draws, winner, end, text):
    entry = Entry(1, 0, ("a", "b"), Rule.FREESTYLE, 15, scores, draws, winner, end, False)
    assert result_text(entry) == text


async def test_the_time_to_get_ready_is_what_is_left(local_server):
    ann, bob = local_server.pair(clock_ms=300_000)
    alternate(ann, bob, BLACK_WINS)
    ann.do("next_round")
    match = local_server.registry.find(ann.table["code"]).match
    room = RoomState("K7M2QX", (Presence.HERE, Presence.HERE))
    assert "within 42 s" in situation(match.at(match.time + 18_500), room, 1)


async def test_the_first_mover_is_warned_not_to_wait_for_an_absent_opponent(local_server):
    ann, _bob = local_server.pair(clock_ms=300_000)
    match = local_server.registry.find(ann.table["code"]).match
    room = RoomState("K7M2QX", (Presence.HERE, Presence.AWAY))
    assert situation(match, room, 0) == "bob is away. Your time runs on."
