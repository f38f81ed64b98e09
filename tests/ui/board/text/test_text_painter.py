from dataclasses import replace
from itertools import combinations, product
from math import pi

import pytest
from textual.geometry import Offset, Size

from gomoku_tui import Point
from gomoku_tui.core.lines import Colour
from gomoku_tui.ui.board.palette import palette_of
from gomoku_tui.ui.board.scene import Spot
from gomoku_tui.ui.board.text.cell import Cell
from gomoku_tui.ui.board.text.discs import disc, piece_masks
from gomoku_tui.ui.board.text.painter import TextPainter
from gomoku_tui.ui.terminal import probe
from gomoku_tui.ui.terminal.frame import Frame
from gomoku_tui.ui.themes import BASIC, THEMES

BLACK, WHITE = Colour.BLACK, Colour.WHITE
KAYA = palette_of(THEMES[0])
PAINTERS = {
    "blocks": TextPainter(KAYA, colours=256, ascii_only=False),
    "smooth": TextPainter(KAYA, colours=256, ascii_only=False, smooth=True),
    "ascii": TextPainter(KAYA, colours=256, ascii_only=True),
    "16 colours": TextPainter(palette_of(BASIC), colours=16, ascii_only=False),
    "no colour": TextPainter(palette_of(BASIC), colours=0, ascii_only=False),
}
SPOTS = {
    "empty": Spot(),
    "black": Spot(BLACK),
    "white": Spot(WHITE),
    "last": Spot(BLACK, last=True),
    "cursor": Spot(cursor=True),
    "cursor on a stone": Spot(BLACK, cursor=True),
    "hover": Spot(hover=True, ghost=BLACK),
    "hover on a stone": Spot(BLACK, hover=True),
    "selected": Spot(cursor=True, ghost=BLACK),
    "winning": Spot(BLACK, "lit", links=frozenset([(1, 0)])),
    "winning and last": Spot(BLACK, "lit", last=True, links=frozenset([(1, 0)])),
    "black number": Spot(BLACK, text="12"),
    "white number": Spot(WHITE, text="12"),
    "last number": Spot(BLACK, text="12", last=True),
    "cursor on a number": Spot(BLACK, text="12", cursor=True),
    "forbidden": Spot(text="×"),
    "three": Spot(BLACK, "three"),
    "four": Spot(BLACK, "four"),
    "completion": Spot(text="4", ink="black"),
    "hint": Spot(ground="lit", text="*", ink="white"),
    "barred": Spot(ground="barred"),
}

every_painter = pytest.mark.parametrize("painter", PAINTERS.values(), ids=PAINTERS)
every_height = pytest.mark.parametrize("height", [1, 2, 3, 4, 5])


def fitted(painter, height, size=5):
    return painter.fit(size, Size(5 + 2 * height * size, 1 + height * size))


def strips(painter, geometry, spots):
    placed = {Point.parse(name): spot for name, spot in spots.items()}
    return [painter.render_line(geometry, placed, y) for y in range(geometry.extent.height)]


def lines(painter, geometry, **spots):
    return [strip.text.rstrip() for strip in strips(painter, geometry, spots)]


def characters(painter, geometry, **spots):
    """Each character and its style, by its place."""
    shown = {}
    for y, strip in enumerate(strips(painter, geometry, spots)):
        row = [(character, segment.style) for segment in strip for character in segment.text]
        for x, (character, style) in enumerate(row):
            colourless = painter is PAINTERS["no colour"]
            shown[Offset(x, y)] = (character, style.without_color if colourless else style)
    return shown


def test_the_smallest_board_is_square_and_labelled():
    painter = PAINTERS["blocks"]
    spots = {"b2": Spot(BLACK), "d4": Spot(WHITE, text="12"), "d2": Spot(text="×")}
    assert lines(painter, fitted(painter, 1), **spots) == [
        "    A B C D E",
        "  5 ┌─┬─┬─┬─┐",
        "  4 ├─┼─┼─12┤",
        "  3 ├─┼─╋─┼─┤",
        "  2 ├─●─┼─×─┤",
        "  1 └─┴─┴─┴─┘",
    ]


@pytest.mark.parametrize("name", ["ascii", "no colour"])
def test_letters_and_brackets_need_no_colour(name):
    painter = PAINTERS[name]
    spots = {"a4": Spot(cursor=True), "b2": Spot(BLACK), "e2": Spot(WHITE, last=True)}
    spots |= {"d4": Spot(hover=True, ghost=BLACK), "c1": Spot(text="×")}
    assert lines(painter, fitted(painter, 1), **spots) == [
        "    A B C D E",
        "  5 . . . . .",
        "  4[.]. .:x:.",
        "  3 . . + . .",
        "  2 . X . .(O)",
        "  1 . . ! . .",
    ]


