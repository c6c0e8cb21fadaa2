"""`playfield new`: a working start for a mod or a game."""

import ast
import keyword
import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from importlib.util import find_spec
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated

import typer

from engine.cli.new_files import create_files
from engine.errors import PlayfieldError, blame, match
from engine.game.assets import letters_in_use
from engine.game.game import Game
from engine.loader.discovery import featured_game, find_game, installed_games
from engine.loader.examples import examples_folder

app = typer.Typer(
    help="Write a new creature, mod, game or level, working and tested.", no_args_is_help=True, rich_markup_mode=None
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="Letters, digits and underscores.")]
GameName = Annotated[str | None, typer.Option("--game", metavar="NAME")]
Kind = Annotated[str | None, typer.Option("--kind", metavar="KIND", help="The game's first kind, if not given.")]
Example = Annotated[str | None, typer.Option("--from", metavar="EXAMPLE", help="Start from a copy of an example game.")]

# A template is a folder of working files, with one of these words wherever the new name goes.
PLACEHOLDER = re.compile("newcomer|Newcomer|NEWCOMER")
LETTER = "§"  # stands for a letter that the game does not use
SUFFIX = ".template"
CREATURE = "creature"


@app.command()
def creature(name: Name, game: GameName = None) -> None:
    """Write NAME.py and test_NAME.py, for a creature."""
    mod(name, game or featured_game(installed_games()).name, CREATURE)


@app.command()
def mod(name: Name, game: GameName = None, kind: Kind = None) -> None:
    """Write NAME.py and test_NAME.py, for a power-up, a pickup or another kind of mod that the game offers."""
    name, game = _module_name(name), game or _game_with(kind).name
    templates = _templates_of(found := find_game(game))
    if not templates or (kind == CREATURE and kind not in templates):
        raise PlayfieldError(f"The game {found.name!r} has no template for a {kind or 'mod'}.")
    with blame(found.title):
        template = templates[match("kind", kind or next(iter(templates)), templates)]
    plugins = [plugin for mode in found.modes for plugin in mode.plugins]
    if any(name in {*plugin.prefabs, *plugin.art, *plugin.descriptions} for plugin in plugins):
        raise PlayfieldError(f"{found.title} has a {name} already. Choose another name.")
    taken = {claim.letter for claim in letters_in_use(plugins)}
    free = (each for each in name.upper() + ascii_uppercase if each.isalpha() and each not in taken)
    _write(template, name, Path(), letter=next(free, name[0].upper()))
    print(f"Play it:  playfield play {game} --mod {name}.py --dev\nTest it:  pytest test_{name}.py")


def _templates_of(game: Game) -> dict[str, Traversable]:
    return {**game.mod_templates, **({CREATURE: game.creature_template} if game.creature_template else {})}


def _game_with(kind: str | None) -> Game:
    """The installed game that offers this kind of mod. Of several, the featured one."""
    games = installed_games()
    if kind is not None:
        kind = match("kind", kind, dict.fromkeys(each for game in games for each in _templates_of(game)))
    return featured_game([game for game in games if kind is None or kind in _templates_of(game)])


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
    print(f"Play it:  playfield play {name} --dev\nTest it:  pytest {name}")
    print(f"Put it in the menu:  pip install -e ./{name}")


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


def _write(template: Traversable, name: str, folder: Path, letter: str = LETTER) -> None:
    spellings = {"newcomer": name, "Newcomer": name.title().replace("_", ""), "NEWCOMER": name.upper()}

    def fill(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: spellings[found[0]], text).replace(LETTER, letter)

    sources = {each.name.removesuffix(SUFFIX): each.read_text("utf-8") for each in template.iterdir() if each.is_file()}
    used = {word for text in sources.values() for word in _code_names(text)}
    if clashes := (used - spellings.keys()) & {fill(each) for each in used if PLACEHOLDER.search(each)}:
        raise PlayfieldError(f"The code that this writes uses the name {min(clashes)!r} already. Choose another.")
    create_files({folder / fill(file): fill(text).encode() for file, text in sorted(sources.items())})


def _example_games() -> dict[str, Path]:
    return {each.parent.name: each.parent for each in sorted(examples_folder().glob("*/__init__.py"))}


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
