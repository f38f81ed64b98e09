from graphlib import TopologicalSorter

import grimp


def test_no_module_is_part_of_an_import_circle():
    """Imports inside functions and those for type checking count too."""
    graph = grimp.build_graph("gomoku_tui", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # Its `CycleError` names the circle.
    assert order.index("gomoku_tui.ui.game.screen") < order.index("gomoku_tui.ui.app")
