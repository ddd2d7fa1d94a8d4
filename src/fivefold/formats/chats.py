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
from fivefold.formats.messages import Message, day_in, messages_in, tidy_name
from fivefold.formats.text import UNICODE, File
from fivefold.notes import Note

MAX_CHAT_BYTES = 24 * 2**20
CSV_HEADER = re.compile(r'^(?=.*\bauthor\b)(?=.*\bcontent\b)[\w" ]+(?:[,;\t][\w" ]*)+$', re.IGNORECASE | re.MULTILINE)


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
                return {str(user.get("id")): _name_in(user) for user in users if isinstance(user, dict)}
    return {}


def _text_of(file: File) -> str:
    return file.text(MAX_CHAT_BYTES, UNICODE).strip()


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
        elif isinstance(item, dict) and not item.keys() & {"text", "content"}:
            pending += [item[key] for key in ("messages", "chats", "list") if key in item]
        elif isinstance(item, dict):
            author = item.get("author") or item.get("user_profile")
            author = author if isinstance(author, dict) else {}
            account = str(author.get("id") or item.get("user") or item.get("from_id") or "")
            name = str(item.get("from") or _name_in(author) or names.get(account) or item.get("user_name") or account)
            if original := item.get("forwarded_from"):
                name, account = str(original), ""
            yield Message(tidy_name(name), _text_in(item), _day_in(item), account)


def _name_in(user: Mapping[str, Any]) -> str:
    return next((str(user[key]) for key in ("nickname", "real_name", "display_name", "name") if user.get(key)), "")


def _text_in(message: Mapping[str, Any]) -> str:
    """Telegram cuts a text into pieces wherever its style changes. Discord may give a mention as a number."""
    given = message.get("text") or message.get("content") or ""
    pieces = given if isinstance(given, list) else [given]
    text = "".join(str(piece.get("text", "") if isinstance(piece, dict) else piece) for piece in pieces)
    for user in message["mentions"] if isinstance(message.get("mentions"), list) else ():
        if isinstance(user, dict):
            text = text.replace(f"<@{user.get('id')}>", f"@{_name_in(user)}")
    return text


def _day_in(message: Mapping[str, Any]) -> str:
    if re.fullmatch(r"\d{9,10}\.\d+", seconds := str(message.get("ts"))):
        return dt.date.fromtimestamp(float(seconds)).isoformat()
    return str(message.get("date") or message.get("timestamp") or "")[:10]


def _from_csv(text: str, file: File) -> Iterator[Message]:
    table = csv.DictReader(
        io.StringIO(text), restval="", delimiter=re.findall("[,;\t]", text)[0], skipinitialspace=True
    )
    try:
        table.fieldnames = [name.strip().lower() for name in table.fieldnames or ()]
        for row in table:
            yield Message(
                tidy_name(row["author"]), row["content"], day_in(row.get("date", "")), row.get("authorid", "")
            )
    except (csv.Error, KeyError) as error:
        raise InputError(f"{file} is not a table of messages with an Author and a Content.") from error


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
