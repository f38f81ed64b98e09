"""Where the user's files are."""

import os
from pathlib import Path

import platformdirs

_APP_NAME = "gomoku-tui"


def settings_file() -> Path:
    folder = _folder_from_environment() or platformdirs.user_config_path(_APP_NAME, appauthor=False)
    return folder / "settings.toml"


def data_folder() -> Path:
    return _folder_from_environment() or platformdirs.user_data_path(_APP_NAME, appauthor=False)


def database_file() -> Path:
    return data_folder() / "games.db"


def server_folder() -> Path:
    return data_folder() / "server"


def expand_home(name: str) -> Path:
    try:
        return Path(name).expanduser()
    except RuntimeError:  # There is no such user as in `~name`.
        return Path(name)


def _folder_from_environment() -> Path | None:
    home = os.environ.get("GOMOKU_HOME")
    return expand_home(home) if home else None
