"""The mistakes of a reviewed game, each as a position to try again."""

from gomoku_tui.i18n.exercises import goal_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import fault_text, topic_name
from gomoku_tui.learn.exercise import exercise_of_mistake
from gomoku_tui.study.summary import most_common_topic
from gomoku_tui.ui.learn.series import Card, Ending, Series
from gomoku_tui.ui.routes import MistakePractice, NextLesson


class MistakeSeries(Series):
    def __init__(self, practice: MistakePractice) -> None:
        self._practice = practice
        self._shown_count = 0
        self._solved_at_once = 0

    @property
    def name(self) -> str:
        return _("Your mistakes")

    def next_card(self) -> Card | Ending:
        practice = self._practice
        if self._shown_count == len(practice.mistakes):
            return self._ending()
        mistake = practice.mistakes[self._shown_count]
        self._shown_count += 1
        exercise = exercise_of_mistake(practice.game, mistake)
        fault = fault_text(mistake, practice.review, practice.game, practice.names)
        text = _("{fault}. Find something better.").format(fault=fault)
        return Card(exercise, goal_text(exercise), text)

    def record_first_result(self, *, solved: bool) -> None:
        self._solved_at_once += solved

    def figures(self) -> dict[str, str]:
        return {_("Mistake"): f"{self._shown_count}/{len(self._practice.mistakes)}"}

    def _ending(self) -> Ending:
        mistakes = self._practice.mistakes
        heading = _("{solved} of {count} at the first try").format(
            solved=self._solved_at_once, count=len(mistakes)
        )
        topic = most_common_topic(mistakes)
        assert topic
        detail = _("To practise: {topic}").format(topic=topic_name(topic))
        return Ending(heading, detail, {NextLesson(topic): _("Take the lesson")})
