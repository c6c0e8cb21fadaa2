from dataclasses import dataclass

import pytest

from engine import (
    Body,
    Bounty,
    Chosen,
    Collided,
    Collider,
    Controls,
    Disc,
    Game,
    GameStarted,
    Grid,
    Level,
    Menu,
    Mode,
    OverlayOpened,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    Sprite,
    Stage,
    Text,
    Timer,
    Velocity,
    close_overlay,
    open_overlay,
    quit_game,
    start,
    tween,
)
from engine.testing import check_determinism


@dataclass(frozen=True)
class Rang:
    pass


def shop():
    plugin = Plugin("shop")

    @plugin.system(Phase.THINK)
    def go_shopping(world):
        if "go" in world[Controls].pressed:
            open_overlay(world, "shop")
            world.spawn(Text("Shop"), Position(50, 10), Velocity(1, 0))

    @plugin.system(Phase.THINK, during="shop")
    def leave(world):
        if "go" in world[Controls].pressed:
            close_overlay(world)

    return plugin


def test_all_beneath_stands_still_and_what_is_in_the_overlay_moves_and_goes_with_it(sandbox):
    sim = sandbox(shop())
    ball, timer = sim.world.spawn(Position(), Velocity(1, 0), Disc(2, layer=500)), sim.world.spawn(Timer(5, Rang()))
    tween(sim.world, ball, Disc, radius=12, ticks=10)
    sim.step("go")
    sim.step(ticks=20)
    sign = sim.world.first(Text)
    assert (sim.overlay, sim.world.get(ball, Position).x, sim.world.get(sign, Position).x) == ("shop", 1, 70)
    assert (sim.world.get(timer, Timer).ticks, sim.world.get(ball, Disc).radius) == (4, 3)
    assert [each.entity for each in sim.frame().figures] == [ball, sign]
    sim.step("go")
    assert (sim.overlay, sim.world.alive(sign), sim.world.get(ball, Position).x) == (None, False, 1)
    sim.step()
    assert sim.world.get(ball, Position).x == 2


def test_overlays_stack_and_each_keeps_its_own_beat(sandbox):
    plugin, beats = Plugin("pages"), []
    for name in (Stage.PLAYING, "a", "b"):
        plugin.system(Phase.THINK, every=3, during=name)(lambda world, name=name: beats.append(name))
    sim = sandbox(plugin)
    for change in (lambda it: open_overlay(it, "a"), lambda it: open_overlay(it, "b"), close_overlay, close_overlay):
        sim.step(ticks=2)
        change(sim.world)
    sim.step()
    assert beats == ["a", Stage.PLAYING]


def test_what_other_handlers_spawn_on_the_tick_that_one_opens_stays_beneath(sandbox):
    plugin = Plugin("loot")
    plugin.on(OverlayOpened)(lambda world, _: world.spawn(Text("inside")))

    @plugin.on(Collided, Player, Bounty)
    def take(world, touch):
        if world.get(touch.second, Bounty).points == 1:
            open_overlay(world, "shop")
        else:
            world.spawn(Text("collided"))
        world.send(Rang())

    plugin.system(Phase.JUDGE)(lambda world: world.spawn(Text("later")))
    sim = sandbox(plugin)
    for part in (Player(), Bounty(1), Bounty(2)):
        sim.world.spawn(part, Position(), Collider(4, 4))
    sim.step()
    close_overlay(sim.world)
    assert [text.text for _, (text,) in sim.world.query(Text)] == ["collided", "later"]


def test_a_title_that_opens_with_the_game_does_not_take_the_level_with_it():
    plugin = Plugin("title")
    plugin.prefab("rock", Sprite("rock"))
    plugin.sprite("rock", pixels="#")
    plugin.symbol("o", "rock")

    @plugin.on(GameStarted)
    def show_title(world, _):
        open_overlay(world, "title")
        world.spawn(Menu(["Play", "Quit"]), Position(20, 20))

    plugin.on(Chosen)(lambda world, it: close_overlay(world) if it.option == "Play" else quit_game(world))
    game = Game("g", modes=[Mode("m", plugins=[plugin], grid=Grid(5, 5, 8, 8), levels=[Level(rows=("o.",))])])
    sim = start(game)
    sim.choose("Quit")
    assert (sim.requests, sim.overlay) == (["quit"], "title")
    sim.choose("play")
    assert (sim.overlay, sim.text(), sim.world.count(Menu)) == (None, "o.", 0)
    check_determinism(game, ticks=100)


def test_a_snapshot_in_an_overlay_plays_on_alike(sandbox):
    sim = sandbox(shop())
    sim.step("go", ticks=3)
    saved = sim.snapshot()
    sim.step("go", ticks=3)
    after = sim.checksum()
    sim.restore(saved)
    assert sim.overlay == "shop"
    sim.step("go", ticks=3)
    assert sim.checksum() == after


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda sim: (open_overlay(sim.world, "shpo"), sim.step()), "Did you mean 'shop'"),
        (lambda sim: close_overlay(sim.world), "no overlay open"),
        (lambda sim: [open_overlay(sim.world, "shop") for _ in range(99)], "on every tick"),
        (lambda sim: (sim.step("go"), sim.world.spawn(Position(), Body())), "no physics"),
        (lambda sim: Plugin("p").system(Phase.THINK, during="PLAYING"), "takes a Stage"),
    ],
)
def test_a_mistake_is_named(sandbox, mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake(sandbox(shop()))
