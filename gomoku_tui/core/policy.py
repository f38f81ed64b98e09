"""What each kind of match allows. The referee, the server and the screens all ask this value."""

from dataclasses import dataclass, replace
from typing import Final


@dataclass(frozen=True, slots=True)
class Policy:
    undo: bool = True
    undo_choice: bool = True  # An undo may go back past a choice of colour.
    redo: bool = True
    hints: bool = True  # The engine's hint, and the marks on threats.
    pause: bool = True
    restart: bool = True
    review_between_rounds: bool = True
    watchers_control: bool = True  # A watcher may pause, restart and start the next round.
    needs_consent: bool = False  # An undo, the next round and a rematch need both players.
    chat: bool = False
    claim: bool = False  # The match can be claimed from an opponent who stays away.
    countdowns: bool = False  # A timed match also limits the waits that no clock covers.
    max_rounds: int | None = None


AT_ONE_KEYBOARD: Final = Policy()

_MAX_ROUNDS_AT_A_SERVER: Final = 30  # Endless draws would make every message longer.

AGAINST_A_SERVERS_COMPUTER: Final = Policy(
    undo_choice=False,
    redo=False,
    watchers_control=False,
    countdowns=True,
    max_rounds=_MAX_ROUNDS_AT_A_SERVER,
)

AGAINST_A_REMOTE_PERSON: Final = Policy(
    undo_choice=False,
    redo=False,
    hints=False,
    pause=False,
    restart=False,
    review_between_rounds=False,
    watchers_control=False,
    needs_consent=True,
    chat=True,
    claim=True,
    countdowns=True,
    max_rounds=_MAX_ROUNDS_AT_A_SERVER,
)

IN_A_SLOW_GAME: Final = replace(AGAINST_A_REMOTE_PERSON, claim=False, countdowns=False)
