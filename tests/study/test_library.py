from contextlib import suppress
from random import Random

import pytest

from gomoku_tui import Point, Refusal, Rule
from gomoku_tui.core.point import all_points
from gomoku_tui.core.symmetry import MIRROR, QUARTER_TURN, SYMMETRIES
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.markup import labels_of, marks_of
from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.trees import walk
from gomoku_tui.formats.writing import Format, write_games
from gomoku_tui.study.records import game_of_round
from gomoku_tui.study.tree_editor import EditError, EditErrorKind, TreeEditor, TreeKind
from tests.formats.samples import moves_text, read_one
from tests.helpers import new_match, play

NEAR_CENTRE = [point for point in all_points(15) if max(abs(point.x - 7), abs(point.y - 7)) < 2]


def go(editor, moves):
    editor.cursor.step_to_start()
    for move in moves.split():
        editor.play(Point.parse(move))
    return editor


def library(*lines):
    editor = TreeEditor(Game(), TreeKind.LIBRARY)
    for line in lines:
        go(editor, line)
    return editor


def text_of(editor):
    return sgf_writer.write(editor.cursor.game)


def next_moves(editor):
    return " ".join(map(str, editor.notes().continuations))


def test_one_symmetry_and_then_another():
    point = Point(1, 2)
    for first in SYMMETRIES:
        for second in SYMMETRIES:
            assert first.then(second).apply(point, 15) == second.apply(first.apply(point, 15), 15)
    assert str(QUARTER_TURN.apply(Point.parse("h9"), 15)) == "i8"


def test_a_position_is_found_in_another_orientation_and_nothing_is_added():
    editor = library("h8 i9 j8 k7")
    editor.set_comment("Best")
    before = text_of(editor)
    assert next_moves(go(editor, "h8 g7 h6")) == "i5"
    editor.play(Point.parse("i5"))
    assert " ".join(map(str, editor.cursor.shown_position.moves)) == "h8 g7 h6 i5"
    assert (editor.notes().comment, text_of(editor)) == ("Best", before)


def test_a_position_is_found_by_another_order_of_moves():
    editor = library("h8 i9 j8 a2 k7", "h8 i9 j8 a2 c3")
    go(editor, "h8 i9 j8 a2").set_label(Point.parse("k7"), "A")
    assert next_moves(go(editor, "j8 a2 h8 i9")) == "k7 c3"
    editor.cursor.symmetry = MIRROR
    assert editor.notes().labels == {Point.parse("e7"): "A"}
    editor.set_label(Point.parse("e7"), "")
    assert "LB" not in text_of(editor)


def test_variations_are_promoted_reordered_and_deleted():
    editor = library("h8 h9 a1", "h8 i9 a2", "h8 a5", "h8 i9 b3")
    editor.promote()
    assert moves_text(editor.cursor.game) == "h8 i9 b3"
    go(editor, "h8 a5").reorder(-1)
    assert next_moves(go(editor, "h8")) == "i9 a5 h9"
    go(editor, "h8 i9").delete()
    assert next_moves(editor) == "a5 h9"


def test_a_round_of_the_history_keeps_its_moves():
    editor = TreeEditor(game_of_round(play(new_match(), "h8 i9").round), TreeKind.ROUND)
    for change in (editor.delete, editor.promote, lambda: editor.set_rule_and_size(Rule.CARO, 15)):
        go(editor, "h8 i9")
        with pytest.raises(EditError) as error:
            change()
        assert error.value.kind is EditErrorKind.RECORDED
    go(editor, "h8 a1")
    go(editor, "h8 a2").promote()
    assert next_moves(go(editor, "h8")) == "i9 a2 a1"


def test_a_new_size_keeps_each_points_name_or_changes_nothing():
    editor = library("h8 m12")
    editor.set_label(Point.parse("b2"), "A")
    before = text_of(editor)
    with pytest.raises(EditError):
        editor.set_rule_and_size(Rule.RENJU, 9)
    assert text_of(editor) == before
    editor.set_rule_and_size(Rule.CARO, 19)
    assert editor.notes().labels == {Point.parse("b2"): "A"}
    assert (editor.cursor.position.size, moves_text(editor.cursor.game)) == (19, "h8 m12")


def random_edit(editor, random, *, lib_only):
    point = random.choice(NEAR_CENTRE)
    edits = [lambda: editor.play(point)] * 8 + [lambda: editor.cursor.step(-2)] * 3
    edits += [editor.delete, editor.promote, lambda: editor.reorder(random.choice([-1, 1]))]
    edits += [lambda: editor.set_comment(random.choice(["", "好 ]", "a\nb\nc"]))]
    edits += [lambda: editor.merge([library(f"h8 {random.choice('ab')}1").cursor.game])]
    if not lib_only or point in editor.notes().continuations:
        edits += [lambda: editor.set_label(point, "必胜"), lambda: editor.toggle_mark(point)] * 3
    if not lib_only:
        edits += [lambda: editor.cycle_stone(point), lambda: editor.set_rule_and_size("caro", 19)]
    with suppress(Refusal, EditError):
        random.choice(edits)()


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.sample(seed=range(4))
def test_every_edit_can_be_undone_and_redone(seed):
    editor = library()
    random = Random(seed)
    states = [text_of(editor)]
    for _edit in range(60):
        random_edit(editor, random, lib_only=False)
        states.append(text_of(editor))
    for step in (editor.log.undo, editor.log.redo):
        seen = [text_of(editor)]
        with pytest.raises(Refusal, match="nothing to"):
            while True:
                step()
                seen.append(text_of(editor))
        assert set(seen) == set(states)
        assert seen[-1] == states[0 if step == editor.log.undo else -1]


def contents(game):
    return [
        (list(indexes), node.move, node.comment, labels_of(node, 15), marks_of(node, 15))
        for node, indexes in walk(game.root)
    ]


def through_lib(game, losses):
    return read_one(b"".join(write_games([game], Format.LIB, losses)))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.sample(seed=range(4))
def test_a_library_survives_renlibs_format(seed):
    editor = library()
    random = Random(seed)
    for _edit in range(80):
        random_edit(editor, random, lib_only=True)
    losses = set()
    once = through_lib(editor.cursor.game, losses)
    read = contents(once)  # It has more moves where a label has outlived its own.
    assert all(each in read for each in contents(editor.cursor.game))
    assert contents(through_lib(once, losses)) == read
    assert losses == set()


@pytest.mark.parametrize(
    ("text", "moves", "lost"),
    [
        ("(;B[hh];B[aa])", "h8 pass a15", set()),
        ("(;;B[hh]LB[hh:A])", "h8", {Loss.MARKUP_ON_STONES}),
        ("(;AB[hh];W[aa])", "", {Loss.AFTER_SET_UP}),
        ("(;SZ[19]PB[Ann];B[hl];W[aa])", "h8", {Loss.SIZE, Loss.DETAILS, Loss.OUTSIDE_15X15}),
    ],
)
def test_what_renlib_cannot_hold_is_named(text, moves, lost):
    losses = set()
    assert moves_text(through_lib(read_one(text), losses)) == moves
    assert losses == lost
