"""The computer at a server's table."""

from typing import Final

from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.engine import engine_failure_text
from gomoku_tui.play.computer import ComputerPlayer, EngineFailure
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.log import log

_COMPUTER_SEAT: Final = 1


class ComputerOpponent:
    def __init__(self, code: str, table: Table, pool: EnginePool, time_source: TimeSource) -> None:
        self._code = code
        self._setup = table.latest.match.setup
        self._player = ComputerPlayer(table, _COMPUTER_SEAT, pool, time_source)

    async def play(self) -> None:
        """Until the table closes. A failure is logged."""
        try:
            await self._player.play(self._log_failure)
        except Exception:
            log.exception(f"{self._code}: the computer player failed.")

    def _log_failure(self, failure: EngineFailure) -> None:
        log.error(engine_failure_text(failure, self._setup))
