"""The page's Python, with a stand-in for the browser."""

import json
from types import SimpleNamespace

import pytest

import engine
from engine import Controls
from engine.loader.discovery import installed_game
from engine.web.address import link_to
from engine.web.keys import read_key
from tests.web.visits import GAMES, Visit


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=snak", "Did you mean 'snake'"),
        ("game=../x.py", "Unknown game"),
        ("mode=none", "Unknown mode"),
        ("level=/etc/passwd", "whole number"),
        ("game=maze&level=99", "no level 99"),
        ("difficulty=", "Unknown difficulty"),
        ("seed=1.5", "whole number"),
        (f"seed={'9' * 5000}", "longer than"),
        ("ticks=-1", "from 0 to"),
        ("ticks=999999999", "from 0 to"),
        ("bot", "needs a number of ticks"),
        ("ticks=1&bot=maybe", "Unknown value for bot"),
        ("set=nothing=1", "Unknown setting"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_address_gets_a_message_and_the_menu(query, message):
    visit = Visit(query)
    assert message in visit.messages
    visit.press(*["Enter"] * 4)
    assert visit.state["tick"] == 0


def test_an_address_is_read_as_people_type_it_and_other_sites_add_to_it():
    visit = Visit("GAME=+Maze&Level=3&seed=5&ticks=0&utm_source=x")
    assert (visit.messages, visit.state["level"], visit.state["seed"]) == ("", 3, 5)


def test_ticks_from_the_address_pass_checkpoints_wait_for_a_key_and_set_no_high_score():
    sim = engine.start("snake", seed=2)
    sim.autoplay(1500)
    visit = Visit("game=snake&seed=2&ticks=1500&bot=1", stored := {})
    visit.frames(3)
    assert visit.state == sim.result()
    assert sim.score > 0
    visit.press(" ")
    visit.frames()
    visit.send("leave")
    assert visit.state["tick"] > 1500
    assert not any("scores.db" in key for key in stored)


def test_the_challenge_link_gives_the_same_game_with_its_changed_settings():
    first = Visit("game=snake&mode=endless&difficulty=hard&set=apples=3&ticks=2000")
    first.frames()
    ((link,),) = first.browser.calls["show_link"]
    assert first.state["status"] == "lost"
    assert Visit(f"{link.partition('?')[2]}&ticks=2000").state == first.state
    first.press("Enter", "ArrowDown", "ArrowDown", "Enter")
    assert first.browser.calls["share"] == [(link,)]


def test_settings_come_back_on_the_next_visit():
    Visit(stored=(stored := {})).press("m")
    visit = Visit(stored=stored)
    visit.press("ArrowDown")
    visit.frames()
    assert visit.browser.calls["play_sound"] == []
    visit.press("m", "ArrowDown")
    visit.frames()
    assert len(visit.browser.calls["play_sound"]) == 1


def test_a_hidden_tab_pauses_lets_go_of_its_keys_and_keeps_the_score():
    visit = Visit("game=centipede&seed=1", stored := {})
    visit.press("Enter")
    visit.send("key_down", "Space", " ", "", False)
    while not visit.state["score"]:
        visit.frames()
    visit.send("leave")
    paused = visit.state
    visit.frames(2)
    assert visit.state == paused
    assert any('scores.db/["score"' in key for key in stored)
    visit.press("p")
    visit.frames()
    assert not visit.tab._shell.sim.world[Controls].held


@pytest.mark.parametrize(
    ("code", "gives", "modifiers", "is_kept"),
    [
        ("Space", " ", "", True),
        ("ArrowDown", "ArrowDown", "shift", True),
        ("KeyR", "r", "ctrl", False),
        ("ArrowLeft", "ArrowLeft", "alt", False),
        ("F5", "F5", "", False),
        ("Tab", "Tab", "", False),
    ],
)
def test_the_games_keys_do_not_scroll_and_the_browsers_own_still_work(code, gives, modifiers, is_kept):
    assert Visit().send("key_down", code, gives, modifiers, True) is is_kept


@pytest.mark.parametrize(
    ("code", "gives", "name"),
    [
        ("KeyQ", "a", "a"),
        ("KeyW", "ц", "w"),
        ("Digit1", "&", "1"),
        ("Slash", "?", "/"),
        ("Numpad4", "4", "left"),
        ("NumpadEnter", "Enter", "enter"),
        ("ShiftRight", "Shift", "shift"),
        ("KeyW", "W", "w"),
    ],
)
def test_keys_are_named_as_in_the_window(code, gives, name):
    assert read_key(code, gives, "").name() == name


def test_a_gamepad_starts_a_game_steers_it_and_pauses_it_when_unplugged():
    visit = Visit("game=centipede")
    visit.frames(pads=[(2, [True], [0, 0])])
    visit.frames(pads=[(2, [False], [-0.9, 0.1])])
    assert list(visit.tab._shell.sim.world[Controls].held) == ["left"]
    visit.frames()
    assert visit.tab._shell.view().page.title == "Paused"


def test_a_site_of_one_game_opens_on_its_menu_and_cannot_be_quit():
    visit = Visit(sources=GAMES[:1])
    visit.press("q")
    visit.frames()
    page = visit.tab._shell.view().page
    assert (page.title, page.rows[-1].label) == ("Centipede", "Settings")


def test_a_dropped_file_that_is_no_replay_is_named():
    visit = Visit()
    visit.send("drop", "cat.png", SimpleNamespace(to_bytes=lambda: b"meow"))
    assert visit.messages.startswith("cat.png: This is not a replay, nor a level")


@pytest.mark.parametrize("budget", [1_500_000, 10])
def test_a_saved_replay_is_downloaded_and_listed_on_later_visits_if_there_is_room(monkeypatch, budget):
    def visit_the_list():
        visit = Visit(stored=stored, sources=GAMES[2:])
        visit.press("ArrowUp", "ArrowUp", "Enter")
        return visit

    monkeypatch.setattr("engine.web.storage.REPLAY_BUDGET", budget)
    first = Visit("game=maze&level=2", stored := {})
    first.press("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "v")
    first.frames(5)
    second = visit_the_list()
    assert (len(first.browser.calls["download"]), "Maze" in second.rows) == (1, budget > 10)
    if budget > 10:
        second.press("Enter", "ArrowDown", "Enter")
        assert second.rows == ["Watch", "Download", "Delete", "Back"]
        assert second.browser.calls["download"] == first.browser.calls["download"]
        second.press("ArrowDown", "Enter", "ArrowDown", "Enter")
        assert visit_the_list().rows == ["Back"]
        assert not any("/replays/" in key for key in stored)


def test_a_challenge_at_a_puzzle_is_to_the_level_in_sight_and_not_the_first_of_the_visit():
    sim = engine.start("maze", seed=1)
    sim.autoplay(45)
    assert (sim.setup.first_level, sim.level) == (1, 2)
    assert "level=2" in link_to(sim, "https://example.org/")


def test_touch_has_a_map_button_only_in_a_level_that_scrolls():
    def extras(level):
        visit = Visit(f"game=maze&level={level}&ticks=0")
        visit.frames()
        return [label for label, _ in json.loads(visit.browser.calls["show_controls"][-1][0])["extras"]]

    mode = installed_game("maze").mode()
    large = next(number for number, level in enumerate(mode.levels, 1) if len(level.rows) > mode.view[1])
    assert (extras(1), extras(large)) == (["Pause", "Undo"], ["Pause", "Undo", "Map"])


@pytest.mark.parametrize("name", ["../../a.toml", "<b>\x1b\n.toml", "..", "con.toml", "é" * 300 + ".toml"])
def test_a_dropped_level_plays_and_is_listed_on_the_next_visit_whatever_its_name(name):
    rows = "\n".join(installed_game("maze").modes[0].levels[0].rows)
    content = f'name = "Mine"\ngame = "maze"\nmap = """\n{rows}\n"""'.encode()
    visit = Visit(stored=(stored := {}))
    visit.send("drop", name, SimpleNamespace(to_bytes=lambda: content))
    assert visit.choose("Start").tab._shell.sim.setup.own_levels[0].name == "Mine"
    assert [file.parent for file in visit.home.rglob("*") if file.is_file() and file.read_bytes() == content] == [
        visit.home / "levels" / "maze"
    ]
    later = Visit(stored=stored)
    later.frames()
    assert "Mine" in later.choose("Maze", "Mods and levels").rows


def test_the_link_to_a_challenge_opens_that_challenge():
    link = link_to(engine.start("centipede", level="Spider season"), "https://example.org/")
    visit = Visit(link.partition("?")[2]).choose("Start")
    assert (visit.tab._shell.sim.setup.own_levels[0].name, visit.tab._shell.run.is_for_a_medal) == (
        "Spider season",
        True,
    )
