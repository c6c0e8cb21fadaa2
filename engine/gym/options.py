"""What an environment can be given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from engine.ecs import Count, Need, Validated, is_number, validate
from engine.errors import match, unknown
from engine.files import FilePath
from engine.game.game import Game
from engine.game.settings import plain
from engine.game.setup import Setup
from engine.loader.choices import choose
from engine.loader.discovery import game_path
from engine.plugin import Plugin

RENDER_MODES = ["rgb_array"]

_CHANCE = Need("a chance from 0 to 1", lambda chance: is_number(chance) and 0 <= chance <= 1)


@dataclass
class EnvOptions(Validated):
    game: FilePath | Game
    mode: str | None = None
    difficulty: str = "normal"
    settings: Mapping[str, object] | None = None
    level: int | FilePath | None = None
    mods: Sequence[FilePath | Plugin] = ()
    obs_type: str = "grid"
    frameskip: Count = 1
    repeat_action_probability: Annotated[float, _CHANCE] = 0
    level_reward: float = 0
    render_mode: str | None = None

    @staticmethod
    def of(game: FilePath | Game, given: Mapping[str, Any]) -> "EnvOptions":
        """Makes the options' paths absolute, so that a copy of the environment finds them from any folder."""
        known = [each.name for each in fields(EnvOptions)][1:]
        if strangers := given.keys() - set(known):
            raise unknown("keyword", min(strangers), known)
        values: dict[str, Any] = {name: plain(value) for name, value in given.items()}
        validate(options := EnvOptions(game, **values))
        options.obs_type = match("obs_type", options.obs_type, ("grid", "rgb", "grayscale"))
        options.render_mode = options.render_mode and match("render_mode", options.render_mode, RENDER_MODES)
        if not isinstance(game, Game) and game_path(game if isinstance(game, str) else Path(game)):
            options.game = _absolute(game)
        options.level = _absolute(options.level)
        options.mods = list(map(_absolute, options.mods)) if isinstance(options.mods, list | tuple) else options.mods
        return options

    def setup(self) -> Setup:
        chosen: dict[str, Any] = {
            name: getattr(self, name) for name in ("mode", "difficulty", "settings", "level", "mods")
        }
        return choose(self.game, **chosen)


def _absolute(value: Any) -> Any:
    return Path(value).absolute() if isinstance(value, str | PathLike) else value
