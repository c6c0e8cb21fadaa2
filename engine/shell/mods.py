"""The mods that the menu offers. A mod's file is only read as text until the player switches it on."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from traceback import extract_tb

from engine.errors import PlayfieldError, sentence
from engine.game.game import Game
from engine.game.guide import guide
from engine.game.setup import Setup
from engine.loader.choices import modes_for
from engine.loader.discovery import games_imported_by
from engine.loader.examples import example_mods
from engine.loader.faults import describe_fault
from engine.loader.sources import import_mod
from engine.plugin import Plugin
from engine.sim.simulation import Simulation
from engine.userdata.collection import files_in, folder_for
from engine.userdata.home import home
from engine.userdata.mod_switches import ModSwitches, read_switches, write_switches

_OPENING = re.compile(r'\A(?:\s*#.*\n)*\s*"""\s*(.*?)(?:"""|$)', re.MULTILINE)  # a docstring's first line


@dataclass(frozen=True, slots=True)
class ModFile:
    key: str  # its name in mods.json
    path: Path

    @property
    def title(self) -> str:
        return self.path.stem.replace("_", " ").capitalize()

    @property
    def summary(self) -> str:
        with suppress(OSError), self.path.open(encoding="utf-8-sig", errors="replace") as file:
            return found[1][:200] if (found := _OPENING.match(file.read(2000))) else ""
        return ""


class Mods:
    """`report` is given each thing that the player must be told."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._loaded: dict[Game, dict[ModFile, Plugin]] = {}
        self.faults: dict[ModFile, str] = {}  # why each broken mod was switched off
        self.is_release = False  # an exported site or app takes only the files in its own game's folder
        self._has_warned = False

    def files(self, game: Game) -> list[ModFile]:
        """A file that lies loose in `mods/` is for the games that it imports, or for any if it imports none."""
        loose = [] if self.is_release else files_in(home() / "mods")
        own = [*filter(_may_be_a_mod, files_in(folder_for("mods", game.name)))]
        own += [path for path in loose if _may_be_a_mod(path) and _may_suit(path, game)]
        return [
            *(ModFile(path.relative_to(home()).as_posix(), path) for path in own),
            *(ModFile(f"examples/{path.name}", path) for path in example_mods(game)),
        ]

    def switched_on(self, game: Game) -> dict[ModFile, Plugin]:
        """The first call for a game imports the mods that were left on."""
        if game not in self._loaded:
            self._loaded[game] = {}
            self._restore(game)
        return self._loaded[game]

    def added_to(self, setup: Setup) -> Setup:
        plugins = self.switched_on(setup.game).values() if setup.game.menu else ()
        return _with_mods(setup, list(plugins))

    @property
    def has_warned(self) -> bool:
        with suppress(PlayfieldError):
            return self._has_warned or read_switches().warned
        return False

    def switch_on(self, game: Game, file: ModFile) -> None:
        self._has_warned = True
        others = self.switched_on(game)
        with self._remembering() as switches:
            switches.loading, switches.warned = file.key, True
        try:
            _try_out(game, plugin := import_mod(file.path), list(others.values()))
        except (Exception, SystemExit) as error:
            self._disable(game, file, describe_fault(error.__cause__ or error))
        else:
            others[file] = plugin
            self.faults.pop(file, None)
            self._remember(game, file.key, is_on=True)

    def switch_off(self, game: Game, file: ModFile) -> None:
        self.switched_on(game).pop(file, None)
        self._remember(game, file.key, is_on=False)

    def take_blame(self, setup: Setup, error: BaseException) -> bool:
        """Switches off the mod that raised in a game, or else all that it had. False if it had none of the menu's."""
        playing = {file: mod for file, mod in self._loaded.get(setup.game, {}).items() if mod in setup.mods}
        cause = error.__cause__ or error
        raised_in = {Path(frame.filename) for frame in extract_tb(cause.__traceback__)}
        for file in [file for file, mod in playing.items() if mod.source in raised_in] or playing:
            self._disable(setup.game, file, describe_fault(cause))
        return bool(playing)

    def _restore(self, game: Game) -> None:
        try:
            switches = read_switches()
        except PlayfieldError as error:
            self._report(str(error))
            return
        keys = switches.on.get(game.name, [])
        files = {file.key: file for file in self.files(game)} if keys else {}
        for key in keys:
            if key == switches.loading and key in files:
                self._disable(game, files[key], "The program ended while this mod was loading.")
            elif key in files:
                self.switch_on(game, files[key])
            elif not self.is_release:  # or a later file of that name would run unasked
                self._remember(game, key, is_on=False)
                self._report(f"The mod {Path(key).name} is gone, and is switched off.")

    def _disable(self, game: Game, file: ModFile, fault: str) -> None:
        self.faults[file] = sentence(fault.replace(str(file.path), file.path.name))
        self.switch_off(game, file)
        self._report(f"The mod {file.title} is switched off. {self.faults[file]}")

    def _remember(self, game: Game, key: str, *, is_on: bool) -> None:
        with self._remembering() as switches:
            keys = set(switches.on.get(game.name, ()))
            switches.on[game.name], switches.loading = sorted(keys | {key} if is_on else keys - {key}), ""

    @contextmanager
    def _remembering(self) -> Iterator[ModSwitches]:
        """A switch holds until the program ends, even if it cannot be saved."""
        switches = ModSwitches()
        with suppress(PlayfieldError):  # writing says why
            switches = read_switches()
        yield switches
        try:
            write_switches(switches)
        except PlayfieldError as error:
            self._report(str(error))


def _may_be_a_mod(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.name.startswith(("test_", "conftest", "_"))


def _may_suit(path: Path, game: Game) -> bool:
    with suppress(OSError, PlayfieldError):  # switching it on says what is wrong
        return game.name in ([each.name for each in games_imported_by(path)] or [game.name])
    return True


def _with_mods(setup: Setup, plugins: list[Plugin]) -> Setup:
    """They go in the order of their names, so that the order of switching changes no game."""
    fitting = sorted((mod for mod in plugins if mod.fits(setup.mode.name)), key=lambda mod: mod.name)
    return replace(setup, mods=tuple(fitting)) if fitting else setup


def _try_out(game: Game, plugin: Plugin, others: list[Plugin]) -> None:
    """Starts each mode that the mod is for, together with the other mods."""
    if any(other.name == plugin.name for other in others):
        raise PlayfieldError(f"Another mod that is on has the name {plugin.name!r}.")
    for mode in modes_for(game, [plugin]):
        guide(setup := _with_mods(Setup(game, mode, seed=0), [*others, plugin]))
        (sim := Simulation(setup)).step()
        sim.frame()
