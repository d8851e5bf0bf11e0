"""The one exception that a user can mend by changing a file or a parameter."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Wrong or ambiguous input. The message is one line that names the place and the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))  # a quoted cell may hold a line break

    def _render_traceback_(self) -> list[str]:
        """Have Jupyter show the message without a stack trace."""
        return [f"InputError: {self}"]


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put the place before the message of any refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
