import pkgutil
from importlib import import_module

from gomoku_tui import ui
from gomoku_tui.ui.widgets.page import Page


def page_classes():
    """Every screen and dialog of the app, with their bases."""
    found = set()
    for info in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        members = vars(import_module(info.name)).values()
        found |= {each for each in members if isinstance(each, type) and issubclass(each, Page)}
    return found


def leaf_page_classes():
    """Those that are no other's base."""
    pages = page_classes()
    return pages - {base for page in pages for base in page.__bases__}
