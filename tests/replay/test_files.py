import json
import wave
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from PIL import Image

import engine
from engine import Bounty, GridCell, Input, Level, MapPlaced, Phase, PlayfieldError, Plugin, Position, award, show_text
from engine.loader.discovery import installed_game, installed_games
from engine.replay import Replay, Writer, packer, schema, store, verify
from engine.sim.recording import Recording

FIXTURES = Path(__file__).parent.parent / "fixtures" / "replays"
MODES = [(game.name, mode.name) for game in installed_games() for mode in game.modes]


def record(path, sim, ticks, source=None):
    """Returns the frames as they were shown."""
    recording, frames = Recording(sim), [sim.frame()]
    while sim.tick < ticks and sim.status == "playing":
        recording.play((source(),) if source else sim.bot(), go_on=False)
        frames.append(sim.frame())
        sim.go_on()
    writer = Writer(recording)
    list(writer.steps())
    path.write_bytes(writer.content)
    return frames


def essence(frame):
    figures = [
        (each.entity, each.bitmap, each.look[4:], round(each.x * 8), round(each.y * 8)) for each in frame.figures
    ]
    status, effects = (
        [(each.label, each.value) for each in frame.status],
        [(each.x, each.text) for each in frame.effects],
    )
    return frame.size, frame.corner, frame.message, frame.sounds, figures, status, effects


def rewritten(source, target, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, content)
    return target


def with_header(**changes):
    return lambda parts: parts | {"replay.json": json.dumps(json.loads(parts["replay.json"]) | changes)}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_replay_shows_what_was_shown_in_any_order_and_verifies(path, game, mode):
    frames = record(path, engine.start(game, mode, difficulty="hard", seed=4), 130)
    replay = Replay(path)
    assert replay.header.ticks == len(frames) - 1
    for tick in reversed(range(0, len(frames), 7)):
        assert essence(replay.frame(tick)) == essence(frames[tick])
    assert list(verify(replay))[-1] == 1


def test_it_needs_neither_the_level_file_nor_the_seed_nor_the_settings(path):
    level = Level("Mine", rows=("P..W", "G..F"), legend={"W": "goblin"}, settings={"Goblin_Rest": "1"})
    record(path, engine.start("maze", "realtime", level=level), 90, Input)
    assert list(verify(Replay(path)))[-1] == 1


def test_a_minute_of_centipede_takes_under_a_tenth_of_3_mb(path):
    record(path, engine.start("centipede", seed=1, level=12), 3600)
    assert (Replay(path).header.ticks, path.stat().st_size < 300_000) == (3600, True)


@pytest.mark.parametrize(
    ("game", "ticks", "score"), [("centipede", 400, 1014), ("snake", 300, 50), ("bricks", 400, 340), ("maze", 60, 80)]
)
def test_a_replay_from_each_released_format_opens_whole(game, ticks, score):
    replay = Replay(FIXTURES / f"{game}-format-1.replay")
    frames = [replay.frame(tick) for tick in range(ticks + 1)]
    assert (replay.header.ticks, frames[-1].status[0].value) == (ticks, score)
    assert all(frame.figures for frame in frames)
    assert list(verify(replay))[-1] == 1


def test_an_old_replay_agrees_with_a_game_that_shows_more_but_not_with_one_that_plays_otherwise():
    replay = Replay(FIXTURES / "maze-lost-format-1.replay")  # it has no tally of coins, and no mark on the killer
    assert replay.frame(replay.header.ticks).message[0] == "Game over"
    assert list(verify(replay))[-1] == 1

    generous, crowded = Plugin("generous"), Plugin("crowded")
    generous.amend("coin", Bounty(11))
    crowded.on(MapPlaced)(lambda world, _: world.spawn("coin", GridCell(1, 1)))
    maze = installed_game("maze")
    for change in (generous, crowded):
        mode = replace(maze.mode(), plugins=[*maze.mode().plugins, change])
        with pytest.raises(PlayfieldError, match="diverges"):
            list(verify(replay, game=replace(maze, modes=[mode])))


