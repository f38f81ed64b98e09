"""Converts a round to a game tree, and finds the main line of a tree."""

from typing import Final

from gomoku_tui.core.decision import Choice, Decision, NonMove
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import SIXTH_MOVE
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.plan import in_order
from gomoku_tui.core.point import PASS, Move
from gomoku_tui.core.position import Position, after_recorded
from gomoku_tui.core.round import Round
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.tree import Game, Node, Result
from gomoku_tui.formats.trees import is_empty
from gomoku_tui.study.review import MainLine

WINNERS: Final[dict[Result, Colour | None]] = {
    "black": Colour.BLACK,
    "white": Colour.WHITE,
    "draw": None,
}
_RESULTS: Final = {winner: result for result, winner in WINNERS.items()}
_COLOURS_CHOSEN: Final[dict[Decision | None, Colour]] = {
    Choice.BLACK: Colour.BLACK,
    Choice.WHITE: Colour.WHITE,
}
_SGF_REASONS: Final = {
    Termination.RESIGNATION: "R",
    Termination.TIMEOUT: "T",
    Termination.ABSENCE: "F",
}


def game_of_round(round: Round, notes: Game | None = None) -> Game:
    """Whatever else is in the notes becomes variations: play may have gone on, or been undone."""
    setup = round.setup
    if notes and setup.imported:  # Its notes are the whole game.
        return notes
    start = setup.first_position()
    game = notes or Game(setup.size, setup.rule)
    if setup.start and not notes:
        game.root = Node(colour=start.to_move, edits=dict(start.stones))
    game.black = setup.names[round.seat_of(Colour.BLACK)] or ""
    game.white = setup.names[round.seat_of(Colour.WHITE)] or ""
    game.opening = setup.opening
    game.choices = tuple(each for each in round.opening_decisions if isinstance(each, NonMove))
    _set_result(game, round.outcome)
    first_colour = setup.start.to_move if setup.start else Colour.BLACK
    _set_main_line(game.root, round.position.moves, first_colour)
    return game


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


def main_line_of(game: Game) -> MainLine:
    positions = main_positions(game)
    steps = in_order(game.opening.plan, positions[-1].moves, game.choices)
    decisions = [decision for due, decision in steps if due is not SIXTH_MOVE]
    laid = sum(not isinstance(decision, NonMove | None) for decision in decisions)
    chosen = _COLOURS_CHOSEN.get(decisions[-1]) if decisions else None
    return MainLine(positions, laid, chosen)


def opening_steps_at(game: Game, move_number: int) -> list[tuple[Colour, NonMove]]:
    """The swaps, number and proposals after that move, each with its player's final colour."""
    black_player = 0
    stone_count = 0
    steps = []
    for due, decision in in_order(game.opening.plan, game.moves(), game.choices):
        player = black_player if due.by is Colour.BLACK else 1 - black_player
        if decision in _COLOURS_CHOSEN:
            black_player = player if decision is Choice.BLACK else 1 - player
        if not isinstance(decision, NonMove | None):
            stone_count += 1
        elif decision and stone_count == move_number:
            steps.append((player, decision))
    return [
        (Colour.BLACK if player == black_player else Colour.WHITE, decision)
        for player, decision in steps
    ]


def _set_main_line(root: Node, moves: tuple[Move, ...], to_move: Colour) -> None:
    node = root
    for move in moves:
        children = [child for child in node.children if not is_empty(child)]
        known = [child for child in children if child.move == move and child.colour is to_move]
        main_child = known[0] if known else Node(move, to_move)
        variations = [child for child in children if child is not main_child]
        node.children = [main_child, *variations]
        node = main_child
        to_move = to_move.other
    variations = [child for child in node.children if not is_empty(child)]
    if variations:
        node.children = [Node(), *variations]  # An empty node ends the main line here.


def _set_result(game: Game, outcome: Outcome | None) -> None:
    game.result = _RESULTS[outcome.winner] if outcome else None
    if game.root.extra:
        game.root.extra.pop("RE", None)
    if outcome and outcome.winner and outcome.termination in _SGF_REASONS:
        winner = sgf_writer.COLOUR_LETTERS[outcome.winner]
        reason = _SGF_REASONS[outcome.termination]
        game.root.add_property("RE", f"{winner}+{reason}")
