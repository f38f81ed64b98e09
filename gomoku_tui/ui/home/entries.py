"""What the home screen offers. A new feature adds one entry to its group."""

from typing import Final, NamedTuple

from gomoku_tui.core.setup import DEFAULT_LEVEL, Computer, Setup
from gomoku_tui.i18n.engine import program_name, seat_names
from gomoku_tui.i18n.game import fitted_score_line
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import rule_name, score_line
from gomoku_tui.storage.history import Entry
from gomoku_tui.storage.settings import OTHER_ENGINE, Settings
from gomoku_tui.ui.routes import Menu
from gomoku_tui.ui.services import Services

_SHORT_SCORE_WIDTH: Final = 28


class MenuEntry(NamedTuple):
    key: str  # One character. j and k move the selection.
    label: str
    action: str  # Of the home screen.
    about: str = ""
    short_about: str = ""  # For a narrow window.


class HomeEntries(NamedTuple):
    first: list[MenuEntry]  # Each of these starts play at once.
    groups: dict[str, list[MenuEntry]]  # By heading.
    last: list[MenuEntry]

    @property
    def in_order(self) -> list[MenuEntry]:
        grouped = [entry for group in self.groups.values() for entry in group]
        return [*self.first, *grouped, *self.last]


def home_entries(services: Services, unfinished: Entry | None, *, is_new: bool) -> HomeEntries:
    first = [_continue_entry(unfinished)] if unfinished else []
    first.append(_play_now_entry(services.settings.current))
    if is_new:
        about = _("Learn the game in short lessons")
        first.append(MenuEntry("n", _("New here?"), "first_lesson", about, _("Take a lesson")))
    groups = {
        _("Play"): [
            _link("1", _("Play the computer"), Menu.COMPUTER, _("Choose a level and the rules")),
            _link("2", _("Two players"), Menu.TWO_PLAYERS, _("Take turns at this keyboard")),
        ],
        _("Online"): _online_entries(services),
        _("Learn"): [
            _link("l", _("Lessons"), Menu.LESSONS, _("From five in a row to Renju")),
            _link("z", _("Puzzles"), Menu.PUZZLES, _("Find the winning moves")),
            _link("d", _("Daily puzzle"), Menu.DAILY_PUZZLE, _("The same one for everyone")),
            _link("t", _("Three-minute run"), Menu.PUZZLE_RUN, _("How many can you solve?")),
        ],
        _("Study"): [
            _link("r", _("Review a game"), Menu.REVIEW, _("Your latest games, or a file")),
            _link("y", _("History"), Menu.HISTORY, _("Your matches and their mistakes")),
            _link("o", _("Progress"), Menu.PROGRESS, _("Your rating, and what to practise")),
        ],
    }
    last = [
        _link("s", _("Settings"), Menu.SETTINGS, ""),
        MenuEntry("?", _("Help"), "help"),
        MenuEntry("q", _("Quit"), "app.leave"),
    ]
    return HomeEntries(first, {name: group for name, group in groups.items() if group}, last)


def _continue_entry(match: Entry) -> MenuEntry:
    score = score_line(match.names, match.scores)
    short_score = fitted_score_line(match.names, match.scores, _SHORT_SCORE_WIDTH)
    return MenuEntry("c", _("Continue"), "continue", score, short_score)


def _play_now_entry(settings: Settings) -> MenuEntry:
    opponent = _last_opponent(settings)
    name = _("Computer, level {level}").format(level=f"{opponent.level:g}")
    if opponent.command:
        name = program_name(opponent.command)
    about = f"{name} · {rule_name(settings.last_computer_match.rule)}"
    return MenuEntry("p", _("Play now"), "play_now", about, name)


def _online_entries(services: Services) -> list[MenuEntry]:
    entries = []
    if services.network:
        entries.append(_link("h", _("Host a game"), Menu.HOST, _("Invite a friend to your table")))
        entries.append(_link("g", _("Join a game"), Menu.JOIN, _("Go to a friend or a server")))
    if services.open_lobby:
        entries.append(MenuEntry("b", _("Lobby"), "lobby", _("The tables on this server")))
    return entries


def _link(key: str, label: str, screen: Menu, about: str) -> MenuEntry:
    return MenuEntry(key, label, f"open('{screen}')", about)


def quick_match(services: Services) -> Setup:
    """Against the computer, on the terms of the last such match. Raises `SetupError`."""
    settings = services.settings.current
    computers = (None, _last_opponent(settings))
    terms = settings.last_computer_match
    return services.local_games.setup_from(terms, seat_names(computers), computers)


def _last_opponent(settings: Settings) -> Computer:
    if settings.level != OTHER_ENGINE:
        return Computer(settings.level)
    return Computer(command=settings.engine) if settings.engine else Computer(DEFAULT_LEVEL)
