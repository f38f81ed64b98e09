import csv

from gomoku_tui.club.standings import cross_table_csv, standings
from gomoku_tui.club.tournament import Entrant, Pairing, Result, System, Tournament


def rows_of(names, *pairings):
    tournament = Tournament(
        system=System.SWISS,
        rounds=9,
        entrants=list(map(Entrant, names)),
        pairings=[Pairing(*pairing, result and Result(result)) for *pairing, result in pairings],
    )
    return standings(tournament, names)


def test_ties_go_by_buchholz():
    rows = rows_of(
        list("abcde"),
        (1, 0, 1, "1-0"),
        (1, 2, 3, "1/2"),
        (1, 4, None, "1-0"),
        (2, 4, 0, "0-1"),
        (2, 1, 2, "1-0"),
        (2, 3, None, "1-0"),
    )
    assert [(row.name, row.points, row.buchholz, row.games) for row in rows] == [
        ("a", 2, 2, ["W3", "W4"]),
        ("d", 1.5, 0.5, ["D5", "bye"]),
        ("b", 1, 2.5, ["L1", "W5"]),
        ("e", 1, 2, ["bye", "L1"]),
        ("c", 0.5, 2.5, ["D2", "L3"]),
    ]


def test_then_by_sonneborn_berger():
    wins = [(1, 1, 0), (1, 2, 3), (2, 0, 2), (2, 3, 1), (3, 0, 3), (3, 1, 2)]
    rows = rows_of(list("abcd"), *[(*win, "1-0") for win in wins])
    assert [(row.name, row.points, row.buchholz, row.sonneborn_berger) for row in rows] == [
        ("b", 2, 4, 3),
        ("a", 2, 4, 2),
        ("d", 1, 5, 2),
        ("c", 1, 5, 1),
    ]


def test_a_game_under_way_counts_for_nothing():
    rows = rows_of(list("abc"), (1, 0, 1, None))
    assert [(row.points, row.games) for row in rows] == [(0, ["v2"]), (0, ["v1"]), (0, ["-"])]


def test_names_stay_text_in_the_cross_table():
    names = ["=1+1", "+a", "-a", "@a", "007", 'a,"b', "张三"]
    table = list(csv.reader(cross_table_csv(rows_of(names, (1, 0, 1, "1/2")))))
    assert table[0] == ["rank", "name", "points", "buchholz", "sonneborn_berger", "1"]
    assert table[1] == ["1", "'=1+1", "0.5", "0.5", "0.25", "D2"]
    assert [row[1] for row in table[2:]] == ["'+a", "'-a", "'@a", "'007", 'a,"b', "张三"]
