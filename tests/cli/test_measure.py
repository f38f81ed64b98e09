import pytest

from gomoku_tui.cli import main
from tests.helpers import fake_engine

QUICK = ["--games", "4", "--parallel", "1", "--seed", "1", "--size", "9"]


def test_the_bench_signature_repeats(capsys):
    main(["bench", "--depth", "4"])
    first = capsys.readouterr().out.splitlines()
    main(["bench", "--depth", "4"])
    second = capsys.readouterr().out.splitlines()
    assert second[:-1] == first[:-1]  # The last line is the speed.
    *position_lines, total_line, _speed_line = first
    total = sum(int(line.split()[-1]) for line in position_lines)
    assert total_line == f"Nodes: {total}"


def test_arena_reads_openings_and_reports(capsys, home):
    (home / "o.txt").write_text("# 开局\r\n\r\n1. E5, 2. a1 \r\nc3d4e3", "utf-8-sig")
    main(["arena", "6", "1", *QUICK, "--openings", str(home / "o.txt"), "--sprt", "0,20"])
    report = capsys.readouterr().out
    assert "Level 6 against Level 1: +4 -0 =0 in 4 games" in report
    for part in ("Elo +", "undecided", "Level 1: ", "ms a move"):
        assert part in report


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
@pytest.mark.parametrize(
    ("text", "message"),
    [("e5 # 开局\ne5e5", "line 2: not a legal move: e5"), ("# x", "no openings")],
)
def test_a_bad_openings_file_is_named(capsys, home, text, message, encoding):
    (home / "o.txt").write_text(text, encoding)
    with pytest.raises(SystemExit):
        main(["arena", "2", "1", "--openings", str(home / "o.txt")])
    assert message in capsys.readouterr().err


def test_a_forfeit_is_void_not_won(capsys):
    with pytest.raises(SystemExit):
        main(["arena", "1", fake_engine("cheats"), *QUICK])
    output = capsys.readouterr()
    assert output.out == ""
    assert output.err.count("That game is void.") == 4
