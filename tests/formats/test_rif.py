from gomoku_tui.formats.errors import FormatErrorKind
from tests.formats.samples import RIF, error_of


def test_a_bad_move_is_named_with_the_line_of_its_game():
    assert error_of(RIF.replace("a1", "p1")) == (FormatErrorKind.OFF_THE_BOARD, "p1", 4)


def test_entities_are_refused():
    text = RIF.replace("<database>", '<!DOCTYPE d [<!ENTITY a "b">]><database>')
    assert error_of(text) == (FormatErrorKind.ENTITIES, "", 2)
