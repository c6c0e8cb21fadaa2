"""Makes a replay of a recording. The pictures are made now, by playing the inputs again."""

from collections.abc import Iterator
from itertools import islice

import msgspec

from engine.errors import PlayfieldError
from engine.input.codec import encode_inputs
from engine.input.inputs import Inputs
from engine.media.sound import Sound
from engine.replay import schema
from engine.replay.packer import Packer, UnfitError
from engine.replay.schema import INPUTS_LENGTH, REEL_LENGTH, Header
from engine.saves.archive import pack_archive
from engine.saves.stored_setup import stored_fields
from engine.sim.recording import TICKS_PER_MARK, Recording, mark_of
from engine.sim.simulation import Simulation

TICKS_PER_CHECKSUM, TURNS_PER_CHECKSUM = 60, 4  # at the least
ENTITIES_PER_GAP = 20  # the gap grows once for each so many entities, since a crowded world's checksum takes longer

UNREPEATABLE = "the game did not repeat itself (`playfield check` says why)"


class Writer:
    """Never fails. Where the pictures cannot go on, it keeps those so far and all the inputs, and says why."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._packer = recording.sealed(), Packer()
        self._reels: list[list[msgspec.Raw]] = []
        self._score = 0  # at the latest picture
        self.hurried = False  # once set, no more pictures are made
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
        except Exception:  # the game raises now, although it did not when first played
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
        recording, sim = self._recording, self._recording.at_its_start()
        viewer = _viewer(recording[0]) if len(recording) else None
        period = TURNS_PER_CHECKSUM if sim.setup.mode.turn_based else TICKS_PER_CHECKSUM
        self._reels.append([self._packer.pack(sim.frame(player=viewer), _heard(sim), sim.checksum())])
        next_checksum = period
        for tick, inputs in enumerate(islice(recording, recording.finished), 1):
            if self.hurried or tick > schema.MOST_TICKS:
                raise UnfitError("saving was hurried" if self.hurried else "a replay holds no more")
            sim.play(inputs, go_on=False)
            if tick % TICKS_PER_MARK == 0 and mark_of(sim) != recording.marks[tick // TICKS_PER_MARK - 1]:
                return self._stop(tick - TICKS_PER_MARK, UNREPEATABLE)
            frame, heard, checksum = sim.frame(player=_viewer(inputs)), _heard(sim), ""
            is_faithful = tick < recording.finished or recording.checksum in ("", sim.checksum())
            sim.go_on()
            if tick in (next_checksum, recording.finished):
                checksum = sim.checksum()
                next_checksum += period * (1 + len(sim.world.entities()) // ENTITIES_PER_GAP)
                if not (is_faithful or checksum == recording.checksum):
                    return self._stop(0, UNREPEATABLE)  # there is no telling from where
            if tick % REEL_LENGTH == 0:
                self._packer.start_reel()
            moment = self._packer.pack(frame, heard, checksum)
            if tick % REEL_LENGTH == 0:
                self._reels.append([])
            self._reels[-1].append(moment)
            self._score = sim.score
            yield tick / recording.finished
        return None

    def _stop(self, tick: int, cause: str) -> None:
        reels, place = divmod(tick, REEL_LENGTH)
        self._reels[reels:] = [reel[: place + 1] for reel in self._reels[reels : reels + 1]]
        self.shortfall = f"Its pictures stop at tick {tick:,} of {len(self._recording):,}, since {cause}."

    def _archive(self) -> bytes:
        recording, mode, pictured = self._recording, self._recording.setup.mode, self._pictured
        last = min(recording.finished, schema.MOST_INPUTS)
        header = Header(
            playfield_replay=schema.FORMAT,
            ticks=pictured,
            tick_rate=mode.tick_rate,
            turn_based=mode.turn_based,
            unpictured=last - pictured,
            faulted=last == recording.finished < len(recording),
            shortfall=self.shortfall,
            checksum=recording.checksum if last == len(recording) else "",
            score=None if mode.score == "hidden" else self._score,
            **stored_fields(recording.setup),
        )
        ticks = islice(recording, last + header.faulted)
        inputs = iter(lambda: list(islice(ticks, INPUTS_LENGTH)), [])
        parts = {schema.HEADER: msgspec.json.encode(header), schema.ALBUM: self._packer.album()}
        parts |= {schema.REEL.format(number): msgspec.msgpack.encode(reel) for number, reel in enumerate(self._reels)}
        parts |= {schema.INPUTS.format(number): encode_inputs(part) for number, part in enumerate(inputs)}
        return pack_archive(parts | ({schema.OPENING: recording.opening} if recording.opening else {}))


def _viewer(inputs: Inputs) -> int | None:
    """The replay shows the view of the first player who had one of their own."""
    return next((seat for seat, given in enumerate(inputs, 1) if given.own_view), None)


def _heard(sim: Simulation) -> list[Sound]:
    return [*sim.heard(), *filter(None, [sim.tune()])]
