"""What every screen and dialog has in common."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import isawaitable
from typing import Any, Final, TypeVar

from textual import actions, events
from textual.app import App
from textual.await_remove import AwaitRemove
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.style import Style

from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.storage.problems import StorageError, StorageProblem

Result = TypeVar("Result")

_ROOMY: Final = Size(64, 20)
_LINK: Final = "action"


class Page(Screen[Result], inherit_bindings=False):
    """A screen that has the class `-compact` while the terminal is too small for a side panel."""

    AUTO_FOCUS = ""  # Each page sets the focus as it mounts, before the next key is handled.

    unsaved = False  # Whether quitting would lose the user's work.

    @property
    def compact(self) -> bool:
        return self.app.size.width < _ROOMY.width or self.app.size.height < _ROOMY.height

    @property
    def is_open(self) -> bool:
        """False from the moment that it closes. Its widgets go some time before it does."""
        return self.app.is_running and self in self.app.screen_stack

    def remove(self) -> AwaitRemove:
        self.workers.cancel_node(self)  # Textual would let them run on while the widgets go.
        return super().remove()

    def on_mount(self) -> None:
        self.set_class(self.compact, "-compact")

    def on_resize(self, _event: events.Resize) -> None:
        for screen in self.app.screen_stack:
            screen.set_class(self.compact, "-compact")

    def start_job(self, group: str, job: Callable[..., Awaitable[None]], *arguments: Any) -> None:
        """In the background, in place of the group's last job. It ends with the page."""
        work: Any = partial(job, *arguments)  # A coroutine would warn if cancelled unstarted.
        self.run_worker(work, group=group, exclusive=True)

    def hints(self) -> list[Binding]:
        """The keys for the bottom line."""
        described = (b for b in self.hinted_bindings() if isinstance(b, Binding) and b.description)
        return [binding for binding in described if self.shows_hint(binding.action)]

    def hinted_bindings(self) -> list[BindingType]:
        return self.BINDINGS

    def shows_hint(self, action: str) -> bool:
        _namespace, name, parameters = actions.parse(action)
        return bool(self.check_action(name, parameters))

    def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get(_LINK):
            self.after_click(self.run_action, action)

    def after_click(self, decision: Callable[..., object], *arguments: object) -> None:
        """Keys can overtake a click. It is dropped if they have led to another screen."""

        async def run() -> None:
            if self.is_active and isawaitable(result := decision(*arguments)):
                await result

        self.app.call_next(run)

    def action_back(self) -> None:
        self.app.call_next(self._go_back)

    async def _go_back(self) -> None:
        with self.app.batch_update():
            if self.is_active:
                await self.dismiss(None)
                if not self.is_modal and isinstance(below := self.app.screen, Page):
                    await below.revisit()

    async def revisit(self) -> None:
        """Called when the page above this one has closed."""

    def replace_with(self, successor: "Page[None]") -> None:
        """Go on to another page, with no frame of the one underneath in between."""

        async def switch() -> None:
            if self.is_active:
                await self.app.switch_screen(successor)

        # The app does the waiting: this page's own task must be free to end.
        self.app.call_next(switch)

    def action_step_focus(self, steps: int) -> None:
        if chain := self.focus_chain:
            index = chain.index(self.focused) + steps if self.focused in chain else 0
            self.set_focus(chain[index % len(chain)])


def linked(text: Content, action: str) -> Content:
    """A click on the text runs an action of the page that shows it."""
    return text.stylize(Style.from_meta({_LINK: action}))


def warn(app: App[Any], problem: StorageProblem) -> None:
    app.notify(storage_problem_text(problem))


@contextmanager
def showing_storage_errors(app: App[Any]) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        warn(app, error.problem)
