import pytest

from gomoku_tui import Point
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.setup import Computer
from gomoku_tui.ui.routes import Menu, ServerLobby
from tests.helpers import BLACK_WINS
from tests.ui.player import ESCAPE, LEFT, RIGHT, UP, typed


def stones(player):
    return {str(point) for point, spot in player.game.board.spots.items() if spot.stone}


async def test_redo_brings_moves_back_until_another_is_played(start):
    async with start({}) as player:
        await player.send(typed("h8 i9 d4"))
        assert "y Redo" not in player.text
        await player.send("uu")
        assert "y Redo" in player.text
        await player.send("y")
        assert player.moves == "h8 i9"
        await player.send("a1\ry")
        assert player.moves == "h8 i9 a1"
        assert "There is no move to redo." in player.text


async def test_redo_brings_back_the_computers_reply_too(start):
    async with start({"computers": (None, Computer(1))}) as player:
        await player.send("\r")
        await player.shown("2 moves")
        before = player.moves
        await player.send("uy")
        assert player.moves == before
        assert "Ann (Black) to move" in player.text


async def test_a_winning_move_can_be_redone(start):
    async with start({}) as player:
        await player.send(typed(BLACK_WINS) + "uy")
        assert "Next round" in player.text
        assert player.game.match.scores == (10, 0)


async def test_y_accepts_a_draw_before_it_redoes(start):
    async with start({}) as player:
        await player.send(typed("h8 i9") + "u=y")
        assert "By agreement" in player.text


@pytest.mark.parametrize("name", ["Ann", "Bob"])
async def test_either_player_can_resign(start, name):
    async with start({}) as player:
        await player.send("\rr")
        await player.click(f"{name} resigns")
        assert f"{name} resigned" in player.text


@pytest.mark.parametrize("size", [(40, 12), (45, 30), (80, 24)])
@pytest.mark.sample(size=[(40, 12)])
async def test_long_names_leave_every_button_in_view(start, size):
    async with start({"names": ("A" * 20, "B" * 20)}, size) as player:
        await player.send("r")
        assert "Cancel" in player.text
        await player.click("B" * 20 + " resigns")
        assert player.game.match.scores == (10, 0)


async def test_a_pause_hides_the_board_and_the_moves(start):
    async with start({"time": TimeControl(bank=60_000)}) as player:
        await player.send(typed("h8 i9 d4") + "p#t!")
        assert stones(player) == set()
        assert "i9" not in player.text
        assert "Paused" in player.text
        assert "p Go on" in player.text
        await player.send("p")
        assert stones(player) == {"h8", "i9", "d4"}
        assert "2. i9" in player.text


async def test_a_pause_on_a_large_board_says_that_enter_is_needed(start):
    async with start({"size": 19, "time": TimeControl(bank=60_000)}) as player:
        await player.send("\rp\r")
        assert "Press p and Enter" in player.text
        await player.send("p\r")
        assert stones(player) == {"j10"}


async def test_the_form_sets_up_a_match_with_no_undo_or_hints(start):
    async with start(Menu.TWO_PLAYERS) as player:
        await player.send(UP * 3 + RIGHT)
        assert "Not allowed" in player.text
        await player.send("\r", "\r")
        assert "No undo or hints" in player.text
        for key in "uy!t":
            await player.send("h8\r", key)
            assert "without undo or hints" in player.text
        assert player.moves == "h8"


async def test_with_the_setting_the_first_click_selects_and_the_second_places(start, home):
    (home / "settings.toml").write_text("confirm_clicks = true")
    async with start({}) as player:
        await player.click_points("c3")
        assert "Click c3 again" in player.text
        await player.click_points("d4")
        assert "Click d4 again" in player.text
        assert player.moves == ""
        await player.click_points("d4 e5")
        assert player.moves == "d4"
        await player.send(LEFT)
        assert "again" not in player.text
        assert player.game.board.cursor == Point.parse("d5")


async def test_a_nudged_mouse_does_not_change_the_button_that_enter_presses(start):
    async with start({}) as player:
        await player.send("\rr")
        y, line = next((y, line) for y, line in enumerate(player.lines) if "Ann resigns" in line)
        await player.send(f"\x1b[<35;{line.index('Ann resigns') + 1};{y + 1}M", "\r")
        assert player.app.screen is player.game
        assert not player.game.match.round.outcome


async def test_after_an_agreed_takeback_the_asker_is_told_to_play(start, local_server):
    ann, bob = local_server.pair(listed=True)
    ann.place("h8")
    bob.place("a1")
    ann.client_session.end()
    async with start(ServerLobby(await local_server.lobby("ann"))) as player:
        await player.shown("to move")
        bob.do("undo")
        await player.shown("do you accept?")
        await player.send("y")
        await player.shown("Move taken back. bob, play again.")


async def test_an_abandoned_match_says_so_and_leads_to_the_lobby(start, local_server):
    ann, bob = local_server.pair(listed=True)
    ann.client_session.end()
    async with start(ServerLobby(await local_server.lobby("ann"))) as player:
        await player.shown("to move")
        bob.ask("leave")
        await player.shown("The match was abandoned")
        assert "bob has left the table" in player.text
        for absent in ("to move", "Rematch", "Next round"):
            assert absent not in player.text
        await player.click("Lobby")
        await player.shown("Open tables")


async def test_quitting_after_a_round_asks_if_that_would_stop_a_server(start, network, monkeypatch):
    monkeypatch.setattr(type(network), "is_hosting", True)
    async with start({}) as player:
        await player.send(typed(BLACK_WINS), "q")
        assert "That stops your server too." in player.text
        await player.send(ESCAPE)
        assert "Next round" in player.text
