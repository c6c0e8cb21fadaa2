"""Continue: a run as a saved game, with all that makes it the same run for scores and replays."""

from datetime import date
from functools import lru_cache
from pathlib import Path

import msgspec

from engine.errors import PlayfieldError, blame
from engine.game.setup import Setup
from engine.saves.archive import refusing_damage
from engine.saves.saved_game import NOUN, SavedGame, pack_saved_game
from engine.saves.state import encode_snapshot
from engine.shell.ranking import why_unranked
from engine.shell.run import Run
from engine.shell.screens.screen import Context
from engine.sim.driver import LocalDriver
from engine.sim.history import History
from engine.sim.recording import Recording, StoredRecording
from engine.sim.simulation import Simulation
from engine.sim.start import resume
from engine.systems.outcome import Flow
from engine.userdata.home import stamp_of
from engine.userdata.saves import SaveSlot


class _StoredRun(msgspec.Struct, kw_only=True):
    """A saved game's first extra. Released files must go on opening, so a new field has a default."""

    serial: int
    summary: str  # for the menu
    day: date | None
    bots: list[int]
    entry: int | None  # among the high scores
    fair: tuple[int, int]
    stored_score: int
    rewound: bool
    rewound_at_checkpoint: bool
    points_at_checkpoint: int
    recording: StoredRecording
    checkpoint: bytes  # the state that a retry or an undo starts from, in a mode that has those
    bot_helped: bool = False
    waited_until: int = 0


def slot_of(setup: Setup, day: date | None = None) -> SaveSlot:
    """One for each mode. A daily game, and a game with mods or a user's level, have slots of their own.

    A game with no menu cannot ask before it replaces a run, so there each choice of options has its own slot too.
    """
    variant = [*(mod.name for mod in setup.mods), *(Path(each.source).name or each.name for each in setup.own_levels)]
    chosen = setup.difficulty, sorted(setup.settings.items()), setup.seed, setup.first_level
    variant += ["daily"] if day else [] if setup.game.menu else [repr(chosen)]
    return SaveSlot(setup.game.name, setup.mode.name, *variant)


def keep_run(run: Run, slot: SaveSlot) -> None:
    sim, history, standing = run.driver.confirmed, run.driver.history, run.standing
    assert history
    goes_back = sim.world[Flow].checkpoints or (sim.setup.mode.turn_based and sim.setup.mode.rewind)
    stored = _StoredRun(
        serial=slot.next_serial(),
        summary=_summary(sim),
        day=run.day,
        bots=sorted(run.driver.bots),
        entry=standing.entry,
        fair=(min(standing.fair[0], 2**63 - 1), standing.fair[1]),
        stored_score=min(standing.stored, 2**63 - 1),
        rewound=standing.rewound,
        rewound_at_checkpoint=standing.rewound_at_checkpoint,
        points_at_checkpoint=min(run.points_at_checkpoint, 2**63 - 1),
        bot_helped=standing.bot_helped,
        waited_until=run.waited_until,
        recording=history.recording.stored(),
        checkpoint=encode_snapshot(history.at_checkpoint, sim.setup) if goes_back else b"",
    )
    extras = [msgspec.msgpack.encode(stored)]
    slot.write(pack_saved_game(history.recording.setup, sim.snapshot(), extras), stored.serial)


def _summary(sim: Simulation) -> str:
    mode, seconds = sim.setup.mode, sim.tick // sim.setup.mode.tick_rate
    length = f"turn {sim.tick:,}" if mode.turn_based else f"{seconds // 60}:{seconds % 60:02}"
    level = [f"{mode.level_noun.lower()} {sim.level}"] if sim.setup.last_level > 1 or sim.level > 1 else []
    score = [] if mode.score == "hidden" else [f"{sim.score:,} points"]
    return ", ".join([*level, *score] or [length]).capitalize()


def describe_kept(slot: SaveSlot, day: date | None = None) -> str | None:
    """A few words on the kept run, or None if there is none. A daily game lasts only its own day."""
    found = _peek(slot.path, stamp_of(slot.path)) if slot.is_kept else None
    return found[0] if found and (day is None or found[1] == day) else None


@lru_cache(maxsize=64)
def _peek(path: Path, _stamp: object) -> tuple[str, date | None]:
    try:
        stored = _stored_run(SavedGame(path))
    except PlayfieldError:
        return "A game that cannot be opened", None
    return stored.summary, stored.day


def _stored_run(saved: SavedGame) -> _StoredRun:
    with refusing_damage(NOUN):
        return msgspec.msgpack.decode(saved.extras[0], type=_StoredRun)


def open_run(context: Context, setup: Setup, slot: SaveSlot) -> tuple[Run, int]:
    """Returns the run, with its serial number. `setup` gives only the game and the mods."""
    with blame("The kept game cannot be opened"):
        stored = _stored_run(saved := SavedGame(slot.path))
        sim = resume(saved, setup.game, setup.mods)
        with refusing_damage(NOUN):
            checkpoint = sim.decode_state(stored.checkpoint) if stored.checkpoint else None
            history = History(sim, Recording.restored(sim, stored.recording), checkpoint)
    run = Run(context, LocalDriver(history, stored.bots), stored.day, counts=not why_unranked(sim.setup))
    standing, is_spent = run.standing, slot.is_spent(stored.serial)
    standing.entry, standing.fair, standing.stored = stored.entry, stored.fair, stored.stored_score
    standing.rewound = stored.rewound or is_spent
    standing.rewound_at_checkpoint = stored.rewound_at_checkpoint or is_spent
    standing.bot_helped = stored.bot_helped
    run.points_at_checkpoint, run.waited_until = stored.points_at_checkpoint, stored.waited_until
    return run, stored.serial
