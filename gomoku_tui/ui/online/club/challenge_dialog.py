"""Answers a challenge, or takes one back."""

from gomoku_tui.i18n.club import terms_text
from gomoku_tui.i18n.language import _
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import Challenge
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog

Reply = type[requests.Accept] | type[requests.Decline]


def challenge_dialog(challenge: Challenge, own_name: str) -> ConfirmDialog[Reply]:
    terms = terms_text(challenge.terms)
    if challenge.challenger == own_name:
        question = _("Take back your challenge to {name}?").format(name=challenge.opponent)
        return ConfirmDialog(question, terms, {requests.Decline: _("Take it back")})
    question = _("{name} challenges you").format(name=challenge.challenger)
    options: dict[Reply, str] = {requests.Accept: _("Accept"), requests.Decline: _("Decline")}
    return ConfirmDialog(question, terms, options, harmless=True)
