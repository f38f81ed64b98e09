"""The home screen's menu: one widget, as roomy as the window allows."""

from math import ceil
from typing import Final, NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Offset, Region, Size, clamp

from gomoku_tui.ui.home.entries import HomeEntries, MenuEntry
from gomoku_tui.ui.widgets.line_view import LineView, centred, rule
from gomoku_tui.ui.widgets.page import linked

_GAP: Final = 4  # Between the columns.
_LAST_GAP: Final = 2  # Between the entries of the last line.
_NARROWEST_WITH_TWO_COLUMNS: Final = 50
_NARROWEST_WITH_TWO_DESCRIBED_COLUMNS: Final = 76
_KEY_WIDTH: Final = 4  # As in " p  ".


class Spacing(NamedTuple):
    described: bool  # Whether each entry has its description below it.
    blank_lines: int  # Above each group.


_SPACINGS: Final = [Spacing(True, 1), Spacing(False, 1), Spacing(False, 0)]


class Plan(NamedTuple):
    """Where everything goes."""

    entries: dict[MenuEntry, Region]
    headings: dict[str, Region]
    height: int


def plan_menu(entries: HomeEntries, room: Size) -> Plan:
    """The roomiest that fits, or else the lowest."""
    two_columns = room.width >= _NARROWEST_WITH_TWO_COLUMNS
    too_narrow = two_columns and room.width < _NARROWEST_WITH_TWO_DESCRIBED_COLUMNS
    for spacing in _SPACINGS:
        plan = _plan(entries, room.width, 2 if two_columns else 1, spacing)
        if plan.height <= room.height and not (spacing.described and too_narrow):
            break
    return plan


def _plan(entries: HomeEntries, width: int, column_count: int, spacing: Spacing) -> Plan:
    regions = {}
    headings = {}
    y = 1 + spacing.blank_lines  # The tagline comes first.
    for entry in entries.first:
        regions[entry] = Region(0, y, width, 1)
        y += 1
    entry_height = 2 if spacing.described else 1
    column_width = (width - _GAP * (column_count - 1)) // column_count
    names = list(entries.groups)
    row_count = ceil(len(names) / column_count)
    for row in range(row_count):
        top = y + spacing.blank_lines
        for column, name in enumerate(names[row::row_count]):
            x = column * (column_width + _GAP)
            headings[name] = Region(x, top, column_width, 1)
            for index, entry in enumerate(entries.groups[name]):
                regions[entry] = Region(
                    x, top + 1 + index * entry_height, column_width, entry_height
                )
                y = max(y, regions[entry].bottom)
    y += spacing.blank_lines
    widths = [_KEY_WIDTH + cell_len(entry.label) + 1 for entry in entries.last]
    x = max(0, width - sum(widths) - _LAST_GAP * (len(widths) - 1)) // 2
    for entry, entry_width in zip(entries.last, widths, strict=True):
        regions[entry] = Region(x, y, entry_width, 1)
        x += entry_width + _LAST_GAP
    return Plan(regions, headings, y + 1)


class HomeMenu(LineView):
    def __init__(self) -> None:
        super().__init__()
        self.entries = HomeEntries([], {}, [])
        self._tagline = ""
        self._index = 0
        self._top = 0  # The first line in view.

    @property
    def selected(self) -> MenuEntry:
        return self.entries.in_order[self._index]

    def show(self, entries: HomeEntries, tagline: str, selected_action: str = "") -> None:
        self.entries = entries
        self._tagline = tagline
        actions = [entry.action for entry in entries.in_order]
        self._index = actions.index(selected_action) if selected_action in actions else 0
        self.redraw()

    # Selecting

    def select(self, entry: MenuEntry) -> None:
        self._index = self.entries.in_order.index(entry)
        self.redraw()

    def step(self, steps: int) -> None:
        entries = self.entries.in_order
        self.select(entries[(self._index + steps) % len(entries)])

    def step_sideways(self, direction: int) -> None:
        """To the nearest entry that way, in the other column or along the last line."""
        regions = plan_menu(self.entries, self.size).entries
        here = regions[self.selected]
        on_last_line = self.selected in self.entries.last
        candidates = [
            entry
            for entry, region in regions.items()
            if (region.x - here.x) * direction > 0
            and (entry in self.entries.last) == on_last_line
            and entry not in self.entries.first
        ]
        if candidates:
            self.select(
                min(candidates, key=lambda e: here.offset.get_distance_to(regions[e].offset))
            )

    def on_mouse_move(self, event: events.MouseMove) -> None:
        point = event.offset + Offset(0, self._top)
        for entry, region in plan_menu(self.entries, self.size).entries.items():
            if region.contains_point(point) and entry != self.selected:
                self.select(entry)

    def on_mouse_scroll_up(self) -> None:
        if self._index > 0:
            self.step(-1)

    def on_mouse_scroll_down(self) -> None:
        if self.selected != self.entries.in_order[-1]:
            self.step(1)

    # Drawing

    def draw(self) -> list[Content]:
        width, height = self.size
        plan = plan_menu(self.entries, self.size)
        pieces = [(Offset(0, 0), centred(Content.styled(self._tagline, "$muted"), width))]
        pieces += [(at.offset, rule(at.width, f" {name}")) for name, at in plan.headings.items()]
        for entry, region in plan.entries.items():
            entry_lines = self._entry_lines(entry, region.size)
            pieces += [(region.offset + Offset(0, y), line) for y, line in enumerate(entry_lines)]
        lines = [Content()] * plan.height
        for (x, y), piece in sorted(pieces, key=lambda each: each[0]):
            lines[y] = lines[y].pad_right(x - lines[y].cell_length) + piece
        self._bring_into_view(plan.entries[self.selected], plan.height)
        return lines[self._top : self._top + height]

    def _bring_into_view(self, region: Region, total_height: int) -> None:
        """A line more shows on each side, so that it is plain when the menu goes on."""
        height = self.size.height
        lowest = region.bottom + 1 - height
        nearest = clamp(self._top, lowest, region.y - 1)
        self._top = clamp(nearest, 0, max(0, total_height - height))

    def _entry_lines(self, entry: MenuEntry, size: Size) -> list[Content]:
        selected = entry == self.selected
        key_style = "" if selected else "bold $primary"
        about_style = "" if selected else "$muted"
        line = Content.assemble(" ", (entry.key, key_style), "  ")
        if entry in self.entries.first:
            label_width = max(cell_len(each.label) for each in self.entries.first) + 2
            line += Content.styled(entry.label, "bold").truncate(label_width, pad=True)
            fits = line.cell_length + cell_len(entry.about) < size.width
            line += Content.styled(entry.about if fits else entry.short_about, about_style)
        else:
            line += entry.label
        lines = [line, Content.styled(entry.about, about_style).pad_left(_KEY_WIDTH)][: size.height]
        lines = [each.truncate(size.width, ellipsis=True, pad=True) for each in lines]
        if selected:
            lines = [each.stylize("$focus-ink on $focus-ground $focus-style") for each in lines]
        return [linked(each, f"choose({entry.key!r})") for each in lines]
