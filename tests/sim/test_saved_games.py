import json
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import Collider, PlayfieldError, Position, Static, load_game
from engine.loader.discovery import installed_games

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures" / "saved-games"
MODES = [(game.name, mode.name) for game in installed_games() for mode in game.modes]
EXAMPLES = sorted(path.parent for path in ROOT.glob("examples/*/__init__.py"))

GAME = """
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple
from engine import *
plugin = Plugin("hoard")
{classes}
@plugin.on(GameStarted)
def begin(world, _):
    world.spawn({spawn})
game = Game("hoard", modes=[Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8))])
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.save"


@pytest.fixture
def write(tmp_path):
    def write(classes, spawn="", name="hoard.py"):
        (tmp_path / name).write_text(GAME.format(classes=classes, spawn=spawn), "utf-8")
        return tmp_path / name

    return write


def only_part(sim):
    return sim.world.components(1)[0]


@pytest.mark.parametrize(("game", "mode"), [*MODES, *((each, None) for each in EXAMPLES)], ids=str)
def test_a_loaded_game_has_the_same_checksum_and_plays_on_alike(path, game, mode):
    sim = engine.start(game, mode, seed=3)
    ticks = 6 if sim.setup.mode.turn_based else 150
    sim.autoplay(ticks)
    sim.save(path)
    twin = load_game(path, None if mode else game)
    assert (twin.checksum(), twin.text()) == (sim.checksum(), sim.text())
    sim.autoplay(ticks), twin.autoplay(ticks)
    assert twin.checksum() == sim.checksum()


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_saved_game_of_each_released_format_opens_and_plays_on(game, mode):
    expected = json.loads((FIXTURES / "format-1.json").read_text("utf-8"))[f"{game}-{mode}"]
    sim = load_game(FIXTURES / f"{game}-{mode}-format-1.save")
    assert {"tick": sim.tick, "scores": list(sim.scores), "board": sim.text()} == expected
    sim.autoplay(3)
    assert sim.tick == expected["tick"] + 3


EVERYTHING = """
class Mood(Enum):
    CALM = 1
class Spot(NamedTuple):
    x: int
@dataclass
class Bag:
    things: object
"""
THINGS = """Bag([None, True, -0.0, float("inf"), 2**70, "é", b"\\0", range(1, 9, 2), (1, [2]),
    Mood.CALM, Spot(4), {"b", "a"}, frozenset("zyx"), deque([1], 3),
    Counter("aab"), defaultdict(list, a=[1]), {(1, 2): Bag(3)}])"""


def test_all_that_a_world_can_keep_loads_in_another_process(path, write):
    sim = engine.start(game := write(EVERYTHING, THINGS))
    sim.save(path)
    program = "import sys, engine; sim = engine.load_game(*sys.argv[1:]); print(sim.checksum())"
    assert (
        subprocess.check_output([sys.executable, "-c", program, path, game], encoding="utf-8").strip() == sim.checksum()
    )
    *_, frozen, queue, _, table, _ = only_part(load_game(path, game)).things
    assert (list(frozen), queue.maxlen, table["new"], table["new"] is table["newer"]) == (["x", "y", "z"], 3, [], False)


OLD = "@dataclass\nclass Hero:\n    hp: int\n    luck: int"


def test_it_opens_after_a_class_moves_gains_a_field_and_loses_one(path, write, tmp_path):
    engine.start(write(OLD, "Hero(3, 4)")).save(path)
    new = "from dataclasses import *\n@dataclass\nclass Hero:\n"
    new += "    gems: list = field(default_factory=list)\n    hp: int = 9"
    (tmp_path / "heroes.py").write_text(new, "utf-8")
    more = "from heroes import Hero\n@dataclass\nclass Day:\n    number: int = 7\nplugin.resource(Day())"
    sim = load_game(path, write(more))
    assert (vars(only_part(sim)), "Day(number=7)" in map(repr, sim.world.resources())) == ({"gems": [], "hp": 3}, True)


@pytest.mark.parametrize(
    ("now", "words"),
    [("", "a Hero, which the game no longer has"), ("@dataclass\nclass Hero:\n    health: int", "Hero without health")],
)
def test_one_that_cannot_open_says_why_and_a_migration_mends_it(path, write, now, words):
    engine.start(write(OLD, "Hero(3, 4)")).save(path)
    with pytest.raises(PlayfieldError, match=f"a.save: .*{words}.*plugin.migration"):
        load_game(path, write(now))
    migration = "\n@plugin.migration('Hero')\ndef renamed(old):\n    return Health(old['hp'])"
    assert only_part(load_game(path, write(now + migration))) == engine.Health(3)


def test_a_class_that_loading_would_not_find_is_refused_before_anything_is_written(path, write):
    local = "def make():\n    @dataclass\n    class Local:\n        pass\n    return Local()"
    with pytest.raises(PlayfieldError, match="A Local cannot be saved"):
        engine.start(write(local, "make()")).save(path)
    assert not path.exists()


def test_it_needs_its_own_game_and_its_mods(path):
    mod = ROOT / "examples" / "wide_paddle.py"
    engine.start("bricks", mods=[mod]).save(path)
    for options, words in [({}, "these mods"), ({"game": "snake"}, "of 'bricks', not of 'snake'")]:
        with pytest.raises(PlayfieldError, match=words):
            load_game(path, **options)
    assert load_game(path, mods=[mod]).tick == 0


def test_a_users_tiled_level_goes_along_with_its_pictures(path):
    game = ROOT / "examples" / "climber"
    (sim := engine.start(game, level=game / "levels" / "2-crab-walk.tmx")).save(path)
    assert [each.bitmap.rgba for each in load_game(path, game).frame().figures] == [
        each.bitmap.rgba for each in sim.frame().figures
    ]


def rewrite(path, change):
    with zipfile.ZipFile(FIXTURES / "snake-levels-format-1.save") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in (parts | change(parts)).items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda _: {"save.json": b'{"playfield_save": 2}'}, "format 2, and needs a newer"),
        (lambda _: {"state.msgpack": bytes(32_000_001)}, "more than the limit"),
        (lambda _: {"state.msgpack": pickle.dumps(print)}, "damaged"),
        (lambda _: {"state.msgpack": b"\x92\x90" + b"\x91" * 100_000}, "damaged"),
        (lambda _: {"state.msgpack": b"\x92\x91\x92\xa5Popen\xaasubprocess\x91\x00"}, "a Popen, which the game no"),
    ],
)
def test_a_newer_oversized_or_foreign_file_is_refused(path, change, words):
    with pytest.raises(PlayfieldError, match=words):
        load_game(rewrite(path, change))


@settings(max_examples=60)
@given(st.floats(0, 1, exclude_max=True), st.binary(min_size=1, max_size=2))
def test_a_changed_state_opens_or_is_refused(tmp_path_factory, place, junk):
    def change(parts):
        state = parts["state.msgpack"]
        cut = int(place * len(state))
        return {"state.msgpack": state[:cut] + junk + state[cut + len(junk) :]}

    try:
        assert load_game(rewrite(tmp_path_factory.getbasetemp() / "changed.save", change)).frame().size
    except PlayfieldError as error:
        assert "changed.save" in str(error)  # noqa: PT017


def test_a_games_own_dataclass_and_a_static_things_collider_can_be_pickled(write):
    sim = engine.start(write(OLD, "Hero(3, 4)"))
    wall = sim.world.spawn(Position(1, 2), Collider.circle(3), Static())
    for part in (only_part(sim), *sim.world.components(wall)):
        assert pickle.loads(pickle.dumps(part)) == part