@every_painter
@every_height
@pytest.mark.sample(height=[1, 2])
def test_every_kind_of_point_looks_different(painter, height):
    geometry = fitted(painter, height)
    looks = {name: characters(painter, geometry, b2=spot) for name, spot in SPOTS.items()}
    assert [pair for pair in combinations(looks, 2) if looks[pair[0]] == looks[pair[1]]] == []


@every_painter
@every_height
@pytest.mark.sample(height=[1, 2])
def test_a_point_draws_only_where_the_board_repaints_it(painter, height):
    geometry = fitted(painter, height)
    empty = characters(painter, geometry)
    for name, spot in product(["a1", "c3", "e5"], SPOTS.values()):
        shown = characters(painter, geometry, **{name: spot})
        region = geometry.region_of(Point.parse(name))
        assert shown.keys() == empty.keys()
        assert all(region.contains_point(at) for at in shown if shown[at] != empty[at])


@every_painter
def test_a_cursor_takes_at_most_three_characters_of_the_smallest_board(painter):
    geometry = fitted(painter, 1)
    shown = characters(painter, geometry, c3=Spot(cursor=True))
    assert len(shown.items() - characters(painter, geometry).items()) in (2, 3)


@every_painter
@every_height
def test_a_click_on_a_number_reaches_its_point(painter, height):
    geometry = fitted(painter, height)
    shown = characters(painter, geometry, d2=Spot(BLACK, text="7"))
    [place] = [at for at, (character, _style) in shown.items() if character == "7"]
    assert geometry.point_at(place) == Point.parse("d2")


def test_the_strike_that_is_a_level_line_reaches_the_terminal():
    painter = PAINTERS["smooth"]
    geometry = fitted(painter, 1)
    row = strips(painter, geometry, {})[2]
    output = Frame(geometry.extent, 256).update([(Offset(0, 0), row)])
    assert "\x1b[9m ▕ ▕ ▕ ▕" in output


@every_height
def test_ascii_is_ascii(height):
    painter = PAINTERS["ascii"]
    geometry = replace(fitted(painter, height), size=9, left=1, bottom=1)
    for spot in SPOTS.values():
        assert "".join(lines(painter, geometry, c3=spot)).isascii()


@every_painter
def test_a_board_fits_its_own_extent_the_same_way(painter):
    for size, width, height in product([5, 15, 20], range(7, 200, 7), range(2, 70)):
        geometry = painter.fit(size, Size(width, height))
        assert geometry.extent.width <= width
        assert geometry.extent.height <= height
        assert geometry.step.x == 2 * geometry.step.y
        assert painter.fit(size, geometry.extent) == geometry


@every_painter
@pytest.mark.parametrize("size", [19, 20])
def test_the_large_boards_fit_beside_the_panel_at_80x24(painter, size):
    assert not painter.fit(size, Size(51, 21)).scrolls


@pytest.mark.parametrize(
    ("left", "bottom", "arrows"), [(0, 0, "▲▶"), (3, 3, "▲▶▼◀"), (10, 10, "▼◀")]
)
def test_arrows_point_to_the_rest_of_a_board_that_scrolls(left, bottom, arrows):
    painter = PAINTERS["blocks"]
    geometry = replace(painter.fit(15, Size(15, 6)), left=left, bottom=bottom)
    assert set("".join(lines(painter, geometry))) & set("▲▶▼◀") == set(arrows)


@pytest.mark.parametrize("glyphs", ["blocks", "smooth"])
@pytest.mark.parametrize("height", [3, 4, 5, 7, 9])
def test_a_large_stone_has_the_area_of_a_circle_that_nearly_fills_its_square(glyphs, height):
    masks = piece_masks(glyphs)
    samples = max(masks.values()).bit_count()
    pieces = [piece for row in disc(Cell(height, glyphs)) for piece in row]
    area = 2 * sum(masks[piece].bit_count() for piece in pieces) / samples  # In square columns.
    assert pi * (height - 0.8) ** 2 < area < pi * (height - 0.3) ** 2


@pytest.mark.parametrize(
    ("terminal", "model", "smooth"),
    [
        ("VTE 0.70", "65;7006;1", True),
        ("VTE 0.78", "61;7800;1", True),
        ("kitty 0.26", "1;4000;26", True),
        ("VTE 0.56", "65;5603;1", False),
        ("xterm", "41;379;0", False),
        ("tmux", "84;0;0", False),
    ],
)
def test_only_terminals_that_draw_wedges_get_them(terminal, model, smooth):
    answer = probe.ANSWER.fullmatch(f"\x1b[>{model}c")
    assert probe.Abilities().with_answer(answer, Size(80, 24)).smooth_glyphs == smooth, terminal
