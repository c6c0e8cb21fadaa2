"""The pages on which keys and gamepad buttons are changed, by pressing them."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.errors import blame
from engine.game.bindings import ARROWS, GAME_KEYS, RESERVED_KEYS, Binding, spell_key
from engine.game.game import Game, Mode
from engine.shell.input.devices import Device
from engine.shell.input.help import spell_button, title_of
from engine.shell.input.key_map import bindings_for, buttons_for, keys_of, modes_like, reassigned, rival_for, save
from engine.shell.input.pad import BUTTONS, Assignment, usual_buttons
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.screen import Context

PAD = "pad:"  # before a button's name, to tell it from a key's


def controls_in_force(context: Context, game: Game, mode: Mode) -> tuple[list[Binding], Assignment]:
    """The keys and the buttons. A mistake in the player's file is told, and the usual ones hold."""
    preferences, bindings, buttons = context.preferences, list(mode.bindings), usual_buttons(mode)
    with context.reporting(), blame(f"The usual keys hold, because of {preferences.path}"):
        bindings = bindings_for(game, mode, preferences.keys)
    with context.reporting(), blame(f"The usual buttons hold, because of {preferences.path}"):
        buttons = buttons_for(game, mode, preferences.buttons)
    return bindings, buttons


def can_change_keys(context: Context, mode: Mode) -> bool:
    return context.device is not Device.TOUCH and any(binding.keys for binding in mode.bindings)


class KeyList(Menu):
    title = "Keys"

    def __init__(self, context: Context, game: Game, mode: Mode, done: Callable[[], None] = lambda: None) -> None:
        super().__init__(context)
        self._game, self._mode, self._done = game, mode, done
        self._titles = {each.actions: title_of(each, mode) for each in mode.bindings if each.keys}
        self.reload_bindings()

    def reload_bindings(self) -> None:
        bindings, buttons = controls_in_force(self.context, self._game, self._mode)
        self._assigned = {"keys": keys_of(bindings), "buttons": buttons}

    def text(self) -> tuple[str, ...]:
        count = len(modes_like(self._game, self._mode))
        if count == len(self._game.modes):
            return (f"For {self._game.title}.",)
        return (f"For {self._game.title}, {self._mode.title}{', and the modes with the same keys' * (count > 1)}.",)

    def items(self) -> list[Item]:
        note = "Choose it, and then press a key or a gamepad button."
        rows = [
            Item(title, partial(self._listen, actions), note, detail=self._spell(actions))
            for actions, title in self._titles.items()
        ]
        return [*rows, Item("Reset", self._reset, "Back to the usual keys and buttons."), Item("Done", self.close)]

    def _spell(self, actions: tuple[str, ...]) -> str:
        buttons = self._assigned["buttons"][actions] if self.context.has_pad else ()
        return ", ".join([*map(spell_key, self._assigned["keys"][actions]), *map(_spell_pad, buttons)])

    def _listen(self, actions: tuple[str, ...]) -> None:
        self.open(Listening(self.context, self._titles[actions], partial(self._assign, actions)))

    def _assign(self, actions: tuple[str, ...], pressed: str) -> None:
        name, is_key = pressed.removeprefix(PAD), not pressed.startswith(PAD)
        device, spell = ("keys", spell_key) if is_key else ("buttons", _spell_pad)

        def bind() -> None:
            self.context.reload()  # another tab or program may have bound a key meanwhile
            self._save({device: reassigned(self._assigned[device], actions, name, shared=is_key)})

        self.context.reload()
        if rival := rival_for(self._assigned[device], actions, name, shared=is_key):
            after = reassigned(self._assigned[device], actions, name, shared=is_key)
            outcome = [
                f"{self._titles[each]}: {', '.join(map(spell, after[each])) or 'none'}" for each in (actions, rival)
            ]
            text = (f"{spell(name)} is for {self._titles[rival]}.", "After a swap:", *outcome)
            self.open(Swap(self.context, text, bind))
        else:
            bind()

    def _reset(self) -> None:
        self._save({"keys": keys_of(self._mode.bindings), "buttons": usual_buttons(self._mode)})

    def _save(self, assignments: Mapping[str, Assignment]) -> None:
        with self.context.reporting():
            save(self.context.preferences, self._game, self._mode, assignments)
        self.reload_bindings()

    def close(self) -> None:
        super().close()
        self._done()


def _spell_pad(button: str) -> str:
    return f"Pad {spell_button(button)}"


class Listening(Menu):
    """Takes the next key or button. A plain click binds nothing, since a finger makes one too."""

    hint = "Esc cancel"
    takes_text = True
    bound = frozenset(GAME_KEYS)

    def __init__(self, context: Context, action: str, take: Callable[[str], None]) -> None:
        super().__init__(context)
        self._action, self._take, self._refusal = action, take, ""

    @property
    def title(self) -> str:
        return self._action

    def text(self) -> tuple[str, ...]:
        pad = "Start cancels." * self.context.has_pad
        return tuple(filter(None, ("Press a key or a gamepad button.", pad, self._refusal)))

    def hint_text(self) -> str:
        return self.hint if self.context.device is Device.KEYBOARD else ""

    def items(self) -> list[Item]:
        return [Item("Cancel", self.close)]

    def buttons(self, pad: int) -> Mapping[str, str]:
        return {button: PAD + button for button in (*ARROWS, *BUTTONS)} | {"start": "escape", "back": "escape"}

    def press(self, key: str) -> None:
        if key in ("escape", "enter"):
            self.close()
        elif key in RESERVED_KEYS:
            self._refusal = f"{spell_key(key)} does the same thing in every game."
        elif key not in GAME_KEYS and not key.startswith(PAD):
            self._refusal = "A game cannot use that key."
        elif key != "click":
            self.close()
            self._take(key)


class Swap(Menu):
    title = "Swap?"

    def __init__(self, context: Context, text: tuple[str, ...], swap: Callable[[], None]) -> None:
        super().__init__(context)
        self._text, self._swap = text, swap

    def text(self) -> tuple[str, ...]:
        return self._text

    def items(self) -> list[Item]:
        return [Item("Swap", self._agree), Item("Cancel", self.close)]

    def shortcuts(self) -> Shortcuts:
        return {"escape": self.close}

    def press(self, key: str) -> None:
        if key not in ("w", "s"):  # which are up and down elsewhere, but may be the new key repeating
            super().press(key)

    def _agree(self) -> None:
        self.close()
        self._swap()
