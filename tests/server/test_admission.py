import re

import pytest


@pytest.mark.parametrize("name", ["ann", "ANN", "аnn", "a\u200bnn", "ａｎｎ", "ann#", "\x1bann"])
@pytest.mark.parametrize("key", ["another key", ""])
def test_a_name_like_one_that_is_taken_gets_a_tag(local_server, name, key):
    local_server.bot("ann").client_session.end()
    imitator = local_server.bot(name, key)
    assert re.search("#[0-9a-f]{4}$", imitator.last("welcome")["name"])
    assert local_server.bot("ann").last("welcome")["name"] == "ann"


def test_a_guest_keeps_name_and_seat_by_the_rejoin_code_alone(local_server):
    guest = local_server.bot("gus", key="")
    welcome = guest.last("welcome")
    guest.ask("create")
    guest.client_session.end()

    without_code = local_server.bot("gus", key="")
    assert without_code.last("welcome")["table"] == ""
    with_wrong_code = local_server.bot("gus", key="", rejoin="AAAAAAAAAA")
    assert with_wrong_code.last("bye")["reason"] == "unknown_guest"
    with_code = local_server.bot("gus", key="", rejoin=welcome["rejoin"].lower())
    assert with_code.last("welcome") == {**welcome, "table": guest.table["code"]}
