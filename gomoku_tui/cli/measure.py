"""The flags of the commands that prepare and measure engines."""

import os
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Final

from gomoku_tui.cli.common import Commands, add_command, lazy_command
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.arguments import whole_number
from gomoku_tui.i18n.language import _

_MAX_DEFAULT_PARALLEL: Final = 8


def add_commands(commands: Commands) -> None:
    _add_prepare(commands)
    _add_bench(commands)
    _add_arena(commands)


def _add_prepare(commands: Commands) -> None:
    summary = _("compile the engine now, so that its first game starts at once")
    parser = add_command(commands, "prepare", summary, "gomoku prepare")
    parser.set_defaults(run=lazy_command("prepare"))


def _add_bench(commands: Commands) -> None:
    parser = add_command(commands, "bench", _("measure the engine's speed"), "gomoku bench")
    parser.set_defaults(run=lazy_command("bench"))
    parser.add_number("--depth", 1, 60, default=20, help=_("20 by default"))


def _add_arena(commands: Commands) -> None:
    summary = _("play two engines or levels against each other")
    example = "gomoku arena 8 ./pbrain-other --games 200 --time 200"
    parser = add_command(commands, "arena", summary, example)
    parser.set_defaults(run=lazy_command("arena"))
    parser.add_argument(
        "first", metavar="FIRST", help=_("a level from 1 to 8, or a Gomocup engine's command")
    )
    parser.add_argument("second", metavar="SECOND", help=_("its opponent"))
    parser.add_number(
        "--games", 2, 10**6, default=100, help=_("rounded up to pairs; 100 by default")
    )
    parser.add_argument(
        "--time",
        metavar="MS[,MS]",
        type=_times,
        help=_("milliseconds a move, for both or for each; 3000 by default"),
    )
    parser.add_number("--nodes", 1, 10**12, default=0, help=_("nodes a move"))
    parser.add_number(
        "--threads", 1, 16, default=1, help=_("for the first engine; the second has one")
    )
    parser.add_number(
        "--size", MIN_SIZE, MAX_SIZE, default=DEFAULT_SIZE, help=_("5 to 26; 15 by default")
    )
    cores = os.cpu_count() or 1
    parser.add_number(
        "--parallel",
        1,
        256,
        default=min(cores, _MAX_DEFAULT_PARALLEL),
        help=_("games at once; one a core by default, up to 8"),
    )
    parser.add_number(
        "--seed", 0, 10**12, help=_("makes the openings and the levels' play repeatable")
    )
    parser.add_choice(
        "--rule", Rule, default="freestyle", help=_("what wins; freestyle by default")
    )
    parser.add_file(
        "--openings",
        type=Path,
        help=_("one a line, such as h8i9j8; by default balanced ones are made"),
    )
    parser.add_argument(
        "--sprt",
        metavar="LOW,HIGH",
        type=_elo_bounds,
        help=_("stop once it is clear whether the first leads by LOW or by HIGH Elo"),
    )


def _times(text: str) -> list[int]:
    return [whole_number(1, 10**7)(each) for each in plain_characters(text).split(",", 1)]


def _elo_bounds(text: str) -> tuple[float, float]:
    problem = ArgumentTypeError(_("give two numbers from -1000 to 1000, lower first, such as 0,20"))
    try:
        low, high = map(float, plain_characters(text).split(","))
    except ValueError:
        raise problem from None
    if not -1000 <= low < high <= 1000:
        raise problem
    return low, high
