"""What a map spawns: prefabs, solids and markers."""

import pytest

from engine import (
    Area,
    Bounty,
    Collider,
    Extras,
    GridCell,
    Heading,
    Health,
    MapPlaced,
    Marker,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Sprite,
    Static,
    Velocity,
    cast,
    found_at,
    lose_life,
    marker,
    markers,
    start,
)
from engine.testing import picture
from tests.tiled.drafts import (
    ACROSS,
    COIN,
    GRASS,
    HERO,
    LEDGE,
    ROCK,
    WALL,
    Rules,
    game_with,
    group,
    objects,
    play,
    properties,
    sheet,
    tiles,
    write,
)


def only(sim, prefab, kind):
    (entity,) = sim.find(prefab)
    return sim.world.get(entity, kind)


def test_tiles_spawn_the_prefabs_that_their_classes_name(file):
    sim = play(write(file, tiles([HERO, COIN, GRASS, 0], [WALL, WALL, ROCK, LEDGE])))
    assert sim.text() == picture("@$..\nWW#=")
    assert sim.size == (16, 8)
    assert only(sim, "wall", Area) == Area(2, 1)


def test_an_object_spawns_at_its_centre_whatever_its_shape(file):
    things = [
        {"type": "coin", "x": 5, "y": 7},
        {"class": " Coin", "x": 2, "y": 2, "width": 6, "height": 2},
        {"gid": COIN, "x": 9, "y": 13},
        {"type": "coin", "x": 10, "y": 2, "width": 6, "height": 2, "rotation": 90},
    ]
    sim = play(write(file, objects(*things, draworder="index", offsetx=1)))
    places = [sim.world.get(each, Position) for each in sim.find("coin")]
    assert places == [Position(6, 7), Position(6, 3), Position(12, 11), Position(10, 5)]


def test_a_tile_is_a_cell_even_if_its_size_differs(file):
    level = write(file, objects({"type": "coin", "x": 20, "y": 4}), tilewidth=8, tileheight=8)
    assert only(play(level), "coin", Position) == Position(10, 2)


def test_a_rectangle_gives_its_size_to_an_area_or_to_an_unseen_collider(file):
    box = {"x": 4, "y": 8, "width": 12, "height": 8}
    sim = play(write(file, objects(*({"type": name} | box for name in ("wall", "spikes", "hero")))))
    assert sim.cells("wall") == [(col, row) for row in (2, 3) for col in (1, 2, 3)]
    assert only(sim, "spikes", Collider) == Collider(12, 8)
    assert only(sim, "hero", Collider) == Collider(2, 2)


def test_properties_set_fields(file):
    coin = {"type": "coin", "properties": properties(Points="25", shown=True, Health={"hits": 3})}
    hero = {"type": "hero", "properties": properties(heading="up", **{"Velocity.x": 1.5})}
    sim = play(write(file, objects(coin, hero)))
    assert (only(sim, "coin", Bounty), only(sim, "coin", Health)) == (Bounty(25, shown=True), Health(3))
    assert (only(sim, "hero", Heading), only(sim, "hero", Velocity)) == (Heading.UP, Velocity(1.5, 0))


@pytest.mark.parametrize(("given", "layer"), [("top", 5), (40, 40)])
def test_a_layer_is_a_name_or_any_number(file, given, layer):
    sim = play(write(file, objects({"type": "coin", "properties": properties(layer=given)})))
    assert only(sim, "coin", Sprite).layer == layer


def test_an_object_overrides_the_properties_of_its_tile(file):
    tileset = sheet({"id": 0, "type": "coin", "properties": properties(points=5, hits=2)})
    sim = play(write(file, objects({"gid": 1, "properties": properties(POINTS=7)}), tilesets=[tileset]))
    assert (only(sim, "coin", Bounty).points, only(sim, "coin", Health).hits) == (7, 2)


def test_the_symbol_property_picks_one_of_a_prefabs_characters(file):
    sim = play(write(file, objects({"type": "hero", "properties": properties(symbol="<")})))
    assert only(sim, "hero", Heading) is Heading.LEFT


def test_a_prefabs_sprite_is_flipped_turned_and_sized_as_its_tile_is(file):
    sim = play(write(file, objects({"gid": COIN | ACROSS, "width": 8, "height": 8, "rotation": 30}, opacity=0.5)))
    sprite = only(sim, "coin", Sprite)
    assert (sprite.mirrored, sprite.angle, sprite.scale, sprite.alpha) == (True, 30, 2, 0.5)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"pionts": 1}, "Unknown property 'pionts'. Did you mean 'points'"),
        ({"points": "many"}, "The property 'points' cannot be 'many'"),
        ({"points": 1.5}, "The property 'points' cannot be 1.5"),
        ({"tint": "plaid"}, "Unknown colour 'plaid'"),
        ({"solid": "perhaps"}, "'solid' must be true or false"),
    ],
)
def test_a_bad_property_names_its_object(file, given, complaint):
    with pytest.raises(PlayfieldError, match=rf"{file.name}: Layer 'Things': Object 1 \(big\): .*{complaint}"):
        play(write(file, objects({"type": "coin", "name": "big", "properties": properties(**given)})))


def test_a_colliders_offset_angle_and_points_give_way_to_other_fields(file):
    gems = Plugin("gems")
    gems.prefab("gem", Sprite("coin"), Collider(1, 1), Velocity(), Bounty(1))
    given = properties(points=5, x=2, angle=30, **{"Collider.y": 3})
    sim = play(write(file, objects({"type": "gem", "properties": given})), gems)
    assert (only(sim, "gem", Bounty).points, only(sim, "gem", Velocity).x, only(sim, "gem", Sprite).angle) == (5, 2, 30)
    assert only(sim, "gem", Collider) == Collider(1, 1, y=3)


