"""The settings of the analysis and the solver."""

from collections.abc import Iterable
from typing import Final, Literal

from textual.app import ComposeResult

from gomoku_tui.gomocup.process import is_runnable, with_absolute_path
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import no_such_program
from gomoku_tui.storage.settings import MOST_LINES, MOST_THREADS, AnalysisSettings
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys

_SECONDS: Final = (5, 20, 60, 300, 3600)
_MEGABYTES: Final = (32, 64, 128, 256, 512, 1024, 2048, 4096, 8192)


class AnalysisForm(FormPage):
    BINDINGS = form_keys("apply", N_("OK"))

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._store = services.settings
        self._is_local = bool(services.files)
        now = self._store.current.analysis
        about = _("How many of the best moves are analysed.")
        lines = _options(range(1, MOST_LINES + 1), now.lines, "{}")
        self._lines = ChoiceField(_("Lines"), lines, now.lines, about)
        about = _("The most that the analysis or the solver takes for a position.")
        seconds = _options(_SECONDS, now.seconds, "{}")
        self._seconds = ChoiceField(_("Seconds"), seconds, now.seconds, about)
        threads = {0: _("Automatic")} | _options(range(1, MOST_THREADS + 1), 1, "{}")
        about = _("Automatic uses up to four cores.")
        self._threads = ChoiceField(_("Threads"), threads, now.threads, about)
        about = _("For positions already searched. A long analysis gains from more.")
        megabytes = _options(_MEGABYTES, now.memory_mb, "{} MB")
        self._memory = ChoiceField(_("Memory"), megabytes, now.memory_mb, about)
        about = _("The command of another Gomocup engine. Rapfi also gives lines and scores.")
        self._engine = TextField(
            _("Analyst"), now.engine, about, length=1000, placeholder=_("Ours")
        )
        means: dict[Literal["fours", "threats", "any"], str] = {
            "any": _("Any moves"),
            "threats": _("Threes and fours"),
            "fours": _("Continuous fours"),
        }
        about = _("The kind of win that the solver looks for.")
        self._means = ChoiceField(_("Solve by"), means, now.solve_by, about)

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._lines, self._seconds, self._means]
        if self._is_local:
            fields += [self._threads, self._memory, self._engine]
        return self.compose_form(_("Analysis settings"), fields, ActionButton(_("OK"), "apply"))

    def action_apply(self) -> None:
        command = self._engine.value.strip() if self._is_local else ""
        if command and not is_runnable(command):
            self.complain(self._engine, no_such_program(command))
            return
        settings = AnalysisSettings(
            lines=self._lines.value,
            seconds=self._seconds.value,
            threads=self._threads.value,
            memory_mb=self._memory.value,
            engine=command and with_absolute_path(command),
            solve_by=self._means.value,
        )
        self._store.update(analysis=settings)
        self.action_back()


def _options(values: Iterable[int], current: int, template: str) -> dict[int, str]:
    """The settings file may hold a value between the usual ones."""
    return {value: template.format(value) for value in sorted({*values, current})}
