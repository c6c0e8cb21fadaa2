"""Makes a replay of a recording. The pictures are made now, by playing the inputs again."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from engine.errors import PlayfieldError
from engine.game.setup import Setup
from engine.input.controls import Input
from engine.levels.level import Level
from engine.media.sound import Sound
from engine.replay import schema
from engine.replay.packer import Packer, UnfitError
from engine.replay.schema import REEL_LENGTH, Header, OwnLevel
from engine.sim.recording import TICKS_PER_MARK, Recording, mark_of
from engine.sim.simulation import Simulation

TICKS_PER_CHECKSUM, TURNS_PER_CHECKSUM = 60, 4  # at the least
ENTITIES_PER_GAP = 20  # so many more add one such gap, since a crowded world's checksum takes longer

UNREPEATABLE = "the game did not repeat itself (`playfield check` says why)"


class Writer:
    """Never fails. Where the pictures cannot go on, it keeps those so far and all the inputs, and says why."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._packer = recording.sealed(), Packer()
        self._reels: list[list[msgspec.Raw]] = []
        self.hurried = False  # set it to make no more pictures
        self.content = b""  # the file, once `steps` has ended
        self.shortfall = ""  # a sentence or two, if the pictures or the sounds are not all there
        self.mistake = ""  # the game's own error. It may hold a path of this machine, so the file leaves it out

    def steps(self) -> Iterator[float]:
        """Yields its progress, from 0 to 1."""
        try:
            yield from self._make_pictures()
        except UnfitError as error:
            self._stop(self._pictured, str(error))
        except PlayfieldError as error:  # such as an unknown sprite, which a run with no display never draws
            self._stop(self._pictured, "the game has a mistake (`playfield check` says where)")
            self.mistake = str(error)
        except Exception:  # it did not raise when it was played
            self._stop(self._pictured, UNREPEATABLE)
        if not self._reels:
            self._reels = [[self._packer.blank()]]
        if unfit := self._packer.fit_sounds():
            self.shortfall = f"{self.shortfall} It has no room for these sounds: {', '.join(unfit)}.".strip()
        self.content = self._archive()

    @property
    def _pictured(self) -> int:
        """The last tick that has a picture."""
        return (len(self._reels) - 1) * REEL_LENGTH + len(self._reels[-1]) - 1 if self._reels else 0

    def _make_pictures(self) -> Iterator[float]:
        recording, sim = self._recording, Simulation(self._recording.setup)
        period = TURNS_PER_CHECKSUM if sim.setup.mode.turn_based else TICKS_PER_CHECKSUM
        self._reels.append([self._packer.pack(sim.frame(), _heard(sim), checksum=sim.checksum())])
        next_checksum = period
        for tick, (number, pointer) in enumerate(islice(recording.numbered(), recording.finished), 1):
            if self.hurried or tick > schema.MOST_TICKS:
                raise UnfitError("saving was hurried" if self.hurried else "a replay holds no more")
            actions = recording.actions[number]
            sim.play(Input(actions.pressed, actions.held, pointer) if pointer else actions, go_on=False)
            if tick % TICKS_PER_MARK == 0 and mark_of(sim) != recording.marks[tick // TICKS_PER_MARK - 1]:
                return self._stop(tick - TICKS_PER_MARK, UNREPEATABLE)
            frame, heard, checksum = sim.frame(), _heard(sim), ""
            is_faithful = tick < recording.finished or recording.checksum in ("", sim.checksum())
            sim.go_on()
            if tick in (next_checksum, recording.finished):
                checksum = sim.checksum()
                next_checksum += period * (1 + len(sim.world.entities()) // ENTITIES_PER_GAP)
                if not (is_faithful or checksum == recording.checksum):
                    return self._stop(0, UNREPEATABLE)  # there is no telling from where
            if tick % REEL_LENGTH == 0:
                self._packer.start_reel()
            moment = self._packer.pack(frame, heard, number, pointer, checksum)
            if tick % REEL_LENGTH == 0:
                self._reels.append([])
            self._reels[-1].append(moment)
            yield tick / recording.finished
        return None

    def _stop(self, tick: int, cause: str) -> None:
        reels, place = divmod(tick, REEL_LENGTH)
        self._reels[reels:] = [reel[: place + 1] for reel in self._reels[reels : reels + 1]]
        self.shortfall = f"Its pictures stop at tick {tick:,} of {len(self._recording):,}, since {cause}."

    def _archive(self) -> bytes:
        recording, pictured = self._recording, self._pictured
        last = min(recording.finished, schema.MOST_INPUTS)
        unpictured = islice(recording.numbered(), pictured, last)
        header = _header(recording, pictured, last - pictured)
        header.shortfall, header.checksum = self.shortfall, recording.checksum if last == len(recording) else ""
        header.fault = next(islice(recording.numbered(), last, None), None) if last == recording.finished else None
        with BytesIO() as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                archive.writestr(schema.HEADER, msgspec.json.encode(header))
                archive.writestr(schema.ALBUM, self._packer.album())
                for number, reel in enumerate(self._reels):
                    archive.writestr(schema.REEL.format(number), msgspec.msgpack.encode(reel))
                for number, inputs in enumerate(iter(lambda: list(islice(unpictured, schema.INPUTS_LENGTH)), [])):
                    archive.writestr(schema.INPUTS.format(number), msgspec.msgpack.encode(inputs))
            return file.getvalue()


def _heard(sim: Simulation) -> list[Sound]:
    return [*sim.heard(), *filter(None, [sim.tune()])]


def _stored(level: Level, setup: Setup) -> OwnLevel:
    settings, rows = setup.settings_of(level), "\n".join(level.rows)
    stored = OwnLevel(level.name, level.hint, rows, dict(level.legend), settings, list(level.solution), level.author)
    stored.extras = dict(level.extras)
    if level.tiled:
        stored.tiled, stored.picture_sizes = level.tiled.json, level.tiled.picture_sizes
    return stored


def _header(recording: Recording, ticks: int, unpictured: int) -> Header:
    setup = recording.setup
    levels = [_stored(level, setup) for level in setup.own_levels]
    return Header(
        playfield_replay=schema.FORMAT,
        game=setup.game.name,
        mode=setup.mode.name,
        difficulty=setup.difficulty,
        seed=setup.seed or 0,
        settings=dict(setup.settings),
        first_level=setup.first_level,
        level=levels[0] if levels else None,
        later_levels=levels[1:],
        mods=[mod.name for mod in setup.mods],
        ticks=ticks,
        tick_rate=setup.mode.tick_rate,
        turn_based=setup.mode.turn_based,
        actions=[(list(each.pressed), list(each.held)) for each in recording.actions],
        unpictured=unpictured,
    )
