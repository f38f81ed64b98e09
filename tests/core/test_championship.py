import pytest

from gomoku_tui import Colour, Match, Point, Position, Refusal
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.named_openings import NAMED_OPENINGS, opening_called, opening_of
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import all_points, distance
from gomoku_tui.core.position import as_recorded
from gomoku_tui.core.refusal import Reason
from gomoku_tui.core.setup import SetupError
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.reading import read_games
from gomoku_tui.storage.records import decode_match, encode_match, encode_round
from gomoku_tui.study.records import game_of_round, opening_steps_at
from tests.helpers import CHAMPIONSHIP_OPENINGS, championship, new_match, play, undo

ACTORS = ["00010100", "000011011", "0001001011", "01010110011", "0110010100"]
CENTRE = Point(7, 7)


def played(opening, words, **terms):
    return play(new_match(**championship(opening, **terms)), words)


@pytest.mark.parametrize(("case", "actors"), list(zip(CHAMPIONSHIP_OPENINGS, ACTORS, strict=True)))
def test_who_takes_each_step(case, actors):
    round = played(*case).round
    assert "".join(str(step.seat) for step in round.steps) == actors
    assert (round.plan, len(round.position.moves)) == ((), 6)
    assert round.to_act == round.seat_of(Colour.BLACK) != round.steps[-1].seat


@pytest.mark.parametrize(
    ("opening", "words", "reason"),
    [
        ("rif", "h9", Reason.NOT_THE_CENTRE),
        ("rif", "h8 h10", Reason.TOO_FAR),
        ("rif", "h8 h9 k8", Reason.TOO_FAR),
        ("rif", "h8 h9 i9 black g7 i7", Reason.PROPOSALS_DUE),
        ("rif", "h8 h9 i9 black g7 propose:i7", Reason.WRONG_COUNT),
        ("rif", "h8 h9 i9 black g7 propose:i7,i7", Reason.SAME_SHAPE),
        ("rif", "h8 h9 i9 black g7 propose:i7,g7", Reason.OCCUPIED),
        ("rif", "h8 h9 i9 black g7 propose:i7,p1", Reason.OFF_THE_BOARD),
        ("rif", "h8 h9 i9 black g7 propose:i7,j8 a1", Reason.NOT_PROPOSED),
        ("rif", "h8 h9 i9 black g7 propose:i7,j8 i7 pass", Reason.NO_PASSING_YET),
        ("rif", "h8 declare:2", Reason.STONE_DUE),
        ("yamaguchi", "h8 h9 i9 g7", Reason.NUMBER_DUE),
        ("yamaguchi", "h8 h9 i9 declare:0", Reason.BAD_NUMBER),
        ("soosyrv-8", "h8 h9 i9 black g7 declare:9", Reason.BAD_NUMBER),
        ("taraguchi-10", "h8 black h9 white i9 white l8", Reason.TOO_FAR),
        ("taraguchi-10", "h8 black h9 white i9 white g7 black m8", Reason.TOO_FAR),
        ("taraguchi-10", "h8 black h9 white i9 white g7 j8", Reason.CHOICE_DUE),
    ],
)
def test_a_wrong_step_is_refused(opening, words, reason):
    with pytest.raises(Refusal) as refusal:
        played(opening, words)
    assert refusal.value.reason is reason


@pytest.mark.parametrize("twin", ["i8", "g7", "i7"])
def test_symmetry_is_of_the_stones_and_not_of_the_board(twin):
    with pytest.raises(Refusal) as refusal:
        played("rif", f"h8 h9 h7 black h6 propose:g8,{twin}")
    assert (str(refusal.value.point), *map(str, refusal.value.stones)) == (twin, "g8")


@pytest.mark.parametrize(("opening", "words"), CHAMPIONSHIP_OPENINGS)
def test_each_step_is_timed_undone_and_stored(opening, words):
    match = new_match(**championship(opening, time=TimeControl(bank=60_000)))
    for word in words.split():
        after = play(match, word, each=1000)
        assert undo(after).round.steps == match.round.steps
        assert decode_match(encode_match(after), [encode_round(after.round)]).round == after.round
        match = after
    assert sum(match.round.clocks.banks) == 120_000 - 1000 * (len(words.split()) - 1)


@pytest.mark.parametrize(("opening", "words"), CHAMPIONSHIP_OPENINGS)
def test_sgf_keeps_each_step_and_who_took_it(opening, words):
    round = played(opening, words).round
    game = read_games(sgf_writer.write(game_of_round(round)).encode())[0]()
    steps = [step for number in range(7) for step in opening_steps_at(game, number)]
    others = [step for step in round.steps if not isinstance(step.decision, Point)]
    assert steps == [(round.colour_of(step.seat), step.decision) for step in others]


def test_every_legal_start_has_one_of_26_names():
    seconds = [point for point in all_points(15) if distance(point, CENTRE) == 1]
    thirds = [point for point in all_points(15) if distance(point, CENTRE) in (1, 2)]
    starts = [(CENTRE, two, three) for two in seconds for three in thirds if two != three]
    names = {opening_of(as_recorded(Position.empty(), start)) for start in starts}
    assert names == set(NAMED_OPENINGS)
    assert len(names) == 26
    assert opening_of(Position.empty().play("h8").play("g8").play("g7")).name == "Kagetsu"


@pytest.mark.parametrize("name", ["D4", "kagetsu", "花月", " Ｄ４ "])
@pytest.mark.parametrize("opening", ["rif", "soosyrv-8", "taraguchi-10"])
def test_a_round_starts_from_a_named_opening_with_the_swap_due(opening, name):
    round = played(opening, "", named_opening=opening_called(name)).round
    assert " ".join(map(str, round.position.moves)) == "h8 h9 i9"
    assert (round.to_act, bool(round.choices_due)) == (1, True)


def test_they_are_for_renju_on_15x15():
    with pytest.raises(SetupError, match="for Renju"):
        new_match(opening=Opening.RIF)
    with pytest.raises(SetupError, match="for Renju"):
        played("rif", "", size=19)


def test_the_api_refuses_a_wrong_step():
    match = Match("Ann", "Bob", rule="renju", opening="yamaguchi").play("h8").play("h9").play("i9")
    for step in (lambda: match.choose("red"), lambda: match.pick("a1"), lambda: match.propose([])):
        with pytest.raises(Refusal):
            step()
