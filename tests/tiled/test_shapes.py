"""Colliders from Tiled's shapes, and from the shapes that are drawn on tiles."""

from itertools import pairwise, product
from random import Random

import pytest
from PIL import Image, ImageDraw

from engine import (
    Area,
    Body,
    Bumped,
    Collider,
    Deadly,
    Grid,
    Marker,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Sprite,
    Velocity,
    direction,
    marker,
    overlapping,
)
from tests.tiled.drafts import ACROSS, DIAGONAL, DOWN, objects, play, properties, shot, tiles, write

SIDE = 16
SOLID = properties(solid=True)
FLIPS = [sum(each) for each in product((0, ACROSS), (0, DOWN), (0, DIAGONAL))]
HOOK = [(0, 0), (6, 0), (6, 10), (16, 6), (16, 16), (0, 16)]


def path(kind, points, **fields):
    return {kind: [{"x": x, "y": y} for x, y in points]} | fields


def polygon(*points, **fields):
    return path("polygon", points, **fields)


def level(file, *layers, drawn=(), plugins=(), tileset=None, cell=SIDE):
    """Each of `drawn` is a tile's list of shapes, or its whole table. The first tile's picture is the red HOOK."""
    picture = Image.new("RGBA", (8 * SIDE * 8, SIDE * 8))
    ImageDraw.Draw(picture).polygon([(8 * x, 8 * y) for x, y in HOOK], "red")
    picture.resize((8 * SIDE, SIDE), Image.Resampling.NEAREST).save(file.parent / "shapes.png")
    listed = [each if isinstance(each, dict) else {"objectgroup": objects(*each)} for each in drawn]
    size = {"tilewidth": SIDE, "tileheight": SIDE}
    sheet = {"firstgid": 1, "image": "shapes.png", "tiles": [each | {"id": n} for n, each in enumerate(listed)]}
    write(file, *layers, tilesets=[sheet | size | (tileset or {})], **size)
    return play(file, *plugins, grid=Grid(5, 5, cell, cell))


def covers(sim, x, y, trait=Solid):
    return bool(overlapping(sim.world, Position(x, y), Collider(0.001, 0.001), trait))


def colliders(sim, trait=Solid):
    return [collider for _, (_, collider) in sim.world.query(trait, Collider)]


def assert_solid_where_red(sim):
    """Pixels at the picture's edge are left out."""
    image, red = shot(sim), 0
    for x, y in product(range(1, image.width - 1, 2), range(1, image.height - 1, 2)):
        around = {image.getpixel((x + dx, y + dy))[0] > 127 for dx, dy in product((-1, 0, 1), repeat=2)}
        if len(around) == 1:
            assert {covers(sim, x + 0.5, y + 0.5)} == around, (x, y)
            red += True in around
    assert red > 10


@pytest.mark.parametrize("flips", FLIPS)
def test_a_tiles_shape_lies_under_its_picture_however_it_is_flipped(file, flips):
    layer = tiles([0, 0], [1 | flips, 0], properties=SOLID, offsetx=2)
    tileset = {"tileoffset": {"x": 3, "y": -2}}
    assert_solid_where_red(level(file, layer, drawn=[[polygon(*HOOK)]], tileset=tileset, cell=24))


@pytest.mark.parametrize(("flips", "angle"), [(0, 0), (ACROSS, 30), (DOWN, 90), (ACROSS | DOWN, -125)])
def test_a_tile_objects_shape_is_scaled_and_turned_with_its_picture(file, flips, angle):
    thing = {"gid": 1 | flips, "x": 40, "y": 40, "width": 32, "height": 24, "rotation": angle, "properties": SOLID}
    tileset = {"tileoffset": {"x": -3, "y": 2}}
    assert_solid_where_red(level(file, objects(thing), drawn=[[polygon(*HOOK)]], tileset=tileset))


def test_a_solid_tile_object_with_no_shapes_follows_its_tilesets_offset(file):
    thing = {"gid": 1, "x": 16, "y": 48, "width": 32, "height": 32, "properties": SOLID}
    world = level(file, objects(thing), tileset={"tileoffset": {"x": 3, "y": -2}}).world
    assert (world.single(Solid, Position), world.single(Solid, Collider)) == (Position(38, 28), Collider(32, 32))


