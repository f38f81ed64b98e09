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
from gomoku_tui.core.setup import TOP_LEVEL
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.text import decode
from gomoku_tui.gomocup import elo
from gomoku_tui.gomocup.arena import Arena, Entrant, Standing, balanced_openings
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import DEFAULT_TURN_MS, Request
from gomoku_tui.i18n.engine import engine_error_text, level_name, program_name
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.problems import error_cause

_TURN_MS_WITH_NODES: Final = 60_000
_FAILURES_TO_GIVE_UP: Final = 4


def run(options: Namespace, _user: User) -> None:
    entrants = _entrant(options.first), _entrant(options.second)
    names = [level_name(each) if isinstance(each, int) else program_name(each) for each in entrants]
    empty = Position.empty(size=options.size, rule=options.rule)
    openings = _read_openings(options.openings, empty) if options.openings else []
    seed = randrange(1 << 30) if options.seed is None else options.seed
    turn_ms = options.time or (_TURN_MS_WITH_NODES if options.nodes else DEFAULT_TURN_MS)
    arena = Arena(
        entrants, Request(empty, turn_ms, nodes=options.nodes, seed=seed), options.threads
    )
    try:
        asyncio.run(_play(arena, openings, empty, seed, options))
    except EngineError as error:
        fail(engine_error_text(error, _("The computer")))
    finally:  # Also after Ctrl+C: the games so far still count.
        for side, failure in arena.standing.failures:
            print_error(engine_error_text(failure, names[side]) + " " + _("That game is void."))
        if arena.standing.pairs:
            print("\n".join(_report(arena.standing, names, options.sprt)))
    if not arena.standing.pairs:
        fail(_("No pair of games was finished."))


async def _play(
    arena: Arena, openings: list[Position], empty: Position, seed: int, options: Namespace
) -> None:
    console, pairs = Console(stderr=True), (options.games + 1) // 2
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(_("Making openings"), total=None)
        openings = openings or await balanced_openings(empty, pairs, seed)
        progress.update(bar, description="", total=2 * pairs)

        def go_on(standing: Standing) -> bool:
            played = len(standing.scores) + len(standing.failures)
            progress.update(bar, completed=played, description=_tally(standing))
            if not standing.pairs:
                return len(standing.failures) < _FAILURES_TO_GIVE_UP
            ratio = elo.log_likelihood_ratio(standing.pairs, *options.sprt) if options.sprt else 0
            return abs(ratio) < elo.DECISIVE

        await arena.run(list(islice(cycle(openings), pairs)), options.parallel, go_on)


def _entrant(text: str) -> Entrant:
    if not text.isdecimal():
        return check_engine(text)
    if not 1 <= int(text) <= TOP_LEVEL:
        fail(_("The levels are 1 to {top}.").format(top=TOP_LEVEL), USAGE_ERROR)
    return int(text)


def _read_openings(path: Path, empty: Position) -> list[Position]:
    try:
        lines = decode(path.read_bytes()).split("\n")
    except (OSError, UnicodeError) as error:
        fail(f"{path}: {error_cause(error)}")
    openings = []
    for number, line in enumerate(lines, 1):
        position = empty
        try:
            for move in read_moves(line.partition("#")[0]):
                position = position.play(move)
        except ValueError as error:
            problem = _("{path}, line {number}: not a legal move: {move}")
            fail(problem.format(path=path, number=number, move=getattr(error, "text", error)))
        if position.moves:
            openings.append(position)
    return openings or fail(_("{path} holds no openings.").format(path=path))


def _tally(standing: Standing) -> str:
    return "+{} -{} ={}".format(*map(standing.scores.count, (1, 0, 0.5)))


def _report(standing: Standing, names: list[str], sprt: tuple[float, float] | None) -> list[str]:
    lines = [
        _("{first} against {second}: {tally} in {games} games, {score:.1%}").format(
            first=names[0],
            second=names[1],
            tally=_tally(standing),
            games=len(standing.scores),
            score=fmean(standing.scores),
        ),
        "Elo {:+.0f} +/- {:.0f} (95%)".format(*elo.elo_and_error(standing.pairs)),
    ]
    if sprt:
        ratio = elo.log_likelihood_ratio(standing.pairs, *sprt)
        verdict = _("passed") if ratio > 0 else _("failed")
        verdict = verdict if abs(ratio) >= elo.DECISIVE else _("undecided")
        lines.append(
            f"SPRT {sprt[0]:g},{sprt[1]:g}: LLR {ratio:+.2f} / {elo.DECISIVE:.2f}, {verdict}"
        )
    used = _("{name}: {mean:.0f} ms a move, at most {most:.0f}")
    return lines + [
        used.format(name=name, mean=1000 * fmean(seconds), most=1000 * max(seconds))
        for name, seconds in zip(names, standing.seconds, strict=True)
        if seconds
    ]
