from unittest.mock import Mock

from gomoku_tui.formats.reading import read_games
from gomoku_tui.study.importing import as_import
from gomoku_tui.ui.routes import Menu
from tests.helpers import BLACK_WINS, WHITE_WINS, new_match, play
from tests.ui.player import ESCAPE, LEFT, RIGHT


async def test_history_filters_replays_continues_and_deletes(start, history):
    history.new_journal().save(play(new_match(names=("Cy", "Di")), "a1 b2"))
    history.new_journal().save(play(new_match(), f"{BLACK_WINS} next {WHITE_WINS}"))
    async with start(None) as player:
        await player.click("History")
        assert "Continue" not in player.text
        await player.send(f"\r\x1b[6~{RIGHT * 3}{LEFT}")
        assert all(part in player.text for part in ("Round 2/2", "Move 2 of 10"))
        assert player.text.count("●") == 2 + 2  # The panel shows both colours.
        await player.send(ESCAPE, "xy")
        assert [entry.id for entry in history.entries(9)] == [1]
        await player.send("/zz")
        assert "No match fits" in player.text
        await player.send("\x7f\x7fcy\rc")
        assert player.moves == "a1 b2"


async def test_history_loads_more_as_it_is_scrolled(start, history):
    for number in range(60):
        history.new_journal().save(play(new_match(names=(f"P{number}", "Q")), "h8"))
    async with start(None) as player:
        await player.click("History")
        await player.send("\x1b[6~" * 8)
        assert "P0 [0:0] Q" in player.text


async def test_a_key_loads_at_most_one_preview(start, history, monkeypatch):
    for name in ("Cy", "Di"):
        history.new_journal().save(play(new_match(names=(name, "Q")), "h8"))
    monkeypatch.setattr(history, "load", load := Mock(wraps=history.load))
    async with start(Menu.HISTORY) as player:
        await player.send("/", "c", "y")
    assert [call.args for call in load.call_args_list] == [(2,), (1,)]


async def test_a_nameless_import_is_listed_in_the_current_language(start, history):
    history.add_imports([as_import(read_games(b"h8 i9")[0](), ("Black", "White"))])
    async with start(Menu.HISTORY, language="zh") as player:
        assert "黑棋 [0:0] 白棋" in player.text
        assert "Black" not in player.text


async def test_home_and_end_select_and_the_filter_has_its_own_hints(start, history):
    for name in ("Cy", "Di", "Ed"):
        history.new_journal().save(play(new_match(names=(name, "Q")), "h8"))
    async with start(Menu.HISTORY) as player:
        await player.send("\x1b[F\x1b[3~y\x1b[H\x1b[3~y", "/")
        assert [entry.names[0] for entry in history.entries(9)] == ["Di"]
        assert player.lines[-1].strip() == "Enter OK  Esc Cancel"
