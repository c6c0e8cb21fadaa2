"""With any one odd value in it, a saved game or a replay of the newest format opens or is refused cleanly."""

from contextlib import suppress
from io import BytesIO
from random import Random
from zipfile import ZipFile

import msgspec

from engine import PlayfieldError, load_game, start
from engine.replay import Replay, Writer, verify
from engine.saves.archive import pack_archive
from engine.sim.recording import Recording
from tests.fuzz import fuzzed
from tests.test_damaged_files import show

ROUNDS = 60


def outcomes(content, path, read):
    dice, found = Random(0), set()
    with ZipFile(BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(ROUNDS):
        name = dice.choice(list(parts))
        codec = msgspec.json if name.endswith(".json") else msgspec.msgpack
        path.write_bytes(pack_archive(parts | {name: fuzzed(parts[name], dice, codec)}, level=1))
        outcome = "refused"
        with suppress(PlayfieldError):
            read(path)
            outcome = "opened"
        found.add(outcome)
    return found


def duel():
    (sim := start("snake", "duel", seed=1)).autoplay(70)
    return sim


def test_a_saved_game(tmp_path):
    duel().save(path := tmp_path / "duel.save")
    assert outcomes(path.read_bytes(), path, lambda it: show(load_game(it).frame())) == {"opened", "refused"}


def test_a_replay_that_starts_from_a_state(tmp_path):
    def read(path):
        replay = Replay(path)
        show(replay.frame(replay.header.ticks))
        list(verify(replay))

    recording = Recording(sim := duel())
    for _ in range(12):
        recording.play(sim.bot())
    list((writer := Writer(recording)).steps())
    assert outcomes(writer.content, tmp_path / "duel.replay", read) == {"opened", "refused"}
