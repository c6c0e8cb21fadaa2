"""Pages that are made from typed settings: a mode's options, and the player's own."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.game.settings import Option, Value, build, options_of
from engine.game.setup import Setup
from engine.shell.host import Command
from engine.shell.input.devices import Device
from engine.shell.ranking import keeps_records
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.screen import Context
from engine.space.arithmetic import clamp


class SettingList(Menu):
    """A page with a row for each setting that has an effect, given the other settings."""

    hint = "Enter done"

    @abstractmethod
    def settings(self) -> object: ...

    @abstractmethod
    def put(self, option: Option, value: Value) -> None: ...

    def in_effect(self) -> list[Option]:
        settings = self.settings()
        kind: type = type(settings)
        return [each for each in options_of(kind).values() if each.has_effect(settings)]

    def spare_rows(self) -> int:
        kind: type = type(self.settings())
        return len(options_of(kind)) - len(self.in_effect())

    def rows(self) -> list[Item]:
        settings = self.settings()
        return [
            Item(each.title, self.close, each.help, _spell(getattr(settings, each.name)), partial(self._change, each))
            for each in self.in_effect()
        ]

    def _change(self, option: Option, step: int) -> None:
        value = getattr(self.settings(), option.name)
        moved = round(clamp(value + step * option.step, *option.between), 6)
        self.put(option, not value if option.kind is bool else option.kind(moved))
        if option in (shown := self.in_effect()):  # the change may have shown or hidden rows above this option
            self.selected = shown.index(option)


class Options(SettingList):
    title = "Options"

    def __init__(self, context: Context, setup: Setup, done: Callable[[Setup], None]) -> None:
        super().__init__(context)
        self._setup, self._done = setup, done

    def items(self) -> list[Item]:
        reset = Item("Reset", self._reset, "Back to what the difficulty sets.")
        return [*self.rows(), reset, Item("Done", self.close)]

    def text(self) -> tuple[str, ...]:
        if self._setup.flow.checkpoints:
            return ("With changed options, no solved level or score is kept.",)
        return ("A game with changed options sets no high score.",) if keeps_records(self._setup) else ()

    def settings(self) -> object:
        return build(self._setup.mode.settings, self._setup.difficulty, self._setup.settings)

    def put(self, option: Option, value: Value) -> None:
        others = {name: each for name, each in self._setup.settings.items() if name != option.name}
        chosen = others if value == option.defaults[self._setup.difficulty] else others | {option.name: value}
        self._setup = replace(self._setup, settings=chosen)

    def _reset(self) -> None:
        self._setup = replace(self._setup, settings={})
        self.selected = len(self.in_effect())

    def close(self) -> None:
        """Drops changes to hidden options, which have no effect but would stop the game from counting."""
        shown = [option.name for option in self.in_effect()]
        self._done(
            replace(self._setup, settings={name: each for name, each in self._setup.settings.items() if name in shown})
        )
        super().close()


class PlayerSettings(SettingList):
    title = "Settings"

    def text(self) -> tuple[str, ...]:
        return () if self.context.device is Device.TOUCH else ("Each game has its own page for keys.",)

    def items(self) -> list[Item]:
        return [*self.rows(), *map(self._item_for, self.context.host.commands), Item("Done", self.close)]

    def _item_for(self, command: Command) -> Item:
        if command.is_on:
            return Item(command.label, self.close, value=_spell(command.is_on()), change=lambda _: command.run())
        return Item(command.label, command.run)

    def settings(self) -> object:
        return self.context.preferences.choices

    def put(self, option: Option, value: Value) -> None:
        with self.context.reporting():
            self.context.preferences.change(option.name, value)


def _spell(value: Value) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else f"{value:,}"
