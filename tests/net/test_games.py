"""Games of every shape in `check_online`."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from engine import (
    Chosen,
    Clock,
    Controls,
    Flow,
    Game,
    GridCell,
    Level,
    Menu,
    OnScreen,
    OverlayOpened,
    Phase,
    Plugin,
    Position,
    Rooms,
    Target,
    close_overlay,
    enter_room,
    open_overlay,
)
from engine.loader.choices import choose, game_meant
from engine.loader.discovery import installed_games
from engine.net.rehearsal import rehearse
from engine.net.simulated import Network
from engine.testing import check_online
from tests.net.tag import GAME, TAG

ROOT = Path(__file__).parents[2]
EXAMPLES = [each for each in sorted((ROOT / "examples").iterdir()) if (each / "__init__.py").exists()]


def modes_for_several(games):
    return [(game, mode) for game in games for mode in game.modes if mode.player_counts[-1] > 1]


def test_every_shipped_mode_and_example_for_several_plays_online():
    found = modes_for_several([*installed_games(), *(game_meant(str(each)) for each in EXAMPLES)])
    assert {game.name for game, _ in found} >= {"centipede", "snake", "tennis", "karts"}
    for game, mode in found:
        check_online(game, mode.name, ticks=61)


def test_the_duel_plays_online_with_four():
    check_online("snake", "duel", ticks=60, settings={"players": 4})


@pytest.mark.parametrize("mode", ["tag", "turns"])
def test_the_slowest_network_that_may_be_asked_for_plays(mode):
    check_online(GAME, mode, ticks=40, delay=1000, jitter=1000)


def test_the_guides_test_passes():
    (block,) = re.findall("```python\n(.*?)```", (ROOT / "docs/how-to/play-online.md").read_text("utf-8"), re.DOTALL)
    exec(block, names := {})
    names["test_it_plays_online"]()


apples = Plugin("apples")
apples.prefab("apple", GridCell(), Target())
apples.symbol("a", "apple")


@apples.system(Phase.THINK)
def eat(world):
    if any(world[Controls].of(player).pressed for player in (1, 2)) and (apple := world.first(Target)):
        world.despawn(apple)


def test_a_turn_based_game_passes_its_checkpoints():
    levels = [Level(f"Tree {number}", rows=["aaa".ljust(10, ".")] + ["." * 10] * 9) for number in range(3)]
    mode = replace(TAG, plugins=[apples], turn_based=True, bot=None, levels=levels, flow=Flow(checkpoints=True))
    clients = rehearse(choose(Game("apples", modes=[mode]), seed=1), Network(0.05, 0.02), 200)
    assert [(it.driver.confirmed.level, it.driver.confirmed.status) for it in clients] == [(3, "won")] * 2


doors = Plugin("doors")


@doors.system(Phase.THINK)
def knock(world):
    if world[Clock].tick % 20 == 0 or "beep" in world[Controls].of(2).pressed:
        open_overlay(world, "door")


@doors.on(OverlayOpened)
def ask(world, _):
    world.spawn(Position(40, 40), Menu(["Enter", "Enter, too"]), OnScreen())


@doors.on(Chosen)
def enter(world, _):
    close_overlay(world)
    enter_room(world, "cave" if world[Rooms].name == "hall" else "hall")


def test_rooms_and_overlays_hold_for_someone_who_joins_under_an_overlay():
    rooms = [Level(name, rows=["." * 10] * 10) for name in ("hall", "cave")]
    mode = replace(TAG, plugins=[*TAG.plugins, doors], bot=None, rooms=rooms)
    setup, seen = choose(Game("doors", modes=[mode]), seed=1), set()

    def join_late(network, clients):
        sim = clients[0].driver.confirmed
        seen.add((sim.room, sim.overlay))
        if len(clients) == 2 and sim.tick > 130 and sim.overlay:
            clients.append(network.client("late", setup))

    *_, late = rehearse(setup, Network(0.05, 0.02), 240, join_late)
    assert seen == {(room, overlay) for room in ("hall", "cave") for overlay in (None, "door")}
    assert 130 < late.driver.recording.first_tick < 240
