"""`playfield check`: is this level, mod or game sound?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points
from itertools import chain
from pathlib import Path
from types import FunctionType
from typing import Annotated

import typer

from engine.cli.action_names import report_unknown_actions
from engine.cli.idle_rules import Watch, report_idle
from engine.cli.options import ModeName, Mods
from engine.cli.portability import Finding
from engine.cli.processes import Trail, check_other_processes, fingerprint, is_being_checked
from engine.cli.progress import show_progress
from engine.cli.write_guard import refusing_writes
from engine.errors import PlayfieldError, blame, harmless, unknown
from engine.game.game import Game, Mode
from engine.game.setup import Setup
from engine.game.tiled_levels import tiled_level
from engine.input.players import owner_of
from engine.input.ui_actions import CONTINUE, UI_ACTIONS
from engine.levels.files import in_own_format, read_level_file
from engine.levels.level import Level
from engine.loader.backup import undoing_writes
from engine.loader.choices import choose, modes_for
from engine.loader.discovery import find_game, games_imported_by, installed_game, installed_games
from engine.loader.faults import describe_fault
from engine.loader.imports import GROUP
from engine.loader.sources import import_file, import_mod
from engine.plugin import Plugin
from engine.saves.state import encode_snapshot
from engine.sim.determinism import STRETCH, check_rollback
from engine.sim.room_tour import bound_for, bound_for_each_room
from engine.sim.simulation import Simulation
from engine.systems.outcome import Progress

LONGEST_CHALLENGE = 300  # the seconds or turns for which a challenge with no limit is tried
LOCAL_SHARE = 0.8  # this process's share of the progress bar. The other processes get the rest


def check(
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A level, a mod, or a game's file or folder.")],
    game: Annotated[str | None, typer.Option(metavar="NAME|FOLDER", help="The game of a level or a mod.")] = None,
    mode: ModeName = None,
    extra: Mods = None,
    ticks: Annotated[int, typer.Option(metavar="N", min=1, help="How long to play each mode.")] = 1000,
) -> None:
    """Check a level and play its solution, or check that a mod or a game plays the same every time."""
    with undoing_writes():  # a game may write as it loads, and the check loads it several times
        _check(path, game, mode, list(extra or ()), ticks)


def _check(path: Path, game: str | None, mode: str | None, mod_paths: list[Path], ticks: int) -> None:
    if path.is_dir() or (path.suffix.lower() == ".py" and isinstance(getattr(import_file(path), "game", None), Game)):
        names = [str(path.resolve())]
    elif path.suffix.lower() == ".py":
        mod_paths.append(path)
        names = [game] if game else [each.name for each in games_imported_by(path) or _games_for(import_mod(path))]
    else:
        found, levels = _game_and_levels(path, game)
        mods = [import_mod(each) for each in mod_paths]
        mode = mode or choose(found, level=levels, mods=mods).mode.name
        for level in levels:
            print(harmless(f"{level.source}: {_check_level(level, found, mode, mods)}"))
        return
    findings: set[Finding] = set()
    watches, actions = list[Watch](), dict.fromkeys(UI_ACTIONS)
    for name in names:
        found, mods = find_game(name), [import_mod(each) for each in mod_paths]
        modes = _modes_to_check(found, mode, mods)
        is_a_mod = path in mod_paths
        own = [] if is_a_mod else [plugin for each in modes for plugin in (*each.plugins, *each.opening)]
        watches.append(Watch([*own, *mods], partial(_is_to_check, [path, *mod_paths])))
        actions |= dict.fromkeys(owner_of(action)[1] for each in found.modes for action in each.actions)
        setups = [choose(found, mode=each.name, mods=mods) for each in modes]
        steps = _check_game(name, mod_paths, setups, ticks, findings)
        show_progress(harmless(f"Checking {found.name}"), steps, transient=True)
        for checked in modes:
            print(harmless(f"{path}: OK. {found.name} {checked.name} plays the same twice over {ticks:,} ticks."))
    files = sorted({Path(code.co_filename) for watch in watches for code in watch.functions})
    misspelt = (line for file in files for line in report_unknown_actions(file, actions))
    for line in chain(sorted(findings), misspelt, report_idle(watches)):
        print(harmless(line))


def _games_for(mod: Plugin) -> list[Game]:
    """The installed games that have the modes that a mod names. If none has, all are tried, and the first says why."""
    games, wanted = installed_games(), {name.strip().lower() for name in mod.modes}
    return [game for game in games if wanted <= {mode.name.lower() for mode in game.modes}] or games


def _modes_to_check(game: Game, name: str | None, mods: list[Plugin]) -> list[Mode]:
    fitting = modes_for(game, mods)
    if name is None:
        return fitting or [choose(game, mods=mods).mode]  # `choose` says why none fits
    if game.mode(name) not in fitting:
        unfit = next(mod for mod in mods if not mod.fits(game.mode(name).name))
        raise PlayfieldError(f"The mod {unfit.name!r} is for {', '.join(unfit.modes)}, and not for {name!r}.")
    return [game.mode(name)]


def _is_to_check(paths: list[Path], function: FunctionType) -> bool:
    return is_being_checked(
        [each.resolve() for each in paths], function.__module__, Path(function.__code__.co_filename)
    )


def _check_game(
    name: str, mods: list[Path], setups: list[Setup], ticks: int, findings: set[Finding]
) -> Iterator[float]:
    """Yields the check's progress, from 0 to 1. Lines whose arithmetic is not portable are added to `findings`."""
    from engine.media.synth import wav_of

    trails: dict[str, Trail] = {}
    yield 0
    for sound in {each for setup in setups for plugin in setup.plugins for each in plugin.audio.values()}:
        wav_of(sound)
    for done, setup in enumerate(setups):
        trail = trails[setup.mode.name] = []
        for sim in _play_twice(setup, ticks):
            trail.append(fingerprint(sim))
            yield LOCAL_SHARE * (done + min(len(trail) * STRETCH / ticks, 1)) / len(setups)
    for share in check_other_processes(name, mods, ticks, trails, findings):
        yield LOCAL_SHARE + (1 - LOCAL_SHARE) * share