def bonus(points):
    plugin = Plugin("bonus")
    plugin.system(Phase.THINK, every=70)(lambda world: award(world, points))
    return plugin


def test_a_modded_replay_is_watched_without_its_mod_and_verified_only_with_it(path):
    record(path, engine.start("snake", seed=1, mods=[bonus(1000)]), 130, Input)
    replay = Replay(path)
    assert replay.frame(130).status[0].value == 1000
    with pytest.raises(PlayfieldError, match="these mods: bonus"):
        list(verify(replay))
    with pytest.raises(PlayfieldError, match="diverges from the replay between tick 60 and tick 120"):
        list(verify(replay, [bonus(999)]))
    assert list(verify(replay, [bonus(1000)]))[-1] == 1


def test_code_that_a_replay_names_is_never_run(path, tmp_path):
    trap = tmp_path / "trap.py"
    trap.write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')", "utf-8")
    for change, message in [({"game": str(trap)}, "not installed"), ({"mods": [str(trap)]}, "--mod")]:
        replay = Replay(rewritten(FIXTURES / "snake-format-1.replay", path, with_header(**change)))
        with pytest.raises(PlayfieldError, match=message):
            list(verify(replay))
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (with_header(playfield_replay=4, ticks="many"), "format 4, and needs a newer Playfield"),
        (with_header(ticks=10**12), "damaged"),
        (with_header(ticks=301), "wrong length"),
        (with_header(actions=[]), "damaged"),
        (lambda parts: {"word/document.xml": "<w/>"}, "not a Playfield replay.*no replay.json"),
        (lambda parts: {name: each for name, each in parts.items() if "/1." not in name}, "no reels/1"),
        (lambda parts: parts | {"reels/0.msgpack": bytes(32_000_001)}, "more than the limit"),
        (lambda parts: parts | {f"more/{n}": bytes(30_000_000) for n in range(9)}, "more than the limit"),
        (lambda parts: parts | {f"{n:0>4000}": b"" for n in range(1100)}, "too many parts"),
    ],
)
def test_a_foreign_newer_or_oversized_file_gets_a_clear_error(path, change, message):
    with pytest.raises(PlayfieldError, match=f"game.replay: .*{message}"):
        Replay(rewritten(FIXTURES / "snake-format-1.replay", path, change))


@pytest.mark.parametrize("keep", [0, 10, 2000, -1])
def test_a_cut_file_gets_a_clear_error(path, keep):
    path.write_bytes((FIXTURES / "snake-format-1.replay").read_bytes()[:keep])
    with pytest.raises(PlayfieldError, match="cut or damaged"):
        Replay(path)


def written(sim, ticks, source=Input):
    recording = Recording(sim)
    for _ in range(ticks):
        recording.play((source(),) if source else sim.bot())
    return Writer(recording)


def opened(path, writer):
    list(writer.steps())
    path.write_bytes(writer.content)
    return Replay(path)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("MOST_TICKS", 130), ("MOST_PICTURES", 20_000), ("MOST_IN_ONE_PART", 9_000), ("MOST_PICTURES", 0)],
)
def test_past_a_limit_it_holds_the_pictures_that_fit_and_all_the_inputs(path, monkeypatch, limit, value):
    sim = engine.start("centipede", seed=1)
    writer = written(sim, 400, None)
    with monkeypatch.context() as patch:
        patch.setattr(packer if limit == "MOST_IN_ONE_PART" else schema, limit, value)
        list(writer.steps())
    path.write_bytes(writer.content)
    header = (replay := Replay(path)).header
    assert (header.ticks + header.unpictured, header.unpictured > 0) == (400, True)
    assert header.shortfall == f"Its pictures stop at tick {header.ticks} of 400, since a replay holds no more."
    assert replay.frame(header.ticks).size
    assert list(verify(replay))[-1] == 1


