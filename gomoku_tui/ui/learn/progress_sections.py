"""The lines of the progress screen's sections."""

from collections import Counter
from typing import Final

from textual.content import Content

from gomoku_tui.i18n.engine import level_name
from gomoku_tui.i18n.exercises import theme_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.lessons import translated
from gomoku_tui.i18n.study import topic_name
from gomoku_tui.learn.lesson import count_done, course, next_lesson
from gomoku_tui.learn.progress import strongest_and_weakest, theme_results
from gomoku_tui.storage.history import Tally
from gomoku_tui.storage.learning import Progress
from gomoku_tui.study.summary import Topic
from gomoku_tui.ui.widgets.match_view import spread
from gomoku_tui.ui.widgets.page import linked

_BAR_WIDTH: Final = 6
_MOST_TOPICS: Final = 3


def puzzle_lines(progress: Progress, width: int) -> list[Content]:
    solved = _("{solved} of {count}").format(
        solved=progress.solved_count, count=len(progress.results)
    )
    return [
        _figure(_("Your rating"), str(progress.rating), width),
        _figure(_("Solved"), solved, width),
        _figure(_("Best three-minute run"), str(progress.best_run), width),
    ]


def theme_lines(progress: Progress, width: int) -> list[Content]:
    results = theme_results(progress)
    if not results:
        return [_muted(_("Solve puzzles to see your strong and weak themes."))]
    notes = {}
    extremes = strongest_and_weakest(results)
    if extremes:
        notes[extremes[0]] = Content.styled(_("strong"), "$success")
        notes[extremes[1]] = Content.styled(_("weak"), "$error")
    lines = []
    for theme, result in results.items():
        name = Content.assemble(theme_name(theme), " ", notes.get(theme, ""))
        score = Content.assemble(f"{result.solved}/{result.tried} ", _bar(result.share))
        lines.append(linked(spread(name, score, width), f"puzzles('{theme}')"))
    return lines


def lesson_lines(progress: Progress, width: int) -> list[Content]:
    count = len(course())
    done = count_done(progress.lessons)
    text = _("{done} of {count} done").format(done=done, count=count)
    lines = [spread(Content(text), _bar(done / count), width)]
    if done < count:
        title = translated(next_lesson(progress.lessons).title)
        lines.append(linked(_muted(_("Next: {title}").format(title=title)), "lesson(None)"))
    return lines


def level_lines(tallies: dict[float, Tally], width: int) -> list[Content]:
    if not tallies:
        return [_muted(_("No rounds against the computer yet."))]
    lines = []
    for level, tally in tallies.items():
        template = _("{wins} won, {losses} lost")
        if tally.draws:
            template = _("{wins} won, {losses} lost, {draws} drawn")
        score = Content(template.format(**tally._asdict()))
        bar = Content() if tally.draws else Content(" ") + _bar(tally.wins / sum(tally))
        lines.append(spread(Content(level_name(level)), score + bar, width))
    return lines


def mistake_lines(topics: Counter[Topic], width: int) -> list[Content]:
    if not topics:
        return [_muted(_("None found in your latest matches."))]
    return [
        linked(_figure(topic_name(topic), str(count), width), f"lesson('{topic}')")
        for topic, count in topics.most_common(_MOST_TOPICS)
    ]


def _figure(label: str, value: str, width: int) -> Content:
    return spread(Content(label), Content.styled(value, "bold"), width)


def _bar(share: float) -> Content:
    filled = max(1, round(share * _BAR_WIDTH)) if share else 0
    return Content.assemble(("━" * filled, "$primary"), ("·" * (_BAR_WIDTH - filled), "$edge"))


def _muted(text: str) -> Content:
    return Content.styled(text, "$muted")
