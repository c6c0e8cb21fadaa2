"""A feature in one piece: its prefabs, resources, systems and event handlers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from engine.ecs.index import Entity
from engine.ecs.schedule import Phase, Stage, System
from engine.errors import PlayfieldError

if TYPE_CHECKING:
    from engine.ecs.world import World

E = TypeVar("E")
F = TypeVar("F", bound=Callable[..., None])
SystemFunction = Callable[["World"], None]
HandlerFunction = Callable[["World", E], None]
HookFunction = Callable[["World", Entity, Collection[type]], None]


@dataclass(frozen=True, slots=True)
class Prefab:
    """The name of the prefab that an entity was spawned from."""

    name: str


@dataclass(frozen=True, slots=True)
class Handler:
    run: HandlerFunction[Any]
    event: type
    subjects: tuple[tuple[str, type], ...]  # each a field of the event, and the trait that its entity must have


@dataclass(frozen=True, slots=True)
class Hook:
    run: HookFunction
    kinds: frozenset[type]
    on_restore: bool


class Plugin:
    """Only declares. It holds no state, so any number of worlds can share it. Its name keys its random stream."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.prefabs: dict[str, tuple[object, ...]] = {}
        self.amendments: list[tuple[str, tuple[object, ...]]] = []
        self.resources: list[object] = []
        self.systems: list[System] = []
        self.handlers: list[Handler] = []
        self.hooks: list[Hook] = []
        self.replacements: dict[str, Callable[..., None]] = {}

    def prefab(self, name: str, *components: object) -> None:
        """Declares what `world.spawn(name)` copies, in place of an earlier plugin's prefab of that name."""
        self.prefabs[name] = components

    def amend(self, name: str, *components: object) -> None:
        """Adds components to an earlier plugin's prefab, in place of its own of the same kinds."""
        self.amendments.append((name, components))

    def resource(self, *values: object) -> None:
        """Gives each world its own copy of these, as `world[type(value)]`."""
        self.resources.extend(values)

    def system(
        self,
        phase: Phase,
        *,
        every: int = 1,
        during: Stage | Iterable[Stage] = Stage.PLAYING,
        needs: type | None = None,
    ) -> Callable[[SystemFunction], SystemFunction]:
        """Runs the function in `phase`, on every `every`th tick of the stages in `during`.

        With `needs`, it is not even called while no entity has that component, or belongs in that Index.
        """
        if not isinstance(phase, Phase) or every < 1:
            raise PlayfieldError("A system needs a phase, and an `every` of 1 or more: @plugin.system(Phase.THINK).")
        stages = (during,) if isinstance(during, Stage) else tuple(during)

        def declare(run: SystemFunction) -> SystemFunction:
            self.systems.append(System(run, phase, stages, every, needs))
            return run

        return declare

    def on(self, event: type[E], *traits: type) -> Callable[[HandlerFunction[E]], HandlerFunction[E]]:
        """Runs the function for each such event whose leading fields are entities with these traits."""
        if not is_dataclass(event):
            raise PlayfieldError("A handler needs a dataclass as its event: @plugin.on(Destroyed).")
        subjects = tuple(zip((field.name for field in fields(event)), traits, strict=False))

        def declare(run: HandlerFunction[E]) -> HandlerFunction[E]:
            self.handlers.append(Handler(run, event, subjects))
            return run

        return declare

    def replace(self, name: str) -> Callable[[F], F]:
        """Runs the function in place of the system or handler called "file.function", just when that would run."""

        def declare(run: F) -> F:
            self.replacements[name] = run
            return run

        return declare

    def on_change(self, *kinds: type, on_restore: bool = False) -> Callable[[HookFunction], HookFunction]:
        """Runs the function as soon as an entity gains, loses or is given a new one of these components.

        It also gets the kinds that the caller passed, as against a prefab's. It is for keeping derived
        data true; rules belong in systems and handlers. A restore runs it only if `on_restore`.
        """

        def declare(run: HookFunction) -> HookFunction:
            self.hooks.append(Hook(run, frozenset(kinds), on_restore))
            return run

        return declare
