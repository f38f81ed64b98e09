"""Both kinds of picture, as a terminal decodes them."""

import pytest
from PIL import ImageChops

from gomoku_tui import Point, Rule
from gomoku_tui.ui.board.palette import palette_of
from gomoku_tui.ui.board.picture.layers import layers_of
from gomoku_tui.ui.board.scene import Overlays, scene_of
from gomoku_tui.ui.board.side_question import SideQuestion
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.themes import THEMES
from tests.helpers import BLACK_WINS, new_match, play
from tests.ui.emulator import CELL_HEIGHT, CELL_WIDTH, Emulator
from tests.ui.player import ESCAPE, RIGHT, UP, typed

both_kinds = pytest.mark.parametrize("kind", ["kitty", "sixel"])


def pixel_of(player, point, right=0.0, down=0.0):
    """`right` and `down` are in steps from the crossing."""
    board = player.app.screen_stack[2].query_one(Board)
    corner = board.geometry.corner_of(Point.parse(point))
    step = board.geometry.step
    x = (board.region.x + corner.x + (0.5 + right) * step.x) * CELL_WIDTH
    y = (board.region.y + corner.y + (0.5 + down) * step.y) * CELL_HEIGHT
    return int(x), int(y)


def colour_at(player, point, right=0.2, down=0.2):
    red, green, blue, alpha = player.terminal.picture.getpixel(pixel_of(player, point, right, down))
    if not alpha:
        return "nothing"
    if max(red, green, blue) - min(red, green, blue) < 20:
        return "black" if red < 90 else "white"
    if blue > red:
        return "blue"
    if green > red:
        return "green"
    return "wood" if green > 120 else "red"


async def assert_same_as_a_fresh_drawing(player, tolerance=0):
    updated = player.terminal.picture.convert("RGB")
    player.app.redraw()
    await player.settle()
    difference = ImageChops.difference(updated, player.terminal.picture.convert("RGB"))
    assert max(difference.tobytes()) <= tolerance


@both_kinds
async def test_stones_are_round_and_marked(start_in, kind):
    async with start_in(Emulator(kind), {}) as player:
        await player.send(typed("h8 i9 c3"), UP + UP)
        assert [colour_at(player, each) for each in ("h8", "i9", "k5")] == [
            "black",
            "white",
            "wood",
        ]
        assert colour_at(player, "h8", -0.45, -0.45) == "wood"
        assert colour_at(player, "c3", 0, 0) == "red"
        assert colour_at(player, "i9", 0, 0) == "white"
        assert colour_at(player, "c5", -0.45, -0.45) == "blue"
        assert colour_at(player, "c4", -0.45, -0.45) == "wood"


@both_kinds
async def test_a_winning_line_is_drawn_through_its_stones(start_in, kind):
    async with start_in(Emulator(kind), {}) as player:
        await player.send(typed("h8 a1 i8 a2 j8 a3 k8 a5 l8"))
        assert "wins" in player.text
        assert colour_at(player, "j8", 0.2, 0) == "green"
        assert colour_at(player, "j8", 0, 0.25) == "black"
        assert colour_at(player, "j8", -0.45, -0.45) == "wood"


@both_kinds
async def test_a_forbidden_point_has_a_cross(start_in, kind):
    async with start_in(Emulator(kind), {"rule": Rule.RENJU}) as player:
        await player.send(typed("h8 a1 i8 a3 j9 a5 j10 a7"))
        assert colour_at(player, "j8", 0.17, 0.17) == "red"


def test_a_hints_area_lies_under_its_stones():
    position = play(new_match(), "h8").round.position
    scene = scene_of(position, Overlays(hint_area=(Point.parse("h8"),)))
    layers = layers_of(scene.spots[Point.parse("h8")], palette_of(THEMES[0]))
    assert [layer.shape for layer in layers] == ["tint", "stone", "dot"]


async def test_a_question_covers_the_panel_of_a_page_with_two_rows_of_hints(start_in):
    async with start_in(Emulator("kitty"), None) as player:
        await player.send("n")
        await player.shown("Task")
        board = player.app.screen.board
        await player.app.push_screen(SideQuestion(15, "Title", "Done", "", {None: "Back"}))
        for size in ((45, 30), (80, 24)):
            await player.resize(*size)
            sheet = player.app.screen.query_one(".sheet").region
            assert sheet.contains_region(board.siblings[0].region)
            assert not sheet.overlaps(board.region)


async def test_a_long_message_does_not_move_the_board(start_in):
    async with start_in(Emulator("kitty", (45, 30)), {}) as player:
        usual = player.game.board.region
        await player.send(":nowhere\r")
        await player.shown("(8,8)")
        assert player.game.board.region == usual
        assert not player.terminal.covered_text()


@both_kinds
@pytest.mark.sample(kind=["sixel"])
async def test_updates_add_up_to_a_fresh_drawing_and_cover_no_text(start_in, kind):
    async with start_in(Emulator(kind), {}) as player:
        for keys in (typed("h8 i9 h9 a1 h10"), "#", "t\r", RIGHT, "u", "?", ESCAPE, "r", ESCAPE):
            await player.send(keys)
            assert not player.terminal.covered_text()
            await assert_same_as_a_fresh_drawing(player)
        assert colour_at(player, "h8", 0.3, 0) == "black"


@both_kinds
async def test_a_window_that_was_hidden_has_its_picture_again(start_in, kind):
    async with start_in(Emulator(kind), {}) as player:
        await player.send(typed("h8 i9"), "r")
        picture = player.terminal.picture
        focused = player.app.focused
        player.terminal.hide_and_show()
        await player.send("\x1b[O")
        assert player.terminal.picture == picture
        assert player.app.focused is focused is not None


