"""Runs a creator's code afresh: a mod, a game in one file, or a game's folder."""

import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from itertools import pairwise
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from engine.errors import PlayfieldError
from engine.game.game import Game
from engine.plugin import Plugin

GROUP = "playfield.games"

_NOT_A_CREATORS = (Path(__file__).parent.parent, *(Path(sysconfig.get_path(each)) for each in ("stdlib", "purelib")))


def load_file(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise PlayfieldError(f"{path}: Cannot read the file: {error.strerror}.") from None
    module = ModuleType(f"playfield_loaded.{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    with _reporting_faults():
        exec(compile(source, path, "exec"), module.__dict__)
    return module


def load_mod(path: Path) -> Plugin:
    plugin = getattr(load_file(path), "plugin", None)
    if not isinstance(plugin, Plugin):
        raise PlayfieldError(f'{path}: A mod needs a line like `plugin = Plugin("name")`.')
    return plugin


def load_game(path: Path) -> Game:
    module, name = _import_folder(path) if path.is_dir() else (load_file(path), "game")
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
        if f"{loaded}.".startswith(f"{module}.") or (file.is_relative_to(folder.resolve()) and _is_a_creators(file)):
            del sys.modules[loaded]
    invalidate_caches()
    # Cached bytecode would hide a second save within one second.
    path, caching = sys.path, sys.dont_write_bytecode
    sys.path, sys.dont_write_bytecode = [str(root), *path], True
    try:
        with _reporting_faults():
            return import_module(module), name
    finally:
        sys.path, sys.dont_write_bytecode = path, caching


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
def _reporting_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise PlayfieldError(describe_fault(error)) from None


def describe_fault(error: BaseException) -> str:
    """One line: the creator's own file and line nearest to the fault, and what went wrong."""
    if isinstance(error, SyntaxError):
        return f"{_short(error.filename or '')}: Line {error.lineno}: {error.msg}."
    problem = str(error) if isinstance(error, PlayfieldError) else f"{type(error).__name__}: {error}"
    frames = extract_tb(error.__traceback__)
    if theirs := [each for each in frames if _is_a_creators(Path(each.filename))]:
        return f"{_short(theirs[-1].filename)}: Line {theirs[-1].lineno}: {problem}"
    # One of the engine's own systems has tripped over what a creator's left behind.
    for system in reversed([each for before, each in pairwise(frames) if before.name == "run_if_due"]):
        return f"{Path(system.filename).name}: Line {system.lineno}, in the engine's {system.name}: {problem}"
    return problem


def _is_a_creators(file: Path) -> bool:
    return file.suffix == ".py" and not any(file.is_relative_to(each) for each in _NOT_A_CREATORS)


def _short(file: str) -> Path:
    return Path(file).relative_to(Path.cwd()) if Path(file).is_relative_to(Path.cwd()) else Path(file)
