"""Reads a Frame off a world."""

from collections.abc import Iterator, Mapping

from engine.ecs import Clock, Stage, World
from engine.errors import unknown
from engine.play.art import Art, recoloured, rgb
from engine.play.frame import Effect, Figure, Frame, Readout
from engine.play.setup import Setup
from engine.systems.animation import Palette, Sprite
from engine.systems.cues import Showed, Sounded
from engine.systems.flow import Progress
from engine.systems.scoring import Score
from engine.systems.space import Grid, Position


class Camera:
    def __init__(self, world: World, setup: Setup, art: Mapping[str, Art]) -> None:
        self._world, self._setup, self._art = world, setup, art

    def frame(self) -> Frame:
        grid, mode = self._world[Grid], self._setup.mode
        return Frame(
            size=(grid.width, grid.height),
            cell=(grid.cell_width, grid.cell_height),
            zoom=mode.zoom,
            background=rgb(mode.background),
            figures=tuple(self._figures()),
            status=tuple(self._status()),
            status_below=mode.status_below,
            message=self._message(),
            sounds=tuple(event.name for event in self._world.events if isinstance(event, Sounded)),
            effects=self.effects(),
        )

    def effects(self) -> tuple[Effect, ...]:
        return tuple(
            Effect(event.x, event.y, event.seconds, self._look(event.sprite) if event.sprite else None, event.text)
            for event in self._world.events
            if isinstance(event, Showed)
        )

    def _look(self, name: str) -> Art:
        if name not in self._art:
            raise unknown("sprite", name, self._art)
        return recoloured(self._art[name], self._world[Palette].swaps)

    def _figures(self) -> Iterator[Figure]:
        rows = sorted(self._world.query(Sprite, Position), key=lambda row: row[1][0].layer)
        looks = {name: self._look(name) for name in dict.fromkeys(sprite.name for _, (sprite, _) in rows)}
        for entity, (sprite, at) in rows:
            yield Figure(entity, looks[sprite.name], at.x, at.y, sprite.frame, sprite.mirrored, sprite.turns)

    def _status(self) -> Iterator[Readout]:
        progress, mode = self._world[Progress], self._setup.mode
        yield Readout("Score", self._world[Score].points)
        if progress.last_level != 1:
            yield Readout(mode.level_noun, progress.level)
        if mode.flow.lives > 1:
            yield Readout("Lives", progress.lives, self._look(mode.life_sprite) if mode.life_sprite else None)

    def _message(self) -> tuple[str, ...]:
        progress = self._world[Progress]
        level = f"{self._setup.mode.level_noun} {progress.level}"
        score = f"Final score: {self._world[Score].points:,}"
        if progress.status == "won":
            return "You win!", score
        if progress.status == "lost":
            return tuple(filter(None, ("Game over", progress.cause, score)))
        if progress.cleared:
            return (f"{level} cleared",)
        if self._world[Clock].stage is Stage.READY:
            return level, "Get ready"
        return ()
