"""A league from each chat program's pastes and exports."""

import csv
import datetime as dt
import io
import json
import random
import zipfile

import pytest

from fivefold import group
from fivefold.coach.links import link_to
from fivefold.coach.par import par_of
from fivefold.coach.record import Record
from fivefold.errors import InputError
from fivefold.formats.text import File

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


def escaped(text):
    return text.encode().decode("latin-1")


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
    "imessage": lines("Mar {day}, 2024  8:01:10 AM (Read by you after 2 minutes, 5 seconds)\n{name}\n{text}\n\n"),
    "imessage, unread": lines("Mar {day}, 2024 10:01:10 AM\n{name}\n{text}\nTapbacks:\n    Liked by Ben\n\n"),
    "name, stamp, text": lines("{name}\n{day} mars 2024, 08:12\n{text}\n"),
    **{
        heading: lines(heading + "{text}\n")
        for heading in (
            "{day}.03.24, 8:12 vorm. - {name}: ",
            "{day}.3.2024 klo 8.12 - {name}: ",
            "{day}/03/2024 à 08:12 - {name}\u00a0: ",
            "{day}/3/24, 8:01 p.\u00a0m. - {name}: ",
            "2024-03-{day}, 8 h 12 - {name}: ",
            "{day}/3/2024، ٨:١٢ ص - {name}: ",
            "{day}/03/2024, 8:12 in the morning - {name}: ",
            "[2024/3/{day} 上午8:12:33] {name}：",
            "2024. 3. {day}. 오전 8:12 - {name}: ",
            "2024년 3월 {day}일 오전 8:12, {name} : ",
            "{day}/03/24 08:12:33: {name}: ",
            "2024-03-{day} 08:12 {name}: ",
            "[ Friday, March {day}, 2024 8:12 AM ] {name}: ",
            "[08:12] <{name}> ",
            "08:12 - {name}: ",
            "08:12\t{name}\t",
            "{name}, [{day} Mar 2024 at 08:10]:\n",
            "{name} — gestern um 08:12 Uhr\n",
            "{name} — 03/{day}/2024\n",
            "{name} - Today at 8:12 AM\n",
            "{name} (8:12 AM): ",
            "[3/{day}, 8:12 AM] {name}: ",
            "2024-03-{day}T08:12:00+01:00 {name}: ",
            "March {day}, 2024 at 8:12 AM {name}: ",
            '08:12\t{name}\t"',
            "[{name}] [오전 8:12] ",
            "{name} - 08:12: ",
            "{name} · 08:12\n",
            "[8:12 AM] {name}\n",
            "{name} 8:12 AM\n",
            "{name}, Mar {day}, 8:12 AM\n",
            "{name} 2024-03-{day} 08:12:00\n",
            "2024-03-{day} 08:12:00 {name}\n",
            "From: {name} <a@example.com>\nDate: {day} Mar 2024 08:12\nSubject: Wordle\n\n",
        )
    },
    "teams, with talk": lines("{name} 8:12 AM\n{text}\nthat was day {day} for {name}\n"),
    "messenger": json.dumps(
        [
            {"sender_name": escaped(name), "timestamp_ms": 1709208000000 + day * 86400000, "content": escaped(text)}
            for name, day, text in SAID
        ]
    ),
    "google chat": json.dumps({"messages": [{"creator": {"name": name}, "text": text} for name, _, text in SAID]}),
    "matrix": json.dumps({"messages": [{"sender": name, "content": {"body": text}} for name, _, text in SAID]}),
    "another table": discord_csv().replace("Author,", "Sender,").replace("Content", "Message"),
    "slack json": slack(profiles=True),
    "slack zip": zipped(
        {
            "users.json": json.dumps([{"id": f"U{name[0]}", "real_name": name} for name in (ZOE, BEN)]),
            "wordle/2024-03-16.json": slack(profiles=False),
        }
    ),
}


def league(chat, kept=""):
    content = chat if isinstance(chat, bytes) else chat.encode()
    return group(File("chat", content), kept=kept).to_dict()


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


def said(*messages):
    """A WhatsApp export of one day."""
    return "".join(f"15/03/2024, 08:12 - {message}\n" for message in messages)


def left_out(chat):
    return [(one["name"], one["result"]) for one in league(chat)["left_out"]]


