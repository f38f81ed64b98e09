"""`gomoku analyse`: the review of each game in a file, as text or as JSON."""

import asyncio
import json
import sys
from argparse import Namespace
from contextlib import suppress

import msgspec

from gomoku_tui.cli.common import User, fail, print_text
from gomoku_tui.cli.source import Source
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import as_json
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text
from gomoku_tui.i18n.files import game_summary, player_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import explanation, mistake_text
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.studies import Studies
from gomoku_tui.study.records import main_positions
from gomoku_tui.study.review import Review, store_review, stored_review
from gomoku_tui.study.reviewer import Reviewer


def run(options: Namespace, user: User) -> None:
    source = Source(options.file, options)
    try:
        reports = asyncio.run(_analyse(source, user.history.studies, as_text=not options.json))
    except EngineError as error:
        fail(engine_error_text(error, _("The computer")))
    if reports:
        print(json.dumps(reports, indent=2))
    if source.has_errors:
        sys.exit(1)


async def _analyse(source: Source, studies: Studies, *, as_text: bool) -> list[object]:
    pool, reports = EnginePool(2), list[object]()
    try:
        for game in source.games():
            review = await _review(main_positions(game), studies, pool)
            if as_text:
                print_text(_as_text(game, review))
            else:
                reports.append(_as_json(game, review))
    finally:
        await pool.close()
    return reports


async def _review(positions: list[Position], studies: Studies, pool: EnginePool) -> Review:
    with suppress(StorageError):  # Storing only saves time.
        if stored := stored_review(studies, positions):
            return stored
    review = await Reviewer(positions, pool).run(lambda: None)
    with suppress(StorageError):
        store_review(studies, positions, review)
    return review


def _as_text(game: Game, review: Review) -> str:
    positions, lines = main_positions(game), [game_summary(game)]
    for mistake in review.mistakes:
        lines.append(
            "  " + explanation(mistake, review, positions[mistake.number], player_names(game))
        )
        lines.append("      " + _("Its line: {moves}").format(moves=" ".join(mistake.better)))
        if mistake.allowed:
            lines.append(
                "      " + _("How it loses: {moves}").format(moves=" ".join(mistake.allowed.line))
            )
    return "\n".join(lines if review.mistakes else [*lines, "  " + _("No mistake was found.")])


def _as_json(game: Game, review: Review) -> object:
    positions, mistakes = main_positions(game), []
    for mistake in review.mistakes:
        mover: Colour = positions[mistake.number - 1].to_move
        facts = {"colour": mover, "move": str(positions[mistake.number].moves[-1])}
        mistakes.append(
            msgspec.to_builtins(mistake) | facts | {"text": mistake_text(mistake, review, mover)}
        )
    return as_json(game) | {"chances": review.chances, "mistakes": mistakes}
