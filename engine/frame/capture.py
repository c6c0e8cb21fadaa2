"""Reads a Frame off a world."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from engine.ecs import Clock, Stage, World, is_number, is_whole, whole_number
from engine.ecs.validation import SYMPTOMS
from engine.errors import PlayfieldError
from engine.frame.board_reader import BoardReader
from engine.frame.frame import Frame, Readout
from engine.frame.key_names import KeyNames, name_keys
from engine.game.assets import Assets
from engine.game.setup import Setup
from engine.media.font import lines_of
from engine.systems.cues import Effect, SoundPlayed
from engine.systems.music import Music
from engine.systems.outcome import Flow, GameEnded, Progress
from engine.systems.score import Score


class FrameReader:
    def __init__(self, world: World, setup: Setup, assets: Assets) -> None:
        """The world's game must have started."""
        self._world, self._setup, self._mode, self._assets = world, setup, setup.mode, assets
        self.boards = BoardReader(world, setup, assets)

    def frame(self, view: tuple[int, int] | None, viewer: int | None, keys: KeyNames | None = None) -> Frame:
        """`keys` fills the placeholders in the game's text, in place of the mode's usual keys."""
        board, mode, level = self.boards.board(view, viewer, keys), self._mode, self.boards.level
        keys = keys or self.boards.usual_keys
        try:
            return Frame(
                **vars(board),
                status=tuple(_named(each, keys) for each in self.status()) if mode.status_line else (),
                status_below=mode.status_below,
                title=level.title if mode.status_line and not self._setup.rooms else "",
                hint=name_keys(level.hint, keys) if mode.status_line else "",
                message=tuple(name_keys(line, keys) for line in self._message()),
                sounds=self.sounds(),
                effects=self.effects(keys),
                music=self.music(),
                status_line=mode.status_line,
            )
        except SYMPTOMS as error:
            self._world.explain(error)
            raise

    def sounds(self) -> tuple[str, ...]:
        """The names of the latest tick's sounds. When a game ends, its closing tune is added if it has one."""
        events = self._world.events
        names = [event.name for event in events if isinstance(event, SoundPlayed)]
        tunes = [CLOSING_TUNES[event.status] for event in events if isinstance(event, GameEnded)][-1:]
        return *names, *(tune for tune in tunes if tune in self._assets.sounds and tune not in names)

    def effects(self, keys: KeyNames | None = None) -> tuple[Effect, ...]:
        cues = (event for event in self._world.events if isinstance(event, Effect))
        shown = (replace(it, text=name_keys(it.text, keys or self.boards.usual_keys)) if it.text else it for it in cues)
        return tuple(replace(each, art=self.boards.art(each.sprite)) if each.sprite else each for each in shown)

    def music(self) -> str:
        return "" if self._world[Clock].stage is Stage.OVER else self._world[Music].name

    def _scores(self) -> list[Readout]:
        score = self._world[Score]
        points = [whole_number(each, "Score.points") for each in (score.points, *score.others)]
        if self._mode.score == "hidden":
            return []
        if score.others:
            return [Readout(f"P{player}", each) for player, each in enumerate(points, 1)]
        return [Readout("Score", points[0], needs_label=False)]

    def status(self) -> Iterator[Readout]:
        progress, flow, mode = self._world[Progress], self._world[Flow], self._mode
        yield from self._scores()
        readouts = (
            Readout(label, shown_value(label, read(self._world))) for label, read in self._assets.readouts.items()
        )
        yield from (each for each in readouts if each.value != "")
        if progress.last_level != 1 or flow.endless:
            yield Readout(mode.level_noun, whole_number(progress.level, "Progress.level"))
        if max(flow.lives, lives := whole_number(progress.lives, "Progress.lives")) > 1:
            yield Readout("Lives", lives, self.boards.art(mode.life_sprite) if mode.life_sprite else None)

    def _message(self) -> tuple[str, ...]:
        progress = self._world[Progress]
        level = f"{self._mode.level_noun} {progress.level}"
        if progress.status != "playing" and self._setup.referee:
            usual = "You win!" if progress.status == "won" else f"Game over\n{progress.cause}"
            return *filter(None, lines_of(progress.ending or usual)), *self._setup.referee.verdict(self._world)
        if progress.status == "lost" and self._world[Flow].checkpoints and not progress.ending:
            return tuple(filter(None, ("Not this time", *lines_of(progress.cause))))  # the level can be retried
        if progress.status != "playing":
            usual = "You win!" if progress.status == "won" else f"Game over\n{progress.cause}"
            score = " to ".join(each.text for each in self._scores())
            return tuple(filter(None, (*lines_of(progress.ending or usual), score and f"Final score: {score}")))
        if self._world[Clock].overlays:
            return ()
        if progress.cleared:
            return (f"{level} cleared",)
        if self._world[Clock].stage is Stage.READY and self._world[Flow].ready:
            return level, "Get ready"
        return ()


CLOSING_TUNES = {"won": "win", "lost": "lose"}


def _named(readout: Readout, keys: KeyNames) -> Readout:
    value = readout.value
    return replace(readout, value=name_keys(value, keys)) if isinstance(value, str) and "{" in value else readout


def shown_value(label: str, value: Any) -> int | str:
    if isinstance(value, tuple) and len(value) == 2 and all(map(is_whole, value)):
        return "{:,}/{:,}".format(*value)
    if is_whole(value) or isinstance(value, str):
        return value if isinstance(value, str) else whole_number(value, label)
    if not is_number(value):
        raise PlayfieldError(
            f"The readout {label!r} must return a number, text or a pair of whole numbers, not {value!r}."
        )
    return f"{value:,.6g}" if abs(value) < 10_000 else f"{value:,.1f}"
