import pytest
from rich.cells import cell_len
from textual.geometry import Size
from textual.widget import Widget

from gomoku_tui import Point
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.i18n.game import fitted_score_line
from gomoku_tui.i18n.language import use_language
from gomoku_tui.i18n.terms import headline, score_line
from gomoku_tui.ui.game.sections import move_lines, round_lines
from tests.helpers import BLACK_WINS, WHITE_WINS, new_match, play, setup
from tests.ui.player import RIGHT, typed

LONG_NAMES = ("Bartholomew Longname", "欧阳诸葛司马上官东方独孤南宫")
EVERY_POINT = [Point(x, y) for x in range(15) for y in range(15)]


@pytest.mark.parametrize("size", [(40, 12), (40, 24), (45, 30), (50, 40), (64, 16), (80, 24)])
@pytest.mark.parametrize("names", [("Ann", "Bob"), LONG_NAMES])
@pytest.mark.sample(size=[(40, 12)], names=[LONG_NAMES])
async def test_a_small_window_keeps_clocks_scores_turn_and_help(start, size, names):
    async with start({"time": TimeControl(bank=300_000), "names": names}, size) as player:
        await player.send(typed(BLACK_WINS))
        await player.click("Next round")
        assert player.text.count("5:00") == 2
        assert "10 pts" in player.text or "[10]" in player.text
        await player.shown("(Black) to move")
        await player.click("? Help")
        assert player.app.screen.is_modal


@pytest.mark.parametrize("size", [(40, 12), (45, 30), (64, 12), (64, 16), (80, 14), (80, 24)])
@pytest.mark.sample(size=[(40, 12)])
async def test_the_result_shows_its_words_and_buttons_in_any_window(start, size):
    async with start({"names": LONG_NAMES, "wins": 1}, size) as player:
        await player.send(typed(BLACK_WINS))
        dialog = player.app.screen
        sheet = dialog.query_one(".sheet").content_region
        assert all(sheet.contains_region(each.region) for each in dialog.query("ActionButton"))
        assert "match" in player.text.replace("Rematch", "")
        assert "9 moves" in player.text


@pytest.mark.parametrize("size", [(120, 40), (200, 60)])
@pytest.mark.sample(size=[(120, 40)])
async def test_a_large_window_adds_rounds_terms_and_keys(start, size):
    async with start({}, size) as player:
        await player.send(typed(BLACK_WINS))
        await player.click("Next round")
        await player.send(typed("h8"))
        assert "Five in a row · 9 moves" in player.text
        assert "Five or more in a row wins." in player.text
        await player.click("Move numbers")
        assert player.game.overlays.numbers


@pytest.mark.every_frame
async def test_a_move_repaints_a_few_lines_of_the_panel_and_lays_nothing_out(start, monkeypatch):
    repaints = []
    refresh = Widget.refresh

    def record(widget, *regions, **options):
        repaints.append((type(widget).__name__, len(regions), options))
        return refresh(widget, *regions, **options)

    async with start({}, (200, 60)) as player:
        await player.send(typed("h8 g8 i8 i9") + RIGHT)
        monkeypatch.setattr(Widget, "refresh", record)
        await player.send("\r")
        assert {name for name, _count, _options in repaints} == {"Board", "MatchSummary"}
        assert all(1 <= count <= 6 and not options for _name, count, options in repaints)


@pytest.mark.parametrize("room", [Size(24, 1), Size(24, 7), Size(36, 2), Size(72, 20)])
def test_the_move_list_fits_and_ends_with_the_latest_move(room):
    for count in range(1, len(EVERY_POINT) + 1, 7):
        lines = move_lines(EVERY_POINT[:count], room)
        assert len(lines) == room.height
        assert max(line.cell_length for line in lines) <= room.width
        assert any(f"{count}. {EVERY_POINT[count - 1]}" in line.plain for line in lines)


def test_a_large_panel_lists_every_move():
    text = "\n".join(line.plain for line in move_lines(EVERY_POINT[:160], Size(72, 20)))
    assert text.count(".") == 160


@pytest.mark.parametrize(("language", "word"), [("en", "wins"), ("zh", "获胜")])
@pytest.mark.parametrize("width", [20, 24, 36, 72])
def test_a_round_result_is_never_cut_off(language, word, width):
    use_language(language)
    match = play(new_match(names=LONG_NAMES), f"{BLACK_WINS} next {BLACK_WINS} next {WHITE_WINS}")
    for line in round_lines(match.rounds, width):
        assert word in line.plain
        assert line.cell_length <= width


def test_the_score_stands_apart_from_the_names():
    assert score_line(("Player 1", "Player 2"), (10, 0)) == "Player 1 [10:0] Player 2"
    assert fitted_score_line((LONG_NAMES[0], "Bo"), (10, 0), 30) == f"{LONG_NAMES[0]} [10:0] Bo"
    assert cell_len(fitted_score_line(LONG_NAMES, (10, 0), 24)) <= 24


@pytest.mark.parametrize(("wins", "goal"), [(1, "One win decides"), (3, "First to 3 wins")])
def test_the_goal_is_given_in_wins(wins, goal):
    assert headline(setup(wins=wins)) == f"Freestyle · 15x15 · {goal}"
