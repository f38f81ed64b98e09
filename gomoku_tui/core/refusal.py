"""Why an action is not allowed, as a code that each interface puts into its own words."""

from enum import StrEnum

from gomoku_tui.core.lines import Line
from gomoku_tui.core.point import Point


class Reason(StrEnum):
    OCCUPIED = "occupied"
    OFF_THE_BOARD = "off the board"
    OVERLINE = "overline"
    DOUBLE_FOUR = "double four"
    DOUBLE_THREE = "double three"
    NOT_THE_CENTRE = "not the centre"
    TOO_CLOSE = "too close to the first stone"
    TOO_FAR = "too far from the first stone"
    NO_PASSING = "only Renju allows passing"
    NO_PASSING_YET = "no passing in the opening"
    CHOICE_DUE = "a colour must be chosen"
    NUMBER_DUE = "a number must be declared"
    PROPOSALS_DUE = "fifth moves must be proposed"
    PICK_DUE = "a proposal must be picked"
    STONE_DUE = "a stone must be placed"
    BAD_NUMBER = "that number cannot be declared"
    WRONG_COUNT = "not the number of proposals that is due"
    SAME_SHAPE = "the same shape as another proposal"
    NOT_PROPOSED = "not one of the proposals"
    NO_SUCH_CHOICE = "no such choice is due"
    NOT_YOUR_TURN = "not your turn"
    WATCHING = "only watching"
    STALE = "out of date"
    NOTHING_TO_UNDO = "nothing to undo"
    NOTHING_TO_REDO = "nothing to redo"
    COLOURS_SETTLED = "the colours are settled"
    OFFER_PENDING = "an offer is pending"
    ROUND_OVER = "the round is over"
    ROUND_NOT_OVER = "the round is not over"
    MATCH_OVER = "the match is over"
    PAUSED = "paused"
    NO_CLOCK = "no clock"
    UNASSISTED = "this match has no undo or hints"
    TAKEN_OVER = "continued elsewhere"
    # The rest arise only across a network.
    NOT_AGAINST_A_PERSON = "not against a person across the network"
    ASKED_TOO_OFTEN = "asked too often"
    NOT_STARTED = "the second player has not come"
    NOT_AWAY = "the opponent has not been away for long enough"
    NO_SUCH_TABLE = "no such table"
    TABLE_FULL = "the table is full"
    ALREADY_SEATED = "already at another table"
    NOT_SEATED = "not at a table"
    TOO_MANY_TABLES = "too many tables"
    TOO_FAST = "too many messages"
    BAD_REQUEST = "bad request"
    MISSING_FEATURE = "the client or the server lacks a feature"
    SERVER_ERROR = "the server failed"
    OFFLINE = "not connected"
    # At a club.
    NEEDS_ACCOUNT = "not for a guest"
    NOT_AN_ADMIN = "only for an admin"
    NOT_THE_ORGANISER = "only for the organiser"
    NO_SUCH_PERSON = "nobody has that name"
    YOURSELF = "that is yourself"
    NOT_HERE = "that person is not here"
    BUSY = "that person is in a game"
    BLOCKED = "one has blocked the other"
    MUTED = "muted"
    BAD_NAME = "not a name"
    NAME_TAKEN = "the name is taken"
    NAME_FIXED = "an admin has set the name"
    BAD_LINK_CODE = "no such link code"
    ACCOUNT_IN_PLAY = "the key's account has unfinished games"
    NO_SUCH_KEY = "no such key"
    KEY_IN_USE = "the key is in use"
    NO_SUCH_CHALLENGE = "no such challenge"
    LIMIT_REACHED = "too many of these"
    NO_SUCH_TOURNAMENT = "no such tournament"
    BAD_TOURNAMENT_TERMS = "a tournament needs people and a live clock"
    BAD_START = "the start is past, or too far off"
    TOURNAMENT_BEGUN = "the tournament has begun"
    TOURNAMENT_OVER = "the tournament is over"
    TOO_FEW_PLAYERS = "too few players"
    NOT_ENTERED = "not in the tournament"
    NO_SUCH_PAIRING = "no such pairing"
    NOT_SAVED = "done, but not stored"


class Refusal(ValueError):
    """A move or other action that is not allowed. Nothing has changed."""

    def __init__(self, reason: Reason, point: Point | None = None, stones: Line = ()) -> None:
        super().__init__(reason, point, stones)
        self.reason = reason
        self.point = point
        self.stones = stones  # Those that make a Renju point forbidden, or a proposal's twin.

    def __str__(self) -> str:
        return str(self.reason) if self.point is None else f"{self.point}: {self.reason}"
