"""The base of the classes that each hold one group of the review screen's actions."""

from gomoku_tui.study.session import StudySession
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.study.presenter import ReviewPresenter


class Commands:
    def __init__(self, page: BoardPage, session: StudySession, presenter: ReviewPresenter) -> None:
        self._page = page
        self._session = session
        self._presenter = presenter

    def add_actions_to_page(self) -> None:
        """Textual looks for a key's `action_` method only on the page."""
        for name in dir(self):
            if name.startswith("action_"):
                setattr(self._page, name, getattr(self, name))