def test_a_property_that_fits_two_components_must_say_which(file):
    both = Plugin("both")
    both.prefab("crate", Collider(1, 1), Marker("crate"))
    with pytest.raises(PlayfieldError, match=r"could mean Collider\.width or Marker\.width"):
        play(write(file, objects({"type": "crate", "properties": properties(width=2)})), both)


def test_solid_tiles_merge_into_few_static_colliders(file):
    rows = [[1, 2, 3, 0], [4, 1, 2, 0], [0, 0, 0, 0], [1, 1, 1, 1]]
    world = play(write(file, group(tiles(*rows, visible=False), properties=properties(Solid=True)))).world
    assert [area for _, (_, _, area) in world.query(Solid, Static, Area)] == [Area(3, 2), Area(4, 1)]
    assert [[bool(found_at(world, GridCell(col, row), Solid)) for col in range(4)] for row in range(4)] == [
        list(map(bool, row)) for row in rows
    ]
    assert cast(world, Position(14, 2), Collider(2, 2), 0, 18, Solid).fraction == 0.5


def test_each_row_of_platforms_can_be_landed_on(file):
    world = play(write(file, tiles([LEDGE, LEDGE], [LEDGE, LEDGE]))).world
    assert [parts for _, parts in world.query(Solid, Area)] == [(Solid(platform=True), Area(2, 1))] * 2


def test_a_tile_or_a_prefab_need_not_be_solid_on_a_solid_layer(file):
    tileset = sheet({"id": 0, "properties": properties(solid=False)})
    sim = play(write(file, tiles([1, 2, COIN], properties=properties(solid=True)), tilesets=[tileset]))
    assert sim.text() == ".#$"
    assert sim.world.count(Solid) == 1


def test_solids_follow_their_layers_offset(file):
    world = play(write(file, tiles([0, 0], [ROCK, ROCK], offsety=1))).world
    assert cast(world, Position(6, 0), Collider(2, 2), 0, 8, Solid).fraction == 0.5


def test_shapes_can_be_solid(file):
    box, ball = {"x": 1, "y": 10, "width": 7, "height": 3}, {"x": 12, "y": 10, "width": 6, "height": 6, "ellipse": True}
    world = play(write(file, objects(box, ball, properties=properties(solid=True)))).world
    shapes = [parts[1:] for _, parts in world.query(Solid, Position, Collider)]
    assert shapes == [(Position(4.5, 11.5), Collider(7, 3)), (Position(15, 13), Collider.circle(3))]


def test_other_objects_are_markers(file):
    link = {"name": "then", "type": "object", "value": 2}
    way_out = {"name": "Exit", "type": "door", "x": 4, "y": 4, "width": 4, "height": 8, "properties": [link]}
    route = {"name": "route", "x": 2, "y": 6, "polyline": [{"x": 0, "y": 0}, {"x": 8, "y": -2}]}
    world = play(write(file, objects(way_out, route))).world
    assert marker(world, "exit") == Marker("Exit", "door", 6, 8, 4, 8, properties={"then": "route"})
    assert marker(world, "route").points == ((2, 6), (10, 4))
    assert [each.name for each in markers(world, "door")] == ["Exit"]
    assert (len(markers(world)), markers(world, "nothing")) == (2, [])
    with pytest.raises(PlayfieldError, match=r"Unknown marker 'exat'\. Did you mean 'Exit'"):
        marker(world, "exat")


def test_a_new_life_brings_back_only_what_does_not_last(file):
    placed, listener = [], Plugin("listener")
    listener.on(MapPlaced)(lambda world, event: placed.append(len(markers(world))))
    sim = play(write(file, tiles([HERO, COIN, WALL, ROCK]), objects({"name": "spot"})), listener)
    for prefab in ("coin", "wall"):
        sim.world.despawn(sim.find(prefab)[0])
    lose_life(sim.world)
    sim.step(ticks=2)
    assert (sim.lives, sim.text(), placed) == (2, "@.W#", [1, 1])


@pytest.mark.parametrize(
    ("layers", "complaint"),
    [
        ([tiles([COIN])], "The map has no hero. Add a tile or an object whose class is 'hero'"),
        ([tiles([HERO, HERO])], "Layer 'Tiles': Tile at 1, 0: This is a second hero"),
        ([tiles([HERO]), objects({"type": "hero"})], "Layer 'Things': Object 1: This is a second hero"),
        ([objects({"type": "hero", "x": -9})], "Layer 'Things': Object 1: The hero is outside the map"),
    ],
)
def test_a_map_holds_one_of_what_its_mode_needs(file, layers, complaint):
    with pytest.raises(PlayfieldError, match=f"{file.name}: {complaint}"):
        play(write(file, *layers), needs=["hero"])


@pytest.mark.parametrize("setting", [{"speed": 3}, {"settings.speed": "3"}, {"Settings": {"speed": 3}}])
def test_a_maps_properties_describe_its_level(file, setting):
    about = properties(Name=" The  cave", author="Me", hint="Dig.", mode="second", seed=7, par=12, **setting)
    sim = start(game_with(), level=write(file, properties=about))
    assert (sim.frame().title, sim.frame().hint) == ("The cave, by Me", "Dig.")
    assert (sim.setup.mode.name, sim.seed, sim.world[Rules].speed) == ("second", 7, 3)
    assert sim.world[Extras].table["par"] == 12


def test_a_map_for_another_game_is_refused(file):
    with pytest.raises(PlayfieldError, match="This is a level for 'chess'"):
        play(write(file, properties=properties(game="chess")))


def test_only_the_game_knows_what_wins_unless_the_mode_names_its_goals(file):
    assert play(write(file, objects({"name": "exit"}))).can_be_won
    assert not play(file, goals=["coin"]).can_be_won
