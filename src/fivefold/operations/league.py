"""A league of friends."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from fivefold.coach.league import League, league_of
from fivefold.coach.links import read_link
from fivefold.coach.saved import EDITION
from fivefold.errors import InputError, RefusedError
from fivefold.formats.chats import MAX_CHAT_BYTES
from fivefold.formats.documents import digest, recall, remember
from fivefold.formats.text import File
from fivefold.models.history import load_history
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.operations.occasions import PastAnswers
from fivefold.operations.reviews import review


@operation(stored=False, searches=True, most_bytes=2 * MAX_CHAT_BYTES)
def group(
    file: Annotated[File | None, Flag("The exported chat; - reads standard input.", name="")] = None,
    *,
    text: Annotated[str, Flag("The pasted chat.", only="route")] = "",
    kept: Annotated[str, Flag("The `kept` of an earlier league, to add to.", only="route")] = "",
    past_answers: PastAnswers,
    job: Job = UNWATCHED,
) -> League:
    """A league table from a group's chat, pasted or exported."""
    if file and text:
        raise InputError("Give the chat as a file or as text, not both.")
    chat = File("The text", text.encode(errors="replace")) if text else file
    return league_of(chat, kept, lambda links: _skills(links, job, past_answers=past_answers))


def _skills(links: Sequence[str], job: Job, *, past_answers: bool) -> dict[str, int]:
    """Each link is judged once, for as long as its day's history stays the same. One that cannot be has no skill."""
    skills, history = {}, load_history()
    for index, link in enumerate(links):
        job.progress("Judging links", index, len(links))
        with suppress(InputError, RefusedError):
            day = read_link(link).date
            key = digest(link, EDITION, past_answers, day and len(history.before(day).days))
            if (skill := recall("skill", key)) is None:
                skill = review(link=link, past_answers=past_answers, listed=0, job=Job(cancel=job.cancel)).skill
                remember("skill", key, skill)
            skills[link] = skill
    return skills
