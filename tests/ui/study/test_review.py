import asyncio

import pytest

from gomoku_tui.ui.routes import MatchReview, Menu
from gomoku_tui.ui.study.engine_jobs import EngineJobs
from gomoku_tui.ui.study.graph import Graph
from tests.helpers import new_match, play, until
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, typed

GAME = "h8 h9 i8 i9 j8 g7 k8 g8 l8"
CTRL_O = "\x0f"
CTRL_S = "\x13"


@pytest.fixture(autouse=True)
def quick_review(monkeypatch, home):
    monkeypatch.setattr("gomoku_tui.study.reviewer._NODES", 3000)
    monkeypatch.setattr("gomoku_tui.study.reviewer._SECOND_LOOK_NODES", 3000)
    monkeypatch.chdir(home)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


async def test_from_the_end_of_a_round_to_its_mistakes_and_back(start, history):
    async with start({}) as player:
        await player.send(typed(GAME))
        await player.click("Review")
        await until(lambda: player.app.screen.view.progress is None)
        graph = player.app.screen.query_one(Graph).region
        await player.click_at(graph.right - 1, graph.y)
        assert "Move 9 of 9" in player.text
        await player.send("\x1b[A")
        assert "Better: " in player.text
        assert "1" in {spot.text for spot in player.app.screen.board.scene.spots.values()}
        await player.send(ESCAPE)
        assert not any(spot.text for spot in player.app.screen.board.scene.spots.values())
        await player.click("2. h9")
        assert all(part in player.text for part in ("Move 2 of 9", "9. l8"))
        await player.send("\x1b[H" + RIGHT + typed("a1") + ";[b]hm\r", ESCAPE, ESCAPE)
        assert "Next round" in player.text
    assert "(;W[ao]C[[b\\]hm])" in history.studies.notes(1)[0]
    async with start(None) as player:
        await player.click("History")
        await player.send(f"\r{RIGHT}\t")
        assert ("[b]hm" in player.text, player.app.screen.view.progress) == (True, None)


async def test_set_up_a_position_analyse_it_and_play_on(start, history):
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send("+" + typed("h8 i8 j8 a1 a1") + "ss!")
        await player.shown("wins in 2")
        assert {"W"} <= {spot.text for spot in player.app.screen.board.scene.spots.values()}
        await player.send("p\r" + typed("k8"))
        await player.shown("2 moves")
        assert history.load(1).round.position.stones == player.game.match.round.position.stones
        assert len(player.game.match.round.position.stones) == 6


async def test_paste_save_and_open_again(start, home):
    (home / "game.sgf").write_text("mine")
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(pasted("1. h8 2. h8"))
        assert "h8 is played twice" in player.text
        await player.send(pasted(GAME), f"r\x19{CTRL_S}\r\r")
        assert (player.app.clipboard, (home / "game.sgf").read_text()) == (
            GAME.replace(" ", ""),
            "mine",
        )
        await player.send("\ry", "")
        await player.shown("Saved as game.sgf.")
        (home / "game.sgf").write_text((home / "game.sgf").read_text() + "(;PB[Ann];B[aa])(;B[zz])")
        await player.send(CTRL_O, "game.s", "\r")
        assert all(part in player.text for part in ("9 moves", "Ann – White", "off the board"))
        await player.send(f"{DOWN}\r{RIGHT}")
        assert "1. a15" in player.text


async def test_an_empty_board_leads_to_the_history_and_to_game_files(start, history, home):
    history.new_journal().save(play(new_match(), GAME))
    for name in ("a.SGF", "notes"):
        (home / name).touch()
    async with start(Menu.EMPTY_BOARD) as player:
        await player.click("History")
        assert "Ann [10:0] Bob" in player.text
        await player.send(ESCAPE, CTRL_O, "")
        assert ("a.SGF" in player.text, "notes" in player.text) == (True, False)
        await player.send("ote")
        assert "notes" in player.text


async def test_tried_moves_are_not_lost_unasked(start):
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(f"\r{LEFT}\ru", ESCAPE, ESCAPE)
        assert "not saved" in player.text
        assert "Move 1, White to move" in player.text


async def test_no_engine_help_during_a_network_game(start):
    async with start(Menu.EMPTY_BOARD, in_network_game=True) as player:
        await player.send("\r!r")
        assert "no help while you are in a network game" in player.text
        assert (player.app.screen.view.analysis, player.app.screen.view.progress) == (None, None)


async def test_a_job_ends_before_its_screens_widgets_do(start):
    async with start(Menu.EMPTY_BOARD) as player:
        screen = player.app.screen

        async def keep_drawing():
            while screen.query_one(Graph):
                await asyncio.sleep(0)

        screen.start_job("test", keep_drawing)
        await player.send(ESCAPE)
        assert "Two players" in player.text


async def test_a_click_on_a_row_that_typing_removes_does_nothing(start, home):
    (home / "a.sgf").touch()
    async with start(Menu.EMPTY_BOARD) as player:
        await player.send(CTRL_O, "")
        await player.send("\x1b[<0;5;5M\x1b[<0;5;5mzz")
        assert ("Open a file" in player.text, "a.sgf" in player.text) == (True, False)


async def test_saving_one_round_leaves_the_other_unsaved(start, home):
    match = play(new_match(), f"{GAME} next h8")
    async with start(MatchReview(match, None)) as player:
        await player.send(";first\r\x1b[6~;second\r", CTRL_S, "\r", "")
        saved = (home / "game.sgf").read_text()
        assert ("C[first]" in saved, "C[second]" in saved) == (False, True)
        await player.send(ESCAPE)
        assert all(part in player.text for part in ("not saved", "Round 1 "))
        await player.send(ESCAPE, CTRL_S, f"all{DOWN}{DOWN}{RIGHT}\r", "", ESCAPE)
        assert "Two players" in player.text
    assert all(part in (home / "all.sgf").read_text() for part in ("C[first]", "C[second]"))


@pytest.mark.parametrize("window", [(45, 30), (50, 40), (80, 24), (200, 60)])
@pytest.mark.sample(window=[(45, 30)])
async def test_the_whole_board_and_the_graph_show_in_any_window(start, window):
    async with start(MatchReview(play(new_match(), GAME), None), window) as player:
        await player.send(RIGHT)
        parts = ("Ann", "Bob", "Move 1 of 9", "100%┤", " 50%┤", "  0%┤", "? Help")
        assert all(part in player.text for part in parts), player.text
        assert not player.app.screen.board.geometry.scrolls


async def test_a_result_that_comes_as_the_app_ends_is_not_drawn(start):
    redraws = []
    async with start(Menu.EMPTY_BOARD) as player:
        jobs = EngineJobs(player.app.screen, lambda: redraws.append(True))
        jobs.redraw()
    with player.app._context():
        jobs.redraw()
    assert len(redraws) == 1


async def test_a_comment_stays_with_the_move_at_which_it_was_begun(start):
    async with start(MatchReview(play(new_match(), f"{GAME} next h8"), None)) as player:
        await player.send(f"{RIGHT};note\x1b[6~\r")
        assert all(part in player.text for part in ("Round 1/2", "Move 1 of 9", "note"))
