"""One game as its player owns it: the driver, the score that counts, and the results of its levels."""

from collections.abc import Sequence
from datetime import date

from engine.shell.ranking import Standing, level_key, table_of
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
        self.points_at_checkpoint = sum(driver.confirmed.scores)

    @property
    def is_over(self) -> bool:
        """It has ended for good. With checkpoints only a win ends it, since a lost level is retried."""
        sim = self.driver.confirmed
        return sim.status == "won" or (sim.status == "lost" and not sim.world[Flow].checkpoints)

    def note_tick(self) -> None:
        """A result is stored on the tick that it comes, so that nothing the player does next can lose it."""
        self.standing.note()
        sim, scores = self.driver.confirmed, self._context.scores
        is_solved = sim.has_halted and sim.world[Flow].checkpoints and sim.status != "lost"
        self.results = results_of(sim, self.driver.checkpoint) if is_solved else ()
        if is_solved and self.counts:
            game, level = level_key(sim.setup, sim.level)
            with self._context.reporting():
                scores.solve(game, level)
                scores.keep_results(
                    table_of(sim.setup), level, improvements(self.results, scores, sim.setup, sim.level)
                )
        if sim.has_halted:
            self.keep_score()

    def keep_score(self) -> None:
        with self._context.reporting():
            self.standing.save(self._context.initials)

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
        self.standing.rewound = self.standing.rewound_at_checkpoint
