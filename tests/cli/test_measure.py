import pytest

from gomoku_tui.cli import main
from tests.helpers import fake_engine

QUICK = ["--games", "4", "--parallel", "1", "--seed", "1", "--size", "9"]


def test_the_bench_signature_repeats(capsys):
    main(["bench", "--depth", "4"])
    first = capsys.readouterr().out.splitlines()
    main(["bench", "--depth", "4"])
    assert capsys.readouterr().out.splitlines()[:-1] == first[:-1]
    assert first[-2] == f"Nodes: {sum(int(line.split()[-1]) for line in first[:-2])}"


def test_arena_reads_openings_and_reports(capsys, home):
    (home / "o.txt").write_text("# 开局\r\n\r\n1. E5, 2. a1 \r\nc3d4e3", "utf-8-sig")
    main(["arena", "6", "1", *QUICK, "--openings", str(home / "o.txt"), "--sprt", "0,20"])
    report = capsys.readouterr().out
    assert "Level 6 against Level 1: +4 -0 =0 in 4 games" in report
    assert all(part in report for part in ("Elo +", "undecided", "Level 1: ", "ms a move"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
@pytest.mark.parametrize(
    ("text", "complaint"),
    [("e5 # 开局\ne5e5", "line 2: not a legal move: e5"), ("# x", "no openings")],
)
def test_a_bad_openings_file_is_named(capsys, home, text, complaint, encoding):
    (home / "o.txt").write_text(text, encoding)
    with pytest.raises(SystemExit):
        main(["arena", "2", "1", "--openings", str(home / "o.txt")])
    assert complaint in capsys.readouterr().err


def test_a_forfeit_is_void_not_won(capsys):
    with pytest.raises(SystemExit):
        main(["arena", "1", fake_engine("cheats"), *QUICK])
    output = capsys.readouterr()
    assert (output.out, output.err.count("That game is void.")) == ("", 4)
