"""What every screen and dialog has in common.

A page's keys are its `BINDINGS`. One with a `description` has a hint on the bottom line, and one
with a `tooltip` has a line in the help.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from inspect import isawaitable
from typing import Any, Final, Protocol, TypeVar, cast

from textual import actions, events
from textual.app import App
from textual.await_remove import AwaitRemove
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.style import Style
from textual.widget import Widget

from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.storage.problems import StorageError, StorageProblem
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.textual_internals import release_closed_widgets
from gomoku_tui.ui.widgets.key_label import key_label

Result = TypeVar("Result")

_ROOMY: Final = Size(64, 20)
_BRIEF_SECONDS: Final = 0.25
_LINK: Final = "action"

# The app binds these, and so does every dialog, since a modal screen hides the app's keys.
PROCESS_KEYS: Final = [
    Binding("ctrl+c,ctrl+q", "app.quit", priority=True),
    Binding("ctrl+z", "app.stop_process", priority=True),
]


class Navigator(Protocol):
    """The app."""

    async def page_for(self, route: Route) -> "Page[None]": ...


class Page(Screen[Result], inherit_bindings=False):
    """A screen that has the class `-compact` while the terminal is too small for a side panel."""

    AUTO_FOCUS = ""  # Each page sets the focus as it mounts, before the next key is handled.
    SHOWN_AT_START = False  # Whether the style sheets that are read at the start are enough.

    # Textual's repaints the whole screen, though the two widgets repaint themselves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    @property
    def unsaved(self) -> bool:
        """Whether closing the page would lose the user's work."""
        return False

    @property
    def compact(self) -> bool:
        return self.app.size.width < _ROOMY.width or self.app.size.height < _ROOMY.height

    @property
    def is_open(self) -> bool:
        """False from the moment that it closes. Its widgets go some time before it does."""
        return self.app.is_running and self in self.app.screen_stack

    @property
    def takes_input(self) -> bool:
        return self.is_active

    def on_mount(self) -> None:
        self.set_class(self.compact, "-compact")

    def on_resize(self, _event: events.Resize) -> None:
        for screen in self.app.screen_stack:
            screen.set_class(self.compact, "-compact")

    def on_unmount(self) -> None:
        release_closed_widgets()

    def start_job(self, group: str, job: Callable[..., Awaitable[None]], *arguments: Any) -> None:
        """In the background, in place of the group's last job. It ends with the page."""
        work: Any = partial(job, *arguments)  # A coroutine would warn if cancelled unstarted.
        self.run_worker(work, group=group, exclusive=True)

    async def start_job_and_wait_briefly(
        self, group: str, job: Callable[[], Awaitable[None]]
    ) -> None:
        """If the job is quick, the next key of a burst finds it done."""
        is_done = asyncio.Event()

        async def run() -> None:
            await job()
            is_done.set()

        self.start_job(group, run)
        with suppress(TimeoutError):
            await asyncio.wait_for(is_done.wait(), _BRIEF_SECONDS)

    def remove(self) -> AwaitRemove:
        self.workers.cancel_node(self)  # Textual would let them run on while the widgets go.
        return super().remove()

    # Keys

    def own_bindings(self) -> list[Binding]:
        """Those of the page's class, without its bases'."""
        return [each for each in self.BINDINGS if isinstance(each, Binding)]

    def hints(self) -> list[Binding]:
        """The keys for the bottom line."""
        bindings = self.own_bindings()
        return [each for each in bindings if each.description and self.shows_hint(each.action)]

    def help_keys(self) -> list[Binding]:
        return [each for each in self.own_bindings() if each.tooltip and self.offers(each.action)]

    def can_run(self, action: str) -> bool:
        _namespace, name, parameters = actions.parse(action)
        return bool(self.check_action(name, parameters))

    def offers(self, action: str) -> bool:
        """Whether a key is of use on this page. One that is not may still say why."""
        return self.can_run(action)

    def shows_hint(self, action: str) -> bool:
        """Whether a key is worth its room on the bottom line now."""
        return self.offers(action)

    def key_label(self, binding: Binding) -> str:
        return key_label(binding)

    def action_step_focus(self, steps: int) -> None:
        chain = self.focus_chain
        if not chain:
            return
        index = 0
        if self.focused in chain:
            index = chain.index(self.focused) + steps
        self.set_focus(chain[index % len(chain)])

    # Clicks

    def on_click(self, event: events.Click) -> None:
        action = event.style.meta.get(_LINK)
        if action:
            self.after_click(self.run_action, action)

    def after_click(self, handler: Callable[..., object], *arguments: object) -> None:
        """Keys can overtake a click. It is dropped if they have led to another screen."""

        async def run() -> None:
            if not self.takes_input:
                return
            result = handler(*arguments)
            if isawaitable(result):
                await result

        self.app.call_next(run)

    # Going to other pages

    async def open(self, route: Route) -> None:
        """Show another page above this one."""
        await self.app.push_screen(await cast(Navigator, self.app).page_for(route))

    def replace_with(self, route: Route) -> None:
        """Go on to another page, with no frame of the one underneath in between."""

        async def switch() -> None:
            successor = await cast(Navigator, self.app).page_for(route)
            if self.is_active:
                await self.app.switch_screen(successor)

        # The app does the waiting: this page's own task must be free to end.
        self.app.call_next(switch)

    def action_back(self) -> None:
        self.app.call_next(self.go_back)

    async def go_back(self) -> None:
        """For the app's task to await, since this page's own must be free to end."""
        with self.app.batch_update():
            if not self.is_active:
                return
            await self.dismiss(None)
            below = self.app.screen
            if isinstance(below, Page) and not self.is_modal:
                await below.uncovered()

    async def close_pages_above(self) -> "list[Page[Any]]":
        """Those with unsaved work are only taken off, and returned for the caller to push again."""
        kept: list[Page[Any]] = []
        while not self.is_active:
            top = self.app.screen
            if isinstance(top, Page) and top.unsaved:
                self.app.install_screen(top, "unsaved")  # Textual keeps an installed screen alive.
                await self.app.pop_screen()
                self.app.uninstall_screen(top)
                kept.insert(0, top)
            else:
                await self.app.pop_screen()
        return kept

    async def uncovered(self) -> None:
        """Called when the page above this one has closed."""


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