def _play_twice(setup: Setup, ticks: int) -> Iterator[Simulation]:
    try:
        with refusing_writes():
            for level in range(1, len(setup.mode.levels) + 1) if not setup.mods else ():
                Simulation(replace(setup, first_level=level)).frame()
            for challenge in setup.game.challenges if not setup.mods else ():
                if setup.game.mode(challenge.mode) is setup.mode:
                    Simulation(choose(setup.game, level=challenge)).frame()
            for sim in bound_for_each_room(setup):
                _arrive(sim)
            for sim in check_rollback(setup, ticks):
                _save_and_continue(sim)
                yield sim
    except Exception as error:
        raise PlayfieldError(describe_fault(error)) from None


def _save_and_continue(sim: Simulation) -> None:
    """As Continue does. The game is then put back as it was."""
    state = sim.snapshot()
    sim.load_state(encode_snapshot(state, sim.setup))
    sim.step(CONTINUE)
    sim.restore(state)


def _arrive(sim: Simulation) -> None:
    sim.play(sim.idle)
    sim.frame()


def _game_and_levels(path: Path, name: str | None) -> tuple[Game, list[Level]]:
    """With no `name`, the game is the one that knows the file's format, or else the one that the file names."""
    if name:
        return (game := find_game(name)), read_level_file(path, game.level_readers)
    for game in installed_games() if path.suffix.lower() != ".toml" else ():
        with blame(path):
            if levels := in_own_format(path, game.level_readers):
                return game, levels
    (level,) = read_level_file(path)
    with blame(path):
        if level.game is None:
            raise PlayfieldError("Say which game it is for: give the map a property 'game', or give --game.")
        if level.game.strip().lower() not in (names := entry_points(group=GROUP).names):
            problem = unknown("game", level.game, names)
            raise PlayfieldError(f"{problem} If it is not installed, give its path with --game.")
        return installed_game(level.game), [level]


