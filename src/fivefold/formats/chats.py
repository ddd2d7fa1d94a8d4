"""Who said what in a chat, from a paste or from any program's export."""

import csv
import datetime as dt
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any

from fivefold.errors import InputError
from fivefold.formats.messages import LONGEST_HEADING, Message, day_in, messages_in, tidy_name
from fivefold.formats.text import ENCODINGS, UNICODE, File
from fivefold.notes import Note

MAX_CHAT_BYTES = 24 * 2**20
# What exports call the parts of a message, in JSON and in tables. The first that a message has is taken.
SPEAKERS = ("from", "author", "user_profile", "sender_name", "sender", "creator", "user_name", "username", "name")
NAMES = ("nickname", "real_name", "display_name", "name")
TEXTS = ("text", "content", "message", "body")
ACCOUNTS = ("authorid", "user", "user_id", "from_id")
DATES = ("date", "timestamp", "message_date", "ts", "timestamp_ms", "created_at")
CSV_HEADER = re.compile(
    rf'^(?=.*\b({"|".join(SPEAKERS)})\b)(?=.*\b({"|".join(TEXTS)})\b)[\w" ]+(?:[,;\t][\w" ]*)+$',
    re.IGNORECASE | re.MULTILINE,
)


def read_chat(file: File, notes: list[Note]) -> list[Message]:
    """In the order of the file. Each part of a zip that cannot be read is skipped, and added to `notes`."""
    if not zipfile.is_zipfile(io.BytesIO(file.content)):
        return _messages(file, {})
    parts, messages = _unpacked(file), []
    names = _slack_names(parts)
    for part in parts:
        try:
            messages += _messages(part, names)
        except InputError as error:
            notes.append(Note("unreadable_part", reason=str(error.note)))
    return messages


def _slack_names(parts: list[File]) -> dict[str, str]:
    for part in parts:
        with suppress(InputError):
            if part.name.endswith("users.json") and isinstance(users := _json(part, _text_of(part)), list):
                return {str(user.get("id")): str(_first(user, NAMES)) for user in users if isinstance(user, dict)}
    return {}


def _text_of(file: File) -> str:
    has_squares = "🟩".encode() in file.content
    return file.text(MAX_CHAT_BYTES, UNICODE if has_squares else ENCODINGS).strip()


def _unpacked(file: File) -> list[File]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            wanted = [
                one for one in archive.infolist() if re.search(r"(^|/)[^./][^/]*\.(txt|json|html)$", one.filename)
            ]
            if sum(one.file_size for one in wanted) <= MAX_CHAT_BYTES:
                return [File(one.filename, archive.read(one)) for one in sorted(wanted, key=lambda one: one.filename)]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise InputError(f"{file} cannot be unpacked: {error}.") from error
    raise InputError(f"{file} unpacks to more than the limit of {MAX_CHAT_BYTES // 2**20} MB of text.")


def _messages(file: File, names: Mapping[str, str]) -> list[Message]:
    text = _text_of(file)
    if re.match(r'\[\s*[{\]]|\{\s*"', text):
        return list(_from_json(_json(file, text), names))
    if re.match(r"<!doctype html|<html", text, re.IGNORECASE):
        page = _Page()
        page.feed(text)
        return page.messages
    if header := CSV_HEADER.search(text[:2000]):
        return list(_from_csv(text[header.start() :], file))
    return messages_in(text)


def _json(file: File, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}.") from error


def _from_json(document: Any, names: Mapping[str, str]) -> Iterator[Message]:
    """Slack has a list of messages, Discord and Telegram an object that holds one, and a Telegram account many."""
    pending = [document]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += reversed(item)
        elif isinstance(item, dict) and item.keys().isdisjoint(TEXTS):
            pending += [item[key] for key in ("messages", "chats", "list") if key in item]
        elif isinstance(item, dict):
            yield _message(item, names)


def _from_csv(text: str, file: File) -> Iterator[Message]:
    table = csv.DictReader(io.StringIO(text), delimiter=re.findall("[,;\t]", text)[0], skipinitialspace=True)
    try:
        table.fieldnames = ["_".join(name.lower().split()) for name in table.fieldnames or ()]
        yield from (_message(row, {}) for row in table)
    except csv.Error as error:
        raise InputError(f"{file} is not a table of messages: {error}.") from error


def _message(item: Mapping[str, Any], names: Mapping[str, str]) -> Message:
    speaker, account = _first(item, SPEAKERS), _first(item, ACCOUNTS)
    if isinstance(speaker, dict):
        speaker, account = _first(speaker, NAMES), speaker.get("id") or account
    if original := item.get("forwarded_from"):
        speaker, account = original, ""
    name, text = str(speaker or names.get(str(account), account)), _text_in(item)
    if "timestamp_ms" in item:  # Messenger and Instagram escape each byte of UTF-8 as if it were a character.
        with suppress(UnicodeError):
            name, text = (part.encode("latin-1").decode() for part in (name, text))
    return Message(tidy_name(name), text, _day_of(str(_first(item, DATES))), str(account))


def _first(item: Mapping[str, Any], keys: Iterable[str]) -> Any:
    return next(filter(None, map(item.get, keys)), "")


def _text_in(message: Mapping[str, Any]) -> str:
    """Telegram cuts a text into pieces wherever its style changes. Discord may give a mention as a number."""
    given = _first(message, TEXTS)
    pieces = given if isinstance(given, list) else [given]
    text = "".join(str(_first(piece, TEXTS) if isinstance(piece, dict) else piece) for piece in pieces)
    for user in message["mentions"] if isinstance(message.get("mentions"), list) else ():
        if isinstance(user, dict):
            text = text.replace(f"<@{user.get('id')}>", f"@{_first(user, NAMES)}")
    return text


def _day_of(stamp: str) -> str:
    if seconds := re.fullmatch(r"(\d{10})(\d{3}|\.\d+)?", stamp):
        return dt.date.fromtimestamp(int(seconds[1])).isoformat()
    return day_in(stamp[:LONGEST_HEADING])


class _Page(HTMLParser):
    """Telegram's export and DiscordChatExporter's. Both leave out the name when the same person goes on."""

    NAMES = frozenset({"from_name", "chatlog__author"})
    TEXTS = frozenset({"text", "chatlog__content"})

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[Message] = []
        self._name = self._stamp = self._forwarded_from = ""
        self._forwarded = False
        self._open: list[str] = []  # The tag of the name or text being read, once for each level of it.
        self._in_name = False
        self._pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: Iterable[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = set(given.get("class", "").split())
        if self._open:
            if tag == self._open[0]:
                self._open.append(tag)
            self._pieces.append("\n" if tag == "br" or "date" in classes else given.get("alt", ""))
        elif classes & (self.NAMES | self.TEXTS):
            self._open, self._in_name, self._pieces = [tag], bool(classes & self.NAMES), []
        elif classes & {"message", "forwarded"}:
            self._forwarded = "forwarded" in classes
        elif "date" in classes:
            self._stamp = day_in(given.get("title", ""))

    def handle_data(self, data: str) -> None:
        if self._open:
            self._pieces.append(data)

    def handle_endtag(self, tag: str) -> None:
        if not self._open or tag != self._open[0]:
            return
        self._open.pop()
        if self._open:
            return
        text = "".join(self._pieces).strip()
        if not self._in_name:
            self.messages.append(Message(self._forwarded_from if self._forwarded else self._name, text, self._stamp))
        elif self._forwarded:
            self._forwarded_from = tidy_name(text.partition("\n")[0])
        else:
            self._name = tidy_name(text)
