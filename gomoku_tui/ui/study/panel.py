"""The side panel of the review screen."""

from functools import partial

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

_LONGEST_COMMENT = 2000


class ReviewPanel(Widget):
    view: var[View | None] = var(None, init=False)

    def __init__(self, *footer: Widget) -> None:
        super().__init__(classes="panel only-roomy")
        self._footer = footer

    def compose(self) -> ComposeResult:
        yield from (Static(id=part) for part in ("sides", "where", "body"))
        yield from self._footer

    def on_resize(self) -> None:
        self.watch_view()

    def watch_view(self) -> None:
        if view := self.view:
            self.query_one("#sides", Static).update(self._sides(view), layout=False)
            self.query_one("#where", Static).update(self._where(view), layout=False)
            self.query_one("#body", Static).update(self._body(view), layout=False)

    def _sides(self, view: View) -> Content:
        black = None if view.move is None else view.review.chances[view.move]
        shares = ["", ""] if black is None else [f"{black:.0%}", f"{1 - round(black, 2):.0%}"]
        return Content("\n").join(
            spread(
                Content.assemble(
                    swatch(self.app, colour),
                    " ",
                    (name, "bold $primary" if colour is view.position.to_move else ""),
                ),
                _mistake_count(view, colour) + Content.styled(f"{share:>4}", "bold"),
                self.size.width,
            )
            for colour, name, share in zip(Colour, player_names(view.game), shares, strict=True)
        )

    def _where(self, view: View) -> Content:
        count = len(view.review.mistakes)
        state = ngettext("{count} mistake", "{count} mistakes", count).format(count=count)
        if view.progress is not None:
            state = _("Reviewing {progress:.0%}").format(progress=view.progress)
        elif None in view.review.chances:
            state = _("Not reviewed")
        elif view.move == len(view.review.chances) - 1:
            state = result_text(view.game) or state
        lines = Content(place_text(view)), Content.styled(state, "$muted")
        return Content("\n").join(line.truncate(self.size.width, ellipsis=True) for line in lines)

    def _body(self, view: View) -> Content:
        room = self.query_one("#body").size
        parts = []
        for line in view.lines or ():
            first, *rest = map(move_name, line.moves)
            parts.append(
                spread(Content.styled(first, "bold"), Content(evaluation_text(line)), room.width)
            )
            parts.append(Content.styled(" ".join(rest[:5]), "$muted").truncate(room.width))
        if view.lines is not None and not view.lines and not view.position.outcome:
            parts.append(Content.styled(_("Analysing…"), "$muted"))
        comment = view.comment[:_LONGEST_COMMENT]
        parts += [Content.styled(clean_text(text), "italic") for text in comment.splitlines()]
        used = sum(len(part.wrap(max(1, room.width))) for part in parts)
        if used < room.height:
            current = len(view.position.moves)
            parts.append(move_list(view.listed, current, room - (0, used), partial(_linked, view)))
        return Content("\n").join(parts)


def _linked(view: View, number: int, entry: Content) -> Content:
    """A move of the main line leads there, and shows whether it is a mistake."""
    if view.move is None:
        return entry
    entry = Content.assemble(entry, ("?" if view.review.mistake_at(number) else "", "bold $error"))
    return linked(entry, f"go_to({number})")


def _mistake_count(view: View, colour: Colour) -> Content:
    parity = (len(view.position.moves) + (colour is view.position.to_move)) % 2
    count = sum(mistake.number % 2 == parity for mistake in view.review.mistakes)
    return Content.styled(f"{count}? " if count and view.move is not None else "", "$error")


def place_text(view: View) -> str:
    if view.move is None:
        return _("Variation, {colour} to move").format(colour=colour_name(view.position.to_move))
    return _("Move {move} of {moves}").format(move=view.move, moves=len(view.review.chances) - 1)