def test_shapes_that_fill_their_cells_merge_with_plain_solid_tiles(file):
    square = polygon((0, 0), (16, 0), (16, 16), (0, 16))
    drawn = [[{"width": 16, "height": 16}], [square], [{"x": 3, "y": 3, "point": True}]]
    world = level(file, tiles([1, 2, 3], [4, 1 | DOWN, 2 | DIAGONAL], properties=SOLID), drawn=drawn).world
    assert (world.count(Solid), world.single(Solid, Area)) == (1, Area(3, 2))


def test_a_shape_collides_only_if_it_or_its_tile_or_its_layer_says_so(file):
    box = {"width": 4, "height": 4}
    drawn = [[box], [box | {"properties": properties(platform=True)}, box | {"x": 8}]]
    sim = level(file, tiles([1, 2]), drawn=drawn)
    assert (sim.text(), colliders(sim)) == (".=", [Collider(4, 4, -6, -6)])
    drawn = [[box, box | {"x": 8, "properties": properties(solid=False)}]]
    assert colliders(level(file, tiles([1], properties=SOLID), drawn=drawn)) == [Collider(4, 4, -6, -6)]


@pytest.mark.parametrize(
    ("shape", "collider"),
    [
        ({"width": 20, "height": 6, "rotation": 30}, Collider(20, 6, angle=30)),
        ({"width": 20, "height": 6, "rotation": 90}, Collider(6, 20)),
        ({"width": 32, "height": 16, "capsule": True}, Collider(32, 16, round=True)),
        ({"width": 6, "height": 20, "capsule": True, "rotation": 45}, Collider(6, 20, angle=45, round=True)),
        (path("polyline", [(0, 0), (0, 0), (16, 0)]), Collider(16, 0)),
    ],
)
def test_an_objects_collider(file, shape, collider):
    assert colliders(level(file, objects(shape | {"x": 16, "y": 16}, properties=SOLID))) == [collider]


@pytest.mark.parametrize("angle", [0, 25])
def test_an_ellipse_is_solid_within_its_curve(file, angle):
    oval = {"name": "oval", "x": 20, "y": 20, "width": 40, "height": 16, "ellipse": True, "rotation": angle}
    sim = level(file, objects(oval, properties=SOLID))
    centre, (cosine, sine) = marker(sim.world, "oval"), direction(angle)
    for (x, y), share in product(map(direction, range(0, 360, 17)), (0.98, 1.02)):
        x, y = 20 * x * share, 8 * y * share
        assert covers(sim, centre.x + x * cosine - y * sine, centre.y + x * sine + y * cosine) == (share < 1)


def is_inside(points, x, y):
    edges = [(a, b) for a, b in pairwise([*points, points[0]]) if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in edges) % 2 == 1


@pytest.mark.parametrize("seed", range(40))
def test_any_polygon_is_covered_once_by_its_parts_even_if_it_crosses_itself(tmp_path, seed):
    random = Random(seed)
    number = (lambda: 10 * random.randint(0, 6)) if seed % 2 else (lambda: random.uniform(0, 60))
    points = [(number(), number()) for _ in range(random.randint(5, 12))]
    thing = polygon(*points, name="it", x=40, y=3, rotation=random.choice([0, 0, 30]))
    world = level(tmp_path / "map.tmj", objects(thing, properties=SOLID)).world
    assert world.count(Marker) == 1
    for x, y in ((random.uniform(10, 100), random.uniform(0, 80)) for _ in range(100)):
        found = overlapping(world, Position(x, y), Collider(1e-6, 1e-6), Solid)
        assert len(found) == is_inside(marker(world, "it").points, x, y)


@pytest.mark.parametrize(("corners", "parts"), [(3, 1), (40, 1), (200, 4)])
def test_a_convex_polygon_is_split_only_if_it_has_too_many_points(file, corners, parts):
    points = [(30 * x, 30 * y) for x, y in (direction(360 * n / corners + 1) for n in range(corners))]
    assert len(colliders(level(file, objects(polygon(*points), properties=SOLID)))) == parts


