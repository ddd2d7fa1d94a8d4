"""Who said what in a chat, as WhatsApp, Telegram, Slack and Discord copy it or export it."""

import csv
import datetime as dt
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from html.parser import HTMLParser
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.text import File

MAX_CHAT_BYTES = 24 * 2**20
LONGEST_HEADING = 200
CSV_HEADER = re.compile(r'^(?=.*\bauthor\b)(?=.*\bcontent\b)[\w" ]+(?:[,;\t][\w" ]*)+$', re.IGNORECASE | re.MULTILINE)
SAMPLED = 2000  # The lines that the program is recognised by.


class Message(NamedTuple):
    name: str  # Empty if the chat does not say.
    text: str
    # The day as the chat writes it. 04/07 may be in April or in July, so it is only compared with others.
    stamp: str = ""
    account: str = ""  # Tells namesakes apart, in an export that has it.


def read_chat(file: File) -> list[Message]:
    """In the order of the file."""
    if not zipfile.is_zipfile(io.BytesIO(file.content)):
        return _messages(file, {})
    files = _unpacked(file)
    users: Any = next((_json(one) for one in files if one.name.endswith("users.json")), [])
    names = {str(user.get("id")): _name_in(user) for user in users if isinstance(user, dict)}
    return [message for one in files for message in _messages(one, names)]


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
    text = file.text(MAX_CHAT_BYTES).strip()
    if re.match(r'\[\s*[{\]]|\{\s*"', text):
        return list(_from_json(_json(file), names))
    if re.match(r"<!doctype html|<html", text, re.IGNORECASE):
        page = _Page()
        page.feed(text)
        return page.messages
    if header := CSV_HEADER.search(text[:2000]):
        return list(_from_csv(text[header.start() :], file))
    return list(_from_lines([line.rstrip() for line in INVISIBLE.sub("", text).splitlines()]))


# Pasted text and plain exports

INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
DATE = r"(?P<stamp>\d{1,4}[./-]\s?\d{1,2}(?:[./-]\s?\d{1,4})?\.?|[a-z]{3,9} \d{1,2}(?:st|nd|rd|th)?(?:,? \d{4})?)"
WHEN = rf"(?:(?:{DATE}|(?P<day>today|yesterday)),?\s(?:at\s)?)?{TIME}"
SAID = r"(?:(?P<name>.{1,80}?):(?:\s|$))?(?P<text>.*)"
EMOJI_NAME = r":[a-z0-9_+-]{1,40}:"
# The line that begins a message, in each program. Where it has no name, the name is on a line above.
HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{DATE},?\s{TIME}\s[-–]\s{SAID}",  # WhatsApp's export on Android
        rf"\[{TIME},\s{DATE}\]\s{SAID}",  # WhatsApp on a computer
        rf"\[{WHEN}\]\s?(?P<name>.{{1,80}}?):(?:\s|$)(?P<text>.*)",  # WhatsApp on a phone; compact Discord
        rf"(?P<name>.{{1,80}}), \[{WHEN}\]:?$",  # Telegram on a computer
        rf"(?P<name>.{{0,80}}?)\s?—\s{WHEN}$",  # Discord
        rf"\[{DATE}\s{TIME}\]\s(?P<name>[^:]{{1,80}}?)(?:\s\(pinned\))?$",  # DiscordChatExporter
        rf"(?P<name>.{{0,80}}?)(?:\s?{EMOJI_NAME})?(?:\s\s+|\s*\[|^){WHEN}(?:\](?P<text>.*)|$)",  # Slack
    )
]
DISCORD, SLACK = HEADINGS[4], HEADINGS[6]
# Telegram on a phone gives only names, and so do people who type a chat out.
BARE_NAME = r"(?:> )?(?P<name>[^\W\d_][^:\d]{0,39}\d{0,4}):"
UNTIMED = [re.compile(BARE_NAME + rest, re.IGNORECASE) for rest in (r"\s*$", r"\s+(?P<text>.*(?:wordle|scoredle).*)")]
BADGE = re.compile(rf"app|bot|op|role icon.*|{EMOJI_NAME}|\W*", re.IGNORECASE)


def _from_lines(lines: list[str]) -> Iterator[Message]:
    """One program's headings are used throughout, so that a time in what someone wrote starts no message."""
    starts = [line[:LONGEST_HEADING] for line in lines if re.search(r":|\d\.\d\d", line[:LONGEST_HEADING])][:SAMPLED]
    heading = _commonest(HEADINGS, starts) or _commonest(UNTIMED, starts) or HEADINGS[0]
    name, stamp, body = "", "", list[str]()
    for line in lines:
        if not (match := heading.match(line[:LONGEST_HEADING])):
            body.append(line)
            continue
        found = match.groupdict()
        speaker = found["name"] or ""
        if not speaker.strip() and heading in (DISCORD, SLACK):
            # Slack gives only the time, at the margin, when the same person goes on.
            speaker = name if heading is SLACK and re.match(r"[\d\[]", line) and name else _name_above(body)
        yield Message(name, "\n".join(body), stamp)
        name, stamp = _tidy_name(speaker), found.get("stamp") or found.get("day") or ""
        body = [(found.get("text") or "") + line[LONGEST_HEADING:]]
    yield Message(name, "\n".join(body), stamp)


def _commonest(headings: list[re.Pattern[str]], lines: list[str]) -> re.Pattern[str] | None:
    counts = [sum(bool(heading.match(line)) for line in lines) for heading in headings]
    return headings[counts.index(max(counts))] if any(counts) else None


def _name_above(lines: list[str]) -> str:
    """Takes it off the end of `lines`."""
    while lines and BADGE.fullmatch(lines[-1].strip()):
        lines.pop()
    return lines.pop() if lines else ""


def _tidy_name(name: str) -> str:
    """WhatsApp puts a tilde before anyone who is not among the contacts."""
    return " ".join(INVISIBLE.sub("", name).split()).removeprefix("~ ")


# Structured exports


def _json(file: File) -> Any:
    try:
        return json.loads(file.text(MAX_CHAT_BYTES))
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
            yield Message(_tidy_name(name), _text_in(item), _day_in(item), account)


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
            yield Message(_tidy_name(row["author"]), row["content"], row.get("date", "")[:10], row.get("authorid", ""))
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
            self._open += [tag] * (tag == self._open[0])
            self._pieces.append("\n" if tag == "br" or "date" in classes else given.get("alt", ""))
        elif classes & (self.NAMES | self.TEXTS):
            self._open, self._in_name, self._pieces = [tag], bool(classes & self.NAMES), []
        elif classes & {"message", "forwarded"}:
            self._forwarded = "forwarded" in classes
        elif "date" in classes:
            self._stamp = given.get("title", "")[:10]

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
            self._forwarded_from = _tidy_name(text.partition("\n")[0])
        else:
            self._name = _tidy_name(text)
