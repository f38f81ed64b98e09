import pytest

from gomoku_tui.ui.routes import ServerLobby
from tests.helpers import until
from tests.local_server import alternate
from tests.server.club.helpers import CLUB, RATED, admin_of, black_wins, members
from tests.ui.player import DOWN, ESCAPE


@pytest.fixture
def visit(start, local_server):
    async def visit(name):
        return start(ServerLobby(await local_server.lobby(name)))

    return visit


async def choose(player, *labels):
    for label in labels:
        await player.shown(label)
        await player.click(label)


async def test_the_lobby_shows_who_is_here_and_their_chat_as_text(visit, local_server):
    (bob,) = members(local_server, "bob")
    await admin_of(local_server).request("motd", text="[b]Friday")
    async with await visit("ann") as player:
        await bob.request("lobby_say", text="[red]yo")
        await player.send("/hi\r")
        await local_server.advance(2000)
        for text in ("[b]Friday", "bob: [red]yo", "ann: hi", "Here now: ann, bob"):
            await player.shown(text)


async def test_a_challenge_is_accepted_and_a_rated_game_tells_the_new_rating(visit, local_server):
    (bob,) = members(local_server, "bob")
    async with await visit("ann") as player:
        await bob.request("challenge", name="ann", terms=RATED)
        await local_server.advance(2000)
        await choose(player, "From bob", "Accept")
        await player.shown("bob (Black) to move")
        bob.place("h8")
        await player.shown("ann (White) to move")
        await player.send("h9\r")
        await until(lambda: bob.match["to_act"] == 0)
        bob.do("resign")
        await player.shown("rating: 1662? (+162)")
        player.app.clear_notifications()  # It covers the result for five seconds.
        await player.shown("ann wins")
        assert "the match" not in player.text


async def test_a_person_is_challenged_and_then_blocked_from_their_profile(visit, local_server):
    (bob,) = members(local_server, "bob")
    async with await visit("ann") as player:
        await choose(player, "People", "Find by name")
        await player.send("nobody\r")
        await player.shown("nobody of that name")
        await choose(player, "Find by name")
        await player.send("bob\r")
        await choose(player, "Challenge")
        await player.send("\r")
        await player.shown("bob has your challenge")
        assert (await bob.request("agenda"))["challenges"][0]["challenger"] == "ann"
        await choose(player, "Block")
        await local_server.advance(2000)
        await player.shown("Unblock")
        assert await bob.request("challenge", name="ann") == "blocked"


async def test_a_quick_game_pairs_two_who_ask_for_the_same(visit, local_server):
    (bob,) = members(local_server, "bob")
    bob.ask("seek", terms=RATED | {"increment_ms": 3000})
    async with await visit("ann") as player:
        await choose(player, "Quick game", "5+3")
        await player.shown("to move")
        assert bob.match["names"] == ["bob", "ann"]


async def test_a_slow_game_is_listed_first_and_is_left_without_a_loss(visit, local_server):
    ann, bob = members(local_server, "ann bob")
    challenge = await ann.request("challenge", name="bob", terms={"days": 3, "wins": 1})
    await bob.request("accept", code=challenge["code"])
    async with await visit("ann") as player:
        await player.shown("Your turn")
        await choose(player, "3d 0h left")
        await player.shown("ann (Black) to move")
        await player.send("\r")
        await player.shown("bob (White) to move")
        await player.send(ESCAPE)
        await local_server.advance(2000)
        await player.shown("Your slow games")
    assert (await bob.request("agenda"))["slow_games"][0]["your_turn"]


