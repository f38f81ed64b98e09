import pytest

from gomoku_tui.formats.errors import FormatErrorKind
from gomoku_tui.formats.reading import read_games
from tests.formats.samples import RIF, error_of


def test_a_bad_move_is_named_with_the_line_of_its_game():
    assert error_of(RIF.replace("a1", "p1")) == (FormatErrorKind.OFF_THE_BOARD, "p1", 4)


def test_entities_are_refused():
    text = RIF.replace("<database>", '<!DOCTYPE d [<!ENTITY a "b">]><database>')
    assert error_of(text) == (FormatErrorKind.ENTITIES, "", 2)


@pytest.mark.parametrize(
    ("rule", "details", "choices"),
    [
        ("RIF", 'swap="R" alt="i8"', "black propose:i9,i8"),
        ("Yamaguchi", 'swap="-" alt="i8,g8"', "declare:3 white propose:i9,i8,g8"),
        ("Soosyrv-8", 'swap="R-" alt="i8,g8"', "black declare:3 black propose:i9,i8,g8"),
        ("Taraguchi-10", 'swap="R--R-" alt=""', "black black white white white"),
        ("Taraguchi-10", 'swap="---" alt="a1 a2"', "white black white propose:i9,a1,a2"),
    ],
)
def test_swaps_and_proposals_are_read(rule, details, choices):
    text = f"""<database><rules><rule id="1" name="{rule}"/></rules><games>
        <game rule="1" {details}><move>h8 h9 h7 h6 i9 g7</move></game></games></database>"""
    game = read_games(text.encode())[0]()
    assert (game.opening, " ".join(map(str, game.choices))) == (rule.lower(), choices)