def test_a_large_sprite_and_a_sound_file_are_kept(path, tmp_path):
    Image.new("RGB", (1024, 1024), "red").save(tmp_path / "sky.png")
    mod = Plugin("sky")
    mod.sprite("gun", glyph="A", colour="red", png=tmp_path / "sky.png")
    mod.sound("shot", wav=FIXTURES.parent / "sounds" / "a440.ogg")
    replay = opened(path, written(engine.start("centipede", mods=[mod]), 3, lambda: Input(("fire",))))
    assert max(each.bitmap.width for each in replay.frame(3).figures) == 1024
    assert mod.audio["shot"] in replay.heard(1)


@pytest.mark.parametrize("limit", [99_000, 101_100], ids=["by itself", "beside the sprites"])
def test_a_sound_that_does_not_fit_is_named_and_costs_no_picture(path, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(packer, "MOST_IN_ONE_PART", limit)
    with wave.open(str(tmp_path / "long.wav"), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(100_000))
    (mod := Plugin("long")).sound("shot", wav=tmp_path / "long.wav")
    replay = opened(path, written(engine.start("centipede", seed=1, mods=[mod]), 60, lambda: Input(("fire",))))
    assert (replay.header.ticks, replay.header.shortfall) == (60, "It has no room for these sounds: shot.")
    assert any(map(replay.heard, range(60)))


@pytest.mark.parametrize(
    "mischief",
    [lambda world: show_text(world, "x" * 2000, Position()), lambda world: award(world, 10**30)],
    ids=["a long text", "a vast score"],
)
def test_what_a_file_cannot_hold_ends_the_pictures_and_not_the_replay(path, mischief):
    (mod := Plugin("odd")).system(Phase.THINK, every=5)(mischief)
    replay = opened(path, written(engine.start("snake", mods=[mod]), 9))
    assert (replay.header.ticks, replay.header.unpictured) == (4, 5)
    assert list(verify(replay, [mod]))[-1] == 1


@pytest.mark.parametrize(("ticks", "kept"), [(200, 60), (100, 0)])
def test_a_game_that_does_not_repeat_itself_shows_nothing_that_was_not_played(path, ticks, kept):
    mod, counter = Plugin("global"), count()
    mod.system(Phase.THINK, every=70)(lambda world: award(world, next(counter)))
    replay = opened(path, written(engine.start("centipede", mods=[mod]), ticks))
    assert (replay.header.ticks, "did not repeat itself" in replay.header.shortfall) == (kept, True)


def test_no_replay_takes_anothers_place_even_when_many_are_saved_at_once(path):
    contents = [bytes([number]) * 1000 for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(partial(store, path=path, take_the_name=True), contents))
    assert sorted(each.read_bytes() for each in path.parent.iterdir()) == contents


def test_format_2_holds_two_players_text_and_shapes():
    replay = Replay(FIXTURES / "tennis-format-2.replay")
    looks = [each.look for each in replay.frame(200).figures]
    assert "0" in [look.lettering.text for look in looks if look.lettering]
    assert {"gold", "pink", ""} <= {look.art.name for look in looks}
    assert any(second.held for _, second, *_ in replay.inputs())


def test_format_3_holds_a_race_of_four():
    replay = Replay(FIXTURES / "karts-format-3.replay")
    assert all(replay.frame(tick).figures for tick in range(replay.header.ticks + 1))
    assert list(replay.frame(0).things.xs) != list(replay.frame(300).things.xs)
    assert any(first.held for first, *_ in replay.inputs())


def test_format_2_holds_a_tiled_map_a_view_that_scrolls_and_music():
    replay = Replay(FIXTURES / "climber-format-2.replay")
    first, last = replay.frame(0), replay.frame(200)
    assert (first.corner != last.corner, len(last.figures) > len(last.things)) == (True, True)
    assert (replay.tune(200).name, replay.tune(200).loops) == ("uphill", True)
