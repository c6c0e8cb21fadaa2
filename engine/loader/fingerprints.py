"""Short hashes of the code and the levels that decide how a game goes. Two machines with the same ones play alike."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from engine.game.game import Game
from engine.game.setup import Setup

# The parts of the engine that a simulation's result or a match's messages depend on.
_RULES = ("ecs", "game", "graphics", "input", "levels", "net", "physics", "saves", "sim", "space", "systems", "ui")

exported: dict[str, str] = {}  # a site or an app holds no source, so its export has worked these out


def fingerprints_of(setup: Setup) -> dict[str, str]:
    """Each is under a name that tells a player what differs."""
    game, engine = setup.game, Path(__file__).parent.parent
    sources = {"Playfield": tuple(engine / part for part in _RULES), f"the game {game.name}": _code_of(game)}
    sources |= {f"the mod {mod.name}": (mod.source,) for mod in setup.mods}
    found = {name: exported.get(name) or _of_files(paths) for name, paths in sources.items()}
    maps = (level for mode in game.modes for level in (*mode.levels, *mode.rooms))
    levels = [(it.rows, it.legend, it.settings, it.extras, it.seed, it.tiled and it.tiled.json) for it in maps]
    return found | {f"the levels of {game.name}": _hash([ascii(levels).encode()])}


def _code_of(game: Game) -> tuple[Path, ...]:
    """The package that declares it, or else that one file."""
    return (game.source.parent if game.source.with_name("__init__.py").exists() else game.source,)


@cache
def _of_files(paths: tuple[Path, ...]) -> str:
    """Tests and line ends do not count, and nor do the files' places."""
    files = (file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path]))
    sources = (each.read_bytes() for each in files if each.is_file() and not each.name.startswith(("test_", ".")))
    return _hash(sorted(b"\n".join(each.removeprefix(b"\xef\xbb\xbf").splitlines()) for each in sources))


def _hash(parts: Iterable[bytes]) -> str:
    return sha256(b"\0".join(parts)).hexdigest()[:16]
