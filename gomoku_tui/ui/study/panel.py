"""The side panel of the review screen."""

from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.files import player_names, result_text
from gomoku_tui.i18n.game import colour_name, move_name
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.study import evaluation_text
from gomoku_tui.ui.study.view import View
from gomoku_tui.ui.widgets.listings import move_list
from gomoku_tui.ui.widgets.match_view import spread, swatch
from gomoku_tui.ui.widgets.page import linked

_LONGEST_COMMENT: Final = 2000


class ReviewPanel(Widget):
    view: var[View | None] = var(None, init=False)

    def __init__(self, *footer: Widget) -> None:
        super().__init__(classes="panel only-roomy")
        self._footer = footer

    def compose(self) -> ComposeResult:
        self.border_title = _("Review")
        yield Static(id="sides")
        yield Static(id="where")
        yield Static(id="body")
        yield from self._footer

    def on_resize(self) -> None:
        self.watch_view()

    def watch_view(self) -> None:
        view = self.view
        if view:
            self.query_one("#sides", Static).update(self._sides(view), layout=False)
            self.query_one("#where", Static).update(self._where(view), layout=False)
            self.query_one("#body", Static).update(self._body(view), layout=False)

    def _sides(self, view: View) -> Content:
        lines = []
        for colour, name in zip(Colour, player_names(view.game), strict=True):
            style = "bold $primary" if colour is view.position.to_move else ""
            player = Content.assemble(swatch(self.app, colour), " ", (name, style))
            figures = _mistake_count(view, colour) + _chance(view, colour)
            lines.append(spread(player, figures, self.size.width))
        return Content("\n").join(lines)

    def _where(self, view: View) -> Content:
        lines = [Content(place_text(view)), Content.styled(_state_text(view), "$muted")]
        return Content("\n").join(line.truncate(self.size.width, ellipsis=True) for line in lines)

    def _body(self, view: View) -> Content:
        room = self.query_one("#body").size
        parts = [*_analysis_lines(view, room.width), *_comment_lines(view)]
        used = sum(len(part.wrap(max(1, room.width))) for part in parts)
        if used < room.height:
            current = len(view.position.moves)
            rest = room.with_height(room.height - used)
            parts.append(move_list(view.listed_moves, current, rest, partial(_linked, view)))
        return Content("\n").join(parts)


def _state_text(view: View) -> str:
    if view.progress is not None:
        return _("Reviewing {progress:.0%}").format(progress=view.progress)
    if None in view.review.chances:
        return _("Not reviewed")
    at_end = view.move == len(view.review.chances) - 1
    if at_end and view.game.result:
        return result_text(view.game)
    count = len(view.review.mistakes)
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=count)


def _analysis_lines(view: View, width: int) -> list[Content]:
    if view.lines is None or view.position.outcome:
        return []
    if not view.lines:
        return [Content.styled(_("Analysing…"), "$muted")]
    parts = []
    for line in view.lines:
        first, *rest = map(move_name, line.moves)
        parts.append(spread(Content.styled(first, "bold"), Content(evaluation_text(line)), width))
        parts.append(Content.styled(" ".join(rest[:5]), "$muted").truncate(width))
    return parts


def _comment_lines(view: View) -> list[Content]:
    lines = view.comment[:_LONGEST_COMMENT].splitlines()
    return [Content.styled(clean_text(line), "italic") for line in lines]


def _linked(view: View, number: int, entry: Content) -> Content:
    """A move of the main line leads there, and shows whether it is a mistake."""
    if view.move is None:
        return entry
    if view.review.mistake_at(number):
        entry += Content.styled("?", "bold $error")
    return linked(entry, f"go_to({number})")


def _chance(view: View, colour: Colour) -> Content:
    black = None if view.move is None else view.review.chances[view.move]
    if black is None:
        return Content.blank(4)
    black_percent = round(100 * black)
    percent = black_percent if colour is Colour.BLACK else 100 - black_percent
    return Content.styled(f"{percent:>3}%", "bold")


def _mistake_count(view: View, colour: Colour) -> Content:
    if view.move is None:
        return Content()
    count = sum(1 for mistake in view.review.mistakes if view.mover(mistake.number) is colour)
    return Content.styled(f"{count}? " if count else "", "$error")


def place_text(view: View) -> str:
    if view.move is None:
        return _("Variation, {colour} to move").format(colour=colour_name(view.position.to_move))
    return _("Move {move} of {moves}").format(move=view.move, moves=len(view.review.chances) - 1)
