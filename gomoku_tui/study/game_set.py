"""The games that are studied together, and the notes that the history keeps on a match."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match
from gomoku_tui.formats import sgf, sgf_writer
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.trees import merge
from gomoku_tui.storage.studies import Studies
from gomoku_tui.study.records import game_of_round


class MatchNotes:
    """Each round's variations and comments, stored as SGF. Any call may raise `StorageError`."""

    def __init__(self, studies: Studies, match_id: int) -> None:
        self._studies = studies
        self._match_id = match_id
        self._last_seen = studies.notes(match_id)

    def games(self) -> dict[int, Game]:
        """By the round's index."""
        return {index: sgf.parse_game(text) for index, text in self._last_seen.items()}

    async def store(self, round_index: int, game: Game) -> None:
        """What another review of the match has stored meanwhile is first added to the game."""
        thread = self._studies.thread
        stored_notes = await thread.run(self._studies.notes, self._match_id)
        stored = stored_notes.get(round_index)
        if stored and stored != self._last_seen.get(round_index):
            merge(game.root, sgf.parse_game(stored).root)
        text = sgf_writer.write(game)
        await thread.run(self._studies.save_notes, self._match_id, round_index, text)
        self._last_seen[round_index] = text


@dataclass(frozen=True, slots=True)
class RoundInfo:
    index: int
    own: frozenset[Colour] = frozenset()  # The colours that the user played.
    is_discarded: bool = False  # The match was restarted, and only the notes hold the round.


@dataclass(frozen=True, slots=True)
class GameSet:
    """A match's rounds, or one game from elsewhere."""

    games: list[Game]
    rounds: list[RoundInfo] = field(default_factory=list)  # For a match, one for each game.
    notes: MatchNotes | None = None  # Only a stored match has them.
    path: Path | None = None  # Of the file that holds just this game.

    @property
    def latest_index(self) -> int:
        """Of the game that was played last."""
        kept = [index for index, round in enumerate(self.rounds) if not round.is_discarded]
        return max(kept, default=0)


def own_seats(match: Match, own_name: str) -> tuple[int, ...]:
    """Of a stored match. Between two people at a server's table, only the name tells."""
    setup = match.setup
    if setup.imported:
        return ()
    people = tuple(seat for seat, computer in enumerate(setup.computers) if not computer)
    if setup.networked and len(people) > 1:
        return tuple(seat for seat in people if setup.names[seat] == own_name)
    return people


def game_set_of(
    match: Match, match_id: int | None, studies: Studies, seats: Collection[int] = ()
) -> GameSet:
    """Every round that has begun or has notes. `seats` are the user's own.

    It blocks, and raises `StorageError`.
    """
    notes = MatchNotes(studies, match_id) if match_id else None
    annotated = notes.games() if notes else {}
    begun = [index for index, round in enumerate(match.rounds) if round.steps or round.outcome]
    games = []
    rounds = []
    for index in sorted({0, *begun, *annotated}):
        if index < len(match.rounds):
            round = match.rounds[index]
            games.append(game_of_round(round, annotated.get(index)))
            own = frozenset(map(round.colour_of, seats))
            rounds.append(RoundInfo(index, own))
        else:
            games.append(annotated[index])
            rounds.append(RoundInfo(index, is_discarded=True))
    return GameSet(games, rounds, notes)
