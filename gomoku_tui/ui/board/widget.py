"""The board: one widget that takes the mouse, and repaints only the points that change."""

from dataclasses import dataclass, replace
from typing import Final

from textual import events
from textual.geometry import clamp
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import Cells, Geometry, centre
from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.scene import Scene, Spots, changed_points

_SCROLL_MARGIN: Final = 2
_LEFT_BUTTON: Final = 1


class Board(Widget):
    scene: var[Scene] = var(Scene(0), init=False)
    cursor: var[Point | None] = var(None, init=False)  # The keyboard's.
    hovered: var[Point | None] = var(None, init=False)  # Under the mouse.
    selected: var[Point | None] = var(None, init=False)  # By a first click, if two are needed.

    @dataclass
    class Clicked(Message):
        point: Point

    def __init__(self, scene: Scene, cursor: Point | None = None) -> None:
        super().__init__()
        self.set_reactive(Board.scene, scene)
        self.set_reactive(Board.cursor, cursor)
        self.always_clickable = False  # Otherwise only while the cursor shows.
        self.needs_second_click = False
        self.spots = self._marked_spots()
        self._geometry: Geometry | None = None
        self._fitted_to: object = None
        self._pressed: Point | None = None
        self._followed = cursor or centre(scene.size)
        self._hidden_cursor = self._followed

    # The view

    @property
    def geometry(self) -> Geometry:
        painter = painter_of(self.app)
        wanted = (painter, self.scene.size, self.size)
        if not self._geometry or self._fitted_to != wanted:
            self._fitted_to = wanted
            fitted = painter.fit(self.scene.size, self.size)
            self._geometry = fitted.showing(self._followed, self.scene.size)
        return self._geometry

    def follow(self, point: Point, margin: int = _SCROLL_MARGIN) -> None:
        """Scroll a point into view, and keep it there through a resize."""
        self._followed = point
        self._use_view(self.geometry.showing(point, margin))

    def follow_last_move(self) -> None:
        self.follow(self.scene.last or centre(self.scene.size))

    def _use_view(self, geometry: Geometry) -> None:
        if geometry != self._geometry:
            self._geometry = geometry
            self.hovered = None
            self.refresh()

    def _shift_view(self, right: int, up: int) -> None:
        old = self.geometry
        left = clamp(old.left + right, 0, old.size - old.columns)
        bottom = clamp(old.bottom + up, 0, old.size - old.rows)
        self._use_view(replace(old, left=left, bottom=bottom))

    # The cursor

    def move_cursor(self, point: Point) -> None:
        self.cursor = self.geometry.clamp(point)
        self.follow(self.cursor)

    def step_cursor(self, right: int, up: int) -> None:
        if self.cursor:
            self.move_cursor(Point(self.cursor.x + right, self.cursor.y + up))

    def show_cursor(self, shown: bool) -> None:
        """A cursor comes back where it was hidden."""
        if shown and not self.cursor:
            self.move_cursor(self._hidden_cursor)
        elif self.cursor and not shown:
            self._hidden_cursor = self.cursor
            self.cursor = None

    # The mouse

    def _point_under(self, event: events.MouseEvent) -> Point:
        return self.geometry.point_at(Cells(event.pointer_x, event.pointer_y))

    def _clickable_point(self, event: events.MouseEvent) -> Point | None:
        point = self._point_under(event)
        takes_clicks = self.cursor or self.always_clickable
        return point if takes_clicks and self.geometry.shows(point) else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = self._clickable_point(event)

    def on_leave(self) -> None:
        self.hovered = None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._point_under(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Not `on_click`: a `Click` tells only the cell, and a picture's points share cells."""
        nearest = self._point_under(event)
        pressed = self._pressed
        self._pressed = None
        if nearest != pressed:  # Dragging away takes a click back.
            return
        if not self.geometry.shows(nearest):  # A click on a margin scrolls that way.
            self.follow(self.geometry.clamp(nearest))
        elif self._clickable_point(event) and event.button == _LEFT_BUTTON:
            self._click(nearest)

    def _click(self, point: Point) -> None:
        confirmed = point == self.selected or not self.needs_second_click
        # Not `move_cursor`: the board must not scroll away from under the pointer.
        self.cursor = point
        self.selected = None if confirmed else point
        if confirmed:
            self.post_message(self.Clicked(point))

    def on_mouse_scroll_up(self) -> None:
        self._shift_view(0, 1)

    def on_mouse_scroll_down(self) -> None:
        self._shift_view(0, -1)

    def on_mouse_scroll_left(self) -> None:
        self._shift_view(-1, 0)

    def on_mouse_scroll_right(self) -> None:
        self._shift_view(1, 0)

    # Drawing

    def watch_scene(self, old: Scene, new: Scene) -> None:
        self._repaint_changes()
        if old.size != new.size:
            self.refresh(layout=True)

    def watch_cursor(self) -> None:
        self.selected = None
        self.hovered = None  # The keyboard is in use, or the click has been made.
        self._repaint_changes()

    def watch_hovered(self) -> None:
        self._repaint_changes()

    def watch_selected(self) -> None:
        self._repaint_changes()

    def render_line(self, y: int) -> Strip:
        return painter_of(self.app).render_line(self.geometry, self.spots, y)

    def _marked_spots(self) -> Spots:
        """The scene, with the marks of the keyboard and the mouse."""
        scene = replace(self.scene)
        pointed_at = {point for point in (self.hovered, self.selected) if point}
        scene.mark(pointed_at - scene.spots.keys(), ghost=scene.to_move)
        if self.cursor:
            scene.mark([self.cursor], cursor=True)
        if self.hovered:
            scene.mark([self.hovered], hover=True)
        return scene.spots

    def _repaint_changes(self) -> None:
        old = self.spots
        self.spots = self._marked_spots()
        geometry = self.geometry
        changed = changed_points(old, self.spots)
        regions = [geometry.region_of(point) for point in changed if geometry.shows(point)]
        if regions:
            self.refresh(*regions)
