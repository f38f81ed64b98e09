"""A diagram as plain text. `X12` is Black's move 12, and brackets mark a point."""

from string import ascii_uppercase
from typing import Final

from rich.cells import cell_len

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.scene import Scene, Spot

_STONES: Final = {Colour.BLACK: "X", Colour.WHITE: "O", None: ""}
_EMPTY: Final = "."


def draw(scene: Scene) -> str:
    texts = {point: _spot_text(spot) for point, spot in scene.spots.items()}
    width = max(map(cell_len, [_EMPTY, *texts.values()]))

    def line(label: str, cells: list[str]) -> str:
        padded = [cell + " " * (width - cell_len(cell)) for cell in cells]
        return " ".join([label.rjust(2), *padded]).rstrip() + "\n"

    columns = range(scene.size)
    letters = line("", list(ascii_uppercase[: scene.size]))
    rows = [
        line(str(y + 1), [texts.get(Point(x, y), _EMPTY) for x in columns])
        for y in reversed(columns)
    ]
    return "".join([letters, *rows, letters])


def _spot_text(spot: Spot) -> str:
    text = _STONES[spot.stone] + spot.text or _EMPTY
    is_marked = spot.ground != "wood" and not spot.links
    return f"[{text}]" if is_marked else text
