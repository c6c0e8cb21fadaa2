"""The medals that a player has won. Each is stored as two results of its challenge: the medal, and the best figure."""

from contextlib import suppress

from engine.errors import PlayfieldError
from engine.game.game import Game
from engine.game.setup import Setup
from engine.levels.challenge import MEDALS
from engine.levels.level import Level
from engine.sim.simulation import Simulation
from engine.userdata import Result, Scores, Table

MEDAL, BEST = "Medal", "Best"


def shipped_challenge(setup: Setup) -> Level | None:
    """The game's own challenge that the setup plays. A continued run holds a copy of it, so contents are compared."""
    if len(setup.own_levels) != 1:
        return None
    namesakes = (level for level in setup.game.challenges if level.name == setup.own_levels[0].name)
    with suppress(PlayfieldError):  # the challenge's settings may not suit this setup's mode
        return next((it for it in namesakes if _rules_of(it, setup) == _rules_of(setup.own_levels[0], setup)), None)
    return None


def _rules_of(level: Level, setup: Setup) -> object:
    board = level.rows, level.tiled and level.tiled.json, level.legend, level.extras
    return board, setup.settings_of(level), level.challenge


def why_no_medal(setup: Setup) -> str:
    """How a challenge's setup differs from what its file says, in words for the player. Empty if it does not."""
    level, options = shipped_challenge(setup) or setup.own_levels[0], setup.mode.options
    usual = {name: option.defaults["normal"] for name, option in options.items()} | setup.settings_of(level)
    if setup.mods:
        return "it has a mod"
    if setup.mode.name != setup.game.mode(level.mode or setup.mode.name).name:
        return "the mode is changed"
    if level.seed not in (None, setup.seed):
        return "the seed is changed"
    if setup.difficulty != "normal":
        return "the difficulty is changed"
    return "an option is changed" if any(value != usual[name] for name, value in setup.settings.items()) else ""


def _key(game: Game, level: Level) -> tuple[Table, str]:
    """The prefix keeps a challenge apart from a level of the same name."""
    return Table(game.name, game.mode(level.mode).name, "normal"), f"challenge: {level.name}"


def keep_medal(scores: Scores, sim: Simulation) -> None:
    """Stores what the run has earned so far, if that is better than what is stored."""
    level, referee = shipped_challenge(sim.setup), sim.setup.referee
    if level and referee and (medal := sim.medal):
        figure, key = referee.figure(sim.world), _key(sim.setup.game, level)
        best = Result(BEST, referee.challenge.spell(figure), -figure if referee.challenge.less_is_better else figure)
        kept, results = scores.results.get(key, {}), [Result(MEDAL, medal, MEDALS.index(medal) + 1), best]
        scores.keep_results(*key, [it for it in results if it.label not in kept or it.merit > kept[it.label].merit])


def medal_won(scores: Scores, game: Game, level: Level) -> tuple[str, str]:
    """The medal and the best figure, such as "gold" and "33 seconds". Both are empty if there is no medal yet."""
    kept = scores.results.get(_key(game, level), {})
    return (kept[MEDAL].text, kept[BEST].text) if kept.keys() >= {MEDAL, BEST} else ("", "")


def count_medals(scores: Scores, game: Game) -> int:
    return sum(bool(medal_won(scores, game, level)[0]) for level in game.challenges)
