"""A scene as a file: SVG, PNG or text."""

from enum import StrEnum

from gomoku_tui.ui.board.diagram import svg, text
from gomoku_tui.ui.board.palette import palette_of
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.themes import THEMES


class DiagramFormat(StrEnum):
    SVG = "svg"
    PNG = "png"
    TEXT = "text"


def draw_diagram(scene: Scene, format: DiagramFormat) -> bytes:
    palette = palette_of(THEMES[0])
    match format:
        case DiagramFormat.SVG:
            return svg.draw(scene, palette).encode()
        case DiagramFormat.TEXT:
            return text.draw(scene).encode()
        case DiagramFormat.PNG:
            from gomoku_tui.ui.board.diagram import png  # Pillow is slow to import.

            return png.draw(scene, palette)
