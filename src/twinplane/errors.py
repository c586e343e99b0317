"""The error that stands for bad input, as opposed to a fault in the program, and a warning."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class UserError(Exception):
    """A problem that the user can mend. The message says how, and is shown without a traceback."""


class OneClassWarning(UserWarning):
    """A fitted model gives all its training rows the same class."""


@contextmanager
def explaining_os_errors() -> Iterator[None]:
    """A file that cannot be read or written is bad input too."""
    try:
        yield
    except OSError as error:
        raise UserError(str(error)) from error


def did_you_mean(word: object, choices: Iterable[object]) -> str:
    """A sentence, with a leading space, that names the nearest choice or else lists some."""
    names = {str(choice).casefold(): str(choice) for choice in choices}
    if nearest := get_close_matches(str(word).casefold(), names, n=1):
        return f" Did you mean {names[nearest[0]]!r}?"
    listed = ", ".join(list(names.values())[:30]) + (", ..." if len(names) > 30 else "")
    return f" Choose from: {listed}." if names else ""
