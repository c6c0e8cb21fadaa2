"""`playfield new`: a working start for a creature or a game."""

import ast
import keyword
import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.new_files import create_files
from engine.errors import PlayfieldError, match
from engine.loader.discovery import featured_game, find_game, installed_games

app = typer.Typer(
    help="Write a new creature, game or level, working and tested.", no_args_is_help=True, rich_markup_mode=None
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits and underscores.")]
Example = Annotated[str | None, typer.Option("--from", metavar="EXAMPLE", help="Start from a copy of an example game.")]

# A template is a folder of working files, with one of these words wherever the new name goes.
PLACEHOLDER = re.compile("newcomer|Newcomer|NEWCOMER")
SUFFIX = ".template"


@app.command()
def creature(name: Name, game: Annotated[str | None, typer.Option(metavar="NAME")] = None) -> None:
    """Write NAME.py and test_NAME.py."""
    game = game or featured_game(installed_games()).name
    name, found = _module_name(name), find_game(game)
    if found.creature_template is None:
        raise PlayfieldError(f"The game {found.name!r} has no template for a creature.")
    if any(name in {*plugin.prefabs, *plugin.art} for mode in found.modes for plugin in mode.plugins):
        raise PlayfieldError(f"{found.title} has a {name} already. Choose another name.")
    _write(found.creature_template, name, Path())
    print(f"Play it:  playfield play {game} --mod {name}.py --dev\nTest it:  pytest test_{name}.py")


@app.command()
def game(name: Name, example: Example = None) -> None:
    """Write the folder NAME, with a small game, its test and a pyproject.toml."""
    name = _module_name(name)
    if name in (each.name for each in installed_games()):
        raise PlayfieldError(f"A game called {name!r} is installed already. Choose another name.")
    if Path(name).exists():
        raise PlayfieldError(f"{name} exists already, and was left as it is.")
    if example is None:
        _write(files("assets") / "new_game", name, Path(name))
    else:
        _copy(_example_games()[match("example", example, _example_games())], name)
    print(f"Play it:  playfield play {name} --dev\nTest it:  pytest {name}\nPut it in the menu:  pip install ./{name}")


def _module_name(typed: str) -> str:
    name = re.sub(r"[\s-]+", "_", typed.strip().lower())
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or len(name) > 24 or name.startswith("test_"):
        raise PlayfieldError(
            f"{typed!r} cannot be a name. Use up to 24 letters, digits and underscores, from a letter."
        )
    elsewhere = (spec := find_spec(name)) and spec.origin and Path(spec.origin).parent != Path.cwd()
    if keyword.iskeyword(name) or keyword.iskeyword(name.title()) or elsewhere:
        raise PlayfieldError(f"Python uses the name {name!r} already. Choose another.")
    return name


def _write(template: Traversable, name: str, folder: Path) -> None:
    spellings = {"newcomer": name, "Newcomer": name.title().replace("_", ""), "NEWCOMER": name.upper()}

    def fill(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: spellings[found[0]], text)

    sources = {each.name.removesuffix(SUFFIX): each.read_text("utf-8") for each in template.iterdir() if each.is_file()}
    used = {word for text in sources.values() for word in _code_names(text)}
    if clashes := (used - spellings.keys()) & {fill(each) for each in used if PLACEHOLDER.search(each)}:
        raise PlayfieldError(f"The code that this writes uses the name {min(clashes)!r} already. Choose another.")
    create_files({folder / fill(file): fill(text).encode() for file, text in sorted(sources.items())})


def _example_games() -> dict[str, Path]:
    """The examples are in assets/examples in the wheel, and in examples in a clone."""
    assets = Path(str(files("assets")))
    folder = assets / "examples" if (assets / "examples").is_dir() else assets.parent / "examples"
    return {each.parent.name: each.parent for each in sorted(folder.glob("*/__init__.py"))}


def _copy(example: Path, name: str) -> None:
    """Copies an example as a package in a project of its own, and changes only the game's name."""
    project = (files("assets") / "new_game" / f"pyproject.toml{SUFFIX}").read_text("utf-8")
    project = project.replace('["newcomer.py"]', '["newcomer"]\nexclude = ["test_*.py"]').replace("newcomer", name)
    contents = {Path(name, "pyproject.toml"): project.encode()}
    for file in sorted(each for each in example.rglob("*") if each.is_file() and "__pycache__" not in each.parts):
        place = Path(f"test_{name}.py") if file.name == f"test_{example.name}.py" else file.relative_to(example)
        content = file.read_bytes()
        for lead in ("Game(", "game = "):
            content = content.replace(f'{lead}"{example.name}"'.encode(), f'{lead}"{name}"'.encode())
        contents[Path(name, name, place)] = content
    create_files(contents)


def _code_names(source: str) -> set[str]:
    """The names that a Python source reads or binds. Text that is not Python has no names."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return set()
    return {node.id for node in nodes if isinstance(node, ast.Name)}
