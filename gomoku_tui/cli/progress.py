"""Progress bars on a terminal's standard error, and the explorer's indexing under one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from gomoku_tui.i18n.language import _
from gomoku_tui.storage.explorer import Explorer

FEWEST_WITH_A_BAR: Final = 200


@contextmanager
def progress_bar(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives the function that advances it. Short work gets none."""
    if total < FEWEST_WITH_A_BAR:
        yield lambda count: None
        return
    # These are slow to import.
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(escape(description), total=total)
        yield lambda count: progress.advance(bar, count)


def index_games(explorer: Explorer) -> None:
    stale_count = explorer.stale_count()
    if not stale_count:
        return
    with progress_bar(_("Indexing games"), stale_count) as advance:
        while count := explorer.catch_up():
            advance(count)
