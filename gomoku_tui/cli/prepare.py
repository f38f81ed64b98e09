"""`gomoku prepare`: compiles the engine ahead of its first game."""

import asyncio
from argparse import Namespace

from gomoku_tui.cli.common import User, fail
from gomoku_tui.engine import cache
from gomoku_tui.gomocup.own import COMMAND, OwnEngine
from gomoku_tui.i18n.engine import preparing_text
from gomoku_tui.i18n.language import _


def run(_options: Namespace, _user: User) -> None:
    asyncio.run(_compile())
    if not cache.is_complete():
        problem = _("The engine works, but starts slowly: {folder} is full or read-only.")
        fail(problem.format(folder=cache.folder()))
    print(_("The engine is ready."))


async def _compile() -> None:
    engine = await OwnEngine.start(
        COMMAND, lambda percent: print(preparing_text(percent), flush=True)
    )
    await engine.close()
