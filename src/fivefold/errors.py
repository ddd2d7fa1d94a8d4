"""Every mistake that fivefold reports, by kind. The message always names the cause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from fivefold.notes import Note


class FivefoldError(Exception):
    """The base of all errors that are meant for the user."""

    exit_code = 2

    @property
    def note(self) -> Note:
        """The message as data. One that was given as plain text has the kind of error for its code."""
        kind = re.sub(r"(?<=.)(?=[A-Z])", "_", type(self).__name__.removesuffix("Error")).lower()
        return Note.of(self.args[0] if self.args else "", kind)


class InputError(FivefoldError, ValueError):
    """An argument, setting or file that cannot be used."""


class WordError(InputError):
    """A word of the wrong shape, or one that the word list lacks."""


class FeedbackError(InputError):
    """Feedback that cannot be read, or that no word could give."""


class ContradictionError(InputError):
    """Rows that no accepted word fits."""


class IllegalGuessError(InputError):
    """A guess that the rules forbid at this point of the game."""


class RefusedError(FivefoldError):
    """A well-formed request that fivefold will not carry out."""


class StorageError(FivefoldError):
    """A stored file that is damaged, too new or cannot be written. It is left as it was."""


class CheckFailedError(FivefoldError):
    """A tree, certificate or figure that does not hold."""

    exit_code = 1


class NoPolicyError(CheckFailedError):
    """No strategy wins every game within the limit."""


class CancelledError(FivefoldError):
    """Work that was cancelled before it had a result."""


class OutOfBudget(Exception):
    """Unwinds a search whose nodes or time have run out. Whoever set the budget catches it."""


@contextmanager
def naming(place: str, /, **values: int) -> Iterator[None]:
    """Put the place of a mistake in front of its message. `values` give that place as data, such as `row=2`."""
    try:
        yield
    except InputError as error:
        raise type(error)(error.note.prefixed(place, **values)) from None
