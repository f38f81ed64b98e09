from gomoku_tui.formats.reading import read_games
from tests.local_server import alternate
from tests.server.club.helpers import CLUB, RATED, black_wins, guest_of, members, ratings_by_name


async def test_a_rated_game_counts_once_under_its_rule(local_server):
    ann, bob = local_server.pair(features=CLUB, **RATED, rule="renju")
    black_wins(ann, bob)
    for _restart in range(2):
        local_server.restart()
        ann, bob = members(local_server, "ann bob")
        ann.ask("join", code=ann.last("welcome")["table"])
        ann.ask("leave")
    assert await ratings_by_name(ann) == {"ann": 1662, "bob": 1338}
    assert await ann.request("ratings", rule="freestyle") == []
    [row] = (await bob.request("profile", name="ann"))["ratings"]
    assert (row["rule"], row["provisional"], row["wins"], row["change"]) == ("renju", True, 1, 162)


async def test_a_result_is_not_stored_without_its_ratings(local_server):
    ann, bob = local_server.pair(features=CLUB, **RATED)
    database = local_server.history.database
    database.execute_soon(
        "CREATE TRIGGER fail BEFORE INSERT ON player_ratings BEGIN SELECT RAISE(ABORT, 'x'); END"
    )
    black_wins(ann, bob)
    assert not ann.table["saved"]
    assert database.fetch_all("SELECT winner FROM matches") == [(None,)]
    assert database.fetch_all("SELECT * FROM rated_rounds") == []


async def test_a_rated_table_needs_two_accounts_and_a_clock_and_has_no_undo(local_server):
    ann, bob = members(local_server, "ann bob")
    guest = guest_of(local_server)
    assert guest.ask("create", terms=RATED) == "needs_account"
    assert ann.ask("create", terms={"rated": True}) == "bad_request"
    assert ann.ask("create", terms=RATED | {"computer": 1}) == "bad_request"
    ann.ask("create", terms=RATED)
    assert guest.ask("join", code=ann.table["code"]) == "needs_account"
    bob.ask("join", code=ann.table["code"])
    alternate(ann, bob, "h8 h9 h10")
    assert "ok" not in [ann.do(command) for command in ("undo", "restart_round", "restart_match")]


async def test_leaving_loses_a_rated_game_only_once_it_has_begun(local_server):
    ann, bob = local_server.pair(features=CLUB, **RATED)
    bob.ask("leave")
    assert await ratings_by_name(ann) == {}
    ann, bob = local_server.pair(features=CLUB, **RATED)
    alternate(ann, bob, "h8 h9")
    ann.ask("leave")
    assert await ratings_by_name(ann) == {"bob": 1662, "ann": 1338}


async def test_only_a_persons_rated_games_are_shown_to_others(local_server):
    for terms in ({"wins": 1}, RATED):
        ann, bob = local_server.pair(features=CLUB, **terms)
        black_wins(ann, bob)
    (eve,) = members(local_server, "eve")
    rated, unrated = (await ann.request("profile"))["games"]
    assert (await eve.request("profile", name="ann"))["games"] == [rated]
    assert await eve.request("recall", match=unrated["match"], name="ann") == "bad_request"
    assert (await eve.request("games"))["sgf"] == []
    assert len(read_games("".join((await ann.request("games"))["sgf"]).encode())) == 2
