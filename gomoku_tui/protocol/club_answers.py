"""The values of `result` and `news`. A command with `--json` prints the same ones."""

from msgspec import Struct

from gomoku_tui.club.standings import Standing
from gomoku_tui.core.rules import Rule
from gomoku_tui.protocol.wire import Count, PastMatch, Terms, UnixMilliseconds


class Identity(Struct):
    name: str
    admin: bool
    guest: bool


class Key(Struct):
    fingerprint: str
    in_use: bool  # By this connection.


class LinkCode(Struct):
    code: str
    minutes: Count


class Person(Struct):
    name: str
    playing: bool


class LobbyLine(Struct):
    name: str
    text: str


class Challenge(Struct):
    code: str
    challenger: str
    opponent: str
    terms: Terms


class SlowGame(Struct):
    code: str
    opponent: str | None  # None while that seat is free.
    your_turn: bool
    hours_left: Count  # For whoever is to move, rounded up.
    terms: Terms


class Agenda(Struct):
    """What concerns one visitor."""

    you: Identity
    challenges: list[Challenge]
    slow_games: list[SlowGame]
    blocked: list[str]
    tournaments: list[str] = []  # The codes of the unfinished ones that they play in.


class Rating(Struct):
    name: str
    rule: Rule
    rating: int
    provisional: bool
    change: int  # By the latest game.
    wins: Count
    losses: Count
    draws: Count


class Profile(Struct):
    name: str
    guest: bool
    here: bool
    banned: bool
    muted: bool
    ratings: list[Rating]
    wins: Count  # Rounds, rated or not.
    losses: Count
    draws: Count
    games: list[PastMatch]


class Games(Struct):
    sgf: list[str]  # A game each.
    next: Count | None


class TournamentSummary(Struct):
    code: str
    name: str
    organiser: str
    system: str
    terms: Terms
    state: str  # "open", "running" or "finished".
    ending: str | None  # Why it has finished.
    round: Count
    rounds: Count
    players: Count
    starts: UnixMilliseconds | None
    ends: UnixMilliseconds | None  # When an arena stops pairing.
    next_round: UnixMilliseconds | None  # During a break.
    version: Count  # It changes with the standings and the boards.


class Board(Struct):
    round: Count
    first: str
    second: str | None  # None for a bye.
    result: str | None
    table: str | None  # Its code, while the game is under way.


class TournamentDetails(Struct):
    summary: TournamentSummary
    standings: list[Standing]
    boards: list[Board]


class OpenTable(Struct):
    code: str
    names: tuple[str, str | None]
    terms: Terms


class Status(Struct):
    minutes_up: Count
    visitors: Count
    accounts: Count
    table_count: Count
    tournaments: Count  # Those that are not finished.
    saving: bool  # False while the database cannot be written.
    banned: list[str]
    muted: list[str]
    tables: list[OpenTable]


class ClubState(Struct):
    """What a client in the lobby knows. Each field is a topic of `news`."""

    people: list[Person] = []
    chat: list[LobbyLine] = []
    motd: str = ""
    tournaments: list[TournamentSummary] = []
    agenda: Agenda | None = None

    @property
    def own_tournaments(self) -> list[TournamentSummary]:
        codes = self.agenda.tournaments if self.agenda else []
        return [each for each in self.tournaments if each.code in codes]
