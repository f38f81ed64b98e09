import pytest
from textual.geometry import Size

from gomoku_tui import Rule
from gomoku_tui.ui.home.entries import HomeEntries, MenuEntry
from gomoku_tui.ui.home.menu import plan_menu
from gomoku_tui.ui.widgets.fields import Field
from tests.helpers import BLACK_WINS
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, UP, typed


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
        await player.click("Home")
        assert "Continue   Ann [10:0] Bob" in player.text
        await player.send("\r\r")
        assert "Round 2" in player.text


async def test_a_click_that_keys_overtake_does_not_act_on_the_next_screen(start):
    async with start(None) as player:
        x = player.lines[-1].index("Next") + 1
        await player.send(f"\x1b[<0;{x};24M\x1b[<0;{x};24m2")
        assert player.app.screen.focused is player.app.screen.query(Field).first().editor


async def test_the_hint_for_quitting_can_be_clicked(start):
    async with start(None) as player:
        await player.click("q Quit")
        assert player.app.return_code == 0


async def test_home_keeps_its_place(start):
    async with start(None) as player:
        await player.send(f"{DOWN * 2}\r", ESCAPE, "\r")
        assert "Opponent" in player.text


@pytest.mark.parametrize("size", [(45, 30), (50, 40), (80, 24), (120, 40), (200, 60)])
@pytest.mark.sample(size=[(45, 30), (80, 24)])
async def test_every_group_and_entry_shows_whole(start, size):
    async with start(None, size) as player:
        for heading in ("Play ─", "Online ─", "Learn ─", "Study ─"):
            assert heading in player.text
        for entry in player.app.screen.query_one("HomeMenu").entries.in_order:
            assert f"{entry.key}  {entry.label}" in player.text
        assert "Continue" not in player.text
        assert "…" not in player.text


async def test_one_key_plays_the_computer_on_the_last_terms(start, home):
    (home / "settings.toml").write_text("level = 2\n[last_computer_match]\nrule = 'renju'")
    async with start(None) as player:
        assert "Play now   Computer, level 2 · Renju" in player.text
        await player.send("p")
        setup = player.game.match.setup
        assert (setup.rule, setup.computers[0], setup.computers[1].level) == (Rule.RENJU, None, 2)


async def test_play_now_opens_the_form_if_the_last_terms_are_invalid(start, home):
    (home / "settings.toml").write_text("[last_computer_match]\nclock = 'soon'")
    async with start(None) as player:
        await player.send("p")
        assert "Opponent" in player.text


async def test_continue_keeps_the_score_between_long_names(start):
    async with start({"names": ("B" * 20, "张" * 20)}, (45, 30)) as player:
        await player.send(typed(BLACK_WINS))
        await player.click("Home")
        assert "… [10:0] 张" in player.text
        await player.send("c")
        assert player.game.match.scores == (10, 0)


@pytest.mark.parametrize(
    ("keys", "label"),
    [(DOWN * 2 + RIGHT, "Lessons"), (UP * 4 + LEFT, "Join a game"), (UP + LEFT + LEFT, "Settings")],
)
async def test_left_and_right_cross_the_columns(start, keys, label):
    async with start(None) as player:
        await player.send(keys)
        assert player.app.screen.query_one("HomeMenu").selected.label == label


async def test_the_smallest_window_scrolls_to_the_selection(start):
    async with start(None, (40, 12)) as player:
        assert "Settings" not in player.text
        await player.send(UP)
        await player.click("Settings")
        assert "Theme" in player.text


def test_the_standard_window_has_room_for_five_entries_in_each_group():
    groups = {name: [MenuEntry(key, name, "") for key in "12345"] for name in "abcd"}
    first = [MenuEntry(key, "", "") for key in "cp"]
    below_logo = Size(58, 18)
    assert plan_menu(HomeEntries(first, groups, []), below_logo).height <= below_logo.height
