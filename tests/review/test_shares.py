"""What people paste."""

import datetime as dt
import json
import random

import pytest

from fivefold.errors import InputError
from fivefold.formats.shares import MAX_CHARACTERS, MAX_GAMES, read_shares
from fivefold.rules.feedback import Row

GRID = "⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"
COLOURS = ((".....", ".y.gg", "ggggg"),)
WORDS = ["crane", "moist", "ghost"]
SHARE = f"Wordle 1,234 3/6*\n\n{GRID}\n"
LOST = "\n".join(["⬛🟩🟩🟩🟩"] * 6)
QUORDLE = """🙂 Daily Quordle 1234
3️⃣4️⃣
5️⃣2️⃣
m-w.com/games/quordle/
⬜⬜⬜⬜⬜ ⬜⬜🟩🟩⬜
⬜🟨⬜🟩🟩 ⬜⬜⬜⬜⬜
🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜
⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩

🟩🟩⬜⬜🟩 ⬜⬜⬜⬜⬜
🟨⬜🟩⬜⬜ 🟩🟩🟩🟩🟩
⬜⬜⬜⬜⬜ ⬛⬛⬛⬛⬛
⬜⬜⬜⬜⬜ ⬛⬛⬛⬛⬛
🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛
"""


def only(text):
    (share,) = read_shares(text)
    return share


def words(share):
    return [row.guess for row in share.rows]


def swapped(text, names):
    return text.translate(str.maketrans(names))


@pytest.mark.parametrize(
    ("header", "number", "hard"),
    [
        ("Wordle 812 3/6", 812, False),
        ("Wordle 812 3/6*", 812, True),
        ("Wordle 0 3/6", 0, False),
        *((f"Wordle 1{mark}234 3/6", 1234, False) for mark in [",", ".", " ", "", "\u00a0", "\u202f", "’"]),
        ("Wordle 1,000 🎉 3/6", 1000, False),
        ("Wordle 1,000 :tada: 3/6", 1000, False),
        ("Wordle 3/6", None, False),
        ("wordle 987 3/6", 987, False),
        ("**Wordle 812 3/6**", 812, False),
        ("**Wordle 812 3/6***", 812, True),
        ("Wordle 812 3/6\\*", 812, True),
        ("Phew! Wordle #812 3/6 today", 812, False),
    ],
)
def test_headers(header, number, hard):
    share = only(f"{header}\n\n{GRID}")
    assert (share.game, share.number, share.hard, share.turns, share.colours) == ("wordle", number, hard, (3,), COLOURS)


def test_a_number_gives_the_day_and_no_word():
    share = only(f"Wordle 1,000 3/6\n{GRID}")
    assert (share.day, share.rows) == (dt.date(2024, 3, 15), ())


@pytest.mark.parametrize("header", ["Wordle 1,234 X/6*", "wordle 1234 x/6*"])
def test_a_lost_hard_game_with_a_thousands_separator(header):
    share = only(f"{header}\n\n{LOST}")
    assert (share.number, share.turns, share.hard, share.guess_count) == (1234, (None,), True, 6)


@pytest.mark.parametrize(
    "text",
    [
        swapped(SHARE, {"🟩": "🟧", "🟨": "🟦"}),
        swapped(SHARE, {"⬛": "⬜"}),
        swapped(SHARE, {"⬛": "⬜\ufe0f", "🟩": "🟧\u200b", "🟨": "\u200d🟦"}),
        swapped(SHARE, {"🟩": ":large_green_square:", "🟨": ":large_yellow_square:", "⬛": ":black_large_square:"}),
        swapped(SHARE, {"🟩": ":green_square:", "🟨": ":yellow_square:", "⬛": ":white_large_square:"}),
        swapped(SHARE, {"🟩": ":large_orange_square:", "🟨": ":large_blue_square:"}),
        swapped(SHARE, {"🟩": ":orange_square: ", "🟨": ":blue_square: ", "⬛": ":black_large_square: "}),
        SHARE.replace("\n", "\r\n"),
        SHARE.replace("\n\n", "\n").replace("\n", "\n \t "),
        SHARE.replace("\n", "\n\n"),
        SHARE.replace("\n", "\n> "),
        SHARE.replace("\n", " "),
        SHARE.replace("\n", ""),
        f"\ufeffMorning all 🟩 what a day\n{SHARE}That was close, 2/6 was on.\nHow did you do?",
        "Wordle 1,234 3/6*\n⬛⬛⬛⬛⬛ 263 words\n⬛🟨⬛🟩🟩 (2 words left)\n🟩🟩🟩🟩🟩 1 words",
        f"Connections\nPuzzle #12\n🟨🟨🟨🟨\n🟩🟩🟦🟩\n🟪🟪🟪🟪\n{SHARE}\nConnections\nPuzzle #13\n🟩🟩🟩🟩",
        f"{SHARE}\n#Worldle #12 2/6 (100%)\n🟩🟩🟨⬛⬛\n🟩🟩🟩🟩🟩",
        f"I had Wordle 4/6 yesterday.\n{SHARE}",
        SHARE + SHARE,
    ],
)
def test_the_ways_a_share_arrives(text):
    assert only(text) == only(SHARE)


