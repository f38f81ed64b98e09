"""Opens the review of a match."""

from gomoku_tui.core.match import Match
from gomoku_tui.study.records import album_of
from gomoku_tui.ui.screens.base import Page, warning_of_trouble
from gomoku_tui.ui.services import Services


async def review_match(
    page: Page[None], services: Services, match: Match, match_id: int | None, *, last: bool = False
) -> None:
    from gomoku_tui.ui.study.review import ReviewScreen  # Slow to import, and it leads back here.

    with warning_of_trouble(page.app):
        album = album_of(match, match_id, services.club.history.studies)
        screen = ReviewScreen(services, album, len(album.games) - 1 if last else 0)
        await page.app.push_screen(screen)
        if last:
            screen.action_step(len(match.round.steps))
        return
    await page.revisit()
