import pytest

from gomoku_tui.storage import paths
from gomoku_tui.storage.problems import ProblemKind
from gomoku_tui.storage.settings import Settings, SettingsFile, Terms

VERSION_1 = """\
version = 1
theme = "paper"  # for daylight
language = "zh"
ascii = true

[last_match]
names = ["Ann", "张三"]
rule = "Renju"
opening = "swap2"
size = 19
wins = 3
first = 2
keep_colours = true
clock = "5+3"
move_time = 30
"""
TERMS = Terms(("Ann", "张三"), "renju", "swap2", 19, 3, "2", True, "5+3", "30")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_version_1_reads_however_it_was_saved(home, encoding, newline):
    (home / "s.toml").write_text(VERSION_1, encoding, newline=newline)
    settings = SettingsFile(home / "s.toml").current
    assert settings == Settings(theme="paper", language="zh", ascii=True, last_match=TERMS)


def test_a_change_keeps_comments_and_what_another_copy_wrote(home):
    (home / "s.toml").write_text(VERSION_1, "utf-8")
    one, other = SettingsFile(home / "s.toml"), SettingsFile(home / "s.toml")
    one.update(language="en")
    other.update(last_match=Terms(size=9))
    saved = SettingsFile(home / "s.toml").current
    assert (saved.language, saved.last_match.size) == ("en", 9)
    assert "# for daylight" in (home / "s.toml").read_text("utf-8")


@pytest.mark.parametrize(
    "data",
    [
        b"theme = ",
        b"theme = 'pink'",
        b"them = 'paper'",
        b"version = 2",
        b"level = 0.5",
        b"\xff\x00\x81",
    ],
)
def test_a_broken_file_gives_the_defaults_and_is_not_overwritten(home, data):
    (home / "s.toml").write_bytes(data)
    file = SettingsFile(home / "s.toml")
    assert (file.current, file.problem.kind) == (Settings(), ProblemKind.SETTINGS_BROKEN)
    file.update(theme="paper")
    assert (file.current.theme, (home / "s.toml").read_bytes()) == ("paper", data)


def test_a_failed_save_is_reported_once(home):
    (home / "file").touch()
    file = SettingsFile(home / "file/s.toml")
    problems = []
    file.on_problem = problems.append
    file.update(theme="paper")
    file.update(theme="kaya")
    assert [problem.kind for problem in problems] == [ProblemKind.SETTINGS_UNSAVED]


def test_gomoku_home_moves_every_file(home):
    assert paths.settings_file().parent == paths.database_file().parent == home


def test_a_private_file_stays_private(home):
    (path := home / "settings.toml").touch(0o600)
    SettingsFile(path).update(theme="paper")
    assert (path.stat().st_mode & 0o777, "paper" in path.read_text()) == (0o600, True)


def test_a_keyword_may_be_in_any_case(home):
    (home / "s.toml").write_text("[analysis]\nsolve_by = 'Fours'")
    assert SettingsFile(home / "s.toml").current.analysis.solve_by == "fours"


@pytest.mark.parametrize("text", ["a = " + "[" * 2000, "a." * 2000 + "a = 1"], ids=["list", "keys"])
def test_a_file_that_is_nested_too_deeply_gives_the_defaults(home, text):
    (home / "s.toml").write_text(text)
    settings = SettingsFile(home / "s.toml")
    assert (settings.current, settings.problem.kind) == (Settings(), ProblemKind.SETTINGS_BROKEN)


def test_a_home_of_no_known_user_is_a_plain_name(monkeypatch):
    monkeypatch.setenv("GOMOKU_HOME", "~no-such-user")
    assert paths.data_folder().name == "~no-such-user"
