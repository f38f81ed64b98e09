import json
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from gomoku_tui.cli import main
from tests.cli.test_games import run_failing
from tests.formats.samples import moves_text, read_one

OPEN_THREE = "h8a1i8a3j8"
MARKED = "(;SZ[5];B[cc];W[bb]LB[aa:<A]TR[cc];B[ee])"


def solve(capsys, *arguments):
    main(["solve", *arguments, "--json"])
    return json.loads(capsys.readouterr().out)


def test_solve_gives_a_win_with_its_line(capsys):
    answer = solve(capsys, f"{OPEN_THREE}a5")
    assert (answer["result"], len(answer["line"])) == ("win", 3)
    assert "defences" not in answer


def test_solve_lists_the_defences(capsys):
    answer = solve(capsys, OPEN_THREE, "--by", "fours", "--defences")
    assert (answer["result"], answer["line"]) == ("none", [])
    assert (answer["defences"], answer["unproven"]) == (["g8", "k8"], [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", f"{OPEN_THREE}a5k8a7l8"], "is over"),
        (["solve", "h8", "--time", "0"], "give the seconds"),
        (["convert", "h8", "--to", "svg", "--move", "2"], "ends at move 1"),
        (["convert", "h8", "--to", "sgf", "--move", "1"], "for a diagram"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(capsys, arguments, cause):
    with pytest.raises(SystemExit, match=r"[12]"):
        main(arguments)
    assert cause in capsys.readouterr().err


def diagram(home, capsysbinary, format):
    (home / "game.sgf").write_text(MARKED)
    main(["convert", str(home / "game.sgf"), "--to", format, "--move", "2"])
    return capsysbinary.readouterr().out


def test_a_text_diagram_has_numbers_labels_and_marks(home, capsysbinary):
    assert diagram(home, capsysbinary, "text").decode().splitlines()[:4] == [
        "   A    B    C    D    E",
        " 5 <A   .    .    .    .",
        " 4 .    O2   .    .    .",
        " 3 .    .    [X1] .    .",
    ]


def test_svg_and_png_diagrams_show_the_stones(home, capsysbinary):
    svg = ElementTree.fromstring(diagram(home, capsysbinary, "svg"))
    assert "<A" in [element.text for element in svg]
    assert [element.get("r") for element in svg].count("18.5") == 2
    image = Image.open(BytesIO(diagram(home, capsysbinary, "png"))).convert("L")
    assert image.getpixel((170, 156)) < 70 < 200 < image.getpixel((94, 108))


def test_analyse_takes_moves_and_writes_its_findings_once(capsys, home, monkeypatch):
    monkeypatch.setattr("gomoku_tui.study.reviewer._NODES", 3000)
    monkeypatch.setattr("gomoku_tui.study.reviewer._SECOND_LOOK_NODES", 3000)
    path = home / "out.sgf"
    main(["analyse", f"{OPEN_THREE}a5o1", "-o", str(path)])
    first = path.read_text()
    assert "BM[1]" in first
    assert "C[7. o1: Black missed an open four. Better: " in first
    assert moves_text(read_one(first)) == "h8 a1 i8 a3 j8 a5 o1"
    assert "--force" in run_failing(capsys, "analyse", path, "-o", path).err
    main(["analyse", str(path), "-o", str(path), "--force"])
    assert path.read_text() == first
