"""`playfield list`."""

from engine.game.game import Mode
from engine.loader.discovery import installed_games


def list_games() -> None:
    """List the games, with their modes and settings."""
    for game in installed_games():
        print(f"{game.name}: {game.summary}")
        for mode in game.modes:
            print(*_describe(mode, default=mode is game.mode()), sep="\n")
        for level in game.challenges:
            print(f'  --level "{level.name}": {level.hint}')
        print()


def _describe(mode: Mode, *, default: bool) -> list[str]:
    levels = (
        f" {mode.level_noun}s 1 to {len(mode.levels)}{' and on' * mode.flow.endless}." if len(mode.levels) > 1 else ""
    )
    lines = [f"  {mode.name}{' (default)' * default}: {mode.summary}{levels}"]
    for name, option in mode.options.items():
        normal = option.defaults["normal"]
        others = "".join(f", {value} on {level}" for level, value in option.defaults.items() if value != normal)
        lines += [f"    {name}={normal}{others} ({option.allowed})".lower(), f"        {option.help}"]
    return lines
