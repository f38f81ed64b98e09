"""Translation. The language belongs to the running app, not the process."""

import gettext
import locale
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path


class LanguageSetting:
    """One app's language. Its tasks share this object, so a change reaches them all."""

    def __init__(self, language: str) -> None:
        self.language = language


_setting: ContextVar[LanguageSetting | None] = ContextVar("language", default=None)


def use_language(language: str) -> LanguageSetting:
    """Use a language in this context and the tasks that it starts."""
    setting = LanguageSetting(language)
    _setting.set(setting)
    return setting


def locale_language(environment: Mapping[str, str]) -> str:
    """As GNU gettext chooses: the first that we have of LANGUAGE's list, or else the locale's."""
    settings = (environment.get(key) for key in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and names its locales in words.
    locale_name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    preferred = environment.get("LANGUAGE", "").split(":")
    for name in [*preferred, locale_name]:
        if name.lower().startswith(("zh", "chinese")):
            return "zh"
        if name.startswith("en") or name == "C":
            return "en"
    return "en"


def _(text: str) -> str:
    return _current().gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _current().ngettext(one, many, count)


def N_(text: str) -> str:
    """Mark a text that is translated later, when it is shown."""
    return text


def current_language() -> str:
    setting = _setting.get()
    return setting.language if setting else "en"


def _current() -> gettext.NullTranslations:
    return _catalogue(current_language())


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with Path(__file__).with_name(f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