@pytest.mark.parametrize(
    ("points", "complaint"),
    [
        ([(0, 0), (4, 4), (8, 8)], "too flat to collide"),
        ([(n, n % 2) for n in range(1001)], "1,000 points at most"),
        ([direction(n * 173) for n in range(99)], "crosses itself over 100 times"),
    ],
)
def test_a_polygon_that_cannot_collide_is_refused_by_name(file, points, complaint):
    with pytest.raises(PlayfieldError, match=rf"Object 1 \(odd\): .*{complaint}"):
        level(file, objects(polygon(*points, name="odd"), properties=SOLID))


def test_an_unseen_prefab_takes_a_concave_shape_in_parts_and_a_drawn_one_keeps_its_collider(file):
    sim = level(file, objects(polygon(*HOOK, type="spikes", x=20, y=20), polygon(*HOOK, type="hero")))
    assert [covers(sim, 20 + x, 20 + y, Deadly) for x, y in [(3, 3), (9, 6), (14, 9)]] == [True, False, True]
    assert colliders(sim, Sprite) == [Collider(2, 2)]


@pytest.mark.parametrize("layer", [tiles([1 | DOWN]), objects({"gid": 1 | DOWN, "y": 16})])
@pytest.mark.parametrize("prefab", ["spikes", "ramp"])
def test_a_prefab_takes_one_outline_round_its_tiles_shapes(file, layer, prefab):
    ramps = Plugin("ramps")
    ramps.prefab("ramp", Solid(), Sprite("wall"))
    teeth = objects(polygon((0, 16), (4, 10), (8, 16)), polygon((8, 16), (12, 10), (16, 16)))
    sim = level(file, layer, drawn=[{"type": prefab, "objectgroup": teeth}], plugins=[ramps])
    assert len(sim.find(prefab)) == 1
    assert [covers(sim, x, y, Collider) for x, y in [(8, 5), (1, 5), (8, 7)]] == [True, False, False]


GROUND = [(0, 48), (32, 48), (64, 16), (80, 16), (112, 32), (128, 32), (144, 48), (192, 48)]


def hills(kind):
    """The same GROUND, built in several ways."""
    if kind == "polyline":
        return objects(path("polyline", GROUND), properties=SOLID), []
    if kind == "platform":
        return objects(path("polyline", GROUND), properties=properties(platform=True)), []
    if kind == "polygon":
        return objects(polygon(*GROUND, (192, 64), (0, 64)), properties=SOLID), []
    tops = [[(0, 16), (16, 0)], [(0, 0), (16, 8)], [(0, 8), (16, 16)], [(0, 0), (16, 0)]]
    drawn = [[path("polyline", top) if kind == "lines" else polygon(*top, (16, 16), (0, 16))] for top in tops]
    fill = 0 if kind == "lines" else 4
    rows = [[0] * 12, [0, 0, 0, 1, 4, 2, 3, 0, 0, 0, 0, 0], [0, 0, 1, fill, fill, fill, fill, 4, 1 | ACROSS, 0, 0, 0]]
    return tiles(*rows, [4, 4, *[fill] * 7, 4, 4, 4], properties=SOLID), drawn


@pytest.mark.parametrize("kind", ["tiles", "lines", "polygon", "polyline", "platform"])
@pytest.mark.parametrize("collider", [Collider(6, 10), Collider(16, 10), Collider(6, 10, round=True)], ids=str)
@pytest.mark.parametrize("speed", [1, -1, 1.7, -2.3, 8])
def test_a_body_runs_over_the_joints_without_a_bump(tmp_path, kind, collider, speed):
    layer, drawn = hills(kind)
    sim = level(tmp_path / "map.tmj", layer, drawn=drawn)
    runner = sim.world.spawn(Body(0.3), collider, Position(16 if speed > 0 else 176, 43))
    sim.step()
    at, velocity, body = (sim.world.get(runner, each) for each in (Position, Velocity, Body))
    velocity.x = speed
    for _ in range(int(160 / abs(speed))):
        x, y = at.x, at.y
        sim.step()
        assert (at.x - x, velocity.x, body.grounded) == (pytest.approx(speed), speed, True), at
        assert abs(at.y - y) <= abs(speed) + 1e-6, at
        assert all(event.normal[1] < -0.7 for event in sim.world.events if isinstance(event, Bumped)), at
    assert at.y == pytest.approx(43)
