"""A feature in one piece: its prefabs, systems and handlers, and how its things look, sound and show on a map."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any, TypeVar, get_args

from engine.ecs import Adapter, Components, Entity, Handler, Hook, Phase, Rules, Stage, System, World, is_whole
from engine.ecs.rules import check_function, function_name
from engine.ecs.state import field_types
from engine.ecs.store import require_kind
from engine.ecs.validation import admit
from engine.errors import PlayfieldError, require_name
from engine.files import callers_file
from engine.media.declarations import MediaDeclarations

E = TypeVar("E")
F = TypeVar("F", bound=Callable[..., None])
SystemFunction = Callable[[World], None]
HandlerFunction = Callable[[World, E], None]
HookFunction = Callable[[World, Entity, Collection[type]], None]
AdapterFunction = Callable[[World, Components, Collection[type]], Components | None]
ReadoutFunction = Callable[[World], float | str | tuple[int, int]]
Migration = Callable[[dict[str, Any]], object]
R = TypeVar("R", bound=ReadoutFunction)

ON_MAPS = "map characters"


@dataclass(frozen=True, slots=True)
class Symbol:
    """What a map character stands for: a prefab, and the components that replace its own."""

    prefab: str
    components: tuple[object, ...] = ()


@dataclass(frozen=True, slots=True)
class Claim:
    among: str
    letter: str
    owner: str


@dataclass(frozen=True, slots=True)
class Description:
    text: str
    sprite: str
    group: str


class Plugin(Rules, MediaDeclarations):
    """Holds declarations, and no state. A later plugin's declaration replaces an earlier one of the same name."""

    def __init__(self, name: str, *, modes: Sequence[str] = ()) -> None:
        """As a mod, it loads only in the `modes` that it names, or in all if it names none."""
        if not isinstance(modes, list | tuple) or not all(isinstance(each, str) for each in modes):
            raise PlayfieldError(f'Give a plugin\'s modes as a list of names, such as ["arcade"], and not {modes!r}.')
        Rules.__init__(self, require_name(name, "A plugin"))
        MediaDeclarations.__init__(self)
        self.modes = tuple(modes)
        self.claims: list[Claim] = []
        self.descriptions: dict[str, Description] = {}
        self.source = callers_file()
        self.symbols: dict[str, Symbol] = {}
        self.readouts: dict[str, ReadoutFunction] = {}
        self.saved_kinds: list[type] = []
        self.migrations: dict[str, Migration] = {}
        self.results: dict[str, bool] = {}  # for each readout, whether it is part of a level's result

    def fits(self, mode: str) -> bool:
        return not self.modes or mode.lower() in (each.strip().lower() for each in self.modes)

    # Things

    def prefab(self, name: str, *components: object) -> None:
        """Declares what `world.spawn(name)` copies."""
        self.prefabs[require_name(name, "A prefab")] = tuple(map(admit, components))

    def amend(self, name: str, *components: object) -> None:
        """Adds components to an earlier plugin's prefab, in place of its own of the same kinds."""
        self.amendments.append((require_name(name, "A prefab"), tuple(map(admit, components))))

    def symbol(self, character: str, prefab: str, *components: object) -> None:
        """Lets a character stand for a prefab on a map, and in `sim.text()` for what has these components."""
        check_symbol(character)
        self.symbols[character] = Symbol(require_name(prefab, "A prefab"), tuple(map(admit, components)))

    def claim(self, letter: str, owner: str, *, among: str = ON_MAPS) -> None:
        """Refuses a game in which another thing has this letter too: on maps, or `among` letters of another kind."""
        check_symbol(letter)
        self.claims.append(Claim(among, letter, require_name(owner, "A letter's owner")))

    def describe(self, name: str, text: str, *, sprite: str = "", group: str = "Creatures") -> None:
        """Gives a thing its line in the guide. Its picture is the `sprite`, or that of the prefab or sprite `name`."""
        if not all(isinstance(each, str) for each in (name, text, sprite, group)):
            raise PlayfieldError('A description is all text in quotes: plugin.describe("wasp", "Dives at you.").')
        self.descriptions[name] = Description(" ".join(text.split()), sprite, group)

    def resource(self, *values: object) -> None:
        """Gives each world its own copy of these, as `world[type(value)]`."""
        self.resources += (admit(value, "A resource") for value in values)

    def saved(self, *values: object) -> None:
        """Declares resources that outlast games. These are their values until a player's game first changes them."""
        self.resource(*values)
        self.saved_kinds += map(type, values)

    # Rules

    def system(
        self,
        phase: Phase,
        *,
        every: int = 1,
        during: Stage | str | Iterable[Stage | str] = Stage.PLAYING,
        needs: type | None = None,
    ) -> Callable[[SystemFunction], SystemFunction]:
        """Runs the function in `phase`, on every `every`th tick of the stages or overlays in `during`.

        With `needs`, it is not called while no entity has that component.
        """
        if not isinstance(phase, Phase) or not is_whole(every) or every < 1:
            raise PlayfieldError(
                "A system needs a phase, and a whole `every` of 1 or more: @plugin.system(Phase.THINK, every=60)."
            )
        stages = tuple(during) if isinstance(during, Iterable) and not isinstance(during, str) else (during,)
        if not stages or not all(map(_is_a_stage_or_an_overlay, stages)):
            raise PlayfieldError(f"`during` takes a Stage or an overlay's name, or several, and not {during!r}.")

        def declare(run: SystemFunction) -> SystemFunction:
            check_function(run, "A system", "world")
            self.systems.append(System(*self._rule(run), phase, stages, int(every), needs and require_kind(needs)))
            return run

        return declare

    def on(self, event: type[E], *traits: type) -> Callable[[HandlerFunction[E]], HandlerFunction[E]]:
        """Runs the function for each such event whose leading fields are entities with these traits."""
        subjects = _subjects(event, traits)

        def declare(run: HandlerFunction[E]) -> HandlerFunction[E]:
            check_function(run, "A handler", "world", "event")
            self.handlers.append(Handler(*self._rule(run), event, subjects))
            return run

        return declare

    def replace(self, name: str) -> Callable[[F], F]:
        """Runs the function in place of the system or handler called "plugin.function", just when that would run."""
        require_name(name, "What is replaced")

        def declare(run: F) -> F:
            self.replacements[name] = run
            return run

        return declare

    def on_change(self, kind: type, *more: type) -> Callable[[HookFunction], HookFunction]:
        """Runs the function as soon as an entity gains, loses or is given a new one of these components.

        It also gets the kinds that the caller passed, as against a prefab's. A restore does not run it.
        """
        kinds: frozenset[type] = frozenset(map(require_kind, (kind, *more)))

        def declare(run: HookFunction) -> HookFunction:
            check_function(run, "A hook", "world", "entity", "given")
            self.hooks.append(Hook(*self._rule(run), kinds))
            return run

        return declare

    def adapter(self, *kinds: type) -> Callable[[AdapterFunction], AdapterFunction]:
        """For the engine's own components: see `Adapter`."""

        def declare(run: AdapterFunction) -> AdapterFunction:
            self.adapters.append(Adapter(run, frozenset(kinds)))
            return run

        return declare

    def readout(self, label: str, *, result: bool = False) -> Callable[[R], R]:
        """Shows what the function returns in the status line. A pair, `(3, 5)`, shows as "3/5", and "" hides it.

        With `result`, it is a tally that also shows when a level is cleared, and whose highest is kept.
        """
        require_name(label, "A readout")

        def declare(read: R) -> R:
            check_function(read, "A readout", "world")
            self.readouts[label], self.results[label] = read, result
            return read

        return declare

    def migration(self, name: str) -> Callable[[Migration], Migration]:
        """Turns a saved instance of the class `name` into today's, if that class is gone or its fields have changed.

        The function is given the saved fields as a dict. If it returns None, the component or resource is dropped.
        """
        require_name(name, "A migration")

        def declare(migrate: Migration) -> Migration:
            check_function(migrate, "A migration", "fields")
            self.migrations[name] = migrate
            return migrate

        return declare

    def _rule(self, run: Callable[..., None]) -> tuple[Callable[..., None], str, str]:
        """The fields that every system, handler and hook begins with."""
        return run, self.name, f"{self.name}.{function_name(run)}"


