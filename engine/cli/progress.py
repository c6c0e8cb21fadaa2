"""A progress bar for a command."""

from collections.abc import Iterator


def show_progress(doing: str, steps: Iterator[float], *, transient: bool = False) -> None:
    """Does a long job behind a progress bar. A `transient` one shows only in a terminal, and leaves nothing there."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    class Stderr(Console):
        def on_broken_pipe(self) -> None:
            self.quiet = True  # rich would end the program, and the job with it

    next(steps, None)  # so that a refusal comes before any bar
    console = Stderr(stderr=True)
    with Progress(console=console, transient=transient, disable=transient and not console.is_terminal) as bar:
        task, shown = bar.add_task(escape(doing), total=1), 0.0
        for progress in steps:
            if progress > shown + 0.002:
                bar.update(task, completed=(shown := progress))
        bar.update(task, completed=1)
