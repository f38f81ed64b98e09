import pytest

from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.ui.routes import ServerLobby
from gomoku_tui.ui.widgets.input_guard import GUARD_MS
from tests.helpers import BLACK_WINS
from tests.ui.player import ESCAPE, typed


async def test_a_result_ignores_keys_and_clicks_for_half_a_second(start, fake_time):
    async with start({}, input_guard_ms=GUARD_MS) as player:
        await player.send(typed(BLACK_WINS) + "\r")
        fake_time.advance(499)
        await player.send("\r", " ", "u", "q", ESCAPE)
        await player.click("Next round")
        await player.click("u Undo")
        assert "Next round" in player.text
        assert player.moves == BLACK_WINS
        fake_time.advance(1)
        await player.send("\r")
        assert "Round 2" in player.text


async def test_ctrl_c_is_never_ignored(start):
    async with start({}, input_guard_ms=GUARD_MS) as player:
        await player.send(typed(BLACK_WINS) + "\x03")
        assert player.app.return_code == 0


async def test_a_move_that_comes_just_too_late_does_not_start_the_next_round(start, fake_time):
    async with start({"time": TimeControl(bank=60_000)}, input_guard_ms=GUARD_MS) as player:
        await player.send("\r")
        fake_time.advance(60_000)
        await player.shown("Bob ran out of time")
        await player.send("a1\r")
        assert "Bob ran out of time" in player.text


async def test_a_second_enter_does_not_choose_a_colour(start, fake_time):
    async with start({"opening": Opening.SWAP}, input_guard_ms=GUARD_MS) as player:
        await player.send(typed("h8 h9 i8") + "\rb")
        assert player.game.match.round.choices_due
        fake_time.advance(GUARD_MS)
        await player.send("b")
        assert "Ann (White) to move" in player.text


async def test_a_dialog_that_was_asked_for_answers_at_once(start):
    async with start({}, input_guard_ms=GUARD_MS) as player:
        await player.send("\r=", ESCAPE, "ry")
        assert "Bob resigned" in player.text


@pytest.mark.parametrize("key", ["y", "n", ESCAPE])
async def test_the_opponents_request_is_not_answered_unread(start, local_server, fake_time, key):
    ann, bob = local_server.pair(listed=True)
    ann.place("h8")
    ann.client_session.end()
    async with start(
        ServerLobby(await local_server.lobby("ann")), input_guard_ms=GUARD_MS
    ) as player:
        await player.shown("to move")
        bob.do("offer_draw")
        await player.shown("do you accept?")
        await player.send(key, ESCAPE)
        assert player.game.match.offer
        fake_time.advance(GUARD_MS)
        await player.send("y")
        await player.shown("By agreement")
