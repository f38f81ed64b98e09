from string import ascii_lowercase

import pytest

from gomoku_tui.ui.game.keys import GAME_KEYS
from gomoku_tui.ui.learn.exercise_screen import ExerciseScreen
from gomoku_tui.ui.routes import Menu
from gomoku_tui.ui.study.keys import REVIEW_KEYS
from tests.ui.player import typed

POINTS = "h8 i9 d4 n7 c3 g12 m2 a1 b5 e6 f2 o15"


def first_keys(bindings):
    return {binding.action: binding.key.split(",")[0] for binding in bindings}


@pytest.mark.parametrize("bindings", [REVIEW_KEYS, ExerciseScreen.BINDINGS])
def test_no_command_is_on_a_column_letter(bindings):
    keys = {key for binding in bindings for key in binding.key.split(",")}
    assert keys.isdisjoint(ascii_lowercase[:15])


def test_the_same_command_has_the_games_key():
    game = first_keys(GAME_KEYS)
    review = first_keys(REVIEW_KEYS)
    puzzles = first_keys(ExerciseScreen.BINDINGS)
    assert game["undo"] == review["undo"] == puzzles["undo"]
    assert game["hint"] == review["toggle_analysis"] == puzzles["hint"]
    assert game["redo"] == review["redo"]
    assert game["pass_turn"] == review["switch_side"]


@pytest.mark.parametrize("bursts", [[typed(POINTS)], list(typed(POINTS))], ids=["fast", "slow"])
@pytest.mark.sample(bursts=[[typed(POINTS)]])
async def test_points_in_small_letters_are_only_moves(start, bursts):
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(*bursts)
        view = player.app.screen.view
        assert " ".join(map(str, view.position.moves)) == POINTS
        assert (view.analysis, view.notes.comment) == (None, "")


async def test_backspace_corrects_a_point_and_otherwise_leaves_a_variation(start):
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(typed("h8 i9"), ",", "a2\x7f1\r")
        assert str(player.app.screen.view.position.moves[-1]) == "a1"
        await player.send("\x7f")
        assert player.app.screen.view.move is not None
