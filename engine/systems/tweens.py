"""Moves a component's numbers or colours to new values, over so many ticks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from engine.ecs import ALWAYS, ChildOf, Entity, Phase, World, is_number, whole_number
from engine.ecs.state import clone, field_names, field_types
from engine.ecs.validation import admit
from engine.errors import PlayfieldError, match
from engine.media.colours import rgba
from engine.plugin import Plugin
from engine.space.position import Position, Static
from engine.ui.pointer import Draggable, Grabbed

plugin = Plugin("engine tweens")


def _bounce(part: float) -> float:
    """Falls to 1, and then makes three ever smaller hops."""
    for end, middle, top in ((1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (2.75, 2.625, 0.984375)):
        if part * 2.75 <= end:
            return (part * 2.75 - middle) * (part * 2.75 - middle) + top
    return 1


# Each maps the part of the time that has gone to the part of the way. Only + and * are used, as they are portable.
EASES: dict[str, Callable[[float], float]] = {
    "linear": lambda part: part,
    "in": lambda part: part * part,
    "out": lambda part: part * (2 - part),
    "in_out": lambda part: part * part * (3 - 2 * part),
    "back": lambda part: 1 + (part - 1) * (part - 1) * (2.7 * (part - 1) + 1.7),
    "bounce": _bounce,
}


@dataclass(slots=True)
class Tween:
    kind: str  # the name of the component's class, since a world cannot hold a class
    goals: dict[str, float | str]
    ticks: int
    ease: str
    gone: int  # ticks, from below 0 during a delay
    starts: dict[str, float | str] = field(default_factory=dict)  # read when the delay is over


@dataclass(slots=True)
class Tweening:
    """An entity has this component for as long as a tween is changing it. Remove it to stop them all."""

    tweens: list[Tween]


@dataclass(frozen=True, slots=True)
class TweenEnded:
    entity: Entity
    kind: str  # the name of the component's class, such as "Position"


def tween(
    world: World, entity: Entity, kind: type, *, ticks: int, ease: str = "linear", delay: int = 0, **goals: float | str
) -> None:
    """Takes the named fields of a component to their goals. It takes over from an earlier tween of the same field."""
    component: Any = world.get(entity, kind)
    if not goals:
        raise PlayfieldError(
            "A tween needs a field and its goal, as in tween(world, entity, Position, x=80, ticks=20)."
        )
    if kind is Position and world.has(entity, ChildOf):
        raise PlayfieldError(f"Entity {entity} follows its parent. Tween the x and y of its ChildOf, not its Position.")
    goals = {match(f"field of {kind.__name__}", name, field_names(kind)): goal for name, goal in goals.items()}
    for name, goal in goals.items():
        _check_ends(f"{kind.__name__}.{name}", getattr(component, name), goal)
    admit(replace(clone(component), **goals))  # refuses a goal that the component could not have
    ease = match("ease", str(ease).lower().replace("-", "_").removeprefix("ease_"), EASES)
    ticks, delay = whole_number(ticks, "A tween's ticks", least=0), whole_number(delay, "A tween's delay", least=0)
    earlier = running.tweens if (running := world.maybe(entity, Tweening)) else []
    for other in (each for each in earlier if each.kind == kind.__name__ and each.ticks - each.gone > delay):
        other.goals = {name: goal for name, goal in other.goals.items() if name not in goals}
    new = Tween(kind.__name__, goals, max(ticks, 1), ease, -delay)
    world.add(entity, Tweening([*(each for each in earlier if each.goals), new]))


def _check_ends(what: str, start: object, goal: object) -> None:
    if isinstance(start, str) and isinstance(goal, str):
        rgba(start), rgba(goal)
    elif not (is_number(start) and is_number(goal)) or isinstance(goal, bool):
        raise PlayfieldError(
            f"A tween goes between two numbers or two colours. {what} is {start!r}, not like {goal!r}."
        )


@plugin.system(Phase.MOVE, during=ALWAYS, needs=Tweening)
def run_tweens(world: World) -> None:
    for entity, (running,) in world.awake(world.query(Tweening)):
        parts = {each.__class__.__name__: each for each in world.components(entity)}
        running.tweens = [each for each in running.tweens if each.kind in parts]
        for each in running.tweens:
            each.gone += 1
            if each.gone > 0:
                _advance(world, entity, parts[each.kind].__class__, each)
            if each.gone == each.ticks:
                world.send(TweenEnded(entity, each.kind))
        running.tweens = [each for each in running.tweens if each.gone < each.ticks]
        if not running.tweens:
            world.remove(entity, Tweening)


def _advance(world: World, entity: Entity, kind: Any, tween: Tween) -> None:
    component, values = world.get(entity, kind), tween.goals
    tween.starts = tween.starts or {name: getattr(component, name) for name in tween.goals}
    if tween.gone < tween.ticks:
        part, types = EASES[tween.ease](tween.gone / tween.ticks), field_types(kind)
        values = {name: _between(tween.starts[name], goal, part, types[name]) for name, goal in values.items()}
        values = values if part <= 1 or _can_take(component, values) else tween.goals
    if kind.__dataclass_params__.frozen or world.has(entity, Static):
        world.add(entity, replace(clone(component), **values))
    else:
        for name, value in values.items():
            setattr(component, name, value)


def _can_take(component: Any, values: dict[str, float | str]) -> bool:
    """An ease that overshoots must not take a field past its limits, such as a speed below 0."""
    try:
        admit(replace(clone(component), **values))
    except PlayfieldError:
        return False
    return True


def _between(start: Any, goal: Any, part: float, kind: object) -> float | str:
    if isinstance(goal, str):
        channels = (round(old + (new - old) * part) for old, new in zip(rgba(start), rgba(goal), strict=True))
        red, green, blue, alpha = (f"{min(max(each, 0), 255):02x}" for each in channels)
        return f"#{red}{green}{blue}{alpha.removesuffix('ff')}"
    value: float = start + (goal - start) * part
    is_a_counter = str in get_args(kind) and isinstance(start, int) and isinstance(goal, int)  # such as Text(0)
    return round(value) if is_a_counter or (isinstance(kind, type) and issubclass(kind, int)) else value


@plugin.on(Grabbed)
def yield_to_the_pointer(world: World, grab: Grabbed) -> None:
    """A thing that is picked up in mid-glide stops gliding. Its `origin` is the place that it was going to."""
    if not (running := world.maybe(grab.entity, Tweening)):
        return
    drag = world.get(grab.entity, Draggable)
    for glide in (each for each in running.tweens if each.kind == Position.__name__):
        x, y = float(glide.goals.get("x", drag.origin[0])), float(glide.goals.get("y", drag.origin[1]))
        drag.grip, drag.origin = (drag.grip[0] + x - drag.origin[0], drag.grip[1] + y - drag.origin[1]), (x, y)
    running.tweens = [each for each in running.tweens if each.kind != Position.__name__]
