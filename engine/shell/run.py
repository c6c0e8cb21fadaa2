"""One game as its player owns it: the driver, the score that counts, and the results of its levels."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from engine.ecs import Clock, Stage
from engine.frame.frame import Frame
from engine.shell.medals import keep_medal, why_no_medal
from engine.shell.ranking import Standing, level_key, note_solved, table_of
from engine.shell.results import improvements, results_of
from engine.shell.screens.screen import Context
from engine.sim.driver import Driver
from engine.systems.outcome import Flow
from engine.userdata import Result


class Run:
    def __init__(
        self, context: Context, driver: Driver, day: date | None = None, *, counts: bool, is_live: bool = True
    ) -> None:
        """`day` is that of a daily game. If the run `counts`, its score and its solved levels are kept.

        A run `is_live` if it began from this player's saved resources, and so may write them.
        """
        self.is_live = is_live
        self._context, self.driver, self.day, self.counts = context, driver, day, counts
        self.standing = Standing(context.scores, driver.confirmed, day, counts=counts)
        self.results: Sequence[Result] = ()  # of the level that has just been cleared
        self.waited_until = 0  # the last tick of the wait before the level's play began
        self.points_at_checkpoint = sum(driver.confirmed.scores)

    @property
    def is_over(self) -> bool:
        """It has ended for good. With checkpoints only a win ends it, since a lost level is retried."""
        sim = self.driver.confirmed
        return sim.status == "won" or (sim.status == "lost" and not sim.world[Flow].checkpoints)

    @property
    def shares_with_a_bot(self) -> bool:
        return self.driver.confirmed.setup.mode.score == "shared" and bool(self.driver.bots)

    def note_tick(self) -> None:
        """A result is stored on the tick that it comes, so that nothing the player does next can lose it."""
        self.standing.bot_helped |= self.shares_with_a_bot
        self.standing.note()
        sim, scores = self.driver.confirmed, self._context.scores
        clock = sim.world[Clock]
        if clock.stage is Stage.READY and clock.ticks_in_stage >= sim.tick - self.driver.checkpoint:
            self.waited_until = sim.tick
        began = self.driver.checkpoint if sim.setup.mode.turn_based else max(self.driver.checkpoint, self.waited_until)
        is_solved = sim.has_halted and sim.world[Flow].checkpoints and sim.status != "lost" and not sim.setup.referee
        self.results = results_of(sim, began) if is_solved else ()
        if is_solved and self.counts:
            _, level = level_key(sim.setup, sim.level)
            with self._context.reporting():
                note_solved(scores, sim.setup, sim.level)
                scores.keep_results(
                    table_of(sim.setup), level, improvements(self.results, scores, sim.setup, sim.level)
                )
        if sim.has_halted:
            self.keep_score()

    def keep_score(self) -> None:
        with self._context.reporting():
            self.standing.save(self._context.initials)
            if self.is_for_a_medal:
                keep_medal(self._context.scores, self.driver.confirmed)

    @property
    def is_for_a_medal(self) -> bool:
        return self.counts and bool(self.driver.confirmed.setup.referee) and not self.standing.rewound

    def judged(self, frame: Frame) -> Frame:
        """A challenge's last message names a medal, since a game cannot know of mods or rewinding. This corrects it."""
        sim = self.driver.sim
        if not (frame.message and sim.setup.referee and sim.status != "playing"):
            return frame
        reason = why_no_medal(sim.setup) or ("you went back in time" if self.standing.rewound else "")
        ending = frame.message[: -len(sim.setup.referee.verdict(sim.world))]
        return replace(frame, message=(*ending, f"No medal: {reason}.")) if reason else frame

    def go_on(self) -> None:
        """Passes the checkpoint that the game waits at."""
        self.driver.go_on()
        self.standing.rewound_at_checkpoint = self.standing.rewound
        self.points_at_checkpoint = sum(self.driver.confirmed.scores)

    def retry(self) -> None:
        """Goes back to the last checkpoint."""
        assert self.driver.history
        self.keep_score()
        self.driver.history.retry()
        self.waited_until = 0
        self.standing.rewound = self.standing.rewound_at_checkpoint
