"""Every form that Tiled saves gives the same map, and a bad file names itself and the cause."""

import json
import zlib
from base64 import b64encode
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Bounty, PlayfieldError, Position, load_game, marker
from tests.tiled.drafts import (
    ACROSS,
    COIN,
    HERO,
    ROCK,
    game_with,
    group,
    objects,
    packed,
    play,
    properties,
    save,
    sheet,
    shot,
    tile_picture,
    tiles,
    write,
)

LAYER = tiles([1, 2 | ACROSS, 0], [HERO, ROCK, COIN])


def outcome(file):
    sim = play(file)
    return sim.text(), shot(sim).tobytes()


@pytest.fixture
def plain(tmp_path):
    return outcome(write(tmp_path / "plain.json", LAYER))


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_every_compression(file, plain, compression):
    assert outcome(write(file, packed(LAYER, compression))) == plain


def test_tiles_as_xml_elements(tmp_path, plain):
    assert outcome(write(tmp_path / "old.tmx", LAYER | {"encoding": ""})) == plain


@pytest.mark.parametrize("name", ["set.tsx", "set.tsj", "set.json"])
def test_an_external_tileset_finds_its_picture_from_its_own_folder(file, plain, name):
    save(file.parent / "art" / name, sheet(type="tileset", image="..\\sheet.png"))
    assert outcome(write(file, LAYER, tilesets=[{"firstgid": 1, "source": f"art/{name}"}])) == plain


def test_a_picture_embedded_in_the_map(tmp_path, plain):
    file = write(tmp_path / "map.tmx", LAYER)
    data = b64encode((tmp_path / "sheet.png").read_bytes())
    embedded = b'<image format="png"><data encoding="base64">%s</data></image>' % data
    file.write_bytes(file.read_bytes().replace(b'<image source="sheet.png" />', embedded))
    (tmp_path / "sheet.png").unlink()
    assert outcome(file) == plain


def test_json_from_before_tiled_1_2(tmp_path, plain):
    classes = {str(HERO - 1): {"type": "hero"}, str(COIN - 1): {"type": "coin"}}
    tileset = sheet(tiles=classes, tileproperties={str(ROCK - 1): {"solid": "true"}})
    file = write(tmp_path / "old.json", LAYER, tilesets=[tileset], properties={"name": "Old"})
    file.write_text(file.read_text("utf-8").replace('"type": "map", ', ""), "utf-8")
    assert (outcome(file), play(file).frame().title) == (plain, "Old")


def test_a_byte_order_mark_and_crlf_change_nothing(file, plain):
    write(file, packed(LAYER, "zlib"))
    file.write_bytes(b"\xef\xbb\xbf\r\n" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert outcome(file) == plain


@pytest.mark.parametrize("compression", [None, "gzip"])
def test_an_infinite_map_is_cut_to_what_it_holds(file, plain, compression):
    left, right = [0, 0, 0, 0, 1, 0, 0, 0, 0, HERO], [2 | ACROSS, 0, 0, 0, 0, ROCK, COIN, 0, 0, 0]
    chunks = [{"x": x, "y": -7, "width": 5, "height": 2, "data": data} for x, data in ((-5, left), (0, right))]
    layer = {"type": "tilelayer", "chunks": chunks}
    layer = packed(layer, compression) if compression else layer
    write(file, layer, objects({"name": "spot", "x": 1, "y": -27}), infinite=True)
    assert outcome(file) == plain
    assert marker(play(file).world, "spot").position == Position(5, 1)


@pytest.mark.parametrize("name", ["prize.tx", "prize.tj"])
@pytest.mark.parametrize("shared", [True, False])
def test_a_template_gives_what_its_object_leaves_unsaid(file, name, shared):
    save(file.parent / "set.tsx", sheet(type="tileset"))
    prize = {"gid": COIN + 10, "width": 8, "height": 8, "properties": properties(points=5, shown=True)}
    template = {"type": "template", "tileset": {"firstgid": 11, "source": "../set.tsx"}, "object": prize}
    save(file.parent / "templates" / name, template)
    thing = {"template": f"templates/{name}", "x": 2, "y": 10, "properties": properties(points=6)}
    sim = play(write(file, objects(thing), tilesets=[{"firstgid": 40, "source": "set.tsx"}] * shared))
    (coin,) = sim.find("coin")
    assert (sim.world.get(coin, Bounty), sim.world.get(coin, Position)) == (Bounty(6, shown=True), Position(6, 6))


@pytest.mark.parametrize("name", ["thing.tx", "thing.tj"])
@pytest.mark.parametrize(("theirs", "ours"), [("class", "type"), ("type", "class")])
def test_an_instances_class_and_shape_replace_its_templates(file, name, theirs, ours):
    triangle, line = [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 4}], [{"x": 0, "y": 0}, {"x": 9, "y": 1}]
    save(file.parent / name, {"type": "template", "object": {"name": "it", theirs: "old", "polygon": triangle}})
    found = marker(play(write(file, objects({"template": name, ours: "new", "polyline": line}))).world, "it")
    assert (found.kind, found.points) == ("new", ((0, 0), (9, 1)))


