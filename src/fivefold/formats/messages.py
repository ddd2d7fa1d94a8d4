"""Cutting the text of a chat into messages, each with its speaker.

A message begins at a heading: a stamp, which is a time with any date and words around it, and beside that a name. Only
their places are used, so the language and the look of a name do not matter. A chat with no stamps is cut at each
`Name:`. Where a heading may or may not be one, what follows it has no speaker.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.shares import TILE

MOST_LINES = 1_000_000
LONGEST_HEADING = 200
RARE = 0.2  # A layout with less than this share of the headings may be something that a person typed.


class Message(NamedTuple):
    name: str  # Empty if the chat does not say, or leaves it in doubt.
    text: str
    day: str = ""  # As the chat writes it. 04/07 may be in April or in July.
    account: str = ""  # Tells namesakes apart, in an export that has it.
    stamped: bool = True  # Without stamps, a change of speaker is easier to miss.


# Where the name stands: after the stamp, before it, on a line beside it, or before a colon with no stamp.
Layout = Literal["after", "before", "beside", "label"]


class Heading(NamedTuple):
    line: int
    layout: Layout
    name: str = ""
    text: str = ""  # What was said on the same line.
    day: str = ""


INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
CLOCK = r"(?<![\d.:])\d{1,2}(?:[:.h]| h )\d\d(?:[:.]\d\d)?(?!\d)"
DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
AROUND = r"[^:\[\]—|=!?]"  # A character of the date or the words around a time.
STAMP = rf"(?P<stamp>{AROUND}{{0,45}}{CLOCK}{AROUND}{{0,30}}?|{DATE})"
ZONE = r"(?:\.\d{3,6})?(?: ?[AaPp]\.? ?[Mm]\.?)?(?:Z| ?[-+]\d\d:?\d\d| UTC| GMT)?"
BARE_STAMP = rf"(?P<stamp>(?:(?:[^\W\d]{{2,12}}[.,]? ){{0,2}}\d{AROUND}{{0,45}}?)?{CLOCK}{ZONE})"
LABEL = re.compile(r"(?:> )?(?P<name>(?:(?!: ).){1,80}?) ?(?::(?= |$)|：) *(?P<text>.*)")
NAME = r"(?P<name>(?:(?!: ).){0,80}?)"
AFTER = [
    re.compile(rf"[\[(]{STAMP}[\])]:? *(?:[-–] )?(?P<rest>.*)"),  # [stamp] Ana: text
    re.compile(rf"{STAMP} +[-–—|] +(?P<rest>.*)"),  # stamp - Ana: text
    re.compile(rf"{BARE_STAMP}[:,]? +(?P<rest>[^\d\s(].*:(?: .*|$)|<.+> .*)"),  # stamp Ana: text
]
SAID = [re.compile(r"<(?P<name>[^>]+)>(?: |$)(?P<text>.*)"), LABEL]
BEFORE = [
    re.compile(rf"{NAME},? *[\[(]{STAMP}[\])]:? *(?P<text>.*)"),  # Ana, [stamp]
    re.compile(rf"{NAME} ?(?:—| [-–·•] ) *{STAMP}(?:: (?P<text>.*))?$"),  # Ana — stamp
    re.compile(rf"(?!{DATE}|.*\b\d\d?\b.* 20\d\d,?  ){NAME}  {STAMP}$"),  # Ana  stamp, where Ana is no date
]
# A stamp, a name and a text with tabs between them. LINE puts a text of several lines in quotes.
COLUMNS = re.compile(rf'^([^\t\n]{{0,40}}{CLOCK}[^\t\n]{{0,9}})\t([^\t\n]{{1,80}})\t"?', re.MULTILINE)
MAIL = re.compile(r"^From: ([^<\n]{1,80}).*\n(?:[A-Z][\w-]{1,30}: .*\n){1,20}", re.MULTILINE)
BESIDE = re.compile(rf"{STAMP}(?: +\(.*\))?$")
WORDS_BY_STAMP = re.compile(rf"(?!{DATE})(?P<first>[^,]+?)(?:,| (?=\d{{1,4}}[-/.:]))|.*{CLOCK}{ZONE} (?P<last>.+)")
EMOJI_NAME = r":[a-z0-9_+-]{1,40}:"
BADGE = re.compile(rf"app|bot|op|role icon.*|{EMOJI_NAME}|[\s,·•—-]*", re.IGNORECASE)
PART_OF_RESULT = re.compile(rf"{TILE}{{3}}|_square:|(?<![\w/])[0-9xX]/[0-9]{{1,2}}(?![0-9/])|://")
NOT_IN_STAMP = re.compile(rf"{TILE}{{3}}|_square:|dle\b|://")  # A date such as 3/6 looks like a score.


def messages_in(text: str) -> list[Message]:
    lines = _lines_of(text)
    headings = _headings(lines)
    headings.insert(0, Heading(-1, "label"))
    ends = [*(heading.line for heading in headings[1:]), len(lines)]
    return [
        Message(
            tidy_name(heading.name),
            "\n".join(filter(None, [heading.text, *lines[heading.line + 1 : end]])),
            heading.day,
            stamped=heading.layout != "label",
        )
        for heading, end in zip(headings, ends, strict=True)
    ]


def tidy_name(name: str) -> str:
    """WhatsApp puts a tilde before anyone who is not among the contacts, and others put brackets or stars around."""
    name = " ".join(INVISIBLE.sub("", name).split()).removeprefix("~ ")
    return re.sub(r"^\[([^\[\]]+)\]$|^\*\*(.+)\*\*$", r"\1\2", name)


def label_of(line: str) -> str | None:
    """The `Ana` of `Ana:` or of `Ana: hello`. `Guesses: 4` and the lines of a result have none."""
    label = LABEL.match(line[:LONGEST_HEADING].strip())
    if not label or not _may_be_name(label["name"]) or re.fullmatch(r"#?\d[\d\W]*", label["text"]):
        return None
    return label["name"]


def day_in(stamp: str) -> str:
    """The date that stands before or after the time, or else a word such as `Yesterday`."""
    if date := re.search(r"\d{1,4}(?:[^\d:]{1,3}\d{1,4}){2}(?![\d:])", re.sub(r"\d+:[\d:]+", ":", stamp)):
        return date[0]
    before, _, after = re.sub(CLOCK, "\n", stamp).rpartition("\n")
    if dated := re.match(r".*\d(?: \w{3,})?", before.replace("\n", " ")) or re.search(r"\d.*", after):
        return dated[0]
    return before.strip().partition(" ")[0]


def _is_dated(day: str) -> bool:
    return any(map(str.isdigit, day))


def _may_be_name(text: str) -> bool:
    return 0 < len(text.strip()) <= 80 and len(text.split()) <= 8 and not PART_OF_RESULT.search(text)


def _lines_of(text: str) -> list[str]:
    """Those that are not blank. Padding shrinks to two spaces, which is how Slack sets a time apart."""
    lines, text = [], MAIL.sub(r"\1:\n", INVISIBLE.sub("", text))
    for line in re.finditer(".+", COLUMNS.sub(r"[\1] \2: ", text)):
        lines.append(re.sub(r"\s", " ", re.sub(r"\s\s+|\t", "  ", line[0].rstrip())))
        if len(lines) > MOST_LINES:
            raise InputError(f"The chat has more than the limit of {MOST_LINES:,} lines. Export a part of it.")
    return list(filter(None, lines))


def _headings(lines: list[str]) -> list[Heading]:
    stamped = {heading.line: heading for heading in _stamped_headings(lines)}
    labels = list(_labels(lines, stamped))
    begins_with_label = labels and labels[0].line == 0
    only_bare_times = all(one.layout == "beside" and not _is_dated(one.day) for one in stamped.values())
    if len(labels) >= len(stamped) and (begins_with_label or only_bare_times):
        # Among labels, any stamp but a dated one with a name after it is most likely talk.
        sure = [one for one in stamped.values() if one.layout == "after" and _is_dated(one.day)]
        doubtful = [Heading(line, "label") for line, one in stamped.items() if one.name and one.layout == "before"]
        return sorted([*labels, *sure, *doubtful])
    return _without_rare_names(_with_names_nearby(list(stamped.values()), lines))


def _stamped_headings(lines: Sequence[str]) -> Iterator[Heading]:
    for index, line in enumerate(lines):
        start = line[:LONGEST_HEADING]
        if re.search(f"{CLOCK}|{DATE}", start) and (heading := _heading(index, start)):
            yield heading._replace(text=heading.text + line[LONGEST_HEADING:])


def _heading(index: int, line: str) -> Heading | None:
    if match := _first_match(AFTER, line.lstrip()):
        day, rest = day_in(match["stamp"]), match["rest"]
        if (said := _first_match(SAID, rest)) and _may_be_name(said["name"]):
            return Heading(index, "after", said["name"], said["text"], day)
        if _is_dated(day) and not said and _may_be_name(rest):
            return Heading(index, "after", rest.removesuffix(" (pinned)"), "", day)
        if _is_dated(day) or line.startswith("["):
            return Heading(index, "after" if _is_dated(day) else "beside", "", rest, day)
    if match := _first_match(BEFORE, line):
        name = re.sub(f" ?{EMOJI_NAME}$", "", match["name"])
        return Heading(index, "before", name, match.groupdict().get("text") or "", day_in(match["stamp"]))
    if (match := _first_match([BESIDE], line.strip())) and re.search(CLOCK, line):
        return Heading(index, "beside", day=day_in(match["stamp"]))
    return None


def _first_match(patterns: Sequence[re.Pattern[str]], line: str) -> re.Match[str] | None:
    """No name or stamp holds a part of a result."""
    for pattern in patterns:
        match = pattern.match(line)
        parts = match.groupdict() if match else {}
        if match and not (PART_OF_RESULT.search(parts.get("name", "")) or NOT_IN_STAMP.search(parts.get("stamp", ""))):
            return match
    return None


def _labels(lines: Sequence[str], stamped: Container[int]) -> Iterator[Heading]:
    awaits_text = False
    for index, line in enumerate(lines):
        if not awaits_text and index not in stamped and (name := label_of(line)):
            text = line.partition(name)[2].lstrip(" :：")
            yield Heading(index, "label", name, text)
            awaits_text = not text
        else:
            awaits_text = False


def _with_names_nearby(headings: list[Heading], lines: list[str]) -> list[Heading]:
    """A heading with no name on its own line takes one from above or below, which is then blanked in `lines`."""
    layouts = {heading.layout for heading in headings}
    step = _side_of_names([heading.line for heading in headings if heading.layout == "beside"], lines)
    nearby = {line for heading in headings for line in lines[heading.line + step : heading.line + step + 1]}
    names_recur = step and len(nearby) <= len(headings) / 2
    if layouts == {"beside"} and not names_recur and (names := _names_on_their_lines(headings, lines)):
        return [heading._replace(name=name, text="") for heading, name in zip(headings, names, strict=True)]
    named: list[Heading] = []
    for heading in headings:
        bare_time = heading.layout == "beside" and not _is_dated(heading.day)
        if heading.layout == "before" and not heading.name:
            named.append(heading._replace(name=_taken_name(lines, heading.line, -1)))
        elif bare_time and "before" in layouts:  # Slack gives only the time when the same person goes on.
            goes_on = named and re.match(rf"\[.*\]|{CLOCK}$", lines[heading.line])
            named.append(named[-1]._replace(line=heading.line, text=heading.text) if goes_on else heading)
        elif bare_time and "after" in layouts and not heading.text:  # Someone typed it.
            continue
        elif heading.layout == "beside" and step and not heading.text:
            named.append(heading._replace(name=_taken_name(lines, heading.line, step)))
        else:
            named.append(heading)
    return named


def _names_on_their_lines(headings: Sequence[Heading], lines: Sequence[str]) -> list[str]:
    """As in `[8:12] Ana` or `Ana 8:12`. Speakers take turns, and words such as `Yesterday` do not."""
    if all(_may_be_name(heading.text) for heading in headings):
        return [heading.text for heading in headings]
    found = (WORDS_BY_STAMP.match(lines[heading.line].strip()) for heading in headings)
    names = [(words["first"] or words["last"]).strip() if words else "" for words in found]
    turns = [name for name, _ in groupby(filter(None, names))]
    return names if len(turns) > len(set(turns)) else []


def _side_of_names(places: Sequence[int], lines: Sequence[str]) -> int:
    """-1 if names stand above their stamps, 1 if below, and 0 if it cannot be told. Names recur more than talk does."""

    def likeness(step: int) -> float:
        names = [lines[at + step] for at in places if 0 <= at + step < len(lines) and _may_be_name(lines[at + step])]
        return len(names) - len(set(names)) / 2 if len(names) >= (1 - RARE) * len(places) else 0

    above, below = likeness(-1), likeness(1)
    return (below > above) - (above > below)


def _taken_name(lines: list[str], at: int, step: int) -> str:
    at += step
    while step < 0 <= at and lines[at] and BADGE.fullmatch(lines[at].strip()):
        at += step
    if not 0 <= at < len(lines) or not _may_be_name(lines[at]):
        return ""
    name, lines[at] = lines[at], ""
    return name


def _without_rare_names(headings: list[Heading]) -> list[Heading]:
    """A name is in doubt if only one heading has it, and that one is not like the chat's others."""
    names = Counter(tidy_name(heading.name) for heading in headings)
    kinds = Counter((heading.layout, _is_dated(heading.day)) for heading in headings)
    dated = any(layout == "after" and has_date for layout, has_date in kinds)

    def is_sure(heading: Heading) -> bool:
        if names[tidy_name(heading.name)] > 1:
            return True
        if dated and not _is_dated(heading.day):
            return False
        return kinds[heading.layout, True] + kinds[heading.layout, False] >= RARE * len(headings)

    return [heading if is_sure(heading) else heading._replace(name="") for heading in headings]
