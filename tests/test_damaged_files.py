"""Whatever is done to a file, its reader gives a result or a PlayfieldError."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import PlayfieldError
from engine.loader.discovery import installed_game
from engine.render.compose import compose
from engine.render.view import View
from engine.replay import Replay, verify
from engine.shell.input.key_map import bindings_for
from engine.terminal import compose as in_terminal
from engine.terminal.canvas import Style
from engine.userdata import Preferences

FIXTURES = Path(__file__).parent / "fixtures"
LEVELS = {
    "centipede": (">>.m\\np*fs\\n|..A", "creatures = true", "spider"),
    "snake": ("oo>.a\\n.#...", "ticks_per_move = 1", "wall"),
    "bricks": ("#23o+\\n!%~X.", "speed = 9", "brick"),
    "maze": ("P1$_D:\\nGBAgH1\\nCbd#.F", "goblin_rest = 2", "goblin"),
}
ODD_VALUES = [
    "-1",
    "0",
    "1e999",
    "nan",
    "9" * 30,
    "true",
    '""',
    '"\\u0000"',
    "[]",
    "[[1]]",
    "{}",
    "{a = 1}",
    "1979-05-27",
]
SCRAPS = [
    *(each.encode() for each in ODD_VALUES),
    b"\n",
    b"\r",
    b"\xff",
    b'"',
    b"[",
    b"=",
    b".",
    b"\\n",
    b"P",
    b"A",
    b"o",
    b"1",
]
edits = st.lists(
    st.tuples(st.integers(0, 10**5), st.integers(0, 4), st.sampled_from([b"", *SCRAPS])), min_size=1, max_size=3
)


def damaged(content, edits):
    for place, length, scrap in edits:
        place %= len(content) + 1
        content = content[:place] + scrap + content[place + length :]
    return content


def level_lines(game):
    board, setting, prefab = LEVELS[game]
    top = [
        "format = 1",
        f'game = "{game}"',
        'name = "A"',
        'hint = "B"',
        "seed = 3",
        'solution = ""',
        f'map = "{board}"',
    ]
    return [*top, "[settings]", setting, "[legend]", f'W = "{prefab}"']


def with_each_odd_value(lines):
    for number, line in enumerate(lines):
        for value in ODD_VALUES if "=" in line else ():
            yield "\n".join([*lines[:number], f"{line.partition('=')[0]}= {value}", *lines[number + 1 :]]).encode()


def show(frame):
    assert compose(View(frame), 400, 300).projection
    assert in_terminal.compose(View(frame), Style(), 80, 24).rows == 24


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged") / "file"


def open_level(path, game, content):
    path.write_bytes(content)
    with suppress(PlayfieldError):
        for mode in installed_game(game).modes[:2]:  # later modes have other maps
            sim = engine.start(game, mode.name, level=path)
            sim.autoplay(5)
            show(sim.frame())
        return True
    return False


@pytest.mark.parametrize("game", LEVELS)
def test_a_level_with_any_odd_value(path, game):
    assert open_level(path, game, "\n".join(level_lines(game)).encode())
    assert {open_level(path, game, each) for each in with_each_odd_value(level_lines(game))} == {True, False}


@pytest.mark.parametrize("game", LEVELS)
def test_a_level_whose_legend_names_any_prefab(path, game):
    lines = "\n".join(level_lines(game)[:-1]).replace(
        'map = "', 'map = "' + "W" * len(LEVELS[game][0].split("\\n")[0]) + "\\n"
    )
    assert True in {
        open_level(path, game, f'{lines}\nW = "{each}"'.encode()) for each in engine.start(game).world.prefabs
    }


@settings(max_examples=300)
@given(game=st.sampled_from(list(LEVELS)), edits=edits)
def test_a_level_with_its_bytes_damaged(path, game, edits):
    open_level(path, game, damaged("\n".join(level_lines(game)).encode(), edits))


def open_settings(path, content):
    path.write_bytes(content)
    preferences, game = Preferences(path), installed_game("centipede")
    try:
        preferences.load()
    except PlayfieldError:
        with pytest.raises(PlayfieldError):
            preferences.change("muted", False)
        assert path.read_bytes() == content
        return False
    for mode in game.modes:
        with suppress(PlayfieldError):
            assert len(bindings_for(game, mode, preferences.keys)) == len(mode.bindings)
    preferences.change("muted", False)
    return True


SETTINGS = (FIXTURES / "home-format-1" / "settings.toml").read_text("utf-8")


def test_settings_with_any_odd_value(path):
    assert {open_settings(path, each) for each in with_each_odd_value(SETTINGS.splitlines())} == {True, False}


@settings(max_examples=300)
@given(edits=edits)
def test_settings_with_their_bytes_damaged(path, edits):
    open_settings(path, damaged(SETTINGS.encode(), edits))


REPLAY = FIXTURES / "replays" / "maze-format-1.replay"


def open_replay(path):
    with suppress(PlayfieldError):
        replay = Replay(path)
        show(replay.frame(replay.header.ticks))
        return list(verify(replay))
    return None


def with_part(path, name, change):
    with zipfile.ZipFile(REPLAY) as old, zipfile.ZipFile(path, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return path


@settings(max_examples=200)
@given(edits=edits)
def test_a_replay_with_its_bytes_damaged(path, edits):
    path.write_bytes(damaged(REPLAY.read_bytes(), edits))
    open_replay(path)


@settings(max_examples=200)
@given(
    name=st.sampled_from(["sprites.msgpack", "reels/0.msgpack"]),
    place=st.integers(0, 4000),
    byte=st.binary(min_size=1, max_size=1),
)
def test_a_replay_with_a_part_damaged_inside(path, name, place, byte):
    open_replay(with_part(path, name, lambda part: damaged(part, [(place, 1, byte)])))


def test_a_replay_with_any_odd_value_in_its_header(path):
    with zipfile.ZipFile(REPLAY) as archive:
        header = json.loads(archive.read("replay.json"))
    for key in header:
        for value in (-1, 0, 10**30, 1.5, "", "\0", None, [], [[]], [5, None], {}, {"a": 1}):
            open_replay(with_part(path, "replay.json", lambda _, changed=header | {key: value}: json.dumps(changed)))
    assert Replay(with_part(path, "replay.json", lambda part: part)).header.ticks == 60
