"""A page of second guesses, to print."""

from typing import Annotated

from fivefold.coach.sheet import Sheet, make_sheet
from fivefold.errors import InputError
from fivefold.notes import Note
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Repertoire, Searcher, Start


@operation(stored=False, lengthy=True)
def sheet(
    position: Start,
    openers: Annotated[tuple[str, ...], Flag("Your first guess.", "WORD", "--opener", most=1, commas=True)] = (),
    *,
    short: Annotated[bool, Flag("Only the commonest colours, and what leaving out the rest costs.")] = False,
    player: Searcher,
    repertoire: Repertoire,
    job: Job = UNWATCHED,
) -> Sheet:
    """A page of second guesses for your opener, commonest colours first."""
    if len(openers) != 1:
        raise InputError(Note("needs_opener", count=len(openers) or "none"))
    return make_sheet(repertoire.applied(position), openers[0], player, short=short, progress=job.progress)