def test_orange_is_green_and_blue_is_yellow():
    assert only("🟧🟦⬛⬛🟧\n🟧🟧🟧🟧🟧").colours == (("gy..g", "ggggg"),)


@pytest.mark.parametrize(
    "text",
    [
        "Scoredle 3/6*\n\n14,855\n⬛⬛⬛⬛⬛ >!CRANE!< (1,787)\n⬛🟨⬛🟩🟩 >!MOIST!< (3)\n🟩🟩🟩🟩🟩 >!GHOST!<",
        "Scoredle 3/6*\n14,855\n⬛⬛⬛⬛⬛ &gt;!CRANE!&lt;\n⬛🟨⬛🟩🟩 &gt;!MOIST!&lt;\n🟩🟩🟩🟩🟩 &gt;!GHOST!&lt;",
        "Scoredle 3/6*\n\n14,855\n||⬛⬛⬛⬛⬛ CRANE (1,787)\n⬛🟨⬛🟩🟩 MOIST (3)\n🟩🟩🟩🟩🟩 GHOST||",
        "Wordle 3/6\ncrane ⬛⬛⬛⬛⬛ 263 words\nmoist ⬛🟨⬛🟩🟩\nghost 🟩🟩🟩🟩🟩",
        f"{SHARE}\nCRANE\nMOIST\nGHOST\n\nThat was fun",
        f"{SHARE}Lucky\nMy words: crane > moist > ghost",
        f"{SHARE}[spoiler]crane, moist, ghost[/spoiler]",
        f"{SHARE}1. ||crane||\n2. ||moist||\n3. ||ghost||",
        f"{GRID}\ncrane moist ghost",
    ],
)
def test_words_that_come_with_a_grid(text):
    share = only(text)
    assert (words(share), share.colours) == (WORDS, COLOURS)


def test_scoredles_counts_are_not_a_puzzle_number():
    share = only("Scoredle 3/6*\n\n14,855\n⬛⬛⬛⬛⬛ 1,787\n⬛🟨⬛🟩🟩 3\n🟩🟩🟩🟩🟩")
    assert (share.number, share.hard, share.colours, share.rows) == (None, True, COLOURS, ())
    assert only(f"Scoredle X/6\n14,855\n{LOST}").turns == (None,)


def test_one_game_from_three_tools_is_one_game():
    scoredle = "Scoredle 3/6\n⬛⬛⬛⬛⬛ CRANE\n⬛🟨⬛🟩🟩 MOIST\n🟩🟩🟩🟩🟩 GHOST\n"
    share = only(f"{scoredle}\n{SHARE}\nWordleBot\nSkill 88/99\nLuck 41/99")
    assert (share.number, share.hard, words(share), share.wordlebot) == (1234, True, WORDS, (88, 41))


def test_gradles_grades_are_not_tiles_and_its_link_is_not_words():
    share = only(
        "#Wordle812 3/6* B\n\n⬛⬛⬛⬛⬛ C\n⬛🟨⬛🟩🟩 B\n🟩🟩🟩🟩🟩 A+\n\nhttps://gradle.app/#abcde1fghij2klmno"
    )
    assert (share.number, share.hard, share.colours, share.rows) == (812, True, COLOURS, ())


def test_two_games_in_one_message():
    shares = read_shares(f"{SHARE}\nand yesterday\nWordle 1,233 X/6\n{LOST}")
    assert [share.title for share in shares] == ["Wordle 1,234 3/6*", "Wordle 1,233 X/6"]


