import json
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from gomoku_tui.core.actions import Change, Command
from gomoku_tui.core.match import MatchEnd, MatchOutcome
from gomoku_tui.core.refusal import Reason
from gomoku_tui.protocol import codec, match_codec, wire
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.protocol.features import Feature
from tests.helpers import BLACK_WINS, act, new_match, play


def fields_of(match):
    return json.loads(bytes(match_codec.match_to_wire(match)))


def match_from(fields):
    return match_codec.match_from_wire(msgspec.Raw(json.dumps(fields)))


@pytest.mark.parametrize(
    "line", [b"{", b"[]", b"{}", b'{"type": "\xff"}', b'{"a":' + b"[" * 100_000]
)
def test_a_malformed_line_is_a_wire_error(line):
    with pytest.raises(WireError):
        codec.decode_client_message(line)
    with pytest.raises(WireError):
        codec.decode_server_message(line)


@pytest.mark.parametrize("steps", [["h8", "h8"], ["nowhere"], ["z99"], ["white"]])
def test_an_illegal_step_is_a_wire_error(steps):
    fields = fields_of(new_match(networked=True))
    fields["rounds"][0]["steps"] = steps
    with pytest.raises(WireError):
        match_from(fields)


def test_the_unassisted_term_survives_the_wire():
    match = new_match(networked=True, assisted=False)
    assert match_from(fields_of(match)) == match


def test_an_abandoned_match_has_an_outcome_and_no_winner():
    fields = fields_of(act(new_match(networked=True), Command.ABANDON))
    assert fields["outcome"] == {"reason": "abandoned", "winner": None}
    assert fields["winner"] is None
    assert match_from(fields).outcome == MatchOutcome(MatchEnd.ABANDONED)


def test_without_the_outcome_field_the_rounds_give_it():
    fields = fields_of(play(new_match(networked=True, wins=1), BLACK_WINS))
    assert fields.pop("outcome") == {"reason": "score", "winner": 0}
    assert match_from(fields).outcome == MatchOutcome(MatchEnd.SCORE, 0)


def test_the_protocols_page_names_every_code():
    page = (Path(__file__).parents[2] / "docs/wire-protocol.md").read_text()
    message_types = [*get_args(wire.ClientMessage), *get_args(wire.ServerMessage)]
    codes = [message_type.__struct_config__.tag for message_type in message_types]
    codes += [codec.code_of(member) for member in (*Reason, *Change, *MatchEnd, *Feature)]
    never_sent = {"ended_early", "missing_feature", "offline", "redone", "nothing_to_redo"}
    assert {code for code in codes if f"`{code}`" not in page} == never_sent
