"""A game as the fragment of a URL, which no server sees and no reader can make out.

A fragment is `#/KIND/VERSION/BODY`. The body is a checksum and then the fields, scrambled by that checksum. It is in
base 32, since chats change the case of text and take `_` and `*` for formatting. It hides words and keeps no secret.
"""

import base64
import hashlib
import re
from collections.abc import Sequence

from fivefold.coach.record import Record
from fivefold.errors import InputError
from fivefold.formats.typed import typed
from fivefold.notes import Note
from fivefold.rules.calendar import puzzle_day, puzzle_number
from fivefold.rules.feedback import score

VERSION = 1
REVIEW = "r"
PATTERN = re.compile(rf"#/{REVIEW}/[0-9]{{1,4}}/[a-z2-7]+", re.IGNORECASE)
CHECK_BYTES, LONGEST_BODY = 4, 16_000
DAMAGED = Note("damaged_link")
NEWER = Note("newer_link")

# A review's fields in their order, each with the value that is left out of a link to keep it short.
USUAL = {
    "guesses": "",
    "answers": "",
    "number": "",
    "mode": "normal",
    "model": "daily",
    "game": "wordle",
    "max_guesses": "6",
    "sequence": "",
    "feedback": "",
}


def seal(kind: str, fields: Sequence[str]) -> str:
    """No field may hold `|`. Empty ones at the end are dropped."""
    content = "|".join(fields).rstrip("|").encode()
    check = _checksum(kind, content)
    body = base64.b32encode(check + _scrambled(content, check)).decode().rstrip("=").lower()
    return f"#/{kind}/{VERSION}/{body}"


def unseal(kind: str, text: str) -> list[str]:
    """The fields of the first link of this kind in a text."""
    found = re.search(rf"#/{kind}/([0-9]{{1,4}})/(\w{{0,{LONGEST_BODY}}})", text, re.IGNORECASE)
    if not found:
        raise InputError(DAMAGED)
    if int(found[1]) > VERSION:
        raise InputError(NEWER)
    try:
        sealed = base64.b32decode(found[2] + "=" * (-len(found[2]) % 8), casefold=True)
        check = sealed[:CHECK_BYTES]
        fields = _scrambled(sealed[CHECK_BYTES:], check).decode().split("|")
    except ValueError:
        raise InputError(DAMAGED) from None
    if seal(kind, fields) != found[0].lower():
        raise InputError(DAMAGED)
    return fields


def _checksum(kind: str, content: bytes) -> bytes:
    return hashlib.sha256(kind.encode() + content).digest()[:CHECK_BYTES]


def _scrambled(content: bytes, key: bytes) -> bytes:
    """Doing it twice undoes it."""
    mask = hashlib.shake_128(key).digest(len(content))
    return bytes(byte ^ other for byte, other in zip(content, mask, strict=True))


def is_link(text: str) -> bool:
    """Whether a text is meant as a review's link, be it whole or not."""
    return f"#/{REVIEW}/" in text.lower()


def link_to(game: Record) -> str:
    fields = {
        "guesses": " ".join(game.guesses),
        "answers": " ".join(game.answers),
        "number": str(puzzle_number(game.date)) if game.date else "",
        "mode": game.mode,
        "model": game.model,
        "game": game.game,
        "max_guesses": str(game.max_guesses),
        "sequence": "s" if game.sequence else "",
        "feedback": "" if game.answers else " ".join(game.feedback),
    }
    return seal(REVIEW, ["" if fields[name] == usual else fields[name] for name, usual in USUAL.items()])


def read_link(text: str) -> Record:
    """With many boards and known answers the feedback is blank, and is left to whoever replays the game."""
    fields = USUAL | {name: value for name, value in zip(USUAL, unseal(REVIEW, text), strict=False) if value}
    guesses, answers = fields["guesses"].split(), fields["answers"].split()
    try:
        feedback = fields["feedback"].split() or [
            score(guess, answers[0]) if len(answers) == 1 else "" for guess in guesses
        ]
        values = {
            "date": puzzle_day(int(fields["number"])) if fields["number"] else None,
            "max_guesses": int(fields["max_guesses"]),
            "sequence": bool(fields["sequence"]),
            "guesses": guesses,
            "feedback": feedback,
            "answers": answers,
            "won": bool(answers) and set(answers) <= set(guesses),
        }
        game: Record = typed(Record, fields | values, "The link")
    except (ValueError, IndexError):
        raise InputError(DAMAGED) from None
    if not 1 <= len(guesses) == len(feedback) <= game.max_guesses:
        raise InputError(DAMAGED)
    return game
