import socket

import ifaddr
import pytest

from gomoku_tui.play.lobby import NetworkError
from gomoku_tui.protocol.address import Address, reachable_as, socket_error_cause, split_name


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" Example.org ", "example.org:2323"),
        ("１０。0.0.1：22", "10.0.0.1:22"),
        ("::1", "[::1]:2323"),
        ("ssh://[::1]:7/", "[::1]:7"),
    ],
)
def test_addresses_as_people_type_them(text, address):
    assert str(Address.parse(text)) == address


@pytest.mark.parametrize("text", ["", "a b", "host:", "host:0", "host:99999"])
def test_a_bad_address(text):
    with pytest.raises(NetworkError):
        Address.parse(text)


@pytest.mark.parametrize(
    ("text", "name"), [("host:7", ""), ("NAME@host:7", ""), (" ssh://Ann@host:7", "Ann")]
)
def test_a_name_may_come_before_the_address(text, name):
    assert split_name(text) == (name, "host:7")


@pytest.mark.parametrize(
    ("name", "shown"), [("ann", "ann"), ("a b;", "'a b;'"), ("-oProxyCommand", "NAME")]
)
def test_a_name_in_an_ssh_line_is_one_word(name, shown):
    assert Address("host").ssh("new", name=name) == f"ssh -t -p 2323 {shown}@host new"


def test_a_failed_look_up_is_not_named_by_its_number():
    assert socket_error_cause(socket.gaierror(8, "nodename not known")) == "nodename not known"


def test_the_address_to_show_is_the_local_networks(monkeypatch):
    ips = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 8, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert reachable_as("0.0.0.0") == "192.168.1.5"
    assert reachable_as("127.0.0.1") == "127.0.0.1"