@pytest.mark.parametrize("ending", ["x", "j"])
def test_a_file_property_counts_from_the_map_wherever_it_was_set(file, ending):
    def path(name, value):
        return {"name": name, "type": "file", "value": value}

    tileset = sheet({"id": 0, "properties": [path("tile", "step.wav")]}, type="tileset", image="../sheet.png")
    save(file.parent / "art" / f"set.ts{ending}", tileset)
    sign = {"name": "sign", "properties": [path("text", "../words/hello.txt"), path("none", "")]}
    save(file.parent / "kit" / "signs" / f"sign.t{ending}", {"type": "template", "object": sign})
    thing = {"template": f"kit/signs/sign.t{ending}", "gid": 1, "properties": [path("own", "own.txt")]}
    world = play(write(file, objects(thing), tilesets=[{"firstgid": 1, "source": f"art/set.ts{ending}"}])).world
    expected = {"tile": "art/step.wav", "text": "kit/words/hello.txt", "none": "", "own": "own.txt"}
    assert marker(world, "sign").properties == expected


def test_the_members_of_a_class_read_as_other_properties_do(tmp_path):
    members = """<property name="paint" type="color" value="#ffff0000"/><property name="to" type="object" value="2"/>
        <property name="word" value="#ffff0000"/>
        <property name="stops" type="list"><item type="int" value="3"/><item type="object" value="2"/></property>"""
    inner = f'<property name="inner" type="class"><properties>{members}</properties></property>'
    outer = f'<properties><property name="door" type="class"><properties>{members}{inner}</properties></property>'
    file = write(tmp_path / "map.tmx", objects({"name": "a", "properties": []}, {"name": "b"}))
    file.write_text(file.read_text("utf-8").replace("<properties />", f"{outer}</properties>"), "utf-8")
    plain = {"paint": "#ff0000", "to": "b", "word": "#ffff0000", "stops": [3, "b"]}
    assert marker(play(file).world, "a").properties == {"door": plain | {"inner": plain}}


def test_json_gives_a_class_no_types_so_colours_and_lists_are_known_by_their_form(tmp_path):
    members = {"paint": "#ffff0000", "stops": [{"type": "int", "value": 3}, {"type": "object", "value": 2}]}
    things = objects({"name": "a", "properties": properties(door=members | {"inner": members})}, {"name": "b"})
    plain = {"paint": "#ff0000", "stops": [3, "b"]}
    found = marker(play(write(tmp_path / "map.tmj", things)).world, "a")
    assert found.properties == {"door": plain | {"inner": plain}}


def test_a_collection_may_lack_a_picture_that_the_map_never_places(file):
    listed = [{"id": 0, "image": "lost.png"}, {"id": 1, "image": "sheet.png", "width": 4, "height": 4}]
    tilesets = [{"firstgid": 1, "name": "things", "tiles": listed}]
    sim = play(write(file, tiles([2]), tilesets=tilesets))
    assert shot(sim) == tile_picture(1)
    sim.save(file.parent / "game.save")
    assert shot(load_game(file.parent / "game.save", game_with())) == tile_picture(1)
    with pytest.raises(PlayfieldError, match=r"Tile at 1, 0: Cannot read .*lost\.png"):
        play(write(file, tiles([2, 1]), tilesets=tilesets))


