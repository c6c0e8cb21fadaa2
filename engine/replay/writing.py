"""Saves a replay. The pictures are made now, by playing the inputs again."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from engine.errors import PlayfieldError
from engine.files import replacing
from engine.game.settings import validate_settings
from engine.replay import schema
from engine.replay.pictures import Packer
from engine.replay.schema import Header, Moment, OwnLevel
from engine.sim.recording import Recording
from engine.sim.simulation import Simulation
from engine.systems.controls import Input

TICKS_PER_CHECKSUM, TURNS_PER_CHECKSUM = 60, 4


def check_destination(path: Path) -> None:
    """Refuses, before any game is played, a place that could not be written or that holds something else."""
    if not os.access(path.parent, os.W_OK):
        raise PlayfieldError(f"Cannot save to {path}: its folder is missing or read-only.")
    try:
        if path.exists() and path.stat().st_size:
            with ZipFile(path) as archive:
                archive.getinfo(schema.HEADER)
    except (OSError, BadZipFile, KeyError):
        raise PlayfieldError(f"{path} exists and is not a replay, so it will not be replaced.") from None


def save(recording: Recording, path: Path) -> Iterator[float]:
    """Yields its progress, from 0 to 1."""
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        yield from _write(archive, recording)
        sizes = [part.file_size for part in archive.infolist()]
        if sum(sizes) > schema.MOST_UNPACKED or max(sizes) > schema.MOST_IN_ONE_PART:
            raise PlayfieldError(f"Cannot save to {path}: this game has more pictures than a replay can hold.")


def _write(archive: ZipFile, recording: Recording) -> Iterator[float]:
    sim, packer = Simulation(recording.setup), Packer()
    period = TURNS_PER_CHECKSUM if sim.setup.mode.turn_based else TICKS_PER_CHECKSUM
    inputs: dict[Input, int] = {}
    reel, fault, ticks = [packer.pack(sim.frame())], None, 0
    reel[0].checksum = sim.checksum()
    last = min(len(recording), schema.MOST_TICKS)
    for given in islice(recording, last):
        actions = inputs.setdefault(Input(given.pressed, given.held), len(inputs))
        try:
            sim.play(given, go_on=False)
            frame = sim.frame()
            sim.go_on()
        except Exception:  # the fault that this replay is saved to show
            fault = actions, given.pointer
            break
        ticks += 1
        if len(reel) == schema.REEL_LENGTH:
            _write_reel(archive, ticks - 1, reel)
            packer.start_reel()
            reel = []
        reel.append(moment := packer.pack(frame))
        moment.actions, moment.pointer = actions, given.pointer
        moment.checksum = sim.checksum() if ticks % period == 0 or ticks == last else ""
        yield ticks / last
    _write_reel(archive, ticks, reel)
    album = packer.album()
    album.recipes = {name: sound.recipe for name, sound in sim.assets.sounds.items() if not sound.wav}
    archive.writestr(schema.ALBUM, msgspec.msgpack.encode(album))
    header = _header(sim, ticks, list(inputs))
    header.fault = fault
    archive.writestr(schema.HEADER, msgspec.json.encode(header))


def _write_reel(archive: ZipFile, last_tick: int, reel: list[Moment]) -> None:
    archive.writestr(schema.REEL.format(last_tick // schema.REEL_LENGTH), msgspec.msgpack.encode(reel))


def _header(sim: Simulation, ticks: int, inputs: list[Input]) -> Header:
    setup, own = sim.setup, sim.setup.own_level
    level = None
    if own:
        settings = dict(validate_settings(setup.mode.settings, own.settings))
        level = OwnLevel(own.name, own.hint, "\n".join(own.rows), dict(own.legend), settings, list(own.solution))
    return Header(
        playfield_replay=schema.FORMAT,
        game=setup.game.name,
        mode=setup.mode.name,
        difficulty=setup.difficulty,
        seed=sim.seed,
        settings=dict(setup.settings),
        first_level=setup.first_level,
        level=level,
        mods=[mod.name for mod in setup.mods],
        ticks=ticks,
        tick_rate=setup.mode.tick_rate,
        turn_based=setup.mode.turn_based,
        actions=[(list(each.pressed), list(each.held)) for each in inputs],
    )
