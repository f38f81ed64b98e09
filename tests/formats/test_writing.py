import pytest

from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.writing import Format, as_json, write_games
from tests.formats.samples import SGF, moves_text, read_all, read_one


@pytest.mark.parametrize(
    ("format", "kept", "lost"),
    [
        (Format.PSQ, ["h8 i9"], {Loss.OTHER_GAMES, Loss.AFTER_A_PASS}),
        (Format.POS, ["h8 i9 pass a1"] * 2, set()),
    ],
)
def test_the_plain_formats_keep_the_main_line_and_say_what_they_lose(format, kept, lost):
    losses = set()
    text = b"".join(write_games(read_all(SGF * 2), format, losses))
    assert [moves_text(game) for game in read_all(text)] == kept
    assert losses == lost | {Loss.VARIATIONS, Loss.COMMENTS, Loss.DETAILS}


def test_json_has_the_set_up_stones_and_who_starts():
    fields = as_json(read_one("(;AB[aa];AW[bb];W[hh])"))
    assert fields["setup"] == {"black": ["a15"], "white": ["b14"]}
    assert fields["first"] == "white"


@pytest.mark.parametrize("format", [Format.PSQ, Format.POS, Format.LIB])
@pytest.mark.parametrize("detail", ["EV[Open]", "DT[2024]", "PB[Ann]"])
def test_a_single_detail_is_not_dropped_in_silence(format, detail):
    losses = set()
    list(write_games(read_all(f"(;{detail};B[hh])"), format, losses))
    assert losses == {Loss.DETAILS}
