"""Asks the explorer about the position on the review screen."""

from dataclasses import dataclass, replace

from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.storage.explorer import Statistics
from gomoku_tui.storage.game_filter import GameFilter
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.study.book import book_lines
from gomoku_tui.ui.study.engine_jobs import EngineJobs


@dataclass(frozen=True, slots=True)
class Exploration:
    game_filter: GameFilter
    book: list[Line]
    statistics: Statistics | None = None  # None until they are read.
    progress: float | None = None  # While games are being indexed.
    problem: str = ""
    page: int = 0  # Of the moves, where not all fit. After the last comes the first.

    @property
    def moves(self) -> list[Move]:
        """Those of the games, and of the book."""
        played = self.statistics.moves if self.statistics else ()
        return [each.move for each in played] + [line.moves[0] for line in self.book]


class ExplorerWorker:
    def __init__(self, jobs: EngineJobs) -> None:
        self.latest: Exploration | None = None  # None while it is off.
        self.game_filter = GameFilter()
        self._jobs = jobs
        self._history = jobs.services.local_games.history

    def explore(self, position: Position) -> None:
        self.stop()
        if self._jobs.may_help():
            self.latest = Exploration(self.game_filter, book_lines(position))
            self._jobs.page.start_job("explorer", self._run, position, self.latest)

    def turn_page(self) -> None:
        if self.latest:
            self.latest = replace(self.latest, page=self.latest.page + 1)
            self._jobs.redraw()

    def stop(self) -> None:
        self._jobs.cancel("explorer")
        self.latest = None

    async def _run(self, position: Position, empty: Exploration) -> None:
        explorer = self._history.explorer
        run = self._history.thread.run
        try:
            stale_count = await run(explorer.stale_count)
            done = 0
            while done < stale_count:
                count = await run(explorer.catch_up)
                if not count:
                    break
                done += count
                self.latest = replace(empty, progress=min(1, done / stale_count))
                self._jobs.redraw_soon()
            statistics = await run(explorer.statistics, position, empty.game_filter)
            self.latest = replace(empty, statistics=statistics)
        except StorageError as error:
            self.latest = replace(empty, problem=storage_problem_text(error.problem))
        self._jobs.redraw()
