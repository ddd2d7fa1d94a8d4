"""A league from each chat program's pastes and exports."""

import csv
import io
import json
import random
import zipfile

import pytest

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.service.player import GroupRequest
from fivefold.service.requests import Job

THREE = "⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"
TWO = "🟨⬜⬜🟩⬜\n🟩🟩🟩🟩🟩"
LOST = "\n".join(["⬛🟩🟩🟩🟩"] * 6)
ZOE, BEN = "Zoë O'Neil", "Ben"
# Who, on which day of March 2024, and what. On the first day both post the same grid.
SAID = [
    (ZOE, 15, f"Wordle 1,000 3/6\n\n{THREE}"),
    (BEN, 15, "Nice: see you at 8:30"),
    (BEN, 15, f"Wordle 1,000 3/6*\n\n{THREE}"),
    (BEN, 16, f"Wordle 1.001 X/6\n\n{LOST}\nugh"),
    (ZOE, 16, f"Today: Wordle 1,001 2/6\n\n{TWO}"),
]
NAMED = str.maketrans(
    {
        "⬛": ":black_large_square:",
        "⬜": ":white_large_square:",
        "🟨": ":large_yellow_square:",
        "🟩": ":large_green_square:",
    }
)


def lines(form, first=""):
    return first + "".join(form.format(name=name, day=day, text=text) for name, day, text in SAID)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def slack(profiles):
    return json.dumps(
        [
            {
                "type": "message",
                "user": f"U{name[0]}",
                "text": text.translate(NAMED),
                "ts": f"{1709208000 + day * 86400}.01",
            }
            | ({"user_profile": {"real_name": name, "name": "x"}} if profiles else {})
            for name, day, text in SAID
        ]
    )


def discord_csv():
    out = io.StringIO()
    rows = [[len(name), name, f"2024-03-{day}T08:12:00.000+00:00", text, "", ""] for name, day, text in SAID]
    csv.writer(out).writerows([["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"], *rows])
    return out.getvalue()


def telegram_html():
    blocks, last = [], None
    for name, day, text in SAID:
        who = f'<div class="from_name">\n{name.replace(chr(39), "&apos;")}\n</div>' * (name != last)
        date = f'<div class="pull_right date details" title="{day}.03.2024 08:12:33 UTC+01:00">08:12</div>'
        body = f'<div class="text">\n{text.replace(chr(10), "<br>")}\n</div>'
        blocks.append(f'<div class="message default clearfix"><div class="body">{date}{who}{body}</div></div>')
        last = name
    return f'<!DOCTYPE html>\n<html><div class="text bold">Family</div>{"".join(blocks)}</html>'


TELEGRAM = [
    {"type": "message", "date": f"2024-03-{day}T08:12:00", "from": name, "from_id": f"user{len(name)}"}
    | {"text": [text[:7], {"type": "bold", "text": text[7:]}]}
    for name, day, text in SAID
]
DISCORD = [
    {
        "timestamp": f"2024-03-{day}T08:12:00+00:00",
        "content": text,
        "author": {"id": name[0], "name": "x", "nickname": name},
    }
    for name, day, text in SAID
]
IPHONE = lines("\u200e[{day}/03/2024, 08:12:33] ~\u202f{name}: {text}\r\n")
CHATS = {
    "whatsapp android": lines("{day}/03/2024, 08:12 - {name}: {text}\n", "14/03/2024, 21:00 - Ben added you\n"),
    "whatsapp american": lines("3/{day}/24, 8:12\u202fAM - {name}: {text}\n"),
    "whatsapp german": lines("{day}.03.24, 08:12 - {name}: {text}\n"),
    "whatsapp iphone": IPHONE,
    "whatsapp zip": zipped({"_chat.txt": IPHONE, "photo.jpg": "x", "__MACOSX/._chat.txt": "\0"}),
    "whatsapp copied": lines("[{day}/03, 08:12] {name}: {text}\n"),
    "whatsapp web": lines("[8:12 am, {day}/03/2024] {name}: {text}\n"),
    "telegram desktop": lines("{name}, [{day}.03.2024 08:12]\n{text}\n\n"),
    "telegram american": lines("{name}, [Mar {day}, 2024 at 8:12:03 AM]:\n{text}\n\n"),
    "telegram phone": lines("{name}:\n{text}\n\n"),
    "typed out": lines("{name}: {text}\n"),
    "telegram json": json.dumps({"name": "Family", "messages": [{"type": "service", "text": ""}, *TELEGRAM]}),
    "telegram account": json.dumps({"chats": {"list": [{"name": "Family", "messages": TELEGRAM}]}}),
    "telegram html": telegram_html(),
    "discord": lines("{name} — 3/{day}/2024 8:12 AM\n{text}\n"),
    "discord badges": lines("{name}\nRole icon, Regulars\n — Yesterday at 08:12\n{text}\n"),
    "discord compact": lines("[8:12 AM]{name}: {text}\n"),
    "discord text": lines(
        "[3/{day}/2024 8:12 AM] {name}\n{text}\n\n\n", "=====\nGuild: Us\nChannel: wordle\n=====\n\n"
    ),
    "discord json": json.dumps({"guild": {"name": "Us"}, "messages": DISCORD}, indent=2),
    "discord csv": discord_csv(),
    "discord csv, saved again": "sep=,\n" + discord_csv().replace("Author,", " AUTHOR ,"),
    "slack with spaces": lines("{name} \n  8:12 AM  \n{text} \n"),
    "slack": lines("{name}\n  8:12 AM\n{text}\n:tada:\n2\n\n").translate(NAMED),
    "slack one line": lines("{name}  [8:12 AM]\n{text}\n").translate(NAMED),
    "slack going on": lines("{name}  8:12 AM\nmorning\n8:13\n{text}\n").translate(NAMED),
    "slack json": slack(profiles=True),
    "slack zip": zipped(
        {
            "users.json": json.dumps([{"id": f"U{name[0]}", "real_name": name} for name in (ZOE, BEN)]),
            "wordle/2024-03-16.json": slack(profiles=False),
        }
    ),
}


