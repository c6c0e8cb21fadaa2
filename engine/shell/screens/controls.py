"""What a game in play shows of its controls on the device in use."""

from engine.frame.key_names import KeyNames
from engine.game.bindings import key_names
from engine.input.players import Player, for_player, owner_of
from engine.input.ui_actions import ACCEPT
from engine.shell.input.devices import Device
from engine.shell.input.help import OVERVIEW, spell_button
from engine.shell.input.pad import REWIND
from engine.shell.input.seats import bindings_of
from engine.shell.input.touch import Gear, TouchControls, gear_for
from engine.shell.screens.game_screen import GameScreen
from engine.shell.screens.overview import has_overview_key
from engine.sim.simulation import Simulation
from engine.space.position import Position
from engine.ui.gestures import open_menus


def seats_from_the_left(sim: Simulation) -> list[int]:
    """The players in the order in which they stand on the playfield, so that each has controls on their own side."""
    places = {player.number: at.x for _, (player, at) in sim.world.query(Player, Position)}
    return sorted(sim.setup.mode.seats, key=lambda seat: places.get(seat, 0))


def touch_controls(game: GameScreen, players: list[Gear]) -> TouchControls:
    mode, sim = game.setup.mode, game.session.sim
    is_choosing = bool(open_menus(sim.world))
    extras = [("Pause", "escape")]
    extras += [("Undo" if mode.turn_based else "Rewind", REWIND)] if mode.rewind and game.driver.history else []
    extras += [("Map", OVERVIEW)] if has_overview_key(sim, game.bindings) else []
    extras += [("OK", f"1:{ACCEPT}")] if sim.overlay and not is_choosing else []
    return TouchControls(players, extras, is_choosing)


def names_in_force(game: GameScreen, device: Device) -> KeyNames:
    """For each action, the key or the button to name. An action that the device lacks is named by its key."""
    mode, names = game.setup.mode, key_names(game.bindings)
    if device is Device.KEYBOARD:
        return names
    for seat in mode.seats:
        gear = gear_for(mode, game.bindings, seat)
        if device is Device.TOUCH:
            pairs = [*gear.buttons, *((way.title(), key) for way, key in gear.cross.items()), ("Tap", "click")]
        else:
            pairs = [(spell_button(button), key) for button, key in game.buttons_in_play(seat - 1).items()]
        for binding in (each for each in bindings_of(seat, game.bindings) if len(each.actions) == 1):
            if label := next((label for label, key in pairs if owner_of(key)[1] in binding.keys), ""):
                names |= dict.fromkeys(for_player(seat, binding.actions), label)
    return names | {ACCEPT: "OK" if device is Device.TOUCH else "A"}