@pytest.mark.parametrize(
    ("gids", "cause"), [([1, 99], "The tileset"), ([HERO, HERO], "This is a second"), ([1, 2], "")]
)
def test_an_error_in_an_infinite_map_gives_tileds_own_place(file, gids, cause):
    layer = {"type": "tilelayer", "chunks": [{"x": -16, "y": 32, "width": 2, "height": 1, "data": gids}]}
    tileset = sheet({"id": 1, "properties": properties(solid="perhaps")})
    with pytest.raises(PlayfieldError, match=f"Tile at -15, 32: {cause}"):
        play(write(file, layer, infinite=True, tilesets=[tileset]), needs=["hero"])


def test_a_later_tileset_starts_at_its_first_gid(file):
    image = shot(play(write(file, tiles([102]), tilesets=[sheet(firstgid=100), sheet()])))
    assert image == tile_picture(3)


@pytest.mark.parametrize(
    ("layer", "fields", "complaint"),
    [
        (LAYER, {"orientation": "isometric"}, "This map is isometric"),
        (LAYER, {"orientation": "hexagonal"}, "This map is hexagonal"),
        (LAYER, {"orientation": "staggered"}, r"This map is isometric \(staggered\)"),
        (LAYER, {"tilesets": [sheet(image="lost.png")]}, r"Cannot read .*lost\.png: No such file"),
        (LAYER, {"tilesets": [{"firstgid": 1, "source": "lost.tsx"}]}, r".*lost\.tsx: Cannot read the file"),
        (LAYER, {"tilesets": [{"firstgid": 1, "source": "sheet.png"}]}, r".*sheet\.png: The file is cut or damaged"),
        (LAYER, {"tilesets": []}, "Layer 'Tiles': Tile at 0, 0: The tile 1 is in none of the map's tilesets"),
        (tiles([0, 13]), {}, "Layer 'Tiles': Tile at 1, 0: The tileset 'sheet' has no tile 12"),
        (objects({"gid": 13}), {}, "Layer 'Things': Object 1: The tileset 'sheet' has no tile 12"),
        (objects({"template": "lost.tx"}), {}, r".*lost\.tx: Cannot read the file"),
        (LAYER | {"height": 3}, {}, "Layer 'Tiles': Its data is damaged: it should hold 9 tiles, and holds only 6"),
        (LAYER | {"data": ""}, {}, "Layer 'Tiles': Its data is damaged: it should hold 6 tiles, and holds only 0"),
        (packed(LAYER, "") | {"compression": "zlib"}, {}, "Layer 'Tiles': Its data is damaged"),
        (packed(LAYER, "") | {"compression": "zstd"}, {}, "Layer 'Tiles': Its data is damaged"),
        (packed(LAYER, "") | {"compression": "rar"}, {}, "Layer 'Tiles': It has the unknown compression 'rar'"),
        (LAYER | {"opacity": "thin"}, {}, r"The file is damaged: .* at `layers\[0\]\.opacity`"),
        (LAYER, {"width": 1025, "height": 1}, "The map is 1025 x 1, and the limit is 1,024 tiles along a side"),
        (LAYER, {"width": 600, "height": 600}, "The map is 600 x 600, and the limit is .* 262,144 in all"),
        (objects({"type": "wall", "width": 9000, "height": 9000}), {}, "Layer 'Things': Object 1: It covers over"),
        (objects({"text": {"text": "a" * 100_001}}), {}, "The map has over 100,000 characters of text"),
        (group(*[objects()] * 256), {}, "The map has over 256 layers"),
        (
            packed(LAYER, "zlib") | {"width": 9999, "height": 9999},
            {"width": 5, "height": 5},
            "The map has over .* cells",
        ),
    ],
)
def test_a_bad_map_names_the_file_and_the_cause(file, layer, fields, complaint):
    with pytest.raises(PlayfieldError, match=f"{file.name}: {complaint}"):
        play(write(file, layer, **fields))


