"""`gomoku review`, `puzzles`, `import`, `convert` and `analyse`."""

import asyncio
import json
import os
import re
import sys
from argparse import Namespace
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Final

import msgspec

from gomoku_tui.cli.common import User, complain, fail
from gomoku_tui.cli.launch import launch, open_club
from gomoku_tui.cli.source import Source
from gomoku_tui.core.lines import Colour
from gomoku_tui.formats.pos import begins_with_a_move
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import Format, Loss, as_json, written
from gomoku_tui.gomocup.pool import Pool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.studies import Studies
from gomoku_tui.storage.trouble import StorageError, cause_of
from gomoku_tui.study.records import Album, as_import, main_positions
from gomoku_tui.study.review import Review, Reviewer, fingerprint
from gomoku_tui.words.engine import failure_text
from gomoku_tui.words.files import losses_text, sides_of, summary
from gomoku_tui.words.language import _
from gomoku_tui.words.study import explanation, fault_text

if TYPE_CHECKING:
    from gomoku_tui.ui.app import FirstScreen
    from gomoku_tui.ui.services import Outside

_SUFFIX: Final = re.compile(r"\.[A-Za-z]{3}$")
_BATCH: Final = 500  # Games to a transaction.


def run_review(options: Namespace, user: User) -> None:
    text = " ".join(options.source)
    is_moves = begins_with_a_move(text) and not (os.path.lexists(text) or _SUFFIX.search(text))
    source = (
        Source(_("The moves"), options, os.fsencode(text)) if is_moves else Source(text, options)
    )
    only = None if source.entries[1:] else next(source.games(), None) or sys.exit(1)

    async def arrive(_outside: "Outside") -> "FirstScreen":
        from gomoku_tui.ui.study.pickers import GamePicker
        from gomoku_tui.ui.study.review import ReviewScreen

        if only:
            return lambda services: ReviewScreen(services, Album([only]))
        return lambda services: GamePicker(
            source.entries, source.name, lambda game: ReviewScreen(services, Album([game]))
        )

    launch(options, user, open_club(user), arrive)


def run_puzzles(options: Namespace, user: User) -> None:
    async def arrive(_outside: "Outside") -> "FirstScreen":
        from gomoku_tui.ui.study.puzzles import PuzzleScreen

        return PuzzleScreen

    launch(options, user, open_club(user), arrive)


def run_import(options: Namespace, user: User) -> None:
    read = added = flawed = 0
    for name in options.files:
        games = (source := Source(name, options)).games()
        while batch := [
            as_import(game, (_("Black"), _("White"))) for game in islice(games, _BATCH)
        ]:
            read, added = read + len(batch), added + user.history.add_imports(batch)
        flawed += source.flawed
    print(
        _("Added to the history: {added}. Already there: {known}.").format(
            added=added, known=read - added
        )
    )
    if flawed:
        sys.exit(1)


def run_convert(options: Namespace, _user: User) -> None:
    source, losses = Source(options.file, options), set[Loss]()
    pieces = written(source.games(), Format(options.to), losses)
    pieces = chain([next(pieces, None) or sys.exit(1)], pieces)
    if options.output and str(options.output) != "-":
        try:
            Files().write(options.output, pieces, overwrite=options.force)
        except FileExistsError:
            fail(_("{path} exists. Add --force to replace it.").format(path=options.output))
        except OSError as error:
            fail(f"{options.output}: {cause_of(error)}")
    else:
        sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
        sys.stdout.flush()
    if losses:
        complain(losses_text(losses))
    if source.flawed:
        sys.exit(1)


def run_analyse(options: Namespace, user: User) -> None:
    source = Source(options.file, options)
    try:
        reports = asyncio.run(_analyse(source, user.history.studies, as_text=not options.json))
    except EngineError as error:
        fail(failure_text(error, _("The computer")))
    if reports:
        print(json.dumps(reports, indent=2))
    if source.flawed:
        sys.exit(1)


async def _analyse(source: Source, studies: Studies, *, as_text: bool) -> list[object]:
    pool, reports = Pool(2), list[object]()
    try:
        for game in source.games():
            key, stored = fingerprint(positions := main_positions(game)), None
            with suppress(StorageError):  # Storing only saves time.
                stored = studies.review(key)
            if stored:
                review = msgspec.json.decode(stored, type=Review)
            else:
                review = await Reviewer(positions, pool).run(lambda: None)
                with suppress(StorageError):
                    studies.keep_review(key, msgspec.json.encode(review).decode())
            if as_text:
                text = _as_text(game, review).encode(sys.stdout.encoding, "replace")
                print(text.decode(sys.stdout.encoding), flush=True)
            else:
                reports.append(_as_json(game, review))
    finally:
        await pool.close()
    return reports


def _as_text(game: Game, review: Review) -> str:
    positions, lines = main_positions(game), [summary(game)]
    for mistake in review.mistakes:
        lines.append("  " + explanation(mistake, review, positions[mistake.number], sides_of(game)))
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
            msgspec.to_builtins(mistake) | facts | {"text": fault_text(mistake, review, mover)}
        )
    return as_json(game) | {"chances": review.chances, "mistakes": mistakes}
