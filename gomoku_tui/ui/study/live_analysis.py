"""Has an engine analyse the position on the review screen."""

from dataclasses import dataclass, replace

from gomoku_tui.core.point import Move, Point, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.analyst import Analyst
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Line, Request
from gomoku_tui.i18n.engine import program_name
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.study.engine_jobs import EngineJobs


@dataclass(frozen=True, slots=True)
class Analysis:
    lines: tuple[Line, ...] = ()  # Best first.
    nodes_a_second: int = 0  # 0 is unknown.
    engine_name: str = ""  # Of another engine than ours.


class LiveAnalysis:
    def __init__(self, jobs: EngineJobs) -> None:
        self.latest: Analysis | None = None  # None while it is off.
        self._jobs = jobs
        self._request: Request | None = None
        self._command = ""
        self._analyst: Analyst | None = None

    def analyse(self, position: Position, barred: frozenset[Point]) -> None:
        """A search for the same goes on."""
        jobs = self._jobs
        request = self._request_for(position, barred)
        command = jobs.services.settings.current.analysis.engine if jobs.services.files else ""
        if (request, command) == (self._request, self._command):
            return
        self.stop()
        if not jobs.may_help():
            return
        self._request = request
        self._command = command
        self.latest = Analysis(engine_name=program_name(command) if command else "")
        points = (point for point in all_points(position.size) if point not in barred)
        if any(map(position.is_legal, points)):
            jobs.page.start_job("analysis", self._run, request, self.latest)

    def stop(self) -> None:
        self._jobs.cancel("analysis")
        self._request = None
        self.latest = None

    async def close(self) -> None:
        if self._analyst:
            await self._analyst.close()

    def _request_for(self, position: Position, barred: frozenset[Point]) -> Request:
        pool = self._jobs.pool
        settings = self._jobs.services.settings.current.analysis
        time_ms = min(1000 * settings.seconds, pool.longest_ms)
        request = Request(
            position, time_ms, threads=pool.threads, lines=settings.lines, avoid=barred
        )
        if not self._jobs.services.files:  # A visitor does not choose what the server spends.
            return request
        threads = settings.threads or pool.threads
        return replace(request, threads=threads, table_mb=settings.memory_mb)

    async def _run(self, request: Request, empty: Analysis) -> None:
        jobs = self._jobs
        now = jobs.services.local_games.time_source.now
        latest_by_rank: dict[int, Line] = {}
        start = now()

        def on_line(line: Line) -> None:
            latest_by_rank[line.rank] = line
            elapsed_ms = now() - start
            speed = 1000 * line.nodes // elapsed_ms if elapsed_ms else 0
            self.latest = replace(empty, lines=_best_first(latest_by_rank), nodes_a_second=speed)
            jobs.redraw_soon()

        try:
            if self._command:
                analyst = await self._current_analyst()
                if request.avoid and analyst.gives_lines is False:
                    jobs.page.app.notify(_("This engine does not know barred points."))
                await analyst.analyse(request, on_line)
            else:
                async with jobs.pool.engine() as engine:
                    start = now()
                    await engine.think(request, on_line)
        except EngineError as error:
            self._request = None
            self.latest = None
            jobs.report(error, empty.engine_name)
        jobs.redraw()

    async def _current_analyst(self) -> Analyst:
        if not self._analyst or self._analyst.command != self._command:
            await self.close()
            self._analyst = Analyst(self._command)
        return self._analyst


def _best_first(latest_by_rank: dict[int, Line]) -> tuple[Line, ...]:
    """While a depth is under way, a move can hold two ranks. It keeps the better one."""
    by_move: dict[Move, Line] = {}
    for rank in sorted(latest_by_rank):
        line = latest_by_rank[rank]
        by_move.setdefault(line.moves[0], line)
    lines = sorted(by_move.values(), key=lambda line: -line.score)
    return tuple(replace(line, rank=rank) for rank, line in enumerate(lines, 1))