ANA = f"Ana: Wordle 1,000 2/6\n\n{TWO}"
RECAP = "Your group is on a {} day streak! 🔥 Here are yesterday's results:\n👑 {}/6: @Ana\n5/6: @Ben\n"


@pytest.mark.parametrize("name", ["🌸Bea", "R2D2", "+44 7700 900123", "🦊", "007", "李", "J. R. (work)", "<b>Al</b>"])
@pytest.mark.parametrize("form", ["{}:\n", "{}: ", "[15/03/2024, 08:12] {}: ", "{}  8:12 AM\n", "{} — Today at 8:12\n"])
def test_anything_may_be_a_name(name, form):
    chat = f"{form.format('Ana')}Wordle 1,000 2/6\n{TWO}\n{form.format(name)}Wordle 1,001 3/6\n{THREE}"
    assert table(chat) == [("Ana", 1, 2), (name, 1, 3)]


@pytest.mark.parametrize("talk", ["at 8:30", "dinner (8:30)", "Dinner — 8:30", "20/03/2024 19:30"])
def test_a_time_in_talk_does_not_stamp_a_chat(talk):
    assert table(f"{ANA}\n{talk}\nBea:\nWordle 1,001 3/6\n{THREE}") == [("Ana", 1, 2), ("Bea", 1, 3)]


def test_one_text_may_mix_headings():
    forms = [
        "[15/03/2024, 08:12:33] Ana: ",
        "[08:12, 16/03/2024] Ben: ",
        "Cy, [17.03.2024 08:12]\n",
        "3/18/24, 8:12 - Di: ",
    ]
    chat = "".join(f"{form}Wordle 100{day} 2/6\n{TWO}\n" for day, form in enumerate(forms))
    assert table(chat) == [(name, 1, 2) for name in ("Ana", "Ben", "Cy", "Di")]


@pytest.mark.parametrize(
    "chat",
    [
        said(ANA) + "Bea:\n",
        said(ANA) + "Bea: ",
        said(ANA) + "Bea\n",
        said(ANA) + "Bea 11:00 AM\n",
        said(ANA, "Ana: Dad: ").removesuffix("\n"),
        said(ANA, "Ana: Dad got this:"),
        said(ANA, "Ana: Forwarded"),
        said(ANA) + "8:30 - dinner: pizza\n",
        said("Bea: hello", ANA) + "Bea\n",
        said("Bea: hello", ANA, "Ana: Bea: ").removesuffix("\n"),
        said(ANA) + "16/03/2024, 08:12 - ",
        f"{ANA}\nBea\n",
        f"{ANA}\n🟩🟩🟩 Bea:\n",
        f"Ana  8:12 AM\nWordle 1,000 2/6\n{TWO}\nBea 8:13 AM\n",
    ],
)
def test_a_result_whose_speaker_is_in_doubt_is_left_out(chat):
    chat += f"Wordle 1,001 3/6\n{THREE}"
    assert (table(chat), left_out(chat)) == ([("Ana", 1, 2)], [(None, "Wordle 1,001 3/6")])


@pytest.mark.parametrize("talk", ["see you at 8:30", "8:30", "and the next", "Week 12: 3-4"])
def test_talk_between_two_results_changes_no_speaker(talk):
    assert table(said(f"{ANA}\n{talk}\nWordle 1,001 3/6\n{THREE}")) == [("Ana", 2, 2.5)]


@pytest.mark.parametrize(
    "remark",
    [
        "Ana got Wordle 2/6 today!",
        "Wordle 2/6",
        "Ana got Wordle 1,000 2/6",
        "Wordle 1,000 2/6 is amazing",
        "Wordle 1,000 2/6?!",
        "wow\nWordle 1,000 2/6\nwell done Ana",
        f"Liked 'Wordle 1,000 2/6\n\n{TWO}'",
        f"Loved “Wordle 1,000 2/6\n\n{TWO}”",
        f"Ana's was\nWordle 1,000 2/6\n\n{TWO}",
        TWO,
    ],
)
def test_a_remark_is_no_result(remark):
    chat = said(ANA, f"Mum: {remark}")
    assert (table(chat), [name for name, _ in left_out(chat)]) == ([("Ana", 1, 2)], ["Mum"])


