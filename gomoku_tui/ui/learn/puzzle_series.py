"""Puzzles by rating or by theme, the daily puzzle, and the three-minute run."""

from datetime import date
from math import ceil

from gomoku_tui.i18n.exercises import puzzle_task_text, theme_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import win_name
from gomoku_tui.learn.puzzles import Puzzle, daily_puzzle
from gomoku_tui.learn.run import Run
from gomoku_tui.learn.selector import PuzzleSelector
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.learning import Learning
from gomoku_tui.ui.learn.series import Card, Ending, Series
from gomoku_tui.ui.routes import Menu


class _RatedSeries(Series):
    def __init__(self, selector: PuzzleSelector) -> None:
        self.selector = selector
        self._puzzle: Puzzle | None = None
        self._rating_before = selector.progress.rating

    def _card_for(self, puzzle: Puzzle) -> Card:
        self._puzzle = puzzle
        self._rating_before = self.selector.progress.rating
        return _card(puzzle, self._origin(puzzle))

    def _origin(self, puzzle: Puzzle) -> str:
        was_solved = self.selector.progress.results.get(puzzle.key)
        if was_solved:
            return _("You have solved this one before.")
        if was_solved is not None:
            return _("You missed this one before.")
        if puzzle.missed_by:
            return _("{name} missed this in a game that you reviewed.").format(
                name=puzzle.missed_by
            )
        difficulty = _("Difficulty about {rating}.").format(rating=round(puzzle.rating, -1))
        return difficulty + "\n" + _("A hint counts as a miss.")

    def record_first_result(self, *, solved: bool) -> None:
        assert self._puzzle
        self.selector.record(self._puzzle, solved=solved)

    def figures(self) -> dict[str, str]:
        progress = self.selector.progress
        change = progress.rating - self._rating_before
        rating = f"{progress.rating} ({change:+})" if change else str(progress.rating)
        return {_("Your rating"): rating, _("Solved"): str(progress.solved_count)}


class PuzzleSeries(_RatedSeries):
    def __init__(self, selector: PuzzleSelector, theme: Theme | None) -> None:
        super().__init__(selector)
        self.theme = theme

    @property
    def name(self) -> str:
        return theme_name(self.theme) if self.theme else _("Puzzles")

    def next_card(self) -> Card:
        return self._card_for(self.selector.next(self.theme))


class DailySeries(_RatedSeries):
    def __init__(self, selector: PuzzleSelector, day: date) -> None:
        super().__init__(selector)
        self._day = day

    @property
    def name(self) -> str:
        return _("Daily puzzle")

    def next_card(self) -> Card | Ending:
        if not self._puzzle:
            return self._card_for(daily_puzzle(self._day))
        detail = _("The next one comes at midnight, UTC. It is the same for everyone.")
        return Ending(_("That is all for today"), detail, {Menu.PUZZLES: _("More puzzles")})

    def figures(self) -> dict[str, str]:
        return {**super().figures(), _("Day"): self._day.isoformat()}


class RunSeries(Series):
    is_race = True

    def __init__(self, run: Run, learning: Learning, best_score: int) -> None:
        self._run = run
        self._learning = learning
        self._best_before = best_score

    @property
    def name(self) -> str:
        return _("Three-minute run")

    @property
    def time_left(self) -> int:
        return self._run.time_left

    def next_card(self) -> Card | Ending:
        puzzle = self._run.next()
        if not puzzle:
            return self._ending()
        rules = _("Solve as many as you can. The time starts with your first move.")
        return _card(puzzle, "" if self._run.has_started else rules)

    def _ending(self) -> Ending:
        score = self._run.score
        detail = _("Your best is {score}.").format(score=self._best_before)
        if score > self._best_before:
            detail = _("That is your new best.")
        heading = _("Time is up. Solved: {score}").format(score=score)
        return Ending(heading, detail, {Menu.PUZZLE_RUN: _("Run again")})

    def note_move(self) -> None:
        self._run.start()

    def record_solved(self) -> None:
        self._run.add_solved()
        self._learning.save_run(self._run.score)

    def figures(self) -> dict[str, str]:
        minutes, seconds = divmod(ceil(self.time_left / 1000), 60)
        return {
            _("Time left"): f"{minutes}:{seconds:02}",
            _("Solved"): str(self._run.score),
            _("Best"): str(max(self._best_before, self._run.score)),
        }


def _card(puzzle: Puzzle, text: str) -> Card:
    conclusion = _("It stops {win}.") if puzzle.defence else _("The idea: {win}.")
    task = puzzle_task_text(puzzle)
    return Card(puzzle.exercise(), task, text, conclusion.format(win=win_name(puzzle.win)))
