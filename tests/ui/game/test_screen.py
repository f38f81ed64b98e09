import pytest

from gomoku_tui import Point, Rule
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.ui.home.screen import HomeScreen
from gomoku_tui.ui.widgets.status_line import Notice, StatusLine
from tests.helpers import BLACK_WINS, WHITE_WINS
from tests.ui.player import CTRL_N, DOWN, ESCAPE, LEFT, RIGHT, UP, typed


async def test_a_whole_match_by_keys_from_the_home_screen(start):
    async with start(None) as player:
        await player.send("2\r")
        await player.send(f"\r{UP}\r{DOWN}{RIGHT}" * 4 + "\r")
        for text in ("Player 1 wins", "Five in a row", "9 moves"):
            assert text in player.text
        await player.send("\r")
        assert "Round 2" in player.text
        assert "Player 2 (Black) to move" in player.text
        await player.send(f" {UP} {DOWN}{RIGHT}" * 4 + " ")
        assert "Player 2 wins" in player.text
        await player.send("\r" + f" {UP} {DOWN}{RIGHT}" * 4 + " ")
        assert "Player 1 wins the match" in player.text
        assert player.game.match.scores == (20, 10)


@pytest.mark.parametrize("size", [(80, 24), (130, 40), (200, 60)])
@pytest.mark.sample(size=[(80, 24)])
async def test_a_whole_match_by_mouse(start, size):
    async with start(None, size) as player:
        await player.click("Two players")
        await player.click("Start")
        await player.click_points(BLACK_WINS)
        await player.click("Next round")
        await player.click_points("b2")
        await player.click("u Undo")
        await player.click_points(WHITE_WINS)
        assert "Player 1 wins the match" in player.text
        await player.click("Rematch")
        assert "Player 2 (Black) to move" in player.text
        assert player.game.match.scores == (0, 0)


async def test_a_whole_match_typed_in_one_burst(start):
    async with start({}) as player:
        await player.send(typed(BLACK_WINS) + "\r" + typed(WHITE_WINS))
        assert "Ann wins the match" in player.text
        await player.send(ESCAPE)
        assert isinstance(player.app.screen, HomeScreen)
        assert "Continue" not in player.text


async def test_every_form_of_typed_point(start):
    async with start({}) as player:
        await player.send("H8\r:h9\r1,2\r3 4\r(5,6)\r７，８\r（９，１）\rA2\r-1,-1\rC5\x7f6\r")
        await player.send("\x1b[200~k11\n\x1b[201~\r")
        assert player.moves == "h8 h9 b1 d3 f5 h7 a9 c6 k11"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("H8", "h8 is occupied"),
        ("P1", "off the board: use a1 to o15"),
        ("0,99", "off the board: use a1 to o15"),
        (":[b]", "h8, or row and column: 8,8 or 8 8 or (8,8)"),
    ],
)
async def test_a_bad_point_keeps_the_turn(start, line, message):
    async with start({}) as player:
        await player.send(f"H8\r{line}\r")
        assert message in player.text
        assert "Bob (White) to move" in player.text


async def test_escape_closes_the_prompt(start):
    async with start({}) as player:
        await player.send("A1", ESCAPE, "\r")
        assert player.moves == "h8"


async def test_the_cursor_jumps_stops_at_the_edge_and_ignores_a_moving_mouse(start):
    async with start({}) as player:
        for keys, point in [("c3\r*", "h8"), ("\x1b[1;2C", "l8"), (f"\x1b[H{LEFT}", "a8")]:
            await player.send(keys)
            assert f"Cursor {point}" in player.text
        await player.send(".")
        assert "Cursor c3" in player.text
        x, y = player.place_of("n14")
        await player.send(f"\x1b[<35;{x + 1};{y + 1}M")
        assert "Cursor c3" in player.text
        assert player.game.board.spots[Point.parse("n14")].hover


async def test_the_winning_move_can_be_taken_back(start):
    async with start({"wins": 1}) as player:
        await player.send(typed(BLACK_WINS) + "u")
        assert "Ann, play again" in player.text
        assert player.game.match.scores == (0, 0)
        await player.send("\r")
        assert "Ann wins the match" in player.text


async def test_a_draw_is_declined_then_accepted(start):
    async with start({}) as player:
        await player.send("\r=")
        assert "Bob offers a draw" in player.text
        await player.send(ESCAPE)
        assert "Ann declines" in player.text
        await player.send("=")
        await player.click("y Accept")
        assert "By agreement" in player.text
        assert "Undo" not in player.text


