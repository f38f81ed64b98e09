from collections import Counter
from random import Random

import pytest

from gomoku_tui import Colour, Position, Rule
from gomoku_tui.core.point import Point
from gomoku_tui.core.position import as_recorded
from gomoku_tui.core.position_keys import keys_of
from gomoku_tui.core.symmetry import SYMMETRIES
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.storage.game_filter import GameFilter
from gomoku_tui.storage.visitors import VisitorHistory
from gomoku_tui.study.book import book_lines
from gomoku_tui.study.importing import as_import
from tests.formats.samples import read_all
from tests.helpers import BLACK_WINS, new_match, play, undo
from tests.storage.test_migrations import use_sample

GAMES = """
(;PB[Ann Lee]PW[Bob]RE[B+R]RU[Renju]EV[Spring Open]DT[2019-04-05]OPENING[rif];B[hh];W[hg];B[ig])
(;PB[Bob]PW[Ann Leeds]RE[W+R]EV[Autumn Cup]DT[2024];B[hh];W[ih];B[ii])
(;PB[Cy]PW[Ann Lee]RE[0];B[hh];W[ig])
(;SZ[19];B[jj])
"""


def position(moves="", **options):
    return as_recorded(Position.empty(**options), read_moves(moves))


def add(history, text):
    history.add_imports([as_import(game, ("Black", "White")) for game in read_all(text)])


def explore(history, moves="", **fields):
    while history.explorer.catch_up():
        pass
    found = history.explorer.statistics(position(moves), GameFilter(**fields))
    return found.games, [(str(each.move), *each[1:]) for each in found.moves]


def test_the_keys_never_change_because_they_are_stored():
    assert min(keys_of(position("h8 i9"))) == 12851060840796


def test_moves_are_counted_in_any_orientation_and_shown_as_on_this_board(history):
    add(history, GAMES)
    assert explore(history) == (3, [("h8", 3, 1, 1, 1)])
    assert explore(history, "h8") == (3, [("h9", 2, 1, 1, 0), ("i9", 1, 0, 0, 1)])
    assert explore(history, "h8 h7")[1][0][:2] in [("g7", 2), ("i7", 2)]
    assert explore(history, "i9 h9 h8") == (2, [])


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"player": "ann lee"}, 2),
        ({"player": "ANN"}, 3),
        ({"player": "Ann Lee", "colour": Colour.WHITE}, 1),
        ({"player": "%' OR 1 --"}, 0),
        ({"rule": Rule.RENJU}, 1),
        ({"opening": "RIF"}, 1),
        ({"opening": "kagetsu"}, 2),
        ({"event": "cup"}, 1),
        ({"since": "2019-04-06"}, 1),
        ({"since": "2024-06", "until": "2024-07"}, 1),
        ({"until": "2019-04"}, 1),
    ],
)
def test_filters(history, fields, count):
    add(history, GAMES)
    assert explore(history, **fields)[0] == count
    assert len(history.explorer.visits(position(), GameFilter(**fields), 9)) == count


def test_it_agrees_with_a_plain_count(history, monkeypatch):
    monkeypatch.setattr("gomoku_tui.storage.explorer.SEGMENT_BITS", 4)
    monkeypatch.setattr("gomoku_tui.storage.explorer_index.SEGMENT_BITS", 4)
    random = Random(1)
    points = [Point(x, y) for x in range(6, 9) for y in range(6, 9)]
    games = sorted({tuple(random.sample(points, 5)) for _game in range(200)})
    add(history, "\n".join("".join(map(str, game)) for game in games))

    def shape(moves):
        stones = as_recorded(Position.empty(), moves).stones.items()
        images = (
            [(each.apply(point, 15), colour) for point, colour in stones] for each in SYMMETRIES
        )
        return tuple(min(map(sorted, images)))

    for game in games[::10]:
        symmetry = random.choice(SYMMETRIES)
        moves = [symmetry.apply(point, 15) for point in game[: random.randrange(5)]]
        reaching = [each for each in games if shape(each[: len(moves)]) == shape(moves)]
        expected = Counter(shape(each[: len(moves) + 1]) for each in reaching)
        total, found = explore(history, " ".join(map(str, moves)))
        assert total == len(reaching)
        assert {shape([*moves, Point.parse(each[0])]): each[1] for each in found} == expected


def test_it_follows_play_undo_and_deletion(history):
    journal = history.new_journal()
    journal.save(match := play(new_match(), f"{BLACK_WINS} next a1 a2"))
    assert explore(history) == (2, [("a1", 1, 0, 0, 0), ("h8", 1, 1, 0, 0)])
    assert explore(history, player="Bob", colour=Colour.BLACK)[1][0][0] == "a1"
    journal.save(undo(match))
    assert explore(history, "a1") == (1, [])
    history.delete(journal.match_id)
    assert explore(history) == (0, [])
    assert history.database.fetch_all("SELECT * FROM explorer_positions") == []


def test_set_up_stones_and_passes(history):
    add(history, "(;AB[hh]AW[ig]PL[B];B[];W[];B[aa])")
    assert explore(history, "h8 i9") == (1, [("pass", 1, 0, 0, 0)])
    assert explore(history)[0] == 0


def test_a_visitor_sees_only_their_own_games(history):
    ann, bob = (VisitorHistory(history, name) for name in ("ann", "bob"))
    ann.new_journal().save(play(new_match(), "h8"))
    bob.new_journal().save(play(new_match(), "a1"))
    assert explore(ann) == (1, [("h8", 1, 0, 0, 0)])
    assert explore(bob) == (1, [("a1", 1, 0, 0, 0)])


@pytest.mark.parametrize("sample", ["games-v1.db", "games-v4.db"])
def test_the_games_of_a_sample_are_indexed_on_first_use(history, home, sample):
    use_sample(sample, home)
    assert history.explorer.stale_count() == (5 if sample == "games-v1.db" else 0)
    assert explore(history, player="张三")[0] == 3


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_the_book_has_each_opening_in_any_orientation(rule):
    [as_made, turned] = [book_lines(position(each, rule=rule)) for each in ("h8 h9 i9", "h8 h7 i7")]
    assert [(x, 14 - y) for x, y in (line.moves[0] for line in as_made)] == [
        line.moves[0] for line in turned
    ]
    assert len(as_made) > 1
    assert as_made[0].score < 0  # Kagetsu is a known win for Black.
    assert book_lines(position("h8", rule=rule, size=19)) == []
