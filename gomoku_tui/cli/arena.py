"""`gomoku arena`: a match between two engines, and its report."""

import asyncio
from argparse import Namespace
from itertools import cycle, islice
from pathlib import Path
from random import randrange
from statistics import fmean
from typing import Final

from rich.console import Console
from rich.progress import Progress

from gomoku_tui.cli.common import USAGE_ERROR, User, check_engine, fail, print_error
from gomoku_tui.core.position import Position
from gomoku_tui.core.setup import TOP_LEVEL, parse_level
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.opening_list import read_openings
from gomoku_tui.formats.text import decode
from gomoku_tui.gomocup import elo
from gomoku_tui.gomocup.arena import Arena, Entrant, Standing, balanced_openings
from gomoku_tui.gomocup.request import DEFAULT_TURN_MS, Request
from gomoku_tui.i18n.engine import engine_error_text, level_name, program_name
from gomoku_tui.i18n.files import format_error_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause

_TURN_MS_WITH_NODES: Final = 60_000
_FAILURES_TO_GIVE_UP: Final = 4
_SEED_RANGE: Final = 2**30


def run(options: Namespace, _user: User) -> None:
    entrants = (_parse_entrant(options.first), _parse_entrant(options.second))
    names = [_entrant_name(entrant) for entrant in entrants]
    empty = Position.empty(size=options.size, rule=options.rule)
    openings = _read_openings(options.openings, empty) if options.openings else []
    seed = randrange(_SEED_RANGE) if options.seed is None else options.seed
    default_turn_ms = _TURN_MS_WITH_NODES if options.nodes else DEFAULT_TURN_MS
    times = options.time or [default_turn_ms]
    first = Request(empty, times[0], nodes=options.nodes, seed=seed, threads=options.threads)
    second = Request(empty, times[-1], nodes=options.nodes, seed=seed)
    arena = Arena(entrants, (first, second))
    try:
        asyncio.run(_play(arena, openings, empty, seed, options))
    finally:  # Also after Ctrl+C: the games so far still count.
        for side, failure in arena.standing.failures:
            print_error(sentences(engine_error_text(failure, names[side]), _("That game is void.")))
        if arena.standing.pairs:
            _print_report(arena.standing, names, options.sprt)
    if not arena.standing.pairs:
        fail(_("No pair of games was finished."))


async def _play(
    arena: Arena, openings: list[Position], empty: Position, seed: int, options: Namespace
) -> None:
    console = Console(stderr=True)
    pair_count = (options.games + 1) // 2
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(_("Making openings"), total=None)
        if not openings:
            openings = await balanced_openings(empty, pair_count, seed)
        progress.update(bar, description="", total=2 * pair_count)

        def after_game(standing: Standing) -> bool:
            played = len(standing.scores) + len(standing.failures)
            progress.update(bar, completed=played, description=_tally(standing))
            return _should_continue(standing, options.sprt)

        opening_of_each_pair = list(islice(cycle(openings), pair_count))
        await arena.run(opening_of_each_pair, options.parallel, after_game)


def _should_continue(standing: Standing, sprt: tuple[float, float] | None) -> bool:
    if not standing.pairs:
        return len(standing.failures) < _FAILURES_TO_GIVE_UP
    if not sprt:
        return True
    ratio = elo.log_likelihood_ratio(standing.pairs, *sprt)
    return abs(ratio) < elo.DECISIVE


def _parse_entrant(text: str) -> Entrant:
    """A level of our own engine, or another engine's command."""
    if not text.replace(".", "").isdecimal():
        return check_engine(text)
    level = parse_level(text)
    if level is None:
        fail(_("The levels are 1 to {top}.").format(top=TOP_LEVEL), USAGE_ERROR)
    return level


def _entrant_name(entrant: Entrant) -> str:
    return program_name(entrant) if isinstance(entrant, str) else level_name(entrant)


def _read_openings(path: Path, empty: Position) -> list[Position]:
    try:
        text = decode(Files().read(path)).text
    except (OSError, UnicodeError) as error:
        fail(f"{path}: {error_cause(error)}")
    except FormatError as error:
        fail(format_error_text(error, str(path)))
    try:
        openings = read_openings(text, empty)
    except FormatError as error:
        problem = _("{path}, line {number}: not a legal move: {move}")
        fail(problem.format(path=path, number=error.line, move=error.text))
    if not openings:
        fail(_("{path} holds no openings.").format(path=path))
    return openings


def _tally(standing: Standing) -> str:
    wins = standing.scores.count(1)
    losses = standing.scores.count(0)
    draws = standing.scores.count(0.5)
    return f"+{wins} -{losses} ={draws}"


def _print_report(standing: Standing, names: list[str], sprt: tuple[float, float] | None) -> None:
    heading = _("{first} against {second}: {tally} in {games} games, {score:.1%}").format(
        first=names[0],
        second=names[1],
        tally=_tally(standing),
        games=len(standing.scores),
        score=fmean(standing.scores),
    )
    print(heading)
    difference, margin = elo.elo_and_error(standing.pairs)
    print(f"Elo {difference:+.0f} +/- {margin:.0f} (95%)")
    if sprt:
        print(_sprt_text(standing, *sprt))
    template = _("{name}: {mean:.0f} ms a move, at most {most:.0f}")
    for name, seconds in zip(names, standing.seconds, strict=True):
        if seconds:
            print(template.format(name=name, mean=1000 * fmean(seconds), most=1000 * max(seconds)))


def _sprt_text(standing: Standing, low: float, high: float) -> str:
    ratio = elo.log_likelihood_ratio(standing.pairs, low, high)
    if ratio >= elo.DECISIVE:
        verdict = _("passed")
    elif ratio <= -elo.DECISIVE:
        verdict = _("failed")
    else:
        verdict = _("undecided")
    return f"SPRT {low:g},{high:g}: LLR {ratio:+.2f} / {elo.DECISIVE:.2f}, {verdict}"