@pytest.mark.exhaustive
async def test_a_large_board_in_sixel_is_sent_in_parts_that_leave_no_gap(start_in):
    async with start_in(Emulator("sixel-pixel-mouse", (200, 60)), {}) as player:
        picture = player.terminal.picture
        board = picture.crop(picture.getbbox())
        assert board.height > 1000
        assert board.getchannel("A").getextrema() == (255, 255)


@both_kinds
async def test_a_small_window_scrolls_the_picture(start_in, kind):
    async with start_in(Emulator(kind), {}) as player:
        await player.send(typed("h8"))
        await player.resize(40, 13)
        await player.send(typed("a15"))
        assert colour_at(player, "a15") == "white"
        assert not player.terminal.covered_text()
        await assert_same_as_a_fresh_drawing(player)
        assert len(player.terminal.images) < 8  # Those of other sizes are freed.


@both_kinds
async def test_a_colour_that_scrolled_out_of_view_can_be_placed_again(start_in, kind):
    async with start_in(Emulator(kind, (60, 18)), {"size": 26}) as player:
        await player.send(typed("a26"), typed("a1"), typed("b2"))
        assert colour_at(player, "b2", 0.3, 0) == "black"


@both_kinds
@pytest.mark.sample(kind=["kitty"])
async def test_no_picture_is_left_behind(start_in, kind):
    terminal = Emulator(kind)
    async with start_in(terminal, {}) as player:
        assert terminal.picture.getbbox()
        await player.send(ESCAPE, "y")
        await player.shown("Play now")
        assert terminal.picture.getbbox()[3] <= 6 * CELL_HEIGHT  # Only the logo.
        await player.send("s")
        await player.shown("Theme")
        assert not terminal.covered_text()
        await player.send(ESCAPE)
        await player.send("p")
        await player.shown("Round 1")
        assert terminal.picture.getbbox()
    assert not terminal.picture.getbbox()
    assert not terminal.images


@both_kinds
@pytest.mark.parametrize("width", [100, 101])
@pytest.mark.sample(width=[101])
async def test_the_logo_is_a_picture_of_six_stones(start_in, kind, width):
    async with start_in(Emulator(kind, (width, 30)), None) as player:
        picture = player.terminal.picture
        left, top, right, bottom = picture.getbbox()
        assert (right - left, bottom - top) == (42 * CELL_WIDTH, 4 * CELL_HEIGHT)
        reds = [picture.getpixel((left + 60 + 60 * index, top + 62))[0] for index in range(6)]
        assert [red < 90 for red in reds] == [True, False] * 3
        assert not player.terminal.covered_text()
        await player.resize(40, 30)
        assert not player.terminal.picture.getbbox()


async def test_the_mouse_rings_a_stone_in_its_own_colour(start_in):
    async with start_in(Emulator("kitty", (120, 40)), {}) as player:
        await player.send(typed("h8 a1"))
        x, y = pixel_of(player, "h8")
        await player.send(f"\x1b[<35;{x + 1};{y + 1}M")
        ring = player.terminal.picture.getpixel(pixel_of(player, "h8", 0.42))
        assert ring[:3] == palette_of(player.app.current_theme)["hover"].rgb


@pytest.mark.exhaustive
async def test_sixel_fills_the_window_if_the_mouse_tells_pixels(start_in):
    async with start_in(Emulator("sixel-pixel-mouse", (100, 30)), {}) as player:
        assert player.game.query_one(Board).size.height > 24
        for keys in (typed("h8 i9 h9 i8 h10"), "#", RIGHT, "u", "r", ESCAPE):
            await player.send(keys)
            assert not player.terminal.covered_text()
            # Each update picks its own 16 colours, so a neighbour's edge may change a shade.
            await assert_same_as_a_fresh_drawing(player, tolerance=96)
        assert colour_at(player, "i8", 0.3, 0) == "white"


@pytest.mark.parametrize("kind", ["kitty", "sixel-pixel-mouse"])
async def test_the_mouse_is_exact_to_the_pixel(start_in, kind):
    async with start_in(Emulator(kind, (100, 30)), {}) as player:
        for point, edge in (("a1", -0.42), ("o15", 0.42), ("h8", 0.42), ("g7", -0.42)):
            await player.click_at(*pixel_of(player, point, edge, edge))
        assert player.moves == "a1 o15 h8 g7"


async def test_the_mouse_works_in_cells_with_sixel(start_in):
    async with start_in(Emulator("sixel"), {}) as player:
        await player.click_points(BLACK_WINS)
        assert player.moves == BLACK_WINS


@pytest.mark.parametrize(
    ("kind", "environment", "options", "shown"),
    [
        ("silent", {}, {}, "text"),
        ("text", {}, {}, "text"),
        ("kitty", {}, {}, "kitty"),
        ("kitty", {"TMUX": "1"}, {}, "text"),
        ("sixel", {"TERM": "screen-256color"}, {}, "text"),
        ("kitty", {"NO_COLOR": "1"}, {}, "text"),
        ("kitty", {"NO_COLOR": ""}, {}, "kitty"),
        ("kitty", {}, {"ascii_only": True}, "text"),
        ("kitty", {}, {"board": "text"}, "text"),
        ("kitty", {}, {"board": "sixel"}, "sixel"),
        ("silent", {}, {"board": "kitty"}, "kitty"),
    ],
)
async def test_the_kind_of_board(start_in, kind, environment, options, shown):
    terminal = Emulator(kind, **environment)
    async with start_in(terminal, {}, **options) as player:
        found = {
            "text": "A B C" in player.text,
            "kitty": bool(terminal.placements),
            "sixel": "\x1bP" in terminal.written,
        }
        assert [name for name, is_shown in found.items() if is_shown] == [shown]
