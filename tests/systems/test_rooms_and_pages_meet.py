"""What a roguelike needs of rooms, overlays and Continue together."""

import pytest

from engine import (
    Clock,
    Flow,
    GameContinued,
    GameEnded,
    GridCell,
    Lasts,
    Level,
    LifeStarted,
    Menu,
    Phase,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    RoomEntered,
    close_overlay,
    end_game,
    enter_room,
    lose_life,
    open_overlay,
)


@pytest.fixture
def dungeon(sandbox):
    plugin = Plugin("floors")
    plugin.prefab("stairs", GridCell())
    plugin.on(LifeStarted)(lambda world, _: world.spawn(Player(), GridCell(0, 0)))
    plugin.on(RoomEntered)(lambda world, room: room.first and world.spawn("stairs", GridCell(3, 2)))
    return sandbox(plugin, rooms=[Level("floor 1")], flow=Flow(lives=3, ready=0, dying=0))


@pytest.mark.parametrize("room", ["floor 1", "floor 2"])
def test_a_room_that_is_made_up_outlives_a_death(dungeon, room):
    enter_room(dungeon.world, room)
    dungeon.step()
    lose_life(dungeon.world)
    dungeon.step(ticks=5)
    assert (dungeon.lives, dungeon.cells("stairs")) == (2, [(3, 2)])


def test_an_entrance_is_the_rooms_own_and_lies_within_it(dungeon):
    dungeon.world.spawn("stairs", GridCell(7, 7), Lasts.GAME)
    enter_room(dungeon.world, "floor 2", at="stairs")
    dungeon.step()
    assert dungeon.world.single(Player, GridCell) == GridCell(3, 2)
    enter_room(dungeon.world, "floor 3", at=GridCell(50, 50))
    with pytest.raises(PlayfieldError, match="no cell"):
        dungeon.step()


def test_continuing_costs_no_turn(sandbox):
    plugin, heard = Plugin("monsters"), []
    plugin.system(Phase.THINK)(lambda world: heard.append("turn"))
    plugin.on(GameContinued)(lambda world, _: heard.append("continued"))
    (sim := sandbox(plugin, turn_based=True)).step("ui_continue")
    assert (heard, sim.world[Clock].tick) == (["continued"], 1)


def test_what_a_page_spawns_to_last_outlives_the_page(sandbox):
    world = sandbox().world
    open_overlay(world, "bag")
    menu, dropped = world.spawn(Menu(["Drop"]), Position()), world.spawn(GridCell(), Lasts.LEVEL)
    close_overlay(world)
    assert (world.alive(menu), world.alive(dropped)) == (False, True)


def test_a_page_after_the_end_is_refused(sandbox):
    (plugin := Plugin("fame")).on(GameEnded)(lambda world, _: open_overlay(world, "fame"))
    with pytest.raises(PlayfieldError, match="No tick follows GameEnded"):
        end_game(sandbox(plugin).world, "You died")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("plugin.on(GameContinued)(lambda world, _: 1 / 0)", "ZeroDivision"),
        ("plugin.on(LifeStarted)(spawn_local)", "Local"),
    ],
)
def test_check_tries_saving_and_continuing(playfield, tmp_path, fault, message):
    source = f"""
from dataclasses import dataclass
from engine import *
def spawn_local(world, _):
    @dataclass
    class Local:
        pass
    world.spawn(Local())
plugin = Plugin("rules")
{fault}
game = Game("mine", modes=[Mode("only", plugins=[plugin], grid=Grid(4, 4, 8, 8))])
"""
    (tmp_path / "mine.py").write_text(source, "utf-8")
    result = playfield("check", "mine.py", "--ticks", 20)
    assert result.returncode
    assert message in result.stdout + result.stderr
