"""Libraries, the solver and the analysis, on the review screen."""

import pytest

from gomoku_tui.formats.reading import read_games
from gomoku_tui.ui.routes import GameFile, Menu
from tests.formats.samples import LIB, moves_text, read_one
from tests.helpers import fake_engine, until
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, typed

CTRL_E, CTRL_F, CTRL_R, CTRL_S = "\x05", "\x06", "\x12", "\x13"
DELETE = "\x1b[3~"
NEIGHBOURS = "g7 g8 g9 h7 h9 i7 i8 i9"
HOME = "\x1b[H"


@pytest.fixture
def book(home, monkeypatch):
    monkeypatch.chdir(home)
    path = home / "book.lib"
    path.write_bytes(LIB)
    return GameFile(read_games(LIB), path.name, path)


def marks(player):
    spots = player.app.screen.board.scene.spots
    return {str(point): spot.text for point, spot in spots.items() if spot.text}


def moves(player):
    return " ".join(map(str, player.app.screen.view.position.moves))


async def test_a_library_is_edited_and_saved_as_a_library(start, book):
    async with start(book) as player:
        await player.send(RIGHT)
        assert marks(player) == {"i9": "+", "a15": "A"}
        await player.send(RIGHT, "u")
        assert "take back" in player.text
        await player.send(DELETE, "\r")
        assert moves(player) == "h8 i9"
        await player.send(DELETE, "y")
        assert marks(player) == {"a15": "A"}
        await player.send("u", typed("j10"), ";Sharp\r", '"', typed("k11"), "[b]\r", ESCAPE)
        assert marks(player) == {"k11": "[b]"}
        await player.send(CTRL_S, "\r")
        assert "Replace this file?" in player.text
        await player.send("y")
        await player.shown("Saved as book.lib.")
        assert not player.app.screen.unsaved
    assert moves_text(read_one(book.path.read_bytes())) == "h8 i9 j10 k11"


async def test_a_name_of_a_format_that_is_only_read_is_not_written_over(start, book, home):
    (home / "games.rif").write_text("kept")
    async with start(book) as player:
        await player.send(CTRL_S, "games.rif\r")
        await player.shown("Saved as games.rif.lib.")
        await player.send(CTRL_S, "board.svg\r")
        await player.shown("Saved as board.svg.")
    assert (home / "games.rif").read_text() == "kept"
    assert (home / "board.svg").read_text().startswith("<svg")


async def test_search_merge_and_turn(start, book, home):
    (home / "more.sgf").write_text("(;;B[hh];W[hg]C[a Trap here])")
    async with start(book) as player:
        await player.send(CTRL_F, "trap\r")
        assert "No comment has that text." in player.text
        await player.send("&", "more\r", CTRL_F, "\r")
        assert moves(player) == "h8 h9"
        await player.send("@")
        assert moves(player) == "h8 i8"
        await player.send("|", DOWN)
        assert moves(player) == "h8 g7"
        await player.send("u", HOME, RIGHT)
        assert set(marks(player)) == {"i9", "a15"}


async def test_the_solver_shows_a_win_against_any_defence_and_then_the_defences(start, home):
    (home / "settings.toml").write_text('[analysis]\nsolve_by = "threats"')
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(typed("h8 a1 i8 a3 j9 a6 j10 o1"), "w")
        await player.shown("Black has a double three.")
        await player.send(typed("j8"))
        await player.shown("Black wins against any defence.")
        await player.send(typed("g8"))
        await player.shown("Black has an open four.")
        await player.send("u", "w")
        await player.shown("White has no defence.")


async def test_analysis_with_settings_barred_points_and_a_line_in_steps(start):
    async with start(Menu.EMPTY_BOARD) as player:
        screen = player.app.screen
        await player.send(typed("h8"), CTRL_E, LEFT, "\r", "_", typed(NEIGHBOURS))
        await until(lambda: len(screen.view.analysis.lines) == 2)
        await player.shown("Depth")
        assert {str(line.moves[0]) for line in screen.view.analysis.lines}.isdisjoint(
            NEIGHBOURS.split()
        )
        await player.send(ESCAPE)
        analysis = screen._presenter._analysis
        await until(lambda: analysis.latest.lines and len(analysis.latest.lines[0].moves) > 1)
        screen.workers.cancel_group(screen, "analysis")  # A later line can have a single move.
        await until(lambda: screen.view.analysis == analysis.latest)
        await player.send("x", RIGHT)
        assert sorted(marks(player).values()) == ["1", "2"]
        assert len(screen.view.position.moves) == 1


async def test_another_engine_is_the_analyst(start, home):
    (home / "settings.toml").write_text(
        f'[analysis]\nengine = "{fake_engine("polite")}"\nseconds = 1'
    )
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(typed("h8"), "!")
        await until(lambda: list(marks(player).values()) == ["*"])


async def test_pasting_keeps_the_rule_and_size_that_were_set(start):
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(CTRL_R, RIGHT, DOWN, RIGHT * 4, "\r")
        assert "Standard · 19x19" in player.text
        await player.send("\x1b[200~h8i9\x1b[201~")
        assert "Standard · 19x19" in player.text
        assert "of 2" in player.text
