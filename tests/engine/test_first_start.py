from random import Random
from threading import Event

import pytest

from gomoku_tui import Position, Rule
from gomoku_tui.core.point import all_points
from gomoku_tui.engine import cache
from gomoku_tui.engine.loader import Loader
from gomoku_tui.study.short_wins import blocks_of_four, five_points
from tests.engine.manager import Manager


@pytest.fixture
def compiling(monkeypatch):
    """The manager of an engine whose compiling does not end."""
    test_is_over = Event()
    monkeypatch.setattr(Loader, "_load", lambda _self: test_is_over.wait())
    monkeypatch.setattr(cache, "is_complete", lambda: False)
    manager = Manager()
    manager.send("INFO timeout_turn 0")
    yield manager
    manager.end()
    test_is_over.set()


def test_about_is_answered_first_and_start_at_once(compiling):
    assert compiling.ask("ABOUT").startswith('name="gomoku-tui"')
    assert compiling.ask("START 15") == "OK"
    assert compiling.messages == []
    assert len(compiling.ask("SWAP2BOARD", "DONE").split()) == 3
    assert compiling.ask("SOLVE b fours") == "SOLVED unknown"


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.sample(rule=[Rule.RENJU])
def test_meanwhile_it_plays_legally_makes_fives_and_blocks_fours(compiling, rule):
    random = Random(1)
    blocks_made = 0
    for _game in range(6):
        position = Position.empty(size=9, rule=rule)
        while not position.outcome:
            move = compiling.move_in(position)
            fives, blocks = five_points(position, position.to_move), blocks_of_four(position)
            assert move in (fives or blocks or [move]) or (rule == "caro" and not fives)
            blocks_made += bool(blocks)
            if random.random() < 0.2:
                move = random.choice(list(filter(position.is_legal, all_points(9))))
            position = position.play(move)
    assert blocks_made


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A complete cache of two files."""
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    monkeypatch.setattr(cache, "write_failed", Event())
    (tmp_path / "engine").mkdir()
    for name in ("table.npy", "engine/search.nbc"):
        (tmp_path / name).write_bytes(b"right")
    cache.record_new_files()
    cache.mark_complete()
    return tmp_path


def start_again():
    return cache.is_usable.__wrapped__()


def test_a_sound_cache_is_kept(folder):
    assert (start_again(), cache.is_complete(), (folder / "table.npy").exists()) == (True,) * 3


@pytest.mark.parametrize("content", [b"", b"wrong", b"[1]", None])
@pytest.mark.parametrize("name", ["table.npy", "engine/search.nbc", "checksums.json"])
def test_a_damaged_or_missing_file_is_made_again(folder, name, content):
    (folder / name).unlink()
    if content is not None:
        (folder / name).write_bytes(content)
    assert (start_again(), cache.is_complete()) == (True, False)
    assert all(path.read_bytes() == b"right" for path in folder.rglob("*.n*"))


def test_a_cache_that_refused_a_file_is_not_complete(folder):
    (folder / "complete").unlink()
    cache.store("no such folder/table.npy", b"right")
    cache.mark_complete()
    assert not cache.is_complete()


def test_each_install_has_its_own_folder(tmp_path, monkeypatch):
    folders = set()
    for install in ("one", "two"):
        monkeypatch.setattr(cache, "__file__", str(tmp_path / install / "cache.py"))
        folders.add(cache.folder.__wrapped__())
    assert len(folders) == 2
