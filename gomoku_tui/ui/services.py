"""What an app is allowed to use. The command line decides, and hands it over."""

from dataclasses import dataclass

from gomoku_tui.play.club import Club
from gomoku_tui.storage.settings import SettingsFile


@dataclass(frozen=True, slots=True)
class Services:
    club: Club
    settings: SettingsFile
    locale_language: str = "en"
