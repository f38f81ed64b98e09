"""The visitor's own account: its name, its keys, and whom it blocks."""

from typing import Final

from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.i18n.language import _
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import Key, LinkCode
from gomoku_tui.ui.online.club.page import ClubPage, Contents, Row, section
from gomoku_tui.ui.online.club.profile import ProfilePage
from gomoku_tui.ui.widgets.status_line import Notice

_MAX_TYPED_CODE_LENGTH: Final = 20


class AccountPage(ClubPage):
    def followed(self) -> object:
        return self.session.you, self.session.blocked

    async def load(self) -> Contents:
        name = self.session.you.name
        rows = [Row(_("Your profile"), self.opens(ProfilePage, name))]
        if self.session.you.guest:
            about = _(
                "You are a guest. Make a key with ssh-keygen and connect again to have an account."
            )
            return Contents(_("Account"), about, rows)
        keys = await self.club.ask(requests.Keys(), list[Key])
        ask_name = self.asks_for_text(_("The new name"), MAX_NAME_LENGTH, requests.SetName, name)
        ask_code = self.asks_for_text(_("The link code"), _MAX_TYPED_CODE_LENGTH, requests.Link)
        rows += [
            Row(_("Change your name"), ask_name),
            Row(_("Add a key: get a link code"), self.runs(self._show_link_code)),
            Row(_("Join another account: enter its link code"), ask_code),
        ]
        blocked = [Row(each, self.opens(ProfilePage, each)) for each in self.session.blocked]
        rows += section(_("SSH keys"), list(map(self._key_row, keys)))
        rows += section(_("Blocked"), blocked)
        return Contents(_("Account"), _("You are {name}.").format(name=name), rows)

    def _key_row(self, key: Key) -> Row:
        if key.in_use:
            return Row(_("In use: {key}").format(key=key.fingerprint))
        removal = [(_("Remove"), requests.Unlink(key.fingerprint))]
        action = self.asks_to_choose(_("Remove this key?"), key.fingerprint, removal)
        return Row(key.fingerprint, action)

    async def _show_link_code(self) -> None:
        link = await self.club.ask(requests.Link(), LinkCode)
        text = _("Within {minutes} minutes, enter {code} on this screen from the other key.")
        self.show_notice(Notice(text.format(minutes=link.minutes, code=link.code)))