async def test_a_mistyped_point_does_not_resign(start):
    async with start({}) as player:
        await player.send("\rr5\r")
        assert (player.moves, player.game.match.round.outcome) == ("h8", None)
        await player.send("ry")
        assert "Bob resigned" in player.text
        await player.send("\r\r" + CTRL_N)
        await player.click("Whole match")
        assert (player.moves, player.game.match.scores) == ("", (0, 0))


async def test_quitting_asks_first(start):
    async with start({}) as player:
        await player.send("\rq", ESCAPE)
        assert player.app.return_code is None
        await player.send("q", "\r")
        assert player.app.return_code == 0


async def test_time_runs_out_behind_a_dialog(start, fake_time):
    async with start({"time": TimeControl(bank=60_000)}) as player:
        await player.send("\r")
        fake_time.advance(45_000)
        await player.send("p")
        fake_time.advance(600_000)
        await player.send("A1\r")
        assert "0:15" in player.text
        assert "Paused. Press p" in player.text
        await player.send("pr")
        fake_time.advance(15_000)
        await player.settle()
        await player.send("y")
        assert "Bob ran out of time" in player.text


async def test_a_forbidden_point_is_marked_and_refused(start):
    async with start({"rule": Rule.RENJU}) as player:
        await player.send(typed("h8 a1 h9 a3 g10 a5 f10 a7"))
        assert player.game.board.scene.spots[Point.parse("h10")].text == "×"
        await player.send("H10\r")
        assert "h10 is forbidden to Black: double three" in player.text
        await player.send("ss")
        assert "Both players passed" in player.text


async def test_swap2_says_who_does_what(start):
    async with start({"opening": Opening.SWAP2}, (60, 24)) as player:
        assert "Ann: lay opening stone 1 of 3 (Black)" in player.text
        await player.send(typed("h8 h9 i8"))
        assert "Bob: choose a colour" in player.text
        await player.click("Add two stones")
        assert "Bob: lay opening stone 4 of 5 (White)" in player.text
        await player.send(typed("a1 a2") + "w")
        assert "Ann (White) to move" in player.text


@pytest.mark.parametrize("size", [(40, 12), (63, 19), (64, 20), (80, 24), (467, 145)])
@pytest.mark.sample(size=[(40, 12)])
async def test_the_prompt_a_message_and_the_cursor_are_in_view_at_any_size(start, size):
    async with start({"size": 26}, (100, 30)) as player:
        await player.resize(*size)
        for point in ("z26", "a1"):
            await player.send(typed(f"{point} {point}"))
            assert "to move" in player.text
            assert "is occupied" in player.text
            assert player.game.board.region.contains_point(player.place_of(point))


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
@pytest.mark.parametrize("moves", ["o11 a1 o12 a2 o13 a3 o14 a4 o15", "a1 o1 b2 o2 c3 o3 e5 o4 d4"])
@pytest.mark.sample(size=[(40, 12)])
async def test_the_winning_line_stays_in_view(start, size, moves):
    async with start({}, size, ascii_only=True) as player:
        await player.send(typed(moves))
        assert "Ann wins" in player.text
        assert player.text.count("X") == 5


async def test_names_are_shown_as_typed(start):
    async with start({"names": ("[b]x", "[/]$y\\")}) as player:
        assert "[b]x (Black) to move" in player.text
        await player.send("r")
        assert "[/]$y\\ resigns" in player.text
        await player.send("y")
        assert "[/]$y\\ wins" in player.text


async def test_a_match_that_cannot_be_saved_goes_on_with_a_warning(start, home):
    (home / "games.db").mkdir()
    async with start({}) as player:
        await player.send(typed("h8 h9"))
        assert "Games cannot be saved" in player.text
        player.app.clear_notifications()
        await player.send("I8\r")
        assert "Not saved" in player.text
        assert player.moves == "h8 h9 i8"


async def test_a_window_that_lost_its_match_says_so(start, local_games):
    async with start({}) as player:
        await player.send("\r")
        await local_games.resume(1)
        await player.send("A1\r")
        assert "another window" in player.text
        assert player.moves == "h8"


async def test_the_help_lists_the_keys_that_the_match_offers_and_runs_them(start):
    async with start({"rule": Rule.RENJU, "assisted": False}) as player:
        await player.send("?")
        assert "Pass, in Renju" in player.text
        for absent in ("Take back a move", "Hint", "Pause the clocks", "Chat"):
            assert absent not in player.text
        await player.send("s")
        assert player.moves == "pass"


async def test_a_message_that_came_while_its_line_was_hidden_is_shown_whole(start):
    async with start({}) as player:
        line = player.game.query_one(StatusLine)
        line.display = False
        await player.settle()
        line.notice = Notice("A whole message")
        line.display = True
        await player.settle()
        assert "A whole message" in player.text
