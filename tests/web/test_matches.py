"""A page joins and starts matches, over a simulated network."""

from types import SimpleNamespace

import pytest

from engine.net.simulated import CODE, FRAME, Network, SimulatedWire
from tests.web.visits import Visit

RELAY, SNAKE = "wss://relay.example.org/relay", ["games.snake:game"]
DUEL = {"choices": {"mode": "duel"}, "relay": RELAY}


class Socket(SimulatedWire):
    def receive(self):
        return [SimpleNamespace(to_bytes=lambda content=each: content) for each in super().receive()]


class Web:
    def __init__(self, monkeypatch):
        self.network, self.addresses, self.visits = Network(0.02, 0), [], []
        monkeypatch.setattr("engine.web.matches.monotonic", lambda: self.network.now)

    def open_socket(self, address):
        self.addresses.append(address)
        return self.network.wires.setdefault(len(self.addresses), Socket(self.network))

    def visit(self, query="", stored=None, sources=SNAKE, **release):
        self.visits.append(Visit(query, stored, sources, open_socket=self.open_socket, **release))
        self.wait(0.5)
        return self.visits[-1]

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.network.advance()
            for visit in self.visits:
                visit.tab._shell.advance(FRAME)


@pytest.fixture
def web(monkeypatch):
    return Web(monkeypatch)


def start_a_match(web):
    host = web.visit(**DUEL).choose("Play online")
    web.wait(0.5)
    host.choose("Share the link").frames()
    ((link,),) = host.browser.calls["share"]
    return host, link


def test_a_site_with_a_relay_starts_a_match_whose_link_opens_that_site(web):
    host, link = start_a_match(web)
    page, fragment = link.split("#")
    assert (page, fragment) == ("https://example.org/play/", f"match={web.addresses[0]}")
    assert web.addresses[0].startswith(f"{RELAY}/")
    assert host.page.qr_code
    assert host.browser.calls["show_match"] == [(fragment,)]
    assert "Player 2 (you)" in web.visit(f"#{fragment}", **DUEL).rows
    host.choose("Leave").frames()
    assert host.browser.calls["show_match"][-1] == ("",)


def test_a_site_without_a_relay_offers_no_match(web):
    assert "Play online" not in web.visit(choices={"mode": "duel"}).rows


def test_a_game_with_no_menu_offers_a_match_on_its_pause_page(web, tmp_path):
    (tmp_path / "bare.py").write_text(
        "from engine import *\n"
        "game = Game('bare', menu=False, modes=[Mode('two', plugins=[], grid=Grid(9, 9, 8, 8), players=2)])",
        "utf-8",
    )
    visit = web.visit(sources=["./bare.py"], folder=str(tmp_path), relay=RELAY)
    visit.press("Escape")
    visit.choose("Play online")
    web.wait(0.5)
    visit.choose("Start")
    web.wait(3)
    assert visit.tab._shell.run.driver is visit.tab._shell.party.client.driver


def test_a_reload_gives_back_the_same_seat(web):
    host, link = start_a_match(web)
    query, stored = f"#{link.split('#')[1]}", {}
    others = web.visit(query, **DUEL), web.visit(query, stored, **DUEL)
    host.choose("Start")
    web.wait(3)
    for visit in others:
        visit.tab._shell.shut_down()
    assert web.visit(query, stored, **DUEL).tab._shell.party.client.seat == 3


@pytest.mark.parametrize(
    ("relay", "is_allowed"),
    [
        (RELAY, True),
        ("wss://RELAY.example.org:443/relay", True),
        ("wss://example.org/any/path", True),
        ("ws://example.org", False),
        ("wss://example.org:8443", False),
        ("wss://relay.example.org/other", False),
        ("wss://relay.example.org.example.net/relay", False),
        ("wss://example.net\\@example.org", False),
    ],
)
def test_a_page_connects_only_to_its_own_origin_or_its_exports_relay(web, relay, is_allowed):
    visit = web.visit(f"#match={relay}/{CODE}", **DUEL)
    assert bool(web.addresses) == is_allowed
    assert ("a relay that this site does not use" in visit.messages) != is_allowed


def test_half_a_link_gets_a_plain_message(web):
    assert "Copy the whole link" in web.visit(f"#match={RELAY}/{CODE[:9]}", **DUEL).messages


def test_only_a_hosts_site_takes_its_folder_for_a_match(web):
    web.visit(path=CODE)
    assert not web.addresses
    web.visit(path=CODE, is_hosted=True)
    assert web.addresses == [f"wss://example.org/{CODE}"]