async def test_an_organiser_runs_a_tournament_and_corrects_a_result(visit, local_server):
    (bob,) = members(local_server, "bob")
    async with await visit("ann") as player:
        await choose(player, "Tournaments", "New tournament")
        await player.send("[b]Cup\r")
        await choose(player, "Join")
        (tournament,) = await bob.request("tournament_list")
        await bob.request("tournament_join", code=tournament["code"])
        await choose(player, "Start it")
        await local_server.advance(2000)
        await player.shown("ann (Black) to move")
        await player.send("ry")
        await player.shown("Esc Back")
        await player.send("?")
        assert "Leave" not in player.text
        await player.send(ESCAPE)
        await choose(player, "Back")
        await player.shown("Standings")
        assert "[b]Cup" in player.text
        await choose(player, "Every result", "0-1", "1/2")
        await choose(player, "Copy the cross table")
        await player.shown("Copied")
        assert ",ann,0.5," in player.app.clipboard


async def test_the_lobby_lists_a_players_tournament_and_warns_before_leaving(visit, local_server):
    ann, bob, cy = members(local_server, "ann bob cy")
    code = (await ann.request("tournament_new", name="Cup"))["code"]
    for member in (ann, bob, cy):
        await member.request("tournament_join", code=code)
    await ann.request("tournament_start", code=code)
    async with await visit("cy") as player:
        await player.shown("Your tournaments")
        await choose(player, "Round 1 of 5")
        await player.shown("bye")
        await player.send(ESCAPE, ESCAPE)
        await player.shown("Leave the lobby?")
        await player.send("n")
        await player.shown("Your tournaments")
        await player.send(ESCAPE, "y")
        await player.shown("Two players")


async def test_a_single_game_has_a_result_in_the_history(visit, local_server):
    black_wins(*local_server.pair(features=CLUB, **RATED))
    async with await visit("ann") as player:
        await player.shown("ann wins")
        await choose(player, "Lobby", "History")
        await player.shown("ann [1-0] bob")


async def test_ratings_lead_to_a_profile_and_its_game(visit, local_server):
    black_wins(*local_server.pair(features=CLUB, **RATED))
    async with await visit("cy") as player:
        await choose(player, "Ratings", "1662?")
        await player.shown("Latest rated games")
        await choose(player, "bob")
        await player.shown("Move 0 of 9")


async def test_an_account_is_renamed_and_gains_and_loses_a_key(visit, local_server):
    async with await visit("ann") as player:
        await choose(player, "Account", "Change your name")
        await player.send("a\r")
        await local_server.advance(2000)
        await player.shown("You are a")
        await choose(player, "Add a key")
        await player.shown("Within 10 minutes")
        code = player.text.split(", enter ")[1][:10]
        assert await members(local_server, "bob")[0].request("link", code=code) == "relinked"
        await player.send(ESCAPE, "\r")
        await choose(player, "key of bob", "Remove")
        await until(lambda: "key of bob" not in player.text)
    assert len(await members(local_server, "ann")[0].request("keys")) == 1


async def test_an_admin_adjudicates_a_table_and_bans_a_person(visit, local_server):
    ann, bob = local_server.pair(features=CLUB, **RATED)
    ann.place("h8")
    async with await visit("admin") as player:
        await local_server.advance(2000)
        await choose(player, "Admin", ann.table["code"], "bob wins")
        await until(lambda: ann.match["winner"] == 1)
        await choose(player, "Mute, rename or ban", "bob")
        await player.shown("Rename")
        await player.send(DOWN * 4, "\r", "y")
        await player.shown("Unban")
    assert bob.last("bye")["reason"] == "banned"


async def test_a_player_is_told_that_a_game_was_adjudicated(visit, local_server):
    ann, _bob = local_server.pair(features=CLUB, **RATED)
    ann.place("h8")
    async with await visit("ann") as player:
        await player.shown("bob (White) to move")
        await admin_of(local_server).request("adjudicate", code=ann.table["code"], winner="bob")
        await player.shown("By adjudication · 1 move")


async def test_a_new_name_reaches_the_table_on_the_screen(visit, local_server):
    ann, bob = local_server.pair(features=CLUB)
    alternate(ann, bob, "h8")
    async with await visit("ann") as player:
        await player.shown("bob (White) to move")
        await bob.request("set_name", name="Rob")
        await player.shown("Rob (White) to move")
        assert "bob" not in player.text
