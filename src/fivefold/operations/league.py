"""A league of friends."""

from typing import Annotated

from fivefold.coach.league import League, league_of
from fivefold.errors import InputError
from fivefold.formats.chats import MAX_CHAT_BYTES
from fivefold.formats.text import File
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag


@operation(stored=False, most_bytes=2 * MAX_CHAT_BYTES)
def group(
    file: Annotated[File | None, Flag("The exported chat; - reads standard input.", name="")] = None,
    *,
    text: Annotated[str, Flag("The pasted chat.", only="route")] = "",
    kept: Annotated[str, Flag("The `kept` of an earlier league, to add to.", only="route")] = "",
) -> League:
    """A league table from a group's chat, pasted or exported."""
    if file and text:
        raise InputError("Give the chat as a file or as text, not both.")
    return league_of(File("The text", text.encode(errors="replace")) if text else file, kept)