def league(chat):
    content = chat if isinstance(chat, bytes) else chat.encode()
    return GroupRequest(file=File("chat", content)).answer(Job()).to_dict()


def table(chat):
    return [(player["name"], player["games"], player["mean"]) for player in league(chat)["players"]]


@pytest.mark.parametrize("program", CHATS)
def test_every_program_gives_the_same_league(program):
    found = league(CHATS[program])
    assert table(CHATS[program]) == [(ZOE, 2, 2.5), (BEN, 2, 5)]
    assert found["head_to_head"] == [{"first": ZOE, "second": BEN, "wins": 1, "losses": 0, "draws": 1}]
    assert [day["date"] for day in found["days"]] == ["2024-03-16", "2024-03-15"]
    assert [one["colours"] for one in found["days"][1]["results"]] == [[".....", ".y.gg", "ggggg"]] * 2
    assert found["notes"] == []


def test_discords_recap_is_for_the_day_before():
    recap = (
        "Wordle\nAPP\n — 3/17/2024 6:00 AM\nHere are yesterday's results:\n👑 2/6: @Zoë O'Neil @Cy Twombly\nX/6: @Ben\n"
    )
    chat = f"{CHATS['discord']}{recap}Ben — 3/17/2024 9:00 AM\nWordle 1,002 3/6\n{THREE}\n"
    assert table(chat) == [("Cy Twombly", 1, 2), (ZOE, 2, 2.5), (BEN, 3, pytest.approx(13 / 3))]


def test_what_is_left_out_is_named():
    chat = (
        f"Wordle 999 3/6\n{THREE}\n[15/03, 08:12] Ben: Wordle 1,000 3/6\n{THREE}\n"
        f"[15/03, 08:13] Ben: Wordle 1,000 2/6\n{TWO}\n"
        f"[15/03, 08:14] Al: Wordle 1,000 4/6\n{THREE}\n[15/03, 08:15] Cy: > Wordle 1,000 3/6\nwow\n"
    )
    assert table(chat) == [(BEN, 1, 3)]
    assert {note["code"] for note in league(chat)["note_data"]} == {"nameless", "two_results", "unreadable_result"}


def test_namesakes_with_two_accounts_stay_apart():
    chat = json.dumps([{"user": user, "user_name": "Sam", "text": "Wordle 1,000 4/6"} for user in "AB"])
    assert table(chat) == [("Sam", 1, 4), ("Sam (2)", 1, 4)]


def test_names_stay_text(cli):
    name = "[bold]<b>=1+1\x1b[2J"
    chat = f"[15/03, 08:12] {name}: Wordle 1,000 3/6\n{THREE}\n[15/03, 08:13] Ben: Wordle 1,000 2/6\n{TWO}"
    assert cli("group", "-", "--json", stdin=chat).json["players"][1]["name"] == name
    shown = cli("group", "-", stdin=chat).out
    assert "[bold]<b>=1+1\\x1b[2J" in shown
    assert "\x1b" not in shown
    assert any("🟨⬛⬛🟩⬛" in line and "⬛⬛⬛⬛⬛" in line for line in shown.splitlines())


@pytest.mark.parametrize(
    ("chat", "message"),
    [
        ("[15/03, 08:12] Ben: hello", "no Wordle result"),
        (f"Wordle 1,000 3/6\n{THREE}", "no names"),
        ('{"messages": [', "not valid JSON"),
        pytest.param(zipped({"big.txt": " " * (25 * 2**20)}), "limit", id="too large"),
    ],
)
def test_mistakes_are_named(chat, message):
    with pytest.raises(InputError, match=message):
        league(chat)


def test_damaged_chats_give_a_league_or_a_clear_error():
    generator, outcomes = random.Random(1), set()
    for chat in [*CHATS.values()] * 12:
        data = chat if isinstance(chat, bytes) else chat.encode()
        at = generator.randrange(len(data))
        piece = generator.choice([b"", b"null", b"[", b"{}", b'"', b"\n", b":", b"9" * 30])
        try:
            outcomes.add(bool(table(data[:at] + piece + data[at + generator.choice([0, 1, 9]) :])))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