@pytest.mark.parametrize(
    "result",
    [
        "Wordle 1,000 3/6",
        f"Wordle 1,000 3/6\n{THREE[:-1]}\n0",
        f"Wordle 1,000 3/6\n{THREE[:-4]}",
        f"Wordle 1,000 3/6\n{THREE[:9]}",
        f"Finally Wordle 1,000 3/6\n{THREE}",
        f"Today's Wordle 1,000 3/6\n{THREE}",
        f"phew wordle 1000 3/6\n{THREE}",
        f"Here is mine: Wordle 1,000 3/6\n{THREE}",
        f"Wordle \u0661\u066c\u0660\u0660\u0660 3/6\n{THREE}",
        f"Scoredle 3/6\n14,855\n{THREE}",
        f"Wordle: #1000 2024-03-15\nGuesses: 3\n\n{THREE}\n\nwordlereplay.com/?date=2024-03-15",
        f"Wordle Archive 1000 3/6\n{THREE}",
        f"Wordle 1,000\n{THREE}",
    ],
)
def test_the_forms_of_a_result(result):
    (day,) = league(said(ANA, f"Ben: {result}"))["days"]
    assert (day["number"], [(one["name"], one["score"]) for one in day["results"]]) == (1000, [("Ana", 2), ("Ben", 3)])


def test_each_game_has_its_own_table():
    headers = [
        "Wordle (ES) #799",
        "Harry Potter Wordle 45",
        "Le Mot #12",
        "nerdlegame 786",
        "Wordle puzzle created by Al",
    ]
    found = league(
        said(
            *(f"Ben: {header} 3/6\n{THREE}" for header in headers),
            "Ben: Daily Quordle 781\n4️⃣7️⃣\n🟥6️⃣",
            "Ana: Daily Quordle 781\n4️⃣7️⃣\n8️⃣6️⃣",
            "Ana: Weekly Quordle Challenge 40\n4️⃣7️⃣\n5️⃣6️⃣",
            "Ana: Connections\nPuzzle #278\n🟨🟨🟨🟨\n🟪🟪🟪🟪",
            ANA,
        )
    )
    tables = {one["game"]: [(p["name"], p["mean"]) for p in one["players"]] for one in [found, *found["other_games"]]}
    assert tables == {
        "Wordle": [("Ana", 2)],
        "Quordle": [("Ana", 8), ("Ben", 10)],
        "Weekly Quordle": [("Ana", 7)],
        **{
            game: [("Ben", 3)]
            for game in ("Wordle (ES)", "Harry Potter Wordle", "Le Mot", "Nerdle", "Wordle puzzle created by Al")
        },
    }
    assert (found["game"], [note["code"] for note in found["note_data"]]) == ("Wordle", ["unscored_games"])


@pytest.mark.parametrize(
    "form",
    [
        "[9/1/2025 8:01 AM] Ana#1234\n{}\n[9/2/2025 7:00 AM] Wordle#2092\n{}",
        "Ana — 01.09.2025 08:01\n{}\nWordle\nAPP\n — 02.09.2025 07:00\n{}",
        "Ana — Yesterday at 08:01\n{}\nWordle\nAPP\n — 07:00\n{}",
    ],
)
def test_a_share_and_its_recap_count_once(form):
    found = league(form.format(f"Wordle 1,535 3/6\n{THREE}", RECAP.format(4, 3)))
    assert [(one["games"], one["mean"]) for one in found["players"]] == [(1, 3), (1, 5)]
    assert [day["number"] for day in found["days"]] == [1535]


@pytest.mark.parametrize(("day", "numbers"), [("9/2/2025", [None, None]), ("9/20/2025", [1555, 1553])])
def test_the_streak_tells_recaps_apart(day, numbers):
    chat = f"Wordle\nAPP\n — {day} 7:00 AM\n{RECAP.format(4, 2)}{RECAP.format(6, 4)}".replace("@Ana", "@A\\_B\\.", 1)
    chat = chat.replace("@Ana", "@A_B.")
    assert table(chat) == [("A_B.", 2, 3), ("Ben", 2, 5)]
    assert [day["number"] for day in league(chat)["days"]] == numbers


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "cp1252"), ("Борис Иванов", "cp1251"), ("李", "utf-16")])
def test_a_chat_may_be_saved_in_any_encoding(name, encoding):
    assert table(said(ANA.replace("Ana", name)).encode(encoding, "replace")) == [(name, 1, 2)]


