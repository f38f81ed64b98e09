"""Has the solver work on the position on the review screen."""

from dataclasses import dataclass, replace

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Means, Solution
from gomoku_tui.study.solver import Defences, Solver
from gomoku_tui.ui.study.engine_jobs import EngineJobs


@dataclass(frozen=True, slots=True)
class Question:
    position: Position
    attacker: Colour | None  # None asks for the defences of the side to move.
    means: Means


@dataclass(frozen=True, slots=True)
class Finding:
    question: Question
    solution: Solution | None = None
    defences: Defences | None = None


class SolverWorker:
    def __init__(self, jobs: EngineJobs) -> None:
        self.latest: Finding | None = None  # None while it is off.
        self._jobs = jobs

    def solve(self, position: Position, attacker: Colour | None) -> None:
        """Work on the same question goes on."""
        means = Means(self._jobs.services.settings.current.analysis.solve_by)
        question = Question(position, attacker, means)
        if self.latest and self.latest.question == question:
            return
        self.stop()
        if self._jobs.may_help():
            self.latest = Finding(question)
            if not position.outcome:
                self._jobs.page.start_job("solver", self._run, self.latest)

    def stop(self) -> None:
        self._jobs.cancel("solver")
        self.latest = None

    async def _run(self, empty: Finding) -> None:
        jobs = self._jobs
        question = empty.question
        seconds = min(jobs.services.settings.current.analysis.seconds, jobs.pool.longest_ms / 1000)

        def show_defences(defences: Defences) -> None:
            self.latest = replace(empty, defences=defences)
            jobs.redraw_soon()

        try:
            async with jobs.pool.engine() as engine:
                solver = Solver(engine, question.means, seconds)
                if question.attacker:
                    solution = await solver.win(question.position, question.attacker)
                    self.latest = replace(empty, solution=solution)
                else:
                    show_defences(await solver.defences(question.position, show_defences))
        except EngineError as error:
            self.latest = None
            jobs.report(error)
        jobs.redraw()
