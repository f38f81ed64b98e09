"""Opens the review of a match."""

from gomoku_tui.core.match import Match
from gomoku_tui.study.records import game_set_of
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors


async def review_match(
    page: Page[None], services: Services, match: Match, match_id: int | None, *, last: bool = False
) -> None:
    from gomoku_tui.ui.study.review import ReviewScreen  # Slow to import, and it leads back here.

    with showing_storage_errors(page.app):
        game_set = game_set_of(match, match_id, services.local_games.history.studies)
        screen = ReviewScreen(services, game_set, len(game_set.games) - 1 if last else 0)
        await page.app.push_screen(screen)
        if last:
            screen.action_step(len(match.round.steps))
        return
    await page.revisit()
