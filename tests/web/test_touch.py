"""A phone's controls, and the browser's own habits, with a stand-in for the browser."""

import json
from datetime import date
from pathlib import Path

import pytest

import engine
from engine import Binding, Controls, Grid, Mode
from engine.loader.discovery import installed_games
from engine.loader.sources import import_game
from engine.shell.input.touch import gear_for
from engine.web.wording import reword
from tests.web.visits import Visit

EXAMPLES = Path(__file__).parents[2] / "examples"
OWN_PAGES = """
from engine import *

plugin = Plugin("pages")

@plugin.on(GameStarted)
def begin(world, _):
    world.spawn(Position(20, 20), Box(20, 20, "red"), Clickable())
    world.spawn(Position(20, 60), Box(20, 20, "blue"), Draggable())
    world.spawn(Position(50, 90), Text("{zap} {left} {other}"))
    open_overlay(world, "story")

@plugin.system(Phase.THINK, during="story")
def read_on(world):
    if "ui_accept" in world[Controls].pressed:
        close_overlay(world)

@plugin.on(Clicked)
def pay(world, _):
    award(world, 1)

keys = [Binding("zap", "z", "Zap it"), Binding("poke", "click", "Poke")]
mode = Mode("only", plugins=[plugin], grid=Grid(10, 10, 10, 10), bindings=keys, sticks=["move", "aim"], rewind=False)
game = Game("own", modes=[mode], menu=False)
"""


class Phone(Visit):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.send("open", True)
        self.frames()

    @property
    def controls(self):
        return json.loads(self.browser.calls["show_controls"][-1][0])

    @property
    def world(self):
        return self.tab._shell.sim.world

    def touch(self, *places):
        """Puts a finger down at the first place on the screen, moves it through the rest, and lifts it."""
        for number, place in enumerate(places):
            self.send("finger_move" if number else "finger_down", *place)
            self.frames(len(places) > 1)
        self.send("finger_up")
        self.frames()

    def on_the_board(self, x, y):
        return self.tab._picture.projection.to_screen(x, y)[:2]

    def tap(self, *labels):
        for label in labels:
            wanted = (self.rows.index(label), 1, "") if label in self.rows else (0, 0, label)
            rect = next(each.rect for each in self.tab._picture.buttons if each[1:] == wanted)
            self.touch((rect.x + rect.width - 2, rect.y + 2))
        return self

    def frames(self, count=1, pads=()):
        for _ in range(count):
            self.send("frame", 1 / 15, 640, 1136, json.dumps(pads), 2)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(OWN_PAGES, "utf-8")
    return Phone(sources=[f"./{'../' * len(Path.cwd().parts)}{tmp_path.relative_to(tmp_path.anchor)}/own.py"])


@pytest.mark.parametrize("mode", [mode for game in installed_games() for mode in game.modes], ids=lambda it: it.name)
def test_touch_reaches_every_binding_but_a_scale_of_digits_and_a_second_way_to_steer(mode):
    gears = [gear_for(mode, mode.bindings, seat) for seat in mode.seats]
    keys = {key for gear in gears for key in (*gear.cross.values(), *dict(gear.buttons).values())}
    left_out = {each.actions[0] for each in mode.bindings if each.keys and keys.isdisjoint(each.keys)}
    assert all(action.startswith(("speed_", "turn_")) for action in left_out)


@pytest.mark.parametrize(
    ("example", "ways", "labels"),
    [
        ("stack", ["left", "right", "down"], ["Drop", "Turn"]),
        ("rocks", ["left", "right"], ["Fire", "Thrust"]),
        ("flutter.py", [], ["Flap"]),
    ],
)
def test_only_directions_are_on_the_cross_and_each_other_action_has_a_labelled_button(example, ways, labels):
    mode = import_game(EXAMPLES / example).mode()
    gear = gear_for(mode, mode.bindings)
    assert (list(gear.cross), list(dict(gear.buttons))) == (ways, labels)


def test_a_game_of_digits_alone_gets_a_button_for_each():
    bindings = [Binding(f"cell_{number}", str(number), "Pick") for number in range(1, 10)]
    mode = Mode("only", plugins=[], grid=Grid(3, 3, 8, 8), bindings=bindings)
    assert gear_for(mode, bindings).buttons[8] == ("Cell 9", "9")


@pytest.mark.parametrize(("game", "ways"), [("centipede", "left up"), ("maze", "left"), ("snake", "left")])
def test_the_cross_gives_diagonals_only_where_the_mode_has_them(game, ways):
    phone = Phone(f"game={game}").tap("Start")
    assert [phone.send("thumb_cross", 0, 1, *place) for place in ((-0.8, -0.7), (0.05, 0))] == [ways, ""]


def test_a_direction_is_held_while_any_finger_holds_it():
    phone = Phone("game=centipede").tap("Start")
    phone.send("thumb_cross", 0, 1, -0.9, 0)
    phone.send("thumb_cross", 1, 1, 0.9, 0)
    phone.send("thumb_up", 0)
    phone.frames()
    assert list(phone.world[Controls].held) == ["right"]


def test_a_page_has_no_controls_and_each_person_has_the_side_where_they_stand():
    phone = Phone("game=tennis", sources=["./examples/tennis"])
    assert (phone.controls["touch"], phone.controls["players"], phone.controls["extras"]) == (True, [], [])
    phone.tap("Player 2", "Start")
    places = {player.number: at.x for _, (player, at) in phone.world.query(engine.Player, engine.Position)}
    assert [gear["player"] for gear in phone.controls["players"]] == sorted((1, 2), key=places.get)
    phone.send("thumb_cross", 0, 2, 0, -1)
    phone.frames()
    assert (list(phone.world[Controls].held), list(phone.world[Controls].of(2).held)) == ([], ["up"])


