import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku_tui.i18n.spacing import UNBREAKABLE, sentences


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("Ann’s move: (h8).", ["Ann’s ", "move: ", "(h8)."]),
        ("下在 j8。叫“四”，好", ["下", "在 ", "j8。", "叫", "“四”，", "好"]),
        ("追胜（VCT）。", ["追", "胜", "（VCT）。"]),
    ],
)
def test_a_line_breaks_between_characters_and_keeps_its_punctuation(text, pieces):
    assert UNBREAKABLE.findall(text) == pieces


@given(st.text("a8 \u3000四，（“”…").filter(str.strip))
def test_no_character_is_left_out(text):
    assert "".join(UNBREAKABLE.findall(text)) == text


def test_only_english_sentences_have_a_space_between_them():
    assert sentences("Correct.", "", "Go on.") == "Correct. Go on."
    assert sentences("", "正确。", "请继续。") == "正确。请继续。"
