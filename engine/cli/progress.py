"""A progress bar for a command."""

from collections.abc import Iterator


def show_progress(doing: str, steps: Iterator[float], *, transient: bool = False) -> None:
    """Does a long job behind a progress bar. A `transient` bar shows only in a terminal, and is then erased."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    class Stderr(Console):
        def on_broken_pipe(self) -> None:
            self.quiet = True  # rich's own handler would end the program in mid-job

    next(steps, None)  # an error in the first step is then printed without a bar
    console = Stderr(stderr=True)
    with Progress(console=console, transient=transient, disable=transient and not console.is_terminal) as bar:
        task, shown = bar.add_task(escape(doing), total=1), 0.0
        for progress in steps:
            if progress > shown + 0.002:
                bar.update(task, completed=(shown := progress))
        bar.update(task, completed=1)
