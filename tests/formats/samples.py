"""A small file in each format, and short ways to read one."""

import pytest

from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.reading import read_games

SGF = """(;GM[1]FF[4]CA[UTF-8]PB[张三]PW[B\\]ob]RU[Soosyrv-8]RE[W+R]C[誠 評]
;B[hh]LB[aa:x]
(;W[ig];B[]
;W[ao])
(;W[ii]C[why not \\\\];AB[aa:ab]AE[hh]PL[W]))"""
PSQ = "Piskvorky 20x20, 11:11, 0\n1,1,0\n20,20,5\n3,4,0\n张三.zip\nTwo.zip\n-1\n1,Fastgame\n"
RIF = """<?xml version="1.0" encoding="UTF-8"?>
<database><rules><rule id="1" name="Gomoku Swap2"/></rules>
<players><player id="1" name="三" surname="张"/></players>
<games><game id="1" rule="1" black="1" white="9" bresult="0.5">
<move>h8 i9
a1</move><info>a &amp; b</info></game></games></database>"""
POS = "# 一局\n1. H8, 2.i9\n3) a1 pass"
LIB_HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
LIB_EMPTY_ROOT = b"\0\0"
# h8 with the comment "hi", then either i9, or a15 with the label "A".
LIB_MOVES = b"\x78\x08hi\0\0" + b"\x69\xc0" + b"\x01\x41\0\x01A\0"
LIB = LIB_HEADER + LIB_EMPTY_ROOT + LIB_MOVES


def read_all(data, file_name=""):
    if isinstance(data, str):
        data = data.encode()
    return [lazy_game() for lazy_game in read_games(data, file_name)]


def read_one(data, file_name=""):
    [game] = read_all(data, file_name)
    return game


def error_of(data):
    """The kind, text and line of the error that reading raises."""
    with pytest.raises(FormatError) as raised:
        read_all(data)
    error = raised.value
    return error.kind, error.text, error.line


def moves_text(game):
    return " ".join(map(str, game.moves()))