def test_a_finger_works_a_games_own_pages_and_hovers_over_nothing_once_lifted(own):
    assert list(dict(own.controls["extras"])) == ["Pause", "OK"]
    own.touch(own.on_the_board(80, 80))
    assert (own.tab._shell.sim.overlay, list(dict(own.controls["extras"]))) == (None, ["Pause"])
    own.touch(own.on_the_board(20, 20))
    own.frames()
    assert (own.state["score"], own.world.single(engine.Clickable, engine.Clickable).hovered) == (1, False)
    own.touch(own.on_the_board(20, 60), own.on_the_board(70, 60))
    assert own.world.single(engine.Draggable, engine.Position).x == pytest.approx(70, abs=0.3)


def test_a_mode_with_sticks_gets_thumb_sticks_and_an_overlay_a_button_that_accepts(own):
    (gear,) = own.controls["players"]
    assert (gear["sticks"], gear["buttons"]) == (["move", "aim"], [["Zap it", "z"]])
    own.send("thumb_button", 0, dict(own.controls["extras"])["OK"])
    own.send("thumb_stick", 1, 1, 1, 0, -1)
    own.frames()
    assert (own.tab._shell.sim.overlay, own.world[Controls].stick("aim")) == (None, (0, -1))
    own.send("leave")
    own.frames()
    own.tap("Resume")
    assert own.world[Controls].stick("aim") == (0, 0)


def test_a_games_text_names_the_control_of_the_device_in_use_and_its_state_never_does(own):
    def said(frame):
        return [each.look.lettering.text for each in frame.figures if each.look.lettering]

    shell = own.tab._shell
    checksum = shell.sim.checksum()
    assert said(shell.view().frame) == ["Zap it Left {other}"]
    own.press("x")
    assert said(shell.view().frame) == said(shell.sim.frame()) == ["Z Left {other}"]
    shell.press_button("up")
    assert (said(shell.view().frame), shell.sim.checksum()) == (["A Left {other}"], checksum)


def test_a_game_with_no_menu_offers_only_its_pause_page_and_settings(own):
    own.send("back")
    own.frames()
    assert own.rows == ["Resume", "Restart", "Settings"]
    assert own.tap("Settings").rows[4:] == ["Full screen", "Licences", "Done"]


def test_taps_that_go_on_as_a_game_ends_answer_no_page_and_initials_are_then_tapped_in():
    phone = Phone("game=snake&mode=endless&seed=1").tap("Start")
    engine.award(phone.world, 5)
    engine.lose_life(phone.world)
    while not phone.page:
        phone.send("thumb_button", 0, "space")
        phone.send("thumb_up", 0)
        phone.frames(9)
    for _ in range(3):
        phone.tap("Done").frames(6)
    phone.frames(15)
    phone.tap("keypad Z", "keypad O", "keypad E", "first initial", "first initial", "Done")
    assert phone.page.scores == (("1. 0OE", "5"),)


def test_back_pauses_a_game_then_leaves_it_and_goes_up_a_page_at_a_time():
    phone = Phone().tap("Snake", "Levels", "Play", "Start")
    assert phone.browser.calls["show_depth"][-1] == (4,)
    steps = [(phone.send("back"), phone.page.title) for _ in range(4)]
    assert steps == [(3, "Paused"), (2, "Snake"), (1, "Snake"), (0, "Playfield")]


def test_tab_stays_with_a_game_and_reaches_the_footer_from_a_page_or_with_shift():
    visit = Visit("game=snake")
    assert visit.send("key_down", "Tab", "Tab", "", True) is False
    visit.press("Enter")
    assert [visit.send("key_down", "Tab", "Tab", held, True) for held in ("", "shift")] == [True, False]


@pytest.mark.parametrize(
    ("start", "axes"),
    [(7, [0, 0, -1, 0, 0, -1, -1, 0]), (9, [0, 0, 0, 0, -1, 0]), (9, [0] * 9 + [5 / 7])],
    ids=["xbox on linux", "plain on linux", "plain on windows"],
)
def test_a_gamepad_that_the_browser_does_not_know_has_its_cross_and_start(start, axes):
    visit = Visit("game=centipede")
    visit.frames(pads=[(0, [True], [0, 0], False)])
    visit.frames(pads=[(0, [False], axes, False)])
    assert list(visit.tab._shell.sim.world[Controls].held) == ["left"]
    visit.frames(pads=[(0, [number == start for number in range(10)], axes, False)])
    assert visit.page.title == "Paused"


def test_the_link_of_a_daily_game_leads_to_that_days_table_on_the_page_that_the_creator_names():
    visit = Visit("game=snake&mode=endless&daily=2026-01-31")
    visit.tab._release.link = "https://example.org/mine"
    visit.press("Enter")
    engine.lose_life(visit.tab._shell.sim.world)
    visit.frames()
    assert (visit.tab._shell.run.day, visit.state["seed"]) == (date(2026, 1, 31), 20260131)
    assert visit.browser.calls["show_link"] == [("https://example.org/mine?game=snake&mode=endless&daily=2026-01-31",)]
    assert "has not come yet" in Visit("game=snake&daily=2999-01-01").messages


def test_an_error_names_no_file_that_a_player_cannot_open(home):
    assert reword("/playfield/games/x.py: Line 77: Set at least one.") == "Set at least one."
    assert reword(f"Cannot read {home / 'scores.db'}: it is damaged. The file is left as it is.") == (
        "Cannot read the stored scores: it is damaged. To start afresh, clear this site's data in your browser."
    )
