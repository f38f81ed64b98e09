"""Between the matches of the history and the games of files."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import PASS
from gomoku_tui.core.position import Position, after_recorded, as_recorded
from gomoku_tui.core.round import Round, Step
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup, Start
from gomoku_tui.core.text import clean_text
from gomoku_tui.formats import sgf, sgf_writer
from gomoku_tui.formats.tree import Game, Node, Result
from gomoku_tui.storage.history import Import
from gomoku_tui.storage.studies import Studies

_WINNERS: Final[dict[Result, Colour | None]] = {
    "black": Colour.BLACK,
    "white": Colour.WHITE,
    "draw": None,
}
_SGF_REASONS: Final = {
    Termination.RESIGNATION: "R",
    Termination.TIMEOUT: "T",
    Termination.ABSENCE: "F",
}


@dataclass(slots=True)
class GameSet:
    """The games on the review screen: a match's rounds, or one game from elsewhere."""

    games: list[Game]
    computers: list[set[Colour]] = field(default_factory=list)  # The computer's side in each.
    store_notes: Callable[[int], None] | None = None  # Stores a game's variations and comments.


def game_set_of(match: Match, match_id: int | None, studies: Studies) -> GameSet:
    """Raises `StorageError`, as may its `store_notes`."""
    rounds = [round for round in match.rounds if round.steps or round.outcome] or [match.round]
    notes = studies.notes(match_id) if match_id else {}
    games = [_game_of(round, notes.get(number)) for number, round in enumerate(rounds)]
    seats = [seat for seat, computer in enumerate(match.setup.computers) if computer]
    game_set = GameSet(games, [set(map(round.colour_of, seats)) for round in rounds])
    if match_id:
        game_set.store_notes = lambda number: studies.save_notes(
            match_id, number, sgf_writer.write(games[number])
        )
    return game_set


def _game_of(round: Round, notes: str | None) -> Game:
    setup, end = round.setup, round.outcome
    start = setup.first_position()
    game = next(sgf.read(notes.encode()))() if notes else Game(setup.size, setup.rule)
    if setup.imported:
        return game
    if setup.start and not notes:
        game.root = Node(colour=start.to_move, edits=dict(start.stones))
    game.black, game.white = (setup.names[round.seat_of(colour)] or "" for colour in Colour)
    game.result = next((result for result, c in _WINNERS.items() if end and c is end.winner), None)
    game.root.extra = {key: value for key, value in (game.root.extra or {}).items() if key != "RE"}
    if end and end.winner and end.termination in _SGF_REASONS:
        game.root.extra["RE"] = [f"{end.winner[0].upper()}+{_SGF_REASONS[end.termination]}"]
    game.set_main_line(round.position.moves, start.to_move)  # Play may have gone on since.
    return game


def as_import(game: Game, default_names: tuple[str, str]) -> Import:
    """A match of one round for the list, and the whole game beside it."""
    black, white = (
        clean_text(name or "")[:MAX_NAME_LENGTH] or default
        for name, default in zip((game.black, game.white), default_names, strict=True)
    )
    white = white if white != black else f"{white[: MAX_NAME_LENGTH - 3]} #2"
    start, moves = game.start(), game.moves()
    if any(node.edits for node in game.root.main_line()):
        moves = moves[: len(main_positions(game)) - 1]
    setup = Setup(
        (black, white if white != black else default_names[1]),
        game.size,
        wins=1,
        rule=start.rule,
        start=Start.of(start),
        imported=True,
    )
    position = as_recorded(start, moves[:-1])
    position = after_recorded(position, moves[-1]) if moves else position
    outcome = position.outcome
    if game.result and not (outcome and outcome.winner is _WINNERS[game.result]):
        outcome = Outcome(Termination.RECORDED, _WINNERS[game.result])
    seat = int(start.to_move is Colour.WHITE)
    steps = tuple(Step((seat + number) % 2, move, (0, 0)) for number, move in enumerate(moves))
    round = replace(Round.new(setup, 0), position=position, steps=steps, outcome=outcome)
    text = sgf_writer.write(game)
    return Import(Match(setup, (round,)), hashlib.sha256(text.encode()).hexdigest(), text)


def main_positions(game: Game) -> list[Position]:
    """Before each move of the main line, and after the last. It ends where stones are edited."""
    positions = [game.start()]
    for node in game.root.main_line():
        if node.edits and len(positions) > 1:
            break
        if node.move:
            if node.colour is not positions[-1].to_move:
                positions.append(after_recorded(positions[-1], PASS))
            positions.append(after_recorded(positions[-1], node.move))
    return positions
