"""The flags of the commands that measure engines."""

import os
from argparse import ArgumentTypeError
from pathlib import Path

from gomoku_tui.cli.common import Commands, add_command, lazy_command, whole_number
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n.language import _


def add_commands(commands: Commands) -> None:
    bench = add_command(commands, "bench", _("measure the engine's speed"), "gomoku bench")
    bench.set_defaults(run=lazy_command("bench"))
    depth = whole_number(1, 60)
    bench.add_argument("--depth", metavar="N", type=depth, default=20, help=_("20 by default"))

    example = "gomoku arena 8 ./pbrain-other --games 200 --time 200"
    arena = add_command(
        commands, "arena", _("play two engines or levels against each other"), example
    )
    arena.set_defaults(run=lazy_command("arena"))
    arena.add_argument("first", help=_("a level from 1 to 8, or a Gomocup engine's command"))
    arena.add_argument("second", help=_("its opponent"))
    cores = os.cpu_count() or 1
    for flag, name, least, most, default, text in [
        ("--games", "N", 2, 10**6, 100, _("rounded up to pairs; 100 by default")),
        ("--time", "MS", 1, 10**7, 0, _("milliseconds a move; 3000 by default")),
        ("--nodes", "N", 1, 10**12, 0, _("nodes a move")),
        ("--threads", "N", 1, 16, 1, _("for the first engine; the second has one")),
        ("--size", "N", MIN_SIZE, MAX_SIZE, DEFAULT_SIZE, _("5 to 26; 15 by default")),
        (
            "--parallel",
            "N",
            1,
            256,
            min(cores, 8),
            _("games at once; one a core by default, up to 8"),
        ),
        ("--seed", "N", 0, 10**12, None, _("makes the openings and the levels' play repeatable")),
    ]:
        kind = whole_number(least, most)
        arena.add_argument(flag, metavar=name, type=kind, default=default, help=text)
    arena.add_choice("--rule", Rule, default="freestyle", help=_("what wins; freestyle by default"))
    text = _("one a line, such as h8i9j8; by default balanced ones are made")
    arena.add_file("--openings", type=Path, help=text)
    text = _("stop once it is clear whether the first leads by LOW or by HIGH Elo")
    arena.add_argument("--sprt", metavar="LOW,HIGH", type=_elo_bounds, help=text)


def _elo_bounds(text: str) -> tuple[float, float]:
    problem = ArgumentTypeError(_("give two numbers from -1000 to 1000, lower first, such as 0,20"))
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise problem from None
    if not -1000 <= low < high <= 1000:
        raise problem
    return low, high
