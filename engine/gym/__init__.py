"""Every installed game as a Gymnasium environment: `gymnasium.make("engine.gym:Playfield/NAME-v0")`."""

import re
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any

import gymnasium

from engine.files import FilePath
from engine.game.game import Game
from engine.gym.single import PlayfieldEnv
from engine.loader.imports import GROUP

if TYPE_CHECKING:
    from engine.gym.parallel import ParallelPlayfieldEnv

__all__ = ["PlayfieldEnv", "parallel_env"]


def parallel_env(game: FilePath | Game, **options: Any) -> "ParallelPlayfieldEnv":
    """A PettingZoo environment with an agent for each of the mode's players. It takes the options of PlayfieldEnv."""
    from engine.gym.parallel import ParallelPlayfieldEnv

    return ParallelPlayfieldEnv(game, **options)


for _name in entry_points(group=GROUP).names:
    gymnasium.register(
        f"Playfield/{re.sub(r'[^A-Za-z0-9]', '', _name.title())}-v0",
        "engine.gym:PlayfieldEnv",
        kwargs={"game": _name},
        disable_env_checker=True,
        order_enforce=False,  # `step` refuses to run before a reset, which is quicker than Gymnasium's wrapper for that
    )
