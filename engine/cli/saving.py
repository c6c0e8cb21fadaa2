"""Long jobs with a progress bar, and the replays that a command leaves behind."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from engine import replay
from engine.errors import harmless
from engine.sim.recording import GameFaultError, Recording
from engine.userdata.home import new_replay_path, unused


def work(doing: str, steps: Iterator[float]) -> None:
    from rich.console import Console
    from rich.progress import Progress

    next(steps, None)  # so that a refusal comes before any bar
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(doing, total=1)
        for progress in steps:
            bar.update(task, completed=progress)
        bar.update(task, completed=1)


@contextmanager
def recording_to(path: Path | None, faults: Path | None = None) -> Iterator[list[Recording] | None]:
    """Saves each game that is put in the list, however the command ends, and the way to any fault."""
    if path:
        replay.check_destination(path)
    recordings: list[Recording] = []
    try:
        yield recordings if path else None
    except GameFaultError as fault:
        traceback.print_exception(fault.error)
        print(f"playfield: {fault} The replay below leads there.", file=sys.stderr)
        if not path:
            _save(fault.recording, new_replay_path(fault.recording.setup.game.name, faults))
        raise typer.Exit(1) from None
    finally:
        if path:
            # A game that never began must not take the place of an earlier replay.
            played = [each for each in recordings if len(each)] or recordings[: not path.exists()]
            for number, recording in enumerate(played):
                _save(recording, unused(path) if number else path)


def _save(recording: Recording, path: Path) -> None:
    work("Saving the replay", replay.save(recording, path))
    print(harmless(f"Saved {path}"), file=sys.stderr)
