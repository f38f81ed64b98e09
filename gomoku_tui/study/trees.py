"""Operations on whole game trees."""

from gomoku_tui.formats.tree import Node


def is_empty(node: Node) -> bool:
    """As a first child, such a node marks where a recorded game ends."""
    return not (node.move or node.colour or node.edits or node.comment or node.children)


def merge(target: Node, source: Node) -> None:
    """Adds the source's variations and comments to the target, whose main line stays as it is."""
    pending = [(target, source)]  # A tree can be too deep for recursion.
    while pending:
        ours, theirs = pending.pop()
        ours.comment = _merged_comment(ours.comment, theirs.comment)
        for child in theirs.children:
            same = [known for known in ours.children if _is_same_step(known, child)]
            if same:
                pending.append((same[0], child))
            elif not is_empty(child):
                _add_variation(ours, child)


def _is_same_step(first: Node, second: Node) -> bool:
    return (first.move, first.colour, first.edits) == (second.move, second.colour, second.edits)


def _merged_comment(ours: str, theirs: str) -> str:
    if theirs in ours:
        return ours
    if ours in theirs:
        return theirs
    return f"{ours}\n{theirs}"


def _add_variation(parent: Node, variation: Node) -> None:
    if not parent.children:
        parent.add(Node())
    parent.add(variation)
