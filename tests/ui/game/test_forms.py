import pytest

from gomoku_tui import Rule
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.ui.routes import Menu
from tests.helpers import setup
from tests.ui.player import DOWN, LEFT, RIGHT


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
        await player.send("2" + DOWN.join(entries) + "\r")
        assert player.game.match.setup == wanted
    async with start(None) as player:
        await player.send("2\r")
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
        await player.send(f"2{keys}\r")
        assert complaint in player.text


@pytest.mark.parametrize(("steps", "rule"), [(1, Rule.RENJU), (5, Rule.CARO)])
async def test_only_a_championship_opening_that_is_kept_changes_the_rule(start, steps, rule):
    async with start(None) as player:
        await player.send(f"2{DOWN * 2}{LEFT}{DOWN}{LEFT * steps}\r")
        assert player.game.match.setup.rule is rule


async def test_a_watcher_is_asked_for_no_name_and_no_coach(start):
    async with start(Menu.COMPUTER) as player:
        assert ("Your name" in player.text, "Coach" in player.text) == (True, True)
        await player.send(DOWN + RIGHT)
        assert ("Your name" in player.text, "Coach" in player.text) == (False, False)