def test_a_map_that_would_spawn_too_much_is_refused(file, monkeypatch):
    monkeypatch.setattr("engine.levels.tiled.limits.MOST_PIECES", 5)
    with pytest.raises(PlayfieldError, match="The map has over 5 things to spawn"):
        play(write(file, LAYER, LAYER))


def test_an_infinite_map_has_the_same_limit(file):
    chunks = [{"x": x, "y": 0, "width": 1, "height": 1, "data": [1]} for x in (0, 10**8)]
    with pytest.raises(PlayfieldError, match="The map is 100000001 x 1"):
        play(write(file, {"type": "tilelayer", "chunks": chunks}, infinite=True))


def test_data_that_unpacks_to_more_than_its_layer_is_refused(file):
    layer = packed(LAYER, "zlib") | {"data": b64encode(zlib.compress(bytes(10**6))).decode()}
    with pytest.raises(PlayfieldError, match="it should hold 6 tiles, and holds more"):
        play(write(file, layer))


def test_data_that_fails_its_own_checksum_is_refused(file):
    layer = packed(LAYER, "zlib") | {"data": b64encode(zlib.compress(bytes(24))[:-2]).decode()}
    with pytest.raises(PlayfieldError, match="Its data is damaged: it is cut short"):
        play(write(file, layer))


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.tmx", "", "The file is empty"),
        ("a.tmx", "<map><layer>", "The file is cut or damaged"),
        ("a.tmx", "<html/>", "This is not a Tiled map"),
        ("a.tmj", '{"layers": [', "The file is cut or damaged"),
        ("a.json", "[1]", "This is not a Tiled map"),
        ("a.json", json.dumps(sheet(type="tileset")), "This is not a Tiled map, but a tileset"),
        ("a.tsx", "<tileset/>", "This is a Tiled tileset or template"),
        ("a.tmx", f"<map>{'<group>' * 5000}{'</group>' * 5000}</map>", "The file's parts are nested too deeply"),
    ],
    ids=lambda each: each[:20],
)
def test_a_file_that_is_no_map(tmp_path, name, content, complaint):
    (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(PlayfieldError, match=f"{name}: {complaint}"):
        play(tmp_path / name)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


ODD = [None, True, -1, 0, 1e-9, 2.5, 10**6, 10**30, "", "x", "nan", [], [0], {}, {"a": {}}]


@settings(max_examples=150)
@given(data=st.data(), odd=st.sampled_from(ODD))
def test_any_one_wrong_value_plays_or_is_refused_clearly(tmp_path_factory, data, odd):
    things = objects(
        {"gid": 1, "x": 3, "y": 9, "width": 5, "height": 5, "rotation": 10},
        {"gid": COIN, "width": 4, "properties": properties(points=3)},
        {"type": "wall", "width": 4, "height": 4},
        {"name": "a", "polygon": [{"x": 1, "y": 1}], "properties": properties(b={"c": 1.0})},
        {"polygon": [{"x": 0}, {"x": 4, "y": 1}, {"x": 1, "y": 1}, {"y": 4}], "properties": properties(solid=True)},
        {"gid": 2, "width": 6, "height": 3, "rotation": 20, "properties": properties(solid=True)},
        {"text": {"text": "Hi", "wrap": True, "pixelsize": 9}, "width": 20},
    )
    image = {"type": "imagelayer", "image": "sheet.png", "repeatx": True, "offsetx": 1, "parallaxx": 0.5}
    drawn = {"id": 1, "objectgroup": objects({"width": 3, "height": 2, "capsule": True, "rotation": 5})}
    tileset = sheet({"id": 0, "animation": [{"tileid": 1, "duration": 9}]}, drawn, margin=0, tileoffset={"x": 1})
    layers = LAYER, group(things, image, tintcolor="#ff8080", opacity=0.5)
    file = write(tmp_path_factory.getbasetemp() / "odd.tmj", *layers, tilesets=[tileset], properties=properties(seed=1))
    assert shot(play(file)).getbbox()
    places = list(_places(table := json.loads(file.read_text("utf-8"))))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = odd
    file.write_text(json.dumps(table), "utf-8")
    with suppress(PlayfieldError):
        assert shot(play(file, view=(2, 2))).size <= (8, 8)
