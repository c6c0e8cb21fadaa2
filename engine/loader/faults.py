"""Says in one line where a creator's code went wrong."""

from pathlib import Path
from traceback import extract_tb

from engine.ecs.events import IN_SYSTEM
from engine.errors import PlayfieldError
from engine.left_out import advice_for
from engine.loader.imports import is_a_creators


def describe_fault(error: BaseException, path: Path | None = None) -> str:
    """One line: the creator's own file and line nearest to the fault, or else `path`, and what went wrong."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{short_path(error.filename)}: Line {error.lineno or 1}: {error.msg}."
    problem = str(error) if isinstance(error, PlayfieldError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    if "null bytes" in problem and "source code" in problem:
        problem = "A file that it imports is not UTF-8 text. Save that as UTF-8."
    problem += advice_for(error)
    frames = extract_tb(error.__traceback__)
    if theirs := [each for each in frames if each.filename.endswith(".py") and is_a_creators(Path(each.filename))]:
        return f"{short_path(theirs[-1].filename)}: Line {theirs[-1].lineno}: {problem}"
    # An engine system has failed on a value that a creator's system left behind.
    if system := next((note for note in getattr(error, "__notes__", ()) if note.startswith(IN_SYSTEM)), None):
        return f"{system}: {problem}"
    return f"{path}: {problem}" if path else problem


def short_path(file: str) -> Path:
    return Path(file).relative_to(Path.cwd()) if Path(file).is_relative_to(Path.cwd()) else Path(file)
