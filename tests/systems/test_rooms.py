import pytest

from engine import (
    ChildOf,
    Flow,
    Game,
    Grid,
    GridCell,
    Health,
    Lasts,
    Level,
    Lifetime,
    Marker,
    Mode,
    OnScreen,
    Player,
    PlayfieldError,
    Plugin,
    Position,
    RoomEntered,
    Sprite,
    Target,
    active_effect,
    damage,
    enter_room,
    load_game,
    lose_life,
    start,
    start_effect,
)
from engine.testing import scene

plugin = Plugin("castle")
for name, character, *parts in [("hero", "H", Player()), ("rat", "r", Health(3)), ("door", "D", Lasts.LEVEL)]:
    plugin.sprite(name, pixels="#")
    plugin.prefab(name, Sprite(name), GridCell(), *parts)
    plugin.symbol(character, name)
plugin.prefab("gem", Sprite("rat"), GridCell(), Target(), Lasts.LEVEL)
plugin.symbol("*", "gem")
ROOMS = [Level("hall", rows=("H.r",)), Level("cave", rows=("r...", "..D.")), Level("cell", rows=(".H",))]


def castle(*more, rooms=ROOMS):
    mode = Mode("only", plugins=[plugin, *more], grid=Grid(6, 6, 8, 8), rooms=rooms, needs=["hero"], flow=Flow(lives=3))
    return Game("castle", modes=[mode])


def go(sim, room, at=None):
    enter_room(sim.world, room, at)
    sim.step()
    return [(each.name, each.first) for each in sim.world.events if isinstance(each, RoomEntered)]


def test_a_room_is_kept_as_it_was_left_and_unseen_meanwhile():
    sim = start(castle())
    (rat,) = sim.find("rat")
    damage(sim.world, rat)
    sim.world.add(rat, Lifetime(5))
    assert (go(sim, "cave", GridCell(1, 0)), sim.room, sim.text()) == ([("cave", True)], "cave", "rH..\n..D.")
    sim.step(ticks=20)
    assert (sim.world.alive(rat), sim.world.count(Health)) == (False, 1)
    assert (go(sim, "Hall"), sim.text(), sim.world.get(rat, Health).hits) == ([("hall", False)], "H.r", 2)


@pytest.mark.parametrize(
    ("room", "at", "cell"), [("cave", "door", (2, 1)), ("cave", Position(28, 4), (3, 0)), ("cell", None, (1, 0))]
)
def test_the_players_arrive_at_a_name_a_place_or_the_maps_own_player(room, at, cell):
    go(sim := start(castle()), room, at)
    assert sim.cells("hero") == [cell]


def test_children_effects_and_what_lasts_the_game_go_along():
    world = (sim := start(castle())).world
    sword = world.spawn(ChildOf(sim.find("hero")[0], 3, 0))
    pet, sign = world.spawn(Position(), Lasts.GAME), world.spawn(Position(1, 1), OnScreen(), Lasts.GAME)
    start_effect(world, "haste", 60)
    go(sim, "cave", Position(20, 4))
    assert [world.get(each, Position).x for each in (sword, pet, sign)] == [23, 20, 1]
    assert active_effect(world, "haste")


def test_after_a_death_the_players_start_again_where_they_came_in():
    go(sim := start(castle()), "cave", GridCell(3, 1))
    damage(sim.world, sim.find("rat")[0])
    sim.world.add(sim.find("hero")[0], GridCell(1, 0))
    lose_life(sim.world)
    sim.step()
    assert (sim.room, sim.text(), sim.lives) == ("cave", "r...\n..DH", 2)


def test_a_game_can_make_a_room_up_with_its_own_size_and_markers():
    digger = Plugin("digger")

    @digger.on(RoomEntered)
    def dig(world, entered):
        if entered.first and entered.name.startswith("floor"):
            world.set(Grid(2, 2, 8, 8))
            world.spawn(Marker("stairs", x=12, y=12))

    sim = start(castle(digger))
    go(sim, "floor 2", "stairs"), go(sim, "hall"), go(sim, "floor 2", "stairs")
    assert sim.text() == "..\n.H"
    with pytest.raises(PlayfieldError, match=r"Unknown room 'attic'.*fill it"):
        go(sim, "attic")


def test_the_game_is_won_by_the_last_target_of_all_rooms():
    sim = start(castle(rooms=[Level("a", rows=("H*",)), Level("b", rows=("..",)), Level("c", rows=(".*",))]))
    for room in ("b", "c"):
        for gem in sim.find("gem"):
            sim.world.despawn(gem)
        sim.step(), go(sim, room), sim.step()
    assert sim.status == "playing"
    sim.world.despawn(sim.find("gem")[0])
    sim.step()
    assert sim.status == "won"


def test_waiting_rooms_are_in_snapshots_checksums_and_saved_games(tmp_path):
    sim, other = start(game := castle(), seed=1), start(game, seed=1)
    in_the_hall = sim.snapshot()
    damage(other.world, other.find("rat")[0])
    go(sim, "cave"), go(other, "cave")
    assert sim.checksum() != other.checksum()
    other.save(tmp_path / "a.save")
    loaded = load_game(tmp_path / "a.save", game)
    go(loaded, "hall"), go(other, "hall")
    assert (loaded.checksum(), loaded.world.single(Health, Health).hits) == (other.checksum(), 2)
    sim.restore(in_the_hall)
    assert go(sim, "cave") == [("cave", True)]


def test_a_scene_stands_in_for_the_first_room():
    sim = scene(castle(), "rrH")
    go(sim, "cell"), go(sim, "hall")
    assert sim.text() == "rrH"


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: go(start(castle()), "cavee"), "Did you mean 'cave'"),
        (lambda: go(start(castle()), "cave", "gate"), "'cave': Unknown marker or prefab 'gate'"),
        (lambda: go(start("snake"), "cave"), "needs a mode with rooms"),
        (lambda: castle(rooms=[Level("a"), Level("A")]), "name of its own"),
        (lambda: go(start(castle(rooms=[ROOMS[0], Level("b", rows=("?",))])), "b"), "'b'.*Unknown character"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(PlayfieldError, match=words):
        mistake()
