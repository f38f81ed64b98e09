"""`gomoku backup` and `gomoku restore`."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from gomoku_tui.cli import main
from gomoku_tui.storage import paths, restore
from gomoku_tui.storage.archive import MANIFEST_NAME
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from tests.helpers import BLACK_WINS
from tests.storage.helpers import store
from tools.pty_session import GOMOKU, PtySession
from tools.server_process import ServerProcess


@pytest.fixture
def folder(home, monkeypatch):
    """A data folder with a match, settings and keys."""
    folder = home / "data"
    monkeypatch.setenv("GOMOKU_HOME", str(folder))
    add_match(folder / "games.db")
    add_match(folder / "server/games.db")
    for name in ("player_key", "server/host_key", "棋谱 1.sgf"):
        (folder / name).write_text("first")
    (folder / "settings.toml").write_text("bell = true")
    return folder


@pytest.fixture
def archive(home, folder):
    main(["backup", str(home / "backup.zip")])
    return home / "backup.zip"


@pytest.fixture
def refusal(capsys, monkeypatch):
    monkeypatch.setattr("gomoku_tui.storage.folder_lock._WAIT_SECONDS", 0.01)

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        assert stop.value.code == 1
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


def add_match(path):
    with closing(Database(path)) as database:
        store(History(database), BLACK_WINS)


def match_count(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute("SELECT count(*) FROM matches").fetchone()[0]


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "lock"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def rewrite(archive, changes):
    """A value of None removes the entry."""
    with ZipFile(archive) as old:
        entries = {name: old.read(name) for name in old.namelist()} | changes
    with ZipFile(archive, "w") as new:
        for name, content in entries.items():
            if content is not None:
                new.writestr(name, content)


def test_everything_comes_back_in_a_new_folder_and_is_private(home, folder, archive, monkeypatch):
    monkeypatch.setenv("GOMOKU_HOME", str(home / "new"))
    main(["restore", str(archive)])
    assert contents(home / "new").keys() == contents(folder).keys()
    assert match_count(home / "new/games.db") == match_count(home / "new/server/games.db") == 1
    assert (home / "new/server/host_key").read_text() == "first"
    for path in (archive, home / "new/player_key", home / "new/server/host_key"):
        assert path.stat().st_mode & 0o777 == 0o600


def test_the_settings_travel_from_a_folder_of_their_own(home, folder, monkeypatch):
    settings = home / "config/settings.toml"
    monkeypatch.setattr(paths, "settings_file", lambda: settings)
    settings.parent.mkdir()
    (folder / "settings.toml").rename(settings)
    main(["backup", str(home / "backup.zip")])
    settings.unlink()
    main(["restore", "--force", str(home / "backup.zip")])
    assert settings.read_text() == "bell = true"
    assert not (folder / "settings.toml").exists()


def test_a_backup_holds_what_is_only_in_the_log_and_no_half_transaction(home, folder):
    with closing(Database(folder / "games.db")) as database:
        store(History(database), "h8")
        with closing(sqlite3.connect(folder / "games.db")) as writer:
            writer.execute("DELETE FROM matches")
            main(["backup", str(folder / "inside.zip")])
            main(["backup", "--force", str(folder / "inside.zip")])
    with ZipFile(folder / "inside.zip") as archive:
        assert not [name for name in archive.namelist() if name.endswith(("-wal", "-shm", "zip"))]
        assert match_count(archive.extract("games.db", home)) == 2


def test_a_damaged_database_is_saved_as_it_is(home, folder, capsys):
    (folder / "games.db").write_bytes(b"damaged" * 999)
    main(["backup", str(home / "backup.zip")])
    assert "copied as it is" in capsys.readouterr().err
    with ZipFile(home / "backup.zip") as archive:
        assert archive.read("games.db") == b"damaged" * 999


def test_a_backup_warns_of_damage_behind_the_header(home, folder, capsys):
    main(["backup", str(home / "first.zip")])
    assert not capsys.readouterr().err
    with (folder / "server/games.db").open("r+b") as file:
        file.seek(4096)
        file.write(bytes(4096))
    main(["backup", str(home / "second.zip")])
    assert "server/games.db is damaged" in capsys.readouterr().err


def test_a_backup_says_why_it_is_not_written(home, archive, refusal, monkeypatch):
    assert "--force" in refusal("backup", archive)
    main(["backup", "--force", str(archive)])
    assert "nowhere/b.zip: No such file" in refusal("backup", home / "nowhere/b.zip")
    assert "not a file" in refusal("backup", "--force", home)
    monkeypatch.setenv("GOMOKU_HOME", str(home / "empty"))
    assert "nothing to save" in refusal("backup", home / "b.zip")


def test_only_force_replaces_and_an_old_log_goes_too(folder, archive, refusal):
    with closing(Database(folder / "games.db")) as database:
        store(History(database), "h8")
        log = (folder / "games.db-wal").read_bytes()
    (folder / "games.db-wal").write_bytes(log)  # As after a kill.
    (folder / "player_key").write_text("second")
    (folder / "later").write_text("stays")
    before = contents(folder)
    assert "--force" in refusal("restore", archive)
    assert contents(folder) == before
    main(["restore", "--force", str(archive)])
    assert contents(folder).keys() == before.keys() - {"games.db-wal"}
    assert match_count(folder / "games.db") == 1
    assert (folder / "player_key").read_text() == "first"


def test_a_running_server_is_saved_but_not_restored_over(home, folder, refusal):
    (folder / "server/host_key").unlink()
    with ServerProcess(folder):
        main(["backup", str(home / "backup.zip")])
        assert "is using" in refusal("restore", "--force", home / "backup.zip")
    host_key = (folder / "server/host_key").read_bytes()
    (folder / "server/host_key").unlink()
    main(["restore", "--force", str(home / "backup.zip")])
    assert (folder / "server/host_key").read_bytes() == host_key


def test_a_restore_refuses_while_an_app_runs_or_a_database_is_open(folder, archive, refusal):
    with closing(sqlite3.connect(folder / "games.db")) as connection:
        connection.execute("SELECT * FROM matches").fetchall()
        command = [*GOMOKU, "restore", "--force", archive]
        assert b"is using" in subprocess.run(command, capture_output=True).stderr
    with PtySession(GOMOKU, folder) as app:
        app.wait_for("Two players")
        (folder / "games.db").unlink()  # So only the app's own lock shows that it runs.
        assert "is using" in refusal("restore", "--force", archive)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({MANIFEST_NAME: None}, "not made by gomoku backup"),
        ({MANIFEST_NAME: "[]"}, "damaged"),
        ({MANIFEST_NAME: json.dumps({"format": 2, "files": 7})}, "newer version"),
        ({"games.db": b"SQLite format 3\0".ljust(63, b"\0") + b"\x63"}, "newer version"),
        ({"player_key": None}, "incomplete (player_key)"),
        ({"../outside": "x"}, "no backup has"),
        ({"server/../../outside": "x"}, "no backup has"),
        ({"..\\outside": "x"}, "no backup has"),
        ({"C:outside": "x"}, "no backup has"),
        ({"server/lock": ""}, "no backup has"),
    ],
)
def test_a_bad_archive_changes_nothing(home, archive, refusal, changes, message):
    rewrite(archive, changes)
    before = contents(home)
    assert message in refusal("restore", "--force", archive)
    assert contents(home) == before


def test_nothing_is_written_by_a_full_path_or_through_a_link(home, folder, archive, refusal):
    (folder / "server").rename(home / "elsewhere")
    (folder / "server").symlink_to(home / "elsewhere")
    main(["backup", "--force", str(archive)])
    assert "leads out" in refusal("restore", "--force", archive)
    rewrite(archive, {str(home / "outside"): "x"})
    assert "no backup has" in refusal("restore", "--force", archive)
    assert not (home / "outside").exists()


def test_a_cut_spoilt_or_missing_file_is_named(home, archive, refusal):
    whole = archive.read_bytes()
    for spoilt in (whole[:-30], whole[:200], whole[:200] + bytes(50) + whole[250:]):
        archive.write_bytes(spoilt)
        assert "damaged or incomplete" in refusal("restore", "--force", archive)
    archive.write_text("")
    assert "not made by" in refusal("restore", archive)
    assert "No such file" in refusal("restore", home / "missing.zip")


def test_a_disk_that_fills_up_changes_nothing(folder, archive, refusal, monkeypatch):
    def copy(source, target):
        if "host_key" in target.name:
            raise OSError(28, "No space left on device")
        target.write(source.read())

    add_match(folder / "games.db")
    before = contents(folder)
    monkeypatch.setattr(restore.shutil, "copyfileobj", copy)
    assert "No space left on device. Nothing was restored" in refusal("restore", "--force", archive)
    assert contents(folder) == before


def test_a_restore_that_stops_halfway_says_so_and_can_be_repeated(
    folder, archive, refusal, monkeypatch
):
    def replace(source, target):
        if target.name == "host_key":
            raise OSError(13, "Permission denied")
        source.rename(target)

    names = contents(folder).keys()
    (folder / "server/host_key").write_text("second")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        assert "host_key: Permission denied. Some files" in refusal("restore", "--force", archive)
    (folder / "server/host_key.restore-new").write_text("fir")  # As after a kill.
    main(["restore", "--force", str(archive)])
    assert contents(folder).keys() == names
    assert (folder / "server/host_key").read_text() == "first"


def test_a_damaged_database_comes_back_with_its_own_log(home, folder):
    (folder / "games.db").write_bytes(b"damaged" * 999)
    main(["backup", str(home / "backup.zip")])
    rewrite(home / "backup.zip", {"games.db-wal": "the latest games"})
    main(["restore", "--force", str(home / "backup.zip")])
    assert (folder / "games.db-wal").read_text() == "the latest games"
