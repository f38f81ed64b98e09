"""Where the user's files are."""

import os
from pathlib import Path

import platformdirs

_APP = "gomoku-tui"


def settings_file() -> Path:
    return (_home() or platformdirs.user_config_path(_APP, appauthor=False)) / "settings.toml"


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def database_file() -> Path:
    return data_folder() / "games.db"


def server_folder() -> Path:
    return data_folder() / "server"


def _home() -> Path | None:
    home = os.environ.get("GOMOKU_HOME")
    return Path(home).expanduser() if home else None
