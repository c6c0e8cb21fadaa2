"""What an exported game says when it needs a file that its export left out."""

ADVICE = (
    "The export may have left this file out. "
    'The game\'s creator can name it, as in Game(files=["maps"]), open it by a path from __file__, and export again.'
)

_is_exported = False


def expect_left_out_files() -> None:
    """Called when an exported site or app starts. Elsewhere a missing file has nothing to do with an export."""
    global _is_exported
    _is_exported = True


def with_advice(error: BaseException) -> BaseException:
    """Adds the advice to the error's notes, which a traceback shows, if a missing file or module led to the error."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, FileNotFoundError | ModuleNotFoundError):
        cause = cause.__context__
    if _is_exported and cause and ADVICE not in " ".join([str(error), *getattr(error, "__notes__", ())]):
        error.add_note(ADVICE)
    return error


def advice_for(error: BaseException) -> str:
    """The advice, to go at the end of a message of one line. It is empty for an error of another kind."""
    return f" ({ADVICE})" if ADVICE in getattr(with_advice(error), "__notes__", ()) else ""