def test_quordle_grids_where_black_is_padding():
    share = only(QUORDLE)
    assert (share.game, share.day, share.turns) == ("quordle", dt.date(2025, 6, 11), (3, 4, 5, 2))
    assert share.colours[0] == COLOURS[0]
    assert share.colours[3] == (".....", "ggggg")
    assert only(QUORDLE.replace("\n\n", "\n")) == share


@pytest.mark.parametrize(
    ("header", "limit", "dated"),
    [
        ("🙂 Daily Quordle 1234", 9, True),
        ("🙂Daily Quordle 1234", 9, True),
        ("Daily Quordle #42", 9, True),
        ("😎 Daily Chill 321", 12, False),
        ("🥵 Daily Extreme 321", 8, False),
        ("Weekly Quordle Challenge", 9, False),
        ("Weekly Quordle Challenge 12", 9, False),
    ],
)
@pytest.mark.parametrize("scores", ["4️⃣7️⃣\n🟥6️⃣", "4\u20e37\u20e3\n🟥6\u20e3", ":four::seven:\n:red_square::six:"])
def test_quordle_scores(header, limit, dated, scores):
    share = only(f"{header}\n{scores}\nquordle.com")
    assert (share.game, share.turns, share.guess_count, bool(share.day)) == ("quordle", (4, 7, None, 6), limit, dated)


def test_dordle_and_octordle():
    dordle = only("Daily Dordle 0432 3&4/7\n" + "\n".join(QUORDLE.splitlines()[4:8]))
    assert (dordle.game, dordle.number, dordle.turns, dordle.colours[0]) == ("dordle", 432, (3, 4), COLOURS[0])
    assert only("Daily Dordle #0432 X&6/7").turns == (None, 6)
    octordle = only("Daily Octordle #432\n5️⃣🔟\n7️⃣🕚\n🟥🕛\n🕐9️⃣\nScore: 81")
    assert (octordle.game, octordle.turns) == ("octordle", (5, 10, 7, 11, None, 12, 13, 9))


def test_discords_recap_has_scores_only():
    shares = read_shares("Your group is on a 9 day streak! 🔥 Here are the results:\n👑 3/6: @one\nX/6: @two @three")
    assert [(share.turns, share.colours) for share in shares] == [((3,), ()), ((None,), ())]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("crane moist ghost", WORDS),
        ("CRANE,MOIST, GHOST\n", WORDS),
        ("1. crane\n2. >!moist!<\n3. ghost", WORDS),
        ("crane boggy", ["crane", "boggy"]),
        ("crane:..... moist=.y.gg ghost", [("crane", "....."), ("moist", ".y.gg"), "ghost"]),
        ("crane 00000\nmoist -+-oo", [("crane", "00000"), ("moist", "-+-oo")]),
        ("crane:⬛⬛⬛⬛⬛\nghost", [("crane", "⬛⬛⬛⬛⬛"), "ghost"]),
        ("crane:..... ..gg.", [("crane", "..... ..gg.")]),
        ("crane BBBBB1 moist BYBGG2", [("crane", "bbbbb"), ("moist", "bybgg")]),
        ("crane.BBBBB.moist.BYBGG", [("crane", "bbbbb"), ("moist", "bybgg")]),
    ],
)
def test_typed_guesses(text, rows):
    assert list(only(text).rows) == [Row(row, "") if isinstance(row, str) else Row(*row) for row in rows]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Connections\nPuzzle #12\n🟨🟨🟨🟨\n🟩🟩🟩🟩", "Connections"),
        ("🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟪🟪🟪🟪", "Connections"),
        ("🟨🟦🟨🟨\n🟩🟩🟩🟩", "Connections"),
        (f"Wordle 812 4/6\n{GRID}", "all green in row 3"),
        ("Wordle 812 3/6\n⬛⬛⬛⬛⬛", "Was all of it pasted"),
        ("Wordle 812 X/6\n⬛⬛⬛⬛⬛", "stops at row 1"),
        ("Wordle 812 2/6\n⬛⬛⬛⬛⬛\n🟩🟨🟩🟩", "Row 2 of the share has 4 squares"),
        ("Wordle 812 7/6", "No game can end"),
        ("Wordle 999,999,999 3/6", "no Wordle number"),
        ("Daily Quordle 12\n4️⃣7️⃣", "2 of its 4 boards"),
        (QUORDLE.replace("5️⃣", "6️⃣"), "board 3"),
        (QUORDLE.partition("quordle/")[2], "several boards"),
        (" \n", "no game"),
        pytest.param("a" * (MAX_CHARACTERS + 1), "limit", id="long"),
        pytest.param(SHARE * (MAX_GAMES + 1), "limit", id="many"),
        pytest.param(f"{GRID}\n" * (MAX_GAMES + 1), "limit", id="many bare"),
    ],
)
def test_what_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_shares(text)


