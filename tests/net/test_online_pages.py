"""Two or three shells in one match, over a simulated network."""

from dataclasses import replace

import pytest

from engine import Player, Position
from engine.loader.choices import choose
from engine.net.simulated import FRAME, Network
from engine.shell import Shell
from engine.shell.host import DESKTOP
from engine.shell.party import Party
from engine.systems.score import Score
from engine.userdata.home import home, saved_replays

LINK = "http://127.0.0.1:1/a-simulated-match-code/"


class Table:
    def __init__(self, game="snake", mode="duel", people=2, **choices):
        self.network, self.setup, self.shells = Network(0.04, 0.01), choose(game, mode=mode, seed=1, **choices), []
        for _ in range(people):
            self.add()

    def add(self, token=None):
        client = self.network.client(token or f"person {len(self.shells)}", self.setup, hosts=not self.shells)
        self.shells.append(Shell(Party(client, LINK)))
        self.wait(0.7)
        return self.shells[-1]

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.network.advance()
            for shell in self.shells:
                if not shell.waiting:
                    shell.advance(FRAME)

    def start(self):
        choose_row(self.shells[0], "Start")
        self.wait(3.3)
        return self.shells


def labels(shell):
    return [row.label for row in shell.view().page.rows]


def choose_row(shell, label):
    shell.hover(labels(shell).index(label))
    shell.press("enter")


def place_of(shell, seat):
    world = shell.run.driver.confirmed.world
    return next((at.x, at.y) for _, (player, at) in world.query(Player, Position) if player.number == seat)


def test_the_lobby_shows_the_link_the_seats_and_their_delay():
    host, friend = Table().shells
    assert LINK in host.view().page.text
    assert labels(host) == ["Start", "Player 1 (you)", "Player 2", "Leave"]
    assert labels(friend)[1:3] == ["Player 1 (host)", "Player 2 (you)"]
    assert "You are player 2." in friend.view().page.text


def test_the_menu_offers_online_play_only_for_a_mode_of_several():
    network = Network(0.01, 0)
    host = replace(DESKTOP, invite=lambda setup: Party(network.client("host", setup, hosts=True), LINK))
    game = choose("snake").game
    for mode in game.modes:
        shell = Shell(game, host=host)
        choose_row(shell, mode.title)
        assert ("Play online" in labels(shell)) == (mode.player_counts[-1] > 1)


@pytest.mark.parametrize("key", ["left", "a"])
def test_any_players_keys_work_the_seat_at_this_screen(key):
    table = Table("centipede", "team")
    host, friend = table.start()
    table.wait(2.5)
    before = place_of(host, 1), place_of(host, 2)
    friend.press(key)
    table.wait(0.5)
    assert place_of(host, 1) == before[0]
    assert place_of(host, 2)[0] < before[1][0]


def test_each_screen_marks_its_own_piece():
    for seat, shell in enumerate(Table().start(), 1):
        (mark,) = (figure for figure in shell.view().frame.things if figure.art.name == "own mark")
        assert shell.sim.world.get(mark.entity, Player).number == seat


def test_the_mark_does_not_lie_under_its_own_snake():
    for shell in Table().start():
        things = list(shell.view().frame.things)
        (mark,) = (figure for figure in things if figure.art.name == "own mark")
        assert all(abs(each.x - mark.x) + abs(each.y - mark.y) > 8 for each in things if each != mark)


def test_a_host_whose_relay_others_need_is_asked_before_leaving_the_lobby():
    host, stopped = Table().shells[0], []
    host.screen.party = replace(host.party, stop_relay=lambda: stopped.append(True))
    host.press("escape")
    assert not stopped
    choose_row(host, "End it")
    assert stopped
    assert host.closed


def test_no_page_and_no_lost_focus_stops_the_game_and_nothing_goes_back():
    table = Table("centipede", "team")
    host, friend = table.start()
    friend.interrupt()
    friend.press("backspace")
    friend.press("escape")
    choose_row(friend, "Settings")
    table.wait(3)
    assert abs(friend.sim.tick - host.sim.tick) < 10 < friend.sim.tick - 170
    assert not host.run.driver.bots


def test_a_round_ends_for_both_and_the_host_calls_a_rematch():
    table = Table()
    host, friend = table.start()
    for _ in range(120):
        table.wait(1)
        host.press("left")
        friend.press("down")
        if host.view().page:
            break
    table.wait(2)
    assert host.view().page.title == friend.view().page.title
    assert "Rematch" not in labels(friend)
    choose_row(host, "Rematch")
    table.wait(0.5)
    assert "You are player 2" in friend.view().notice
    for shell in table.shells:
        shell.shut_down()
    assert not list(home().glob("**/*.*"))  # no score, and no run to continue


def test_a_removed_player_is_told_and_a_late_one_takes_the_seat():
    table = Table("centipede", "team")
    host, friend = table.start()
    host.press("escape")
    choose_row(host, "Player 2")
    choose_row(host, "Remove")
    table.wait(1)
    assert friend.view().page.text == ("The host has removed you from this match.",)
    assert host.run.driver.bots == {2}
    late = table.add()
    table.wait(1.5)
    assert late.view().records[0].value == "P2"
    table.add()
    table.wait(1.5)
    assert table.shells[-1].view().records[0].value == "watch"


def test_games_that_differ_stop_and_each_side_keeps_a_replay():
    table = Table("centipede", "team")
    host, friend = table.start()
    friend.run.driver.confirmed.world[Score].points += 1
    table.wait(3)
    assert host.view().page.title == friend.view().page.title == "The game has stopped"
    assert len(saved_replays()) == 2


def test_a_host_whose_relay_others_need_is_asked_before_leaving():
    table = Table()
    lobby = table.shells[0].screen
    lobby.party = replace(lobby.party, stop_relay=lambda: None)
    host, _ = table.start()
    host.press("escape")
    assert any(figure.art.name == "own mark" for figure in host.view().frame.things)
    host.press("q")
    assert "ends for everyone" in host.view().page.text[0]
    host.press("escape")
    choose_row(host, "Leave the match")
    assert host.view().page.title == "End the match for everyone?"
    choose_row(host, "End it")
    assert host.closed
