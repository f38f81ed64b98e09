"""What a terminal sends, through the app's own driver."""

import re
from random import Random

import pytest
from textual.widgets import Input

from gomoku_tui.server.terminal import RESTORE
from gomoku_tui.ui.terminal.output import Output
from tests.helpers import until
from tests.ui.emulator import Emulator
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, UP, Player, typed


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.sample(language=["zh"])
async def test_the_changes_that_are_sent_add_up_to_the_screen(start_in, language):
    random = Random(1)
    keys = [UP, DOWN, LEFT, RIGHT, "\r", "\r", "u", "#", "?", "r", "h", "=", ESCAPE + "[Z", "n"]
    async with start_in(Emulator("text"), {"names": ("安娜", "Bob")}, language=language) as player:
        for key in random.choices(keys, k=40):
            await player.send(key)
            assert player.lines == Player(player.pilot).lines


async def test_a_resize_clears_the_screen_once(start_in):
    async with start_in(Emulator("text"), {}) as player:
        await player.resize(45, 30)
        await player.send(typed("h8"))
        assert player.terminal.written.count("\x1b[2J") == 1
        assert player.lines == Player(player.pilot).lines


def test_a_server_can_undo_every_mode_of_an_app_that_died():
    terminal = Emulator("text")
    Output(terminal).open()
    changes = re.findall(r"\?(\d+)([hl])", terminal.written)
    assert changes
    for mode, state in changes:
        opposite = "l" if state == "h" else "h"
        assert f"\x1b[?{mode}{opposite}" in RESTORE.decode()


async def test_bytes_that_are_not_utf8_do_no_harm(start_in):
    async with start_in(Emulator("text"), {}) as player:
        await player.send(b"\xff\xfe\xba\xc3\x80", typed("h8"))
        assert player.moves == "h8"


async def test_an_old_style_click_places_a_stone_in_any_column(start_in):
    async with start_in(Emulator("text", (200, 60)), {}) as player:
        x, y = player.place_of("o8")
        assert x > 95
        place = bytes([x + 33, y + 33])
        await player.send(b"\x1b[M " + place[:1], place[1:] + b"\x1b[M#" + place)
        assert player.moves == "o8"


async def test_the_side_buttons_of_a_mouse_place_no_stone(start_in):
    async with start_in(Emulator("text"), {}) as player:
        x, y = player.place_of("c3")
        for button in (128, 129, 0):
            assert player.moves == ""
            await player.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")
        assert player.moves == "c3"


async def test_a_mouse_that_leaves_the_window_leaves_no_mark(start_in):
    async with start_in(Emulator("text"), {}) as player:
        x, y = player.place_of("c3")
        await player.send(f"\x1b[<35;{x + 1};{y + 1}M")
        assert str(player.game.board.hovered) == "c3"
        await player.send(f"\x1b[<288;{x + 1};{y + 1}M")
        assert player.game.board.hovered is None


async def test_a_cell_keeps_its_size_when_only_the_window_was_told(start_in):
    async with start_in(Emulator("silent"), {}) as player:
        await player.send("\x1b[4;480;800t\x1b[?62;4c")
        await player.resize(220, 24)
        assert player.app.painter.cell == (10, 20)


async def test_long_text_from_an_input_method_arrives_whole(start_in):
    text = "五子棋是一种两人对弈的纯策略型棋类游戏"
    async with start_in(Emulator("text"), None) as player:
        await player.send("2")
        field = player.app.screen.query(Input).first()
        player.app.screen.set_focus(field)
        field.clear()
        await player.send(text.encode()[:20], text.encode()[20:])
        assert field.value == text


async def test_keys_of_other_layouts_work_or_get_a_hint(start_in):
    async with start_in(Emulator("text"), {}) as player:
        await player.send("р8\r", "ш9\r", "г")
        assert player.moves == "h8"
        await player.send("好")
        await player.shown("Switch the keyboard")
        await player.send("？")
        await player.shown("Take back a move")


async def test_an_answer_that_arrives_in_pieces_types_nothing(start_in):
    terminal = Emulator("silent")
    async with start_in(terminal, {}) as player:
        await player.send("\x1b_Gi=3", "1;OK\x1b\\\x1b[6;2", "0;10t\x1b[?6", "2;4ch8\r")
        assert player.moves == "h8"
        assert terminal.placements


async def test_the_app_ends_with_its_terminal(start_in):
    async with start_in(Emulator("text"), {}) as player:
        player.terminal.send(None)
        await until(lambda: player.app.return_code is not None)
        assert player.app.return_code == 0


async def test_no_frame_comes_between_a_typed_point_and_its_stone(start_in, history):
    terminal = Emulator("text")
    async with start_in(terminal, {}) as player:
        await player.send("c3")
        history.thread.is_stalled = True
        terminal.send("\r")
        await until(lambda: not player.game.prompt.is_open)
        player.game._refresh_layout()  # As Textual's timer does while the move is being stored.
        while_storing = player.text
        history.thread.recover()
        await player.shown("1. c3")
        assert "Point: c3" in while_storing
