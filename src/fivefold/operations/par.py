"""How hard an answer is for everyday players."""

from dataclasses import dataclass
from typing import Annotated

from fivefold.coach.par import Par, par_of
from fivefold.errors import InputError
from fivefold.models.history import load_history
from fivefold.models.priors import lexicon_with
from fivefold.models.user_words import load_user_words
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import ModeName
from fivefold.results import Result
from fivefold.rules.clues import Mode


@dataclass(frozen=True)
class Pars(Result):
    answers: tuple[Par, ...]
    mode: Mode


@operation(stored=False)
def par(
    answers: Annotated[tuple[str, ...], Flag("Words of five letters.", "ANSWER...", "", most=100, commas=True)],
    *,
    mode: ModeName = "normal",
) -> Pars:
    """An estimate of how everyday players would do on an answer."""
    if not answers:
        raise InputError("Give an answer.")
    accepted = lexicon_with("nyt-guesses", load_history().used | load_user_words().added)
    pars = (par_of(accepted.parse(answer), mode) for answer in answers)
    return Pars(tuple(filter(None, pars)), mode)