def test_words_before_a_small_wordle_name_another_game():
    found = league(said(ANA, f"Ben: harry potter wordle 45 3/6\n{THREE}"))
    assert (len(found["players"]), [game["game"] for game in found["other_games"]]) == (1, ["harry potter wordle"])


def test_the_words_of_a_date_are_no_speakers():
    with pytest.raises(InputError, match="no names"):
        league(f"Yesterday 8:12\nWordle 1,000 2/6\n{TWO}\nlol\nToday 8:12\nWordle 1,001 3/6\n{THREE}")


def test_one_broken_byte_spoils_nothing_else():
    whole = CHATS["whatsapp android"].encode()
    assert table(whole.replace(b"Nice", b"Nic\xe9")) == table(whole)
    for at in range(whole.index("⬛".encode()), whole.index(b"Nice") - 30):
        assert table(whole[:at] + b"\xff" + whole[at + 1 :]) == table(whole)


@pytest.mark.parametrize("extra", [{"users.json": "null"}, {"users.json": "[nul"}, {"other.json": '{"a": '}])
def test_a_zip_may_hold_files_that_are_no_chat(extra):
    assert table(zipped({"_chat.txt": IPHONE} | extra)) == table(IPHONE)


def test_padding_changes_nothing():
    chat = CHATS["slack"].replace("\n", " " * 3000 + "\n" * 3000) + ("8:12" + " " * 190 + "x\n") * 500
    assert table(chat) == table(CHATS["slack"])


def test_only_results_are_kept_and_the_next_chat_adds_to_them():
    first = league(CHATS["whatsapp android"])
    assert "see you" not in first["kept"]
    assert group(kept=first["kept"]).to_dict() == first
    more = league(CHATS["discord"] + f"Ben — 3/17/2024 8:12 AM\nWordle 1,002 2/6\n{TWO}", first["kept"])
    assert [(one["name"], one["games"]) for one in more["players"]] == [(ZOE, 2), (BEN, 3)]


@pytest.mark.parametrize(
    ("kept", "message"),
    [("[]", "damaged"), ('{"version":1,"results":[{"name":"A","score":9}]}', "damaged"), ('{"version":2}', "newer")],
)
def test_kept_results_are_checked(kept, message):
    with pytest.raises(InputError, match=message):
        group(kept=kept)


def test_a_review_link_is_kept_with_its_result_and_is_one_itself():
    game = Record(
        date=dt.date(2024, 3, 15),
        game="wordle",
        mode="hard",
        max_guesses=6,
        sequence=False,
        model="daily",
        guesses=("crane", "moist", "ghost"),
        feedback=(".....", ".y.gg", "ggggg"),
        answers=("ghost",),
        won=True,
    )
    link = link_to(game)
    url, share = f"https://example.org/{link}", f"Wordle 1,000 3/6*\n{THREE}"
    for messages in ([url], [f"{share}\n{url}"], [share, f"look: {url}."]):
        chat = said(*(f"Ben: {text}" for text in messages), f"Cy: wow {url}", f"Di: {url[:-3]}")
        (day,) = league(chat)["days"]
        entry = {"name": BEN, "score": 3, "won": True, "hard": True, "colours": list(game.feedback), "link": link}
        assert (day["number"], day["results"]) == (1000, [entry])
        assert {name for name, _ in left_out(chat)} == {"Cy", "Di"}
    players = league(said(ANA, f"Ben: {url}", f"Cy: Wordle 999 3/6\n{THREE}"))["players"]
    assert [one["against_par"] for one in players] == [2 - par_of("ghost").mean, 3 - par_of("ghost", "hard").mean, None]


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
    for chat in [*CHATS.values()] * 4:
        data = chat if isinstance(chat, bytes) else chat.encode()
        at = generator.randrange(len(data))
        piece = generator.choice([b"", b"null", b"[", b"{}", b'"', b"\n", b":", b"9" * 30])
        try:
            outcomes.add(bool(table(data[:at] + piece + data[at + generator.choice([0, 1, 9]) :])))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
