from itertools import combinations
from typing import get_args

import pytest
from rich.color import Color as RichColor
from rich.style import Style
from textual.color import Color

from gomoku_tui.storage.settings import ThemeName
from gomoku_tui.ui.board.palette import palette_of
from gomoku_tui.ui.terminal.colours import pen_of
from gomoku_tui.ui.themes import THEMES
from tests.ui.colour_vision import VISIONS, contrast, difference

PALETTES = {theme.name: palette_of(theme) for theme in THEMES}
GROUNDS = ["wood", "cursor", "last", "lit", "foul", "four", "three"]


def alike(palette, paints, vision):
    pairs = combinations(paints, 2)
    return [(a, b) for a, b in pairs if difference(palette[a], palette[b], vision) < 20]


def test_each_theme_of_the_settings_has_a_board_of_its_own():
    assert set(PALETTES) == set(get_args(ThemeName))
    woods = {name: palette["wood"] for name, palette in PALETTES.items()}
    assert alike(woods, woods, "typical") == []


@pytest.mark.parametrize("name", PALETTES)
def test_stones_labels_and_marks_stand_out(name):
    palette = PALETTES[name]
    assert contrast(palette["white"], palette["wood"]) >= 2
    assert contrast(palette["white"], palette["three"]) >= 2
    assert contrast(palette["black"], palette["wood"]) >= 4.5
    assert contrast(palette["label"], palette["wood"]) >= 4.5
    assert alike(palette, GROUNDS, "typical") == []


@pytest.mark.parametrize("name", PALETTES)
def test_a_board_keeps_its_colours_with_only_256(name):
    for paint, colour in PALETTES[name].items():
        number = pen_of(Style(color=colour.rich_color), 256).ink.removeprefix("38;5;")
        assert RichColor.from_ansi(int(number)).get_truecolor() == colour.rgb or paint == "outside"


@pytest.mark.parametrize("vision", VISIONS)
def test_the_colourblind_themes_marks_stay_apart(vision):
    palette = PALETTES["colourblind"]
    assert alike(palette, [*GROUNDS, "black", "white"], vision) == []
    assert alike(palette, ["alert", "wood", "cursor"], vision) == []


def test_the_simulation_confuses_red_with_green():
    colours = {"red": Color.parse("#d75f00"), "green": Color.parse("#5faf00")}
    assert alike(colours, colours, "typical") == []
    assert alike(colours, colours, "deuteranopia") == [("red", "green")]
