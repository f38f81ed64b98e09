from pathlib import Path

import pytest

from gomoku_tui.storage.network_folder import (
    is_on_network_mount,
    parse_linux_mounts,
    parse_macos_mounts,
)
from tests.storage.helpers import store

LINUX = r"""/dev/sda1 / ext4 rw,relatime 0 0
files:/export /net/our\040homes nfs4 rw,vers=4.2 0 0
tmpfs /net/our\040homes/cache tmpfs rw 0 0
"""
MACOS = """/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)
//ann@files/homes on /net/our homes (smbfs, nodev, nosuid, mounted by ann)
/dev/disk4s1 on /net/our homes/cache (hfs, local)
"""


@pytest.mark.parametrize("mounts", [parse_linux_mounts(LINUX), parse_macos_mounts(MACOS)])
def test_the_nearest_mount_decides(mounts):
    assert is_on_network_mount(Path("/net/our homes/ann"), mounts)
    assert not is_on_network_mount(Path("/net/our homes/cache/ann"), mounts)
    assert not is_on_network_mount(Path("/net/our homes2"), mounts)


def pragmas(database):
    names = ("journal_mode", "synchronous", "fullfsync")
    return [database.fetch_one(f"PRAGMA {name}")[0] for name in names]


def test_a_database_that_moves_to_the_network_leaves_the_write_ahead_log(history, monkeypatch):
    match = store(history, "h8")
    assert pragmas(history.database) == ["wal", 2, 1]
    history.database.close()
    monkeypatch.setattr("gomoku_tui.storage.connections.is_network_folder", lambda folder: True)
    assert pragmas(history.database) == ["delete", 3, 1]
    assert history.load(1) == match
