"""Keeps the score and saves the replays of a command that plays, however that command ends."""

import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine import replay, signals
from engine.cli.progress import show_progress
from engine.errors import PlayfieldError, harmless
from engine.loader.backup import undoing_writes
from engine.sim.recording import GameFaultError, Recording
from engine.userdata.home import new_replay_path


class ReplaySaver:
    """Saves a replay of every game if it has a `path`, and otherwise only of a game that has raised an error."""

    def __init__(self, path: Path | None, spare_folder: Path | None = None) -> None:
        if path:
            replay.check_destination(path)
        self._path, self._spare_folder = path, spare_folder
        self._recordings: list[Recording] = []
        self._writer: replay.Writer | None = None
        self._interruptions = 0
        self.on_exit: list[Callable[[], None]] = []  # functions that end the game in play

    def keep(self, recording: Recording) -> None:
        """Holds a finished game's recording until the command ends."""
        if self._path:
            self._recordings.append(recording.sealed())

    def keep_anyway(self, recording: Recording) -> None:
        """As `keep`, for a game that has gone wrong. With a path, an `on_exit` function passes it to `keep`."""
        if not self._path:
            self._recordings.append(recording)

    def __enter__(self) -> "ReplaySaver":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if not isinstance(error, GameFaultError):
            self.end()
            return
        with suppress(OSError):
            traceback.print_exception(error.error)
        _say(f"playfield: {error} The replay below leads there.")
        self.keep_anyway(error.recording)
        self.end()
        sys.exit(1)

    def end(self) -> None:
        with signals.handling(signals.ENDINGS, self._note_interruption):
            try:
                while self.on_exit:
                    self.on_exit.pop()()
            finally:
                self._save_all()

    def _save_all(self) -> None:
        recordings, self._recordings = self._recordings, []
        # A game of no ticks is saved only if no other game was played and no earlier replay has the name.
        played = [each for each in recordings if len(each)]
        played = played or ([] if self._path and self._path.exists() else recordings[:1])
        failures = [self._save(recording, is_first=number == 0) for number, recording in enumerate(played)]
        for failure in filter(None, failures):
            raise failure

    def _note_interruption(self, _number: int) -> None:
        self._interruptions += 1
        if self._writer and self._interruptions > 1:
            self._writer.hurried = True

    def _save(self, recording: Recording, *, is_first: bool) -> PlayfieldError | None:
        """Saves the replay at the path, or else in the spare folder. Returns the error if both fail."""
        self._writer = writer = replay.Writer(recording)
        writer.hurried, steps = self._interruptions > 1, writer.steps()
        with undoing_writes():  # the writer plays the game a second time
            with suppress(OSError):  # the terminal may be gone
                show_progress("Saving the replay. Ctrl-C twice hurries it", steps)
            list(steps)  # the remaining steps, if the progress bar has failed
        spare = new_replay_path(recording.setup.game.name, self._spare_folder)
        for path in filter(None, (self._path, spare)):
            try:
                _say(replay.store(writer.content, path, take_the_name=is_first and path is self._path))
                _say(f"{writer.shortfall} {writer.mistake}".strip())
                break
            except PlayfieldError as error:
                if path is spare:
                    return error
                _say(str(error))
        return None


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        for line in text.splitlines():
            print(harmless(line), file=sys.stderr)
