"""Runs a creator's code afresh: a mod, a game in one file, or a game's folder."""

import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from engine.errors import PlayfieldError, blame
from engine.files import NOT_UTF8, read_file
from engine.game.game import Game
from engine.loader.faults import describe_fault
from engine.loader.imports import GROUP, importing_from, is_a_creators
from engine.plugin import Plugin


def import_file(path: Path) -> ModuleType:
    with blame(path):
        source = read_file(path, 100)
        if b"\0" in source:
            raise PlayfieldError(NOT_UTF8)
    file = path.resolve()
    module = ModuleType(f"playfield_loaded_{path.stem.replace('.', '_')}")
    module.__file__ = str(file)
    other = PathFinder.find_spec(path.stem)
    is_name_free = (
        other is None or is_a_creators(Path(other.origin or "/"))
    ) and path.stem not in sys.stdlib_module_names
    with importing_from(file.parent, file), _reporting_faults(path):
        sys.modules[module.__name__] = module  # dataclasses look their module up here
        if is_name_free:
            sys.modules.setdefault(path.stem, module)  # so that a mod can import from a game in one file
        exec(SourceFileLoader(module.__name__, str(file)).source_to_code(source, str(file)), module.__dict__)
    return module


def import_mod(path: Path) -> Plugin:
    plugin = getattr(import_file(path), "plugin", None)
    if not isinstance(plugin, Plugin):
        raise PlayfieldError(f'{path}: A mod needs a line like `plugin = Plugin("name")`.')
    plugin.source = path.resolve()  # a game's own function may have made the plugin
    return plugin


def import_game(path: Path) -> Game:
    module, name = _import_folder(path) if path.is_dir() else (import_file(path), "game")
    game = getattr(module, name, None)
    if not isinstance(game, Game):
        raise PlayfieldError(f'{path}: A game needs a line like `{name} = Game("name", modes=[...])`.')
    return game


def _import_folder(folder: Path) -> tuple[ModuleType, str]:
    root, module, name = _entry_of(folder)
    if module.partition(".")[0] in (*sys.stdlib_module_names, "engine"):
        raise PlayfieldError(f"{folder}: Python has a module called {module!r} already.")
    for loaded, each in list(sys.modules.items()):
        file = Path(getattr(each, "__file__", None) or "/")
        if f"{loaded}.".startswith(f"{module}.") or (file.is_relative_to(folder.resolve()) and is_a_creators(file)):
            del sys.modules[loaded]
    with importing_from(root, folder.resolve()), _reporting_faults(folder):
        return import_module(module), name


def _entry_of(folder: Path) -> tuple[Path, str, str]:
    """Where to import from, the module, and the game's name in it: from its entry point, or else as a package."""
    root = folder.resolve()
    if (project := folder / "pyproject.toml").is_file():
        try:
            target, *_ = tomllib.loads(project.read_text("utf-8-sig"))["project"]["entry-points"][GROUP].values()
        except (KeyError, ValueError) as error:
            raise PlayfieldError(
                f'{project}: Cannot find a game in [project.entry-points."{GROUP}"]: {error}'
            ) from None
        module, _, name = str(target).partition(":")
        return root / "src" if (root / "src").is_dir() else root, module.strip(), name.strip()
    packages: list[str] = []
    while (root / "__init__.py").is_file():
        root, packages = root.parent, [root.name, *packages]
    if not packages:
        raise PlayfieldError(f"{folder}: A game's folder needs a pyproject.toml or an __init__.py.")
    return root, ".".join(packages), "game"


@contextmanager
def _reporting_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:  # a file that calls sys.exit must not end `check` or `--dev` in silence
        raise PlayfieldError(describe_fault(error, path)) from None
