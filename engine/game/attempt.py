"""How a challenge is going: its clock, its figure and its medal."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.ecs import Phase, World, is_number
from engine.errors import PlayfieldError, blame, match
from engine.game.game import Mode
from engine.input.controls import Controls
from engine.levels.challenge import MEDALS, Challenge, Medal
from engine.plugin import Plugin, ReadoutFunction
from engine.systems.outcome import Progress, end_game
from engine.systems.score import Score


@dataclass(slots=True)
class Attempt:
    ticks: int = 0  # of play, without the pauses
    presses: int = 0


class Referee:
    """Judges the first player. Its `plugin` keeps the Attempt, ends the game at the limit, and shows the clock."""

    def __init__(self, challenge: Challenge, mode: Mode, readouts: Mapping[str, ReadoutFunction]) -> None:
        self.challenge, self._mode = challenge, mode
        self._rate = 1 if mode.turn_based else mode.tick_rate
        measures: dict[str, ReadoutFunction] = {label.lower(): read for label, read in readouts.items()} | {
            "score": lambda world: world[Score].points,
            "turns" if mode.turn_based else "seconds": lambda world: world[Attempt].ticks / self._rate,
            "presses": lambda world: world[Attempt].presses,
        }
        with blame("[challenge]"):
            self._measure = measures[match("measure", challenge.measure, measures)]
            self._actions = mode.named(challenge.actions) or mode.actions
        self.plugin = Plugin("engine challenge")
        self.plugin.resource(Attempt())
        self.plugin.system(Phase.INPUT)(self.count)
        self.plugin.system(Phase.ANIMATE)(self.call_time)  # after JUDGE, so that a win on the last tick counts
        self.plugin.readout("Turns" if mode.turn_based else "Time")(self._clock)
        if challenge.measure == "presses":
            self.plugin.readout("Presses")(self._measure)

    def figure(self, world: World) -> float:
        """Of a readout that gives a pair, the first number counts."""
        value = self._measure(world)
        figure = value[0] if isinstance(value, tuple) else value
        if isinstance(figure, str) or not is_number(figure):
            raise PlayfieldError(f"The challenge measures {self.challenge.measure!r}, which is no number: {value!r}.")
        return figure

    def medal(self, world: World) -> Medal | None:
        """What has been earned so far. A game that was made easier in play earns none."""
        progress = world[Progress]
        won = progress.status == "won" and progress.winner in (None, 1)
        return self.challenge.medal_for(self.figure(world), won=won) if progress.ranked else None

    def verdict(self, world: World) -> list[str]:
        """The lines for the end of the game: the medal, and what the next one takes."""
        challenge, medal = self.challenge, self.medal(world)
        if not world[Progress].ranked:
            return ["No medal, since the game was changed in play."]
        is_unfinished = challenge.less_is_better and world[Progress].status != "won"
        earned = f"{medal.title()} medal" if medal else "No medal"
        better = MEDALS[MEDALS.index(medal) + 1 :] if medal else MEDALS
        onward = [f"{each.title()}: {challenge.spell(getattr(challenge, each))}" for each in better[:1]]
        return [earned if is_unfinished else f"{earned}: {challenge.spell(self.figure(world))}", *onward]

    def count(self, world: World) -> None:
        world[Attempt].ticks += 1
        world[Attempt].presses += sum(action in self._actions for action in world[Controls].pressed)

    def call_time(self, world: World) -> None:
        if 0 < self.challenge.limit * self._rate <= world[Attempt].ticks:
            end_game(world, "Out of turns" if self._mode.turn_based else "Time is up", 1 if self.medal(world) else None)

    def _clock(self, world: World) -> int:
        """Counts up where the time itself is measured, and otherwise down to any limit."""
        passed, challenge = world[Attempt].ticks // self._rate, self.challenge
        return challenge.limit - passed if challenge.limit and challenge.measure not in ("seconds", "turns") else passed
