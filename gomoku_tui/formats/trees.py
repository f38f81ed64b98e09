"""Operations on whole game trees. None is recursive, because a tree can be too deep for that."""

from collections.abc import Callable, Iterator, Sequence

from gomoku_tui.formats.markup import MARKUP_PROPERTIES
from gomoku_tui.formats.tree import Node


def is_empty(node: Node) -> bool:
    """As a first child, such a node marks where a recorded game ends."""
    return not (node.move or node.colour or node.edits or node.comment or node.children)


def walk(root: Node, after: Sequence[int] | None = None) -> Iterator[tuple[Node, list[int]]]:
    """Each node, depth first, with the index of each child on the way to it.

    Both are for reading only, and the list is reused.
    With `after`, it begins behind the node at those indexes.
    """
    parents = [root]
    indexes = list(after or ())
    if after is None:
        yield root, indexes
    for index in indexes:
        parents.append(parents[-1].children[index])
    next_index = 0
    while parents:
        children = parents[-1].children
        if next_index < len(children):
            parents.append(children[next_index].peek())
            indexes.append(next_index)
            yield parents[-1], indexes
            next_index = 0
        else:
            parents.pop()
            next_index = indexes.pop() + 1 if indexes else 0


def copy_node(node: Node) -> Node:
    """It shares its children with the original, but not the list of them."""
    extra = node.extra and {name: list(values) for name, values in node.extra.items()}
    edits = node.edits and dict(node.edits)
    return Node(node.move, node.colour, edits, node.comment, extra, list(node.children))


def copy_tree(root: Node) -> Node:
    copy = copy_node(root)
    pending = [copy]
    while pending:
        node = pending.pop()
        node.children = list(map(copy_node, node.children))
        pending += node.children
    return copy


def merge(
    target: Node,
    source: Node,
    *,
    keeps_main_line: bool = True,
    before_change: Callable[[Node], None] = lambda node: None,
) -> None:
    """Adds the source's variations, comments, labels and marks to the target."""
    pending = [(target, source)]
    while pending:
        ours, theirs = pending.pop()
        before_change(ours)
        ours.comment = _merged_comment(ours.comment, theirs.comment)
        _merge_markup(ours, theirs)
        for child in theirs.children:
            same = [known for known in ours.children if _is_same_step(known, child)]
            if same:
                pending.append((same[0], child))
            elif not is_empty(child):
                if keeps_main_line and not ours.children:
                    ours.add(Node())
                ours.add(child)


def _is_same_step(first: Node, second: Node) -> bool:
    return (first.move, first.colour, first.edits) == (second.move, second.colour, second.edits)


def _merged_comment(ours: str, theirs: str) -> str:
    if theirs in ours:
        return ours
    if ours in theirs:
        return theirs
    return f"{ours}\n{theirs}"


def _merge_markup(ours: Node, theirs: Node) -> None:
    """Where both have a label on one point, ours stays."""
    for name in MARKUP_PROPERTIES:
        for value in (theirs.extra or {}).get(name, ()):
            taken = [known[:2] for known in (ours.extra or {}).get(name, ())]
            if value[:2] not in taken:
                ours.add_property(name, value)
