"""A league of friends."""

from dataclasses import dataclass
from typing import ClassVar

from fivefold.coach.league import League, league_of
from fivefold.errors import InputError
from fivefold.formats.chats import MAX_CHAT_BYTES
from fivefold.formats.text import File
from fivefold.service.requests import Job, Request, option


@dataclass(frozen=True, kw_only=True)
class GroupRequest(Request[League]):
    """A league table from a group's chat."""

    most_bytes: ClassVar[int] = 2 * MAX_CHAT_BYTES
    file: File | None = option(None, "The exported chat; - reads standard input.", flag="")
    text: str = option("", "The pasted chat.", only="route")
    kept: str = option("", "The `kept` of an earlier league, to add to.", only="route")

    def answer(self, job: Job) -> League:
        if self.file and self.text:
            raise InputError("Give the chat as a file or as text, not both.")
        return league_of(File("The text", self.text.encode(errors="replace")) if self.text else self.file, self.kept)