def _check_level(level: Level, found: Game, mode: str, mods: list[Plugin]) -> str:
    if found.mode(mode).rooms:
        return _check_room(level, choose(found, mode=mode, seed=level.seed or 0, mods=mods))
    setup = choose(found, mode=mode, seed=level.seed or 0, level=level, mods=mods)
    (sim := Simulation(setup)).frame()
    _name_near_misses(sim, 1)
    if setup.referee and not level.solution:
        return _try_challenge(setup)
    if not (level.solution or sim.can_be_won):
        return "The level loads, but it holds nothing to clear or to reach, so it cannot be won."
    if not level.solution:
        return "The level is sound. It has no solution to play."
    # A solution is a list of turns, so a turn-based mode plays it if the game has one.
    turns = next((each for each in (setup.mode, *found.modes) if each.turn_based), setup.mode)
    sim = Simulation(choose(found, mode=turns.name, seed=setup.seed, level=level, mods=mods))
    for action in level.solution:
        sim.step(action)
    _refuse_a_loss(sim, level, sim.tick)
    if sim.status != "won":
        raise PlayfieldError(f"{level.source}: Its solution ends after {sim.tick} steps, without a win.")
    return f"The level is sound, and its solution wins in {sim.tick} steps."


def _try_challenge(setup: Setup) -> str:
    """Says what idle play and the bot achieve, which helps a creator to set the medals."""
    assert setup.referee
    mode, challenge, reports = setup.mode, setup.referee.challenge, []
    ticks = (challenge.limit or LONGEST_CHALLENGE) * (1 if mode.turn_based else mode.tick_rate)
    trials = {"Idle play": mode.seats[1:], "The bot": mode.seats} if mode.bot else {"Idle play": range(0)}
    for who, bots in trials.items():
        (sim := Simulation(setup)).step(ticks=ticks, bots=bots)
        is_unfinished = challenge.less_is_better and sim.status != "won"
        figure = "no win" if is_unfinished else challenge.spell(setup.referee.figure(sim.world))
        reports.append(f"{who} earns {sim.medal or 'no medal'}, with {figure}.")
    return " ".join(["The challenge is sound.", *reports])


def _check_room(level: Level, setup: Setup) -> str:
    """The map stands in for the room of its name, or else for the first. A solution must win, or leave the room."""
    rooms = list(setup.rooms)
    place = next((place for place, room in enumerate(rooms) if room.name.lower() == level.name.lower()), 0)
    rooms[place] = replace(level, name=(name := rooms[place].name))
    setup = replace(setup, mode=replace(setup.mode, rooms=rooms))
    if place:
        _arrive(sim := bound_for(setup, name))
    else:
        (sim := Simulation(setup)).frame()
    _name_near_misses(sim, place + 1)
    sound = f"The map is sound as the room {name!r}"
    for steps, action in enumerate(level.solution, 1):
        sim.step(action)
        _refuse_a_loss(sim, level, steps)
        if sim.status == "won" or sim.room != name:
            outcome = "wins" if sim.status == "won" else f"leads to the room {sim.room!r}"
            return f"{sound}, and its solution {outcome} in {steps} steps."
    if level.solution:
        waiting = f" The overlay {sim.overlay!r} is open." if sim.overlay else ""
        raise PlayfieldError(f"{level.source}: Its solution neither wins nor leaves the room {name!r}.{waiting}")
    return f"{sound}. It has no solution to play."


def _name_near_misses(sim: Simulation, number: int) -> None:
    if (level := sim.setup.level(number)).tiled:
        imported = tiled_level(sim.setup, sim.assets.symbols, sim.world, number)
        for kind, prefab in imported.near_misses(sim.world.prefabs).items():
            print(harmless(f"{level.source}: The class {kind!r} names no prefab. Did you mean {prefab!r}?"))


def _refuse_a_loss(sim: Simulation, level: Level, step: int) -> None:
    if sim.status == "lost":
        cause = " ".join((sim.world[Progress].ending or sim.world[Progress].cause).split())
        raise PlayfieldError(f"{level.source}: Its solution loses at step {step}. {cause}".strip())
