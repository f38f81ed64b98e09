import pytest

from gomoku_tui import Point
from gomoku_tui.ui.routes import Menu, ServerLobby
from tests.ui.player import CTRL_N, ESCAPE, typed

POINTS = "h8 i9 d4 n7 c3 g12 m2 a1 b2 e5 f7 j1 k3 l15 o15"


def hovered(player):
    return [str(point) for point, spot in player.game.board.spots.items() if spot.hover]


@pytest.mark.parametrize("bursts", [[typed(POINTS)], list(typed(POINTS))], ids=["fast", "slow"])
@pytest.mark.sample(bursts=[[typed(POINTS)]])
async def test_small_letters_place_stones_and_do_nothing_else(start, bursts):
    async with start({}) as player:
        overlays = player.game.overlays
        await player.send(*bursts)
        assert player.moves == POINTS
        assert player.game.match.version == len(POINTS.split())
        assert player.game.overlays == overlays
        assert player.app.screen is player.game


async def test_small_letters_work_in_the_review(start):
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(typed(POINTS))
        assert set(player.app.screen.board.scene.spots) == set(map(Point.parse, POINTS.split()))


async def test_a_letter_beyond_a_small_board_is_still_a_point(start):
    async with start({"size": 9}) as player:
        await player.send("m2\r")
        assert "off the board: use a1 to i9" in player.text


async def test_the_point_is_marked_while_typed_and_escape_leaves_no_trace(start):
    async with start({}) as player:
        before = player.text
        await player.send("c1")
        assert hovered(player) == ["c1"]
        await player.send("2")
        assert hovered(player) == ["c12"]
        await player.send(ESCAPE)
        assert hovered(player) == []
        assert player.text == before


async def test_typing_after_a_bad_point_starts_afresh(start):
    async with start({}) as player:
        await player.send("hh\r")
        assert "not a point" in player.text
        await player.send("c3\r")
        assert player.moves == "c3"


async def test_on_a_large_board_a_command_on_a_column_takes_enter(start):
    async with start({"size": 26}, (120, 40)) as player:
        await player.send(typed("p1 q2 r3 s4 t5 u6 v7 x8 y9 z10"))
        assert "u Enter Undo" in player.text
        await player.send("u")
        assert "Enter alone: Undo" in player.text
        await player.send("\r")
        assert player.moves == "p1 q2 r3 s4 t5 u6 v7 x8 y9"
        await player.send("?")
        assert "r Enter" in player.text
        await player.send("u\r")
        assert player.moves.endswith("y9")
        await player.send("q\r", "\r")
        assert player.app.return_code == 0


async def test_only_the_columns_of_this_board_take_enter(start):
    async with start({"size": 19}, (120, 40)) as player:
        await player.send("s19\ru")
        assert player.moves == ""
        assert "u Undo" in player.text
        assert "q Enter Quit" in player.text


async def test_vi_keys_are_a_setting(start, home):
    (home / "settings.toml").write_text("vi_keys = true")
    async with start({}) as player:
        await player.send("hhk\rjjl\rH8\rc3\r?")
        assert player.moves == "f9 g7 h8 c3"
        assert "h j k l" in player.text


async def test_a_bare_n_declines(start):
    async with start({}) as player:
        await player.send("\r=")
        assert "y Accept  Esc Decline" in player.text
        await player.send("n\r")
        assert "Ann declines" in player.text


@pytest.mark.parametrize("interruption", ["move", "offer_draw"])
async def test_the_opponent_does_not_interrupt_a_point(start, local_server, interruption):
    ann, bob = local_server.pair(listed=True)
    ann.place("h8")
    ann.client_session.end()
    async with start(ServerLobby(await local_server.lobby("ann"))) as player:
        await player.shown("to move")
        await player.send("n")
        bob.place("a1")
        await player.shown("2. a1")
        if interruption == "offer_draw":
            bob.do("offer_draw")
            await player.settle()
            assert player.game.match.offer
        await player.send("7\r")
        await player.shown("3. n7")


async def test_a_result_waits_for_the_end_of_a_point(start, local_server):
    ann, bob = local_server.pair(listed=True)
    ann.client_session.end()
    async with start(ServerLobby(await local_server.lobby("ann"))) as player:
        await player.shown("to move")
        await player.send("g")
        bob.do("resign")
        await player.shown("ann wins")
        await player.send("12\r")
        await player.shown("Next round")
        assert player.game.match.ready is None


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("=", "offers a draw"),
        ("!", "Press ! for the area"),
        ("*", "Cursor h8"),
        (":", "Point:"),
        ("t", "Threats shown"),
        (CTRL_N, "Restart?"),
    ],
)
@pytest.mark.sample(key=["=", CTRL_N])
async def test_a_key_runs_from_the_help(start, key, shown):
    async with start({}) as player:
        await player.send("c3\r?", key)
        await player.shown(shown)


async def test_a_click_on_a_line_about_the_cursor_does_nothing(start):
    async with start({}) as player:
        await player.send("?")
        for line in ("Move the cursor", "Place a stone"):
            await player.click(line)
        assert "Move the cursor" in player.text
        await player.send(ESCAPE)
        assert "Cursor h8" in player.text
        assert player.moves == ""
