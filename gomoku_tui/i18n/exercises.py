"""Words for exercises and hints: what to find, the idea, and why a try is wrong."""

from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import win_name
from gomoku_tui.learn.exercise import Exercise, Goal
from gomoku_tui.learn.judge import Failure, Verdict
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.learn.themes import Theme
from gomoku_tui.study.advice import Advice, Idea


def goal_text(exercise: Exercise) -> str:
    templates = {
        Goal.WIN: _("{colour} to play and win"),
        Goal.BLOCK: _("{colour} to block"),
        Goal.DEFEND: _("{colour} to defend"),
        Goal.FOUR: _("{colour} to make a four"),
        Goal.THREE: _("{colour} to make an open three"),
        Goal.TWOS: _("{colour} to make open twos"),
        Goal.GOOD: _("{colour} to find a good move"),
        Goal.EVEN: _("{colour} to keep it even"),
        Goal.FORBIDDEN: _("Find a forbidden point"),
        Goal.COLOUR: _("Choose a colour"),
    }
    return templates[exercise.goal].format(colour=colour_name(exercise.position.to_move))


def puzzle_task_text(puzzle: Puzzle) -> str:
    colour = colour_name(puzzle.to_move)
    if puzzle.defence:
        return _("{colour} defends: only one move holds").format(colour=colour)
    return _("{colour} wins in {moves}").format(colour=colour, moves=puzzle.win.moves)


def failure_text(verdict: Verdict) -> str:
    templates = {
        Failure.MISSED_WIN: _("You missed {win}."),
        Failure.LOSES: _("That allows {win}."),
        Failure.LETS_WIN_GO: _("No forced win is found after that."),
        Failure.NO_FOUR: _("That is no four: no single stone would now make five."),
        Failure.NO_THREE: _("That is no open three: no single stone would make an open four."),
        Failure.NO_TWO: _("That is no open two: no single stone would make an open three."),
        Failure.FEWER_TWOS: _("Another point makes more open twos."),
        Failure.WEAK: _("There is a clearly better move."),
        Failure.UNEVEN: _("That leaves one side much better."),
        Failure.NOT_FORBIDDEN: _("Black may play there."),
        Failure.NO_STONE: _("Pick a stone of the colour that you would take."),
        Failure.WORSE_COLOUR: _("The other colour stands better."),
    }
    assert verdict.failure
    return templates[verdict.failure].format(win=win_name(verdict.win) if verdict.win else "")


def idea_text(advice: Advice) -> str:
    templates = {
        Idea.WIN: _("Look for {win}."),
        Idea.BLOCK_FOUR: _("Your opponent is about to make five. Block it."),
        Idea.BLOCK_THREE: _("Your opponent is about to make a four that you cannot stop."),
        Idea.DEFEND: _("Your opponent threatens to win by force. Defend."),
        Idea.MAKE_FOUR: _("Make a four. Your opponent must answer it."),
        Idea.MAKE_THREE: _("Make an open three. Your opponent must answer it."),
        Idea.MAKE_TWOS: _("Line up with your own stones, on as many open lines as you can."),
        Idea.DEVELOP: _("Nothing is forced. Build lines of your own, and cut your opponent's."),
        Idea.KEEP_EVEN: _("Keep the position even: your opponent may choose the colour."),
        Idea.PICK: _("Pick the fifth move that gives Black the least."),
        Idea.FIND_FORBIDDEN: _("Look for two open threes, two fours or six in a row."),
        Idea.CHOOSE_COLOUR: _("Which colour has more open lines? Mind who moves next."),
    }
    return templates[advice.idea].format(win=win_name(advice.win) if advice.win else "")


def theme_name(theme: Theme) -> str:
    return {
        Theme.SHORT: _("Wins in 1 or 2"),
        Theme.FOUR_THREE: _("Four-three"),
        Theme.DOUBLE_THREE: _("Double three"),
        Theme.FOURS: _("Continuous fours"),
        Theme.THREATS: _("Threes and fours"),
        Theme.DEFENCE: _("Defence"),
        Theme.FORBIDDEN: _("Forbidden points"),
    }[theme]


def theme_summary(theme: Theme) -> str:
    return {
        Theme.SHORT: _("A five, an open four or a double four"),
        Theme.FOUR_THREE: _("A four and an open three at once"),
        Theme.DOUBLE_THREE: _("Two open threes at once"),
        Theme.FOURS: _("Every move is a four, to the end"),
        Theme.THREATS: _("Longer wins by threats"),
        Theme.DEFENCE: _("Only one move holds"),
        Theme.FORBIDDEN: _("Renju: a four that Black may not block"),
    }[theme]
