import pytest

from gomoku_tui import Rule
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.ui.widgets.fields import Field
from tests.helpers import BLACK_WINS, WHITE_WINS, new_match, play, setup
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, typed


async def test_the_form_sets_every_term_and_remembers_it(start):
    wanted = setup(
        names=("Ann", "张三"),
        rule=Rule.CARO,
        opening=Opening.PRO,
        size=19,
        wins=3,
        first=1,
        keep_colours=True,
        time=TimeControl(420_000, 2000, 5000),
    )
    async with start(None) as player:
        entries = ["Ann", "张三", LEFT, RIGHT, "19", RIGHT, RIGHT, " ", "7+2", RIGHT]
        await player.send("\r" + DOWN.join(entries) + "\r")
        assert player.game.match.setup == wanted
    async with start(None) as player:
        await player.send("\r\r")
        assert player.game.match.setup == wanted


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        (DOWN * 4 + "27", "from 5 to 26"),
        (DOWN * 3 + RIGHT + DOWN + "5", "too small for Pro"),
        (DOWN * 8 + "soon", "such as"),
        (f"A{DOWN}A", "two different names"),
    ],
)
async def test_the_form_names_what_is_wrong(start, keys, complaint):
    async with start(None) as player:
        await player.send(f"\r{keys}\r")
        assert complaint in player.text


async def test_settings_apply_at_once_and_are_kept(start, home):
    async with start(None) as player:
        await player.click("Settings")
        await player.send(f"{RIGHT}{DOWN}{LEFT}{DOWN}{RIGHT}", ESCAPE)
        assert "双人对战" in player.text
        assert "╭" not in player.text
        assert player.app.theme == "paper"
    saved = SettingsFile(home / "settings.toml").current
    assert (saved.theme, saved.language, saved.ascii) == ("paper", "zh", True)


@pytest.mark.parametrize(
    ("name", "warning"), [("settings.toml", "cannot be read"), ("games.db", "were damaged")]
)
async def test_a_broken_file_gets_a_warning(start, home, name, warning):
    (home / name).write_text("[b]roken " * 50)
    async with start(None) as player:
        assert warning in " ".join(player.text.replace("│", "").split())


async def test_home_continues_a_match_that_was_stopped_between_rounds(start):
    async with start({}) as player:
        await player.send(typed(BLACK_WINS))
        await player.click("Stop")
        assert "Continue (Ann 10 : 0 Bob)" in player.text
        await player.send("\r\r")
        assert "Round 2" in player.text


async def test_a_click_that_keys_overtake_does_not_act_on_the_next_screen(start):
    async with start(None) as player:
        x = player.lines[-1].index("Next") + 1
        await player.send(f"\x1b[<0;{x};24M\x1b[<0;{x};24m\r")
        assert player.app.screen.focused is player.app.screen.query(Field).first().editor


async def test_the_hint_for_quitting_can_be_clicked(start):
    async with start(None) as player:
        await player.click("q Quit")
        assert player.app.return_code == 0


async def test_home_keeps_its_place(start):
    async with start(None) as player:
        await player.send(f"{DOWN}\r", ESCAPE, "\r")
        assert "Opponent" in player.text


async def test_history_filters_replays_continues_and_deletes(start, history):
    history.new_journal().save(play(new_match(names=("Cy", "Di")), "a1 b2"))
    history.new_journal().save(play(new_match(), f"{BLACK_WINS} next {WHITE_WINS}"))
    async with start(None) as player:
        await player.click("History")
        assert "Continue" not in player.text
        await player.send(f"\r\x1b[6~{RIGHT * 3}{LEFT}")
        assert all(part in player.text for part in ("Round 2/2", "Move 2 of 10"))
        assert player.text.count("●") == 2 + 4  # The panel and the graph each show both colours.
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
        assert "P0 0 : 0 Q" in player.text
