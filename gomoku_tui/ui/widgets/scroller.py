"""A scrolling area that leaves every key to its screen."""

from textual.containers import VerticalScroll


class Scroller(VerticalScroll, can_focus=False, inherit_bindings=False):
    pass
