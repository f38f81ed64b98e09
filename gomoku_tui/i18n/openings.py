"""Words for the steps of an opening: what is due, what it means, and what was decided."""

from itertools import takewhile

from gomoku_tui.core.area import Centre, Inside, Outside
from gomoku_tui.core.decision import Choice, Declaration, NonMove, Proposals
from gomoku_tui.core.plan import ChoiceDue, NumberDue, PickDue, ProposalsDue, StoneDue
from gomoku_tui.core.round import Round
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.i18n.spacing import sentences


def choice_name(choice: Choice) -> str:
    return {
        Choice.BLACK: _("Take Black"),
        Choice.WHITE: _("Take White"),
        Choice.PLACE_TWO: _("Add two stones"),
    }[choice]


def step_prompt(round: Round, name: str, colour: str) -> str:
    """Empty for an ordinary move. `colour` is that of the next stone."""
    match round.due:
        case ChoiceDue(instead=instead) if instead:
            return _("{name}: choose a colour, or propose ten fifth moves").format(name=name)
        case ChoiceDue():
            return _("{name}: choose a colour").format(name=name)
        case NumberDue():
            return _("{name}: say how many fifth moves").format(name=name)
        case ProposalsDue(count=count):
            return _proposing_prompt(name, count)
        case PickDue():
            return _("{name}: pick Black's fifth move").format(name=name)
        case StoneDue(area=Centre()):
            return _("{name} ({colour}): start at the centre").format(name=name, colour=colour)
        case StoneDue(area=Outside(side)):
            text = _("{name} ({colour}): play outside the {side}x{side} square")
            return text.format(name=name, colour=colour, side=side)
        case StoneDue(area=Inside(side)):
            text = _("{name}: place a stone for {colour} inside the {side}x{side} square")
            return text.format(name=name, colour=colour, side=side)
    if round.colours_settled or round.setup.opening.is_championship:
        return ""
    laid = len(round.position.moves)
    to_lay = len(list(takewhile(lambda due: isinstance(due, StoneDue), round.plan)))
    text = _("{name}: lay opening stone {number} of {total} ({colour})")
    return text.format(name=name, colour=colour, number=laid + 1, total=laid + to_lay)


def _proposing_prompt(name: str, count: int) -> str:
    template = ngettext(
        "{name}: propose {count} fifth move", "{name}: propose {count} fifth moves", count
    )
    return template.format(name=name, count=count)


def step_advice(round: Round, other: str) -> str:
    """What follows the step that is due, for one who has never met the rule."""
    if not round.setup.opening.is_championship:
        return ""
    text = ""
    match round.due:
        case NumberDue():
            text = _(
                "Black will propose that many, and White will pick one: more is worse for Black. "
                "Next, {other} chooses a colour."
            )
        case ProposalsDue():
            text = _("Mark points for Black's next stone. {other} will pick one of them.")
        case PickDue():
            text = _("Pick the marked point that is worst for Black. White moves after it.")
        case StoneDue() if not round.colours_settled:
            text = _("Keep the sides even: {other} will choose a colour.")
    return text.format(other=other)


def choice_detail(round: Round, colour: str) -> str:
    """What a player must know to choose a colour. `colour` is that of the next stone."""
    due = round.due
    counts = [each.count for each in round.plan if isinstance(each, ProposalsDue) and each.count]
    parts = [_("{colour} moves next.").format(colour=colour)]
    if counts:
        parts.append(_("Fifth moves for Black to propose: {count}.").format(count=counts[0]))
    if isinstance(due, ChoiceDue) and due.instead:
        parts.append(_("Or stay Black for good, and let White pick one of ten fifth moves."))
    return sentences(*parts)


def decision_text(decision: NonMove, name: str) -> str:
    match decision:
        case Declaration(count):
            template = ngettext(
                "{name} asks for {count} fifth move.", "{name} asks for {count} fifth moves.", count
            )
            return template.format(name=name, count=count)
        case Proposals(points):
            names = " ".join(map(str, points))
            return _("{name} proposes {points}.").format(name=name, points=names)
        case Choice.PLACE_TWO:
            return _("{name} adds two stones.").format(name=name)
    colour = _("Black") if decision is Choice.BLACK else _("White")
    return _("{name} takes {colour}.").format(name=name, colour=colour)
