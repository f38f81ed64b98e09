"""What an app is allowed to use. The command line decides, and hands it over."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.settings import SettingsStore
from gomoku_tui.ui.widgets.input_guard import GUARD_MS

if TYPE_CHECKING:  # It would slow every start.
    from gomoku_tui.protocol.club_access import ClubLobby


class NetworkAccess(Protocol):
    @property
    def user_name(self) -> str: ...

    @property
    def is_hosting(self) -> bool: ...

    async def join(self, address: str, name: str) -> "ClubLobby":
        """Raises `NetworkError`."""

    async def host(self, name: str, *, local_network: bool, port: int = 0) -> "ClubLobby":
        """Port 0 stands for the first free one from the default. Raises `NetworkError`."""


@dataclass(frozen=True, slots=True)
class Services:
    """An app that a server runs for a visitor has no `network` and no `files`."""

    local_games: LocalGames
    settings: SettingsStore
    locale_language: str = "en"
    network: NetworkAccess | None = None
    files: Files | None = None
    open_lobby: Callable[[], Awaitable["ClubLobby"]] | None = None  # Of the server that runs it.
    in_network_game: Callable[[], bool] = lambda: False  # Then the engine gives no help.
    network_name: Callable[[], str] = lambda: ""  # The player's, at a server's tables.
    input_guard_ms: int = GUARD_MS  # How long a dialog that appears unasked ignores input.

    @property
    def runs_on_server(self) -> bool:
        return self.open_lobby is not None

    @property
    def is_hosting(self) -> bool:
        return bool(self.network and self.network.is_hosting)