def check_symbol(character: str) -> None:
    if not isinstance(character, str) or len(character) != 1 or character in ". " or not character.isprintable():
        raise PlayfieldError(f"{character!r} cannot be a map character. Use one visible character other than '.'.")


def _is_a_stage_or_an_overlay(when: object) -> bool:
    """A stage's name in quotes is a mistake, since the system would never run."""
    return isinstance(when, Stage) or (isinstance(when, str) and when not in ("", "playing", *Stage.__members__))


def _subjects(event: type, traits: Sequence[type]) -> tuple[tuple[str, type], ...]:
    """Pairs each trait with the field of the event that it filters."""
    if not (isinstance(event, type) and is_dataclass(event)):
        raise PlayfieldError("A handler needs a dataclass as its event: @plugin.on(Destroyed).")
    # A creator may well annotate an entity as a plain int. The engine's own events always say Entity.
    hints, is_ours = field_types(event), event.__module__.startswith("engine.")
    names = [
        name
        for name, hint in hints.items()
        if (Entity in (hint, *get_args(hint)) if is_ours else hint not in (float, bool, str))
    ]
    if len(traits) > len(names) or names[: len(traits)] != list(hints)[: len(traits)]:
        raise PlayfieldError(
            f"{event.__name__} does not begin with {'an entity' if len(traits) == 1 else f'{len(traits)} entities'}, "
            "so a handler with these traits would never run."
        )
    return tuple(zip(names, map(require_kind, traits), strict=False))
