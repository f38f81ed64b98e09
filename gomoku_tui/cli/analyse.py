"""`gomoku analyse`: the review of each game in a file, as text or as JSON."""

import asyncio
import json
import sys
from argparse import Namespace
from contextlib import suppress
from typing import Final

import msgspec

from gomoku_tui.cli.common import User, print_text
from gomoku_tui.cli.output import check_output, write_output
from gomoku_tui.cli.source import Source, file_or_moves, read_options
from gomoku_tui.core.lines import Colour
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import Format, as_json, write_games
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.files import game_summary, player_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import explanation, mistake_text
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.studies import Studies
from gomoku_tui.study.annotate import annotate
from gomoku_tui.study.records import main_line_of
from gomoku_tui.study.review import MainLine, Review, store_review, stored_review
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.study.summary import summarise

_ENGINES: Final = 2


def run(options: Namespace, user: User) -> None:
    source = file_or_moves(options.source, read_options(options, user))
    check_output(options)
    reviewed = asyncio.run(_analyse(source, user.history.studies, as_text=not options.json))
    if reviewed and options.json:
        print(json.dumps([_as_json(game, review) for game, review in reviewed], indent=2))
    if reviewed and options.output:
        games = [_annotated(game, review) for game, review in reviewed]
        write_output(options, write_games(games, Format.SGF, set()))
    if source.has_errors:
        sys.exit(1)


async def _analyse(source: Source, studies: Studies, *, as_text: bool) -> list[tuple[Game, Review]]:
    """Text is printed game by game."""
    reviewed = []
    async with EnginePool(_ENGINES) as pool:
        for game in source.games():
            review = await _review(main_line_of(game), studies, pool)
            reviewed.append((game, review))
            if as_text:
                print_text(_as_text(game, review))
    return reviewed


def _annotated(game: Game, review: Review) -> Game:
    line = main_line_of(game)
    names = player_names(game)
    annotate(game, line, review, lambda mistake: explanation(mistake, review, line, names))
    return game


async def _review(line: MainLine, studies: Studies, pool: EnginePool) -> Review:
    stored = None
    with suppress(StorageError):  # Storing only saves time.
        stored = await studies.thread.run(stored_review, studies, line)
    if stored and stored.is_complete:
        return stored
    review = await Reviewer(line, pool, stored).run(lambda: None)
    store_review(studies, line, review)
    return review


def _as_text(game: Game, review: Review) -> str:
    main_line = main_line_of(game)
    lines = [game_summary(game)]
    for mistake in review.mistakes:
        lines.append("  " + explanation(mistake, review, main_line, player_names(game)))
        better_moves = " ".join(mistake.better)
        lines.append("      " + _("Its line: {moves}").format(moves=better_moves))
        if mistake.allowed:
            losing_moves = " ".join(mistake.allowed.line)
            lines.append("      " + _("How it loses: {moves}").format(moves=losing_moves))
    if not review.mistakes:
        lines.append("  " + _("No mistake was found."))
    return "\n".join(lines)


def _as_json(game: Game, review: Review) -> object:
    main_line = main_line_of(game)
    mistakes = []
    for mistake in review.mistakes:
        mover = main_line.mover(mistake.number)
        move = main_line.move(mistake.number)
        details = {"colour": mover, "move": str(move), "text": mistake_text(mistake, review, mover)}
        mistakes.append(msgspec.to_builtins(mistake) | details)
    summary = summarise(main_line, review, list(Colour))
    return as_json(game) | {
        "chances": review.chances,
        "mistakes": mistakes,
        "accuracy": {colour: round(share, 3) for colour, share in summary.accuracy.items()},
        "deciding_move": summary.deciding_move,
    }
