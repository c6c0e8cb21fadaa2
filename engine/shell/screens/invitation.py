"""The row "Play online", for each page from which a game can be started."""

from engine.game.setup import Setup
from engine.shell.screens.menu import Item
from engine.shell.screens.screen import Context, Screen


def invite_items(context: Context, setup: Setup, in_place_of: Screen | None = None) -> list[Item]:
    """No row, unless the front end can host and the mode is for several players."""
    if not (invite := context.host.invite) or setup.mode.player_counts[-1] < 2:
        return []

    def open_lobby() -> None:
        with context.reporting():
            lobby = context.make_lobby(context, invite(setup))
            if in_place_of:
                in_place_of.close()
            context.stack.append(lobby)

    mods = ", ".join(mod.name for mod in setup.mods)
    note = f"Friends need the same mods: {mods}." if mods else "Get a link that friends open to play with you."
    return [Item("Play online", open_lobby, note)]
