"""The commands that open the full-screen app."""

from argparse import ArgumentTypeError, Namespace
from typing import Final, get_args

from gomoku_tui.cli.common import (
    USAGE_ERROR,
    Commands,
    Parser,
    User,
    add_command,
    add_language_option,
    check_engine,
    fail,
)
from gomoku_tui.cli.launch import (
    add_drawing_options,
    launch,
    open_local_games,
    require_terminal,
)
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import (
    DEFAULT_LEVEL,
    DEFAULT_WINS,
    Computer,
    SetupError,
    SetupErrorKind,
    parse_count,
    parse_level,
)
from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.arguments import whole_number
from gomoku_tui.i18n.engine import seat_names
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import setup_error_text
from gomoku_tui.i18n.terms import default_names
from gomoku_tui.play.local_games import Computers
from gomoku_tui.storage.settings import First, Settings, Terms
from gomoku_tui.ui.routes import LocalGame

_FLAGS: Final = {
    SetupErrorKind.NAMES: "--names A,B",
    SetupErrorKind.SIZE: "--size",
    SetupErrorKind.BOARD_TOO_SMALL: "--size",
    SetupErrorKind.ONLY_FOR_RENJU: "--opening",
    SetupErrorKind.NO_SUCH_OPENING: "--from",
    SetupErrorKind.NAMED_OPENING: "--from",
    SetupErrorKind.WINS: "--wins",
    SetupErrorKind.CLOCK: "--clock",
    SetupErrorKind.MOVE_TIME: "--move-time",
}


def add_home(parser: Parser) -> None:
    add_language_option(parser)
    add_drawing_options(parser)
    parser.set_defaults(run=_home, ascii=False, board=None)


def add_commands(commands: Commands) -> None:
    example = "gomoku play --names Ann,Bob --rule renju --clock 5+3"
    play = add_command(commands, "play", _("go straight to the board of a new match"), example)
    play.set_defaults(run=_play)
    add_drawing_options(play)
    add = play.add_argument
    add("--names", metavar="A,B", default="", help=_("the two players"))
    play.add_choice(
        "--rule", Rule, help=_("what wins; freestyle, or renju if the opening needs it")
    )
    play.add_choice(
        "--opening", Opening, default="free", help=_("how a round begins; free by default")
    )
    text = _("start from one of the 26 openings, such as D4 or Kagetsu")
    add("--from", dest="named_opening", metavar="NAME", default="", help=text)
    add("--size", metavar="N", default=str(DEFAULT_SIZE), help=_("5 to 26; 15 by default"))
    add("--wins", metavar="N", default=str(DEFAULT_WINS), help=_("1 to 9; 2 by default"))
    play.add_choice("--first", get_args(First), default="1", help=_("who starts round 1"))
    add("--keep-colours", action="store_true", help=_("do not swap colours each round"))
    add("--clock", metavar="5+3", default="", help=_("minutes each, plus seconds a move"))
    add("--move-time", metavar="S", default="", help=_("seconds allowed for each move"))
    add("--no-assists", action="store_true", help=_("allow no undo, hints or threat marks"))
    play.add_choice("--vs", ["human", "computer"], help=_("who the second player is"))
    add("--level", metavar="1..8", type=_levels, help=_("the computer's strength; 3 by default"))
    add("--engine", metavar="COMMAND", help=_("play another Gomocup engine"))
    add("--watch", action="store_true", help=_("the computer plays both sides, as in --level 3,5"))
    add("--seed", metavar="N", type=whole_number(0, 10**12), help=_("the same game each time"))

    summary = _("go on with the latest unfinished match")
    resume = add_command(commands, "resume", summary, "gomoku resume")
    resume.set_defaults(run=_resume)
    add_drawing_options(resume)


def _home(options: Namespace, user: User) -> None:
    launch(options, user, open_local_games(user))


def _play(options: Namespace, user: User) -> None:
    local_games = open_local_games(user)
    opening = Opening(options.opening)
    computers = _computers(options, user.settings.current)
    default_rule = Rule.RENJU if opening.is_championship else Rule.FREESTYLE
    try:
        terms = Terms(
            names=_split_names(options.names, one_will_do=any(computers)),
            rule=Rule(options.rule or default_rule),
            opening=opening,
            size=parse_count(options.size, SetupErrorKind.SIZE),
            wins=parse_count(options.wins, SetupErrorKind.WINS),
            first=options.first,
            keep_colours=options.keep_colours,
            clock=options.clock,
            move_time=options.move_time,
            assisted=not options.no_assists,
            named_opening=options.named_opening,
        )
        names = seat_names(computers) if any(computers) else default_names()
        setup = local_games.setup_from(terms, names, computers)
    except SetupError as error:
        fail(f"{_FLAGS[error.kind]}: {setup_error_text(error.kind, opening)}", USAGE_ERROR)
    launch(options, user, local_games, LocalGame(local_games.start(setup)))


def _resume(options: Namespace, user: User) -> None:
    entry = user.history.latest_unfinished()
    if not entry:
        fail(_("There is no unfinished match. Start one with: gomoku play"))
    require_terminal()  # Before the match is taken from a window that may be playing it.
    local_games = open_local_games(user)

    async def resumed_game(_network: object) -> LocalGame:
        return LocalGame(await local_games.resume(entry.id))

    launch(options, user, local_games, resumed_game)


def _levels(text: str) -> list[float]:
    levels = [parse_level(each) for each in plain_characters(text).split(",", 1)]
    if None in levels:
        raise ArgumentTypeError(_("give a level from 1 to 8, such as 4 or 4.5"))
    return list(filter(None, levels))


def _computers(options: Namespace, settings: Settings) -> Computers:
    levels = options.level or [DEFAULT_LEVEL]
    seed = options.seed
    implied = options.level or options.engine is not None or options.watch or seed is not None
    if options.vs == "human" and implied:
        fail(_("--level, --engine, --watch and --seed are for --vs computer."), USAGE_ERROR)
    if options.vs != "computer" and not implied:
        return None, None
    if len(levels) > 1 and not options.watch:
        fail(_("--level takes one level from 1 to 8, or two with --watch."), USAGE_ERROR)
    opponent = Computer(levels[-1], seed)
    if options.engine is not None:
        opponent = Computer(seed=seed, command=check_engine(options.engine))
    elif settings.engine and not options.level:
        opponent = Computer(seed=seed, command=check_engine(settings.engine))
    watched = Computer(levels[0], seed) if options.watch else None
    return watched, opponent


def _split_names(text: str, *, one_will_do: bool) -> tuple[str, str]:
    names = text.replace("，", ",").split(",")
    if not text or (len(names) == 1 and one_will_do):
        return text, ""
    if len(names) != 2 or not all(name.strip() for name in names):
        raise SetupError(SetupErrorKind.NAMES)
    return names[0], names[1]
