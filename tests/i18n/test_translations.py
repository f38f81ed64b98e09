from string import Formatter

import pytest

from gomoku_tui import Refusal
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.refusal import Reason
from gomoku_tui.core.setup import SetupErrorKind
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.i18n.files import format_error_text
from gomoku_tui.i18n.language import _, locale_language, ngettext, use_language
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.i18n.problems import refusal_text, setup_error_text, storage_problem_text
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.storage.problems import ProblemKind, StorageProblem
from tests.helpers import setup
from tools.translations import read_catalogue, texts_in_source


def fields(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


def test_every_text_is_translated_and_compiled():
    """If this fails: run `make translations`, fill in zh.po, and run it again."""
    use_language("zh")
    catalogue = read_catalogue()
    for message in filter(lambda message: message.id, texts_in_source()):
        entry = catalogue.get(message.id)
        assert entry, message.id
        if message.pluralizable:
            source, written, shown = message.id[0], entry.string[0], ngettext(*message.id, 2)
        else:
            source, written, shown = message.id, entry.string, _(message.id)
        assert written == shown, source
        assert fields(written) == fields(source)


def test_every_code_has_its_own_words(home):
    texts = [refusal_text(Refusal(reason), setup()) for reason in Reason]
    texts += [setup_error_text(kind, Opening.PRO) for kind in SetupErrorKind]
    texts += [storage_problem_text(StorageProblem(kind, home)) for kind in ProblemKind]
    texts += [network_error_text(NetworkError(kind)) for kind in NetworkErrorKind]
    texts += [format_error_text(FormatError(kind), "") for kind in FormatErrorKind]
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": ""}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "zh"),
    ],
)
def test_the_locale_chooses_the_language(environment, language):
    assert locale_language(environment) == language
