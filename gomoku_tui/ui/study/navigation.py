"""The review screen's actions that open another screen."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n.engine import no_help_text
from gomoku_tui.i18n.files import player_names
from gomoku_tui.study.summary import most_common_topic
from gomoku_tui.ui.routes import Menu, MistakePractice, NextLesson
from gomoku_tui.ui.study.analysis_form import AnalysisForm
from gomoku_tui.ui.study.captions import no_mistake_text
from gomoku_tui.ui.study.commands import Commands
from gomoku_tui.ui.study.file_picker import FilePicker
from gomoku_tui.ui.study.filter_form import FilterForm
from gomoku_tui.ui.study.play_on import PlayOnForm
from gomoku_tui.ui.study.save import SaveForm
from gomoku_tui.ui.study.scene import scene_of_view
from gomoku_tui.ui.study.visit_list import VisitList
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice

_MOST_LISTED_GAMES: Final = 200


class Navigation(Commands):
    # Learning

    async def action_practise(self) -> None:
        view = self._presenter.view
        if not view.own_mistakes:
            self._page.notice = Notice(no_mistake_text(view))
            return
        names = player_names(view.game)
        practice = MistakePractice(view.main_line, view.review, view.own_mistakes, names)
        await self._page.open(practice)

    async def action_lesson(self) -> None:
        view = self._presenter.view
        if view.own_mistakes:
            await self._page.open(NextLesson(most_common_topic(view.own_mistakes)))
        else:
            self._page.notice = Notice(no_mistake_text(view))

    # The engine

    async def action_analysis_settings(self) -> None:
        form = AnalysisForm(self._page.services)
        await self._page.app.push_screen(form, lambda _result: self._presenter.show_position())

    async def action_play_on(self) -> None:
        page = self._page
        position = self._presenter.view.position
        if position.outcome:
            page.complain(Refusal(Reason.ROUND_OVER), position)
        elif page.services.in_network_game():
            page.notice = Notice(no_help_text(), bad=True)
        else:
            await page.app.push_screen(PlayOnForm(page.services, position))

    # The explorer

    async def action_filter_games(self) -> None:
        form = FilterForm(self._presenter.game_filter, self._presenter.set_game_filter)
        await self._page.app.push_screen(form)

    async def action_list_games(self) -> None:
        view = self._presenter.view
        history = self._page.services.local_games.history
        assert view.exploration and view.exploration.statistics
        question = (view.position, view.exploration.game_filter, _MOST_LISTED_GAMES)
        with showing_storage_errors(self._page.app):
            visits = await history.thread.run(history.explorer.visits, *question)
            if visits:
                total = view.exploration.statistics.games
                await self._page.app.push_screen(VisitList(history, visits, total))

    # Games and files

    async def action_history(self) -> None:
        await self._page.open(Menu.HISTORY)

    async def action_open(self) -> None:
        await self._page.app.push_screen(FilePicker(self._page.services))

    async def action_save(self) -> None:
        page = self._page
        assert page.services.files
        scene = scene_of_view(self._presenter.view, replace(page.overlays, numbers=True))
        form = SaveForm(page.services.files, self._session, scene, page.show_notice)
        await page.app.push_screen(form)
