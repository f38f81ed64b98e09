"""The form that sets the rule and the size of the game in the review."""

from collections.abc import Callable

from textual.app import ComposeResult

from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.study import edit_error_text
from gomoku_tui.i18n.terms import rule_name, rule_summary
from gomoku_tui.study.tree_editor import EditError, TreeEditor
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField
from gomoku_tui.ui.widgets.form import FormPage, form_keys


class RuleForm(FormPage):
    BINDINGS = form_keys("apply", N_("OK"))

    def __init__(self, editor: TreeEditor, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._editor = editor
        self._on_change = on_change
        position = editor.cursor.position
        names = {rule: rule_name(rule) for rule in Rule}
        summaries = {rule: rule_summary(rule) for rule in Rule}
        self._rule = ChoiceField(_("Rule"), names, position.rule, summaries)
        sizes = {size: f"{size}x{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)}
        about = _("Each stone stays on the point of its name.")
        self._board_size = ChoiceField(_("Board size"), sizes, position.size, about)

    def compose(self) -> ComposeResult:
        button = ActionButton(_("OK"), "apply")
        return self.compose_form(_("Rule and size"), [self._rule, self._board_size], button)

    def action_apply(self) -> None:
        try:
            self._editor.set_rule_and_size(self._rule.value, self._board_size.value)
        except EditError as error:
            self.complain(self._board_size, edit_error_text(error))
            return
        self._on_change()
        self.action_back()
