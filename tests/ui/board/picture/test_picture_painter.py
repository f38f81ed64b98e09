from itertools import product

import pytest
from PIL import Image
from textual.geometry import Size

from gomoku_tui.ui.board.picture.painter import PicturePainter
from gomoku_tui.ui.board.picture.sixel_encoding import SixelEncoder
from tests.ui.emulator import decode_sixel

CELLS = [Size(10, 20), Size(7, 15), Size(9, 22), Size(20, 41), Size(64, 128), Size(64, 8)]
ROOMS = [Size(51, 21), Size(45, 20), Size(30, 10), Size(130, 57), Size(320, 100)]


@pytest.mark.parametrize(("whole_cells", "gain"), [(False, 0), (False, 0.3), (True, 0)])
def test_a_board_fits_its_room_and_stays_the_same_in_its_own_extent(whole_cells, gain):
    for cell, room, size in product(CELLS, ROOMS, (5, 15, 19, 26)):
        painter = PicturePainter(cell, whole_cells, gain)
        geometry = painter.fit(size, room)
        assert room.region.contains_region(geometry.extent.region)
        assert geometry.extent.width * cell.width <= 2400
        assert painter.fit(size, geometry.extent) == geometry


def test_sixel_decodes_to_the_image():
    colours = [(0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 102, 204)]
    image = Image.new("RGB", (23, 14))
    image.putdata([colours[x * y // 7 % 4] for y in range(14) for x in range(23)])
    decoded = decode_sixel(SixelEncoder(colours).encode(image))
    assert decoded.convert("RGB").tobytes() == image.tobytes()


def test_a_seventeenth_colour_becomes_the_nearest_of_the_rest():
    colours = [(0, 0, 0), *((255, 16 * step, 0) for step in range(15)), (10, 0, 0)]
    image = Image.new("RGB", (33, 1))
    image.putdata([*colours[:16], *colours])
    assert decode_sixel(SixelEncoder(colours).encode(image)).getpixel((32, 0)) == (0, 0, 0, 255)


def test_a_rare_colour_unlike_the_rest_is_kept():
    greys = [(16 * step,) * 3 for step in range(16)]
    image = Image.new("RGB", (65, 1))
    image.putdata([*greys * 4, (255, 0, 0)])
    decoded = decode_sixel(SixelEncoder([*greys, (255, 0, 0)]).encode(image))
    assert decoded.getpixel((64, 0)) == (255, 0, 0, 255)