def test_fuzzed_pastes_are_read_or_refused():
    generator, outcomes = random.Random(8), set()
    samples = [SHARE, QUORDLE, GRID, "Daily Dordle 1 X&6/7", "crane:..y.g moist", f"{SHARE}crane moist ghost"]
    pieces = [*"⬛🟩🟨🟪🟥🕚\n :=,.*/&#019x\0\ud800²٣", "", "Wordle ", "0/0", "Daily Octordle", "\u20e3", "&#99999999;"]
    for _ in range(3000):
        text = generator.choice(samples)
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(text) + 1)
            text = text[:at] + generator.choice([*pieces, *samples]) + text[at + generator.choice([0, 1, 9]) :]
        try:
            outcomes.add(all(share.to_dict()["title"] for share in read_shares(text)))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("header", "edition"),
    [
        ("Wordle puzzle created by R2D2", "Wordle puzzle created by R2D2"),
        ("Wordle (ES) #799", "Wordle (ES)"),
        ("Wordle en español 799", "Wordle en español"),
        ("Harry Potter Wordle 45", "Harry Potter Wordle"),
        ("Le Mot #45", "Le Mot"),
    ],
)
def test_another_puzzle_has_no_day(header, edition):
    share = only(f"{header} 3/6\n\n{GRID}")
    assert (share.edition, share.day, share.colours) == (edition, None, COLOURS)


@pytest.mark.parametrize("header", ["My Wordle 812", "Finally Wordle 1,234", "did Wordle 812", "Wordle was hard"])
def test_talk_beside_the_name_makes_no_other_game(header):
    assert only(f"{header} 3/6\n\n{GRID}").edition is None


@pytest.mark.parametrize(("header", "model"), [("nerdlegame 786", "nerdle"), ("mini nerdlegame 12", "mini-nerdle")])
def test_nerdles_purple_is_yellow(header, model):
    share = only(f"{header} 2/6\n\n🟪⬛⬛🟪🟩⬛\n🟩🟩🟩🟩🟩🟩\n\n15/3=5\n32-1=1")
    assert (share.model, share.day, share.colours) == (model, None, (("y..yg.", "gggggg"),))
    assert words(share) == ["15/3=5", "32-1=1"]


@pytest.mark.parametrize(
    "state",
    [
        {"game": {"dayOffset": 1000, "boardState": [*WORDS, "", ""], "status": "WIN"}, "settings": {"hardMode": True}},
        {"states": [{"printDate": "2024-03-15", "data": {"boardState": WORDS, "status": "WIN", "hardMode": True}}]},
    ],
)
def test_the_state_that_the_nyts_page_stores(state):
    share = only(json.dumps(state))
    assert (share.day, share.turns, share.hard, words(share)) == (dt.date(2024, 3, 15), (3,), True, WORDS)
    with pytest.raises(InputError, match="not over"):
        read_shares(json.dumps(state).replace("WIN", "IN_PROGRESS"))


@pytest.mark.parametrize(
    "remark", [" [as always]", "; a long shot", ", why not", " first", " — meh", "... hmm", "👍 ok"]
)
def test_any_remark_may_follow_a_word(remark):
    assert words(only(f"{SHARE}\nCRANE{remark}\nMOIST{remark}\nGHOST")) == WORDS


def test_lines_of_talk_may_stand_between_the_words():
    assert words(only(f"{SHARE}\nCRANE as always\nThat left a lot\nMOIST, a long shot\nGHOST")) == WORDS


@pytest.mark.parametrize("heading", ["Custom Wordle ", "Wordle puzzle created by Ana\n"])
def test_a_friends_puzzle_has_a_name_of_its_own(heading):
    assert only(f"{heading}2/6\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩").edition == heading.strip()


def test_a_clipped_winning_row_is_whole_again():
    assert only(SHARE[:-2]) == only(SHARE)
