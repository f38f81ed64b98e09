"""`gomoku solve`."""

import asyncio
import json
from argparse import Namespace

from gomoku_tui.cli.common import User, fail, print_text
from gomoku_tui.cli.source import file_or_moves, read_options
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Means, Solution
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.solver import defences_text, solution_text
from gomoku_tui.study.solver import Defences, Solver


def run(options: Namespace, user: User) -> None:
    source = file_or_moves(options.source, read_options(options, user))
    position = source.final_position()
    if position.outcome:
        fail(_("The game is over in this position."))
    means = Means(options.by)
    solution, defences = asyncio.run(_solve(position, means, options))
    if options.json:
        print(json.dumps(_as_json(position, solution, defences)))
        return
    print_text(solution_text(solution, position, position.to_move, means))
    if solution.line:
        print(*solution.line)
    if defences:
        print_text(defences_text(defences, position, most_named=len(defences.points)))


async def _solve(
    position: Position, means: Means, options: Namespace
) -> tuple[Solution, Defences | None]:
    seconds = options.time / 2 if options.defences else options.time
    async with EnginePool(1) as pool, pool.engine() as engine:
        solution = await Solver(engine, means, seconds).win(position, position.to_move)
        if not options.defences:
            return solution, None
        return solution, await Solver(engine, means, seconds).defences(position)


def _as_json(position: Position, solution: Solution, defences: Defences | None) -> object:
    fields: dict[str, object] = {
        "to_move": position.to_move,
        "result": solution.result,
        "line": list(map(str, solution.line)),
    }
    if defences:
        fields["defences"] = list(map(str, defences.points))
        fields["unproven"] = list(map(str, sorted(defences.unproven)))
    return fields
