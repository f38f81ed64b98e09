"""Each command's words, its arguments, and the request that it stands for."""

from typing import Final, NamedTuple

from gomoku_tui.i18n.language import N_
from gomoku_tui.protocol import club_requests as requests


class Command(NamedTuple):
    words: str
    # The request's fields, in capitals. One in brackets is optional, and "..." takes all the rest.
    arguments: str
    request: type[requests.AnyClubRequest]
    summary: str


COMMANDS: Final = (
    Command("whoami", "", requests.Whoami, N_("your name, and whether you are an admin")),
    Command("name", "NAME...", requests.SetName, N_("change your name")),
    Command(
        "link",
        "[CODE]",
        requests.Link,
        N_("get a code, or join this key to the account that got it"),
    ),
    Command("keys", "", requests.Keys, N_("your account's keys")),
    Command("unlink", "FINGERPRINT", requests.Unlink, N_("remove a key from your account")),
    Command("who", "", requests.Who, N_("who is here")),
    Command("say", "TEXT...", requests.LobbySay, N_("write in the lobby's chat")),
    Command("agenda", "", requests.Agenda, N_("your challenges, slow games and tournaments")),
    Command("challenge", "NAME...", requests.Challenge, N_("challenge a person")),
    Command("accept", "CODE", requests.Accept, N_("accept a challenge")),
    Command("decline", "CODE", requests.Decline, N_("decline a challenge, or take yours back")),
    Command("block", "NAME...", requests.Block, N_("have no games or chat with a person")),
    Command("unblock", "NAME...", requests.Unblock, N_("stop blocking a person")),
    Command("profile", "[NAME...]", requests.Profile, N_("ratings, results and latest games")),
    Command("ratings", "", requests.Ratings, N_("everyone who has played rated")),
    Command("games", "", requests.Games, N_("your games, as SGF")),
    Command("tournament list", "", requests.TournamentList, N_("the tournaments")),
    Command("tournament new", "", requests.TournamentNew, N_("open one for entries")),
    Command("tournament join", "CODE", requests.TournamentJoin, N_("enter it, or come back")),
    Command("tournament leave", "CODE", requests.TournamentLeave, N_("withdraw from it")),
    Command("tournament start", "CODE", requests.TournamentStart, N_("organiser: start it")),
    Command("tournament standings", "CODE", requests.TournamentStandings, N_("its standings")),
    Command(
        "tournament show", "CODE", requests.TournamentShow, N_("its state, standings and boards")
    ),
    Command(
        "tournament result",
        "CODE ROUND NAME RESULT",
        requests.TournamentResult,
        N_("organiser: 1-0 (first mover wins), 0-1, 1/2 or 0-0"),
    ),
    Command("tournament end", "CODE", requests.TournamentEnd, N_("organiser: end it now")),
    Command("tournament csv", "CODE", requests.TournamentCsv, N_("its cross table, as CSV")),
    Command("tournament games", "CODE", requests.Games, N_("its games, as SGF")),
    Command("status", "", requests.Status, N_("admin: the server and its tables")),
    Command("ban", "NAME...", requests.Ban, N_("admin: shut out every key of an account")),
    Command("unban", "NAME...", requests.Unban, N_("admin: let it in again")),
    Command("mute", "NAME...", requests.Mute, N_("admin: keep an account out of every chat")),
    Command("unmute", "NAME...", requests.Unmute, N_("admin: let it speak again")),
    Command("rename", "NAME NEW_NAME", requests.Rename, N_("admin: rename an account")),
    Command("close", "CODE", requests.Close, N_("admin: close a table, without a winner")),
    Command(
        "adjudicate",
        "CODE [WINNER...]",
        requests.Adjudicate,
        N_("admin: name a table's winner, or none for a draw"),
    ),
    Command(
        "motd", "[TEXT...]", requests.Motd, N_("admin: set the message of the day, or clear it")
    ),
)

# These open the app, and so need `ssh -t`.
APP_COMMANDS: Final = {
    "new": N_("with ssh -t: open a private table"),
    "join CODE": N_("with ssh -t: take a table's free seat"),
    "watch CODE": N_("with ssh -t: watch a table"),
    "rejoin CODE": N_("with ssh -t: return to a guest's seat"),
}

HELP_WORDS: Final = ("help", "--help", "-h")
_FIRST_WORDS: Final = {*HELP_WORDS, *(command.words.split()[0] for command in COMMANDS)}


def is_club_command(line: str) -> bool:
    words = [word for word in line.lower().split() if word != "--json"]
    return bool(words) and words[0] in _FIRST_WORDS


def starts_as_app_command(line: str) -> bool:
    first_word = line.lower().split()[:1]
    return any(first_word == usage.split()[:1] for usage in APP_COMMANDS)
