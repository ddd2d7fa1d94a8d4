"""Shares, files and trees in the forms that other programs and people give them."""

import datetime as dt
import gzip
import json

import pytest
from files import file

import fivefold
from fivefold import Position, Rules
from fivefold.errors import InputError
from fivefold.formats import certificates
from fivefold.formats.shares import read_shares
from fivefold.formats.trees import read_tree
from fivefold.formats.word_files import read_words
from fivefold.games.evaluation import read_targets
from fivefold.models.history import load_history
from fivefold.models.importing import import_history, read_history
from fivefold.models.lexicon import DATA, word_list
from fivefold.operations.proofs import kept_proof, prove_and_keep


def keycaps(turns, a_line, between=""):
    cells = ["🟥🟥" if turn is None else "".join(f"{digit}\ufe0f\u20e3" for digit in f"{turn:02}") for turn in turns]
    return "\n".join(between.join(cells[at : at + a_line]) for at in range(0, len(cells), a_line))


FOUR, EIGHT = "\n3️⃣8️⃣\n5️⃣6️⃣\n", "\n3️⃣8️⃣\n5️⃣6️⃣\n🔟7️⃣\n9️⃣🕛\n"
SIXTEEN, THIRTY_TWO = (*range(20, 5, -1), None), tuple(range(36, 4, -1))


@pytest.mark.parametrize(
    ("text", "game", "limit", "turns"),
    [
        (f"Daily Extreme Octordle #77{EIGHT}Score: 60", "octordle", 12, (3, 8, 5, 6, 10, 7, 9, 12)),
        (f"Daily Rescue Octordle #77{EIGHT}Score: 8", "octordle", 13, (3, 8, 5, 6, 10, 7, 9, 12)),
        (f"🥵 Daily Extreme 77{FOUR}m-w.com/games/quordle/", "quordle", 8, (3, 8, 5, 6)),
        (f"Daily Rescue 77{FOUR}", "quordle", 9, (3, 8, 5, 6)),
        (f"Daily #77\n{keycaps(SIXTEEN, 2, '⬛')}\nsedecordle.com\n#sedecordle", "sedecordle", 21, SIXTEEN),
        (f"Daily #77\n{keycaps(SIXTEEN, 2, '⬛')}\n#sedecorder", "sedecordle", None, SIXTEEN),
        (f"Daily Duotrigordle #77\nGuesses: 36/37\n{keycaps(THIRTY_TWO, 4, ' ')}", "duotrigordle", 37, THIRTY_TWO),
    ],
    ids=range(7),
)
def test_each_variant_is_read_as_its_game(text, game, limit, turns):
    (share,) = read_shares(f"my daily #1 treat\n{text}")
    assert (share.game, share.number, share.limit, share.turns, share.day) == (game, 77, limit, turns, None)


@pytest.mark.parametrize(
    "words",
    [
        "SLATE - my usual\nROUND (41 left)\nBOUND: phew, that was close",
        "slate round bound - so lucky",
        "1. SLATE (263), 2. ROUND (4), 3. BOUND!",
    ],
)
def test_words_under_a_grid_may_have_remarks(words):
    (share,) = read_shares(f"Wordle 900 3/6\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩\n\n{words}")
    assert [row.guess for row in share.rows] == ["slate", "round", "bound"]


def test_an_extreme_game_is_reviewed_with_answers_beyond_the_original_list(cli):
    words = "slate round balsa ghost chimp plank"
    review = cli("review", "-", "--json", stdin=f"Daily Extreme 77\n3️⃣4️⃣\n5️⃣6️⃣\n\n{words}").json
    assert (review["won"], review["model"]["name"], review["rules"]["max_guesses"]) == (True, "wordlebot", 8)


def test_duotrigordle_has_its_own_lists_and_sedecordle_a_sequence(cli):
    model = fivefold.load_model("duotrigordle")
    assert (len(model.guesses), set(word_list("original-answers")) - set(model.answers)) == (14_855, {"gipsy", "gypsy"})
    row = "tarse:" + ",".join(["....."] * 32)
    assert cli("suggest", "--game", "duotrigordle", row, "--strategy", "entropy").code == 0
    assert Rules("sedecordle", sequence=True).limit == 21


def test_a_solved_board_needs_no_character_that_a_shell_expands():
    start = Position(fivefold.load_model("original"), Rules("dordle"), ["crane:ggggg,....."])
    assert start.play("moist:x,.y.gg").rows == start.play("moist:_,.y.gg").rows == start.play("moist:*,.y.gg").rows


def test_answers_in_place_of_a_row_are_answered_with_our_form(cli):
    assert "--hidden GHOST,PLANK" in cli("suggest", "--game", "dordle", "GHOST,PLANK", "CRANE").err
    assert "--game" in cli("suggest", "crane,.....,..gg.").err


@pytest.mark.parametrize(
    "text",
    [
        "No.,Date,Word\n926,1 Jan,slate\n925,31 Dec,march",
        "Wordle #926 Jan 1 SLATE\nMARCH 925 Dec 31",
        'puzzle;date;answer\n"926";1/1;slate\n925;12/31;march',
        '"date","puzzle #","word"\n"Jan 1","926.0","slate"\n"Dec 31","925.0","march"',
        '{"slate": {"date": "2024-01-01"}, "march": {"date": "2023-12-31"}}',
        '{"slate": "2024-01-01", "march": "2023-12-31"}',
        '{"slate": ["2024-01-01"], "march": ["2023-12-31"]}',
        '{"2024-01-01": {"solution": "slate"}, "2023-12-31": {"solution": "march"}}',
        '[["2024-01-01", "slate"], ["2023-12-31", "march"]]',
        "/* mine */\nexport const past: Day[] = [\n {date: '2024-01-01', word: 'slate'}, // new\n"
        " {date: '2023-12-31', word: 'march'},\n];\nmodule.exports = { past };",
    ],
    ids=range(10),
)
def test_further_shapes_of_history(text):
    assert read_history(file(text)).answers == {dt.date(2024, 1, 1): "slate", dt.date(2023, 12, 31): "march"}


@pytest.mark.parametrize(
    ("text", "cause"), [("date,word\nJan 1,slate", "no year"), ("date,no,word\nJan 1,930,slate", "was on 2024-01-05")]
)
def test_a_date_without_a_year_needs_its_own_number(text, cause):
    with pytest.raises(InputError, match=cause):
        read_history(file(text))


def test_a_mistyped_answer_is_named_and_can_be_removed(cli):
    imported = cli("history", "import", "-", stdin="2024-01-01 sltae\n2024-01-02 march\n2024-01-03 ghost")
    assert "SLTAE on 2024-01-01" in imported.err
    assert cli("history", "remove", "sltae", "2024-02-02").code == 2
    assert len(load_history().days) == 3
    assert cli("history", "remove", "sltae", "2024-01-03", "--json").json["days"] == 1
    assert not import_history(file("2024-01-01 slate")).notes


@pytest.mark.parametrize(
    "text",
    [
        "export default ['planet', 'stream'];",
        'module.exports = Object.freeze(["planet", "stream"]);',
        "/* six\nletters */\nconst words: string[] = [`planet`, `stream`];\nexport default words;",
        "WORDS = ('planet', 'stream')",
        'String[] words = {"planet", "stream"};',
        "2\nplanet/SM\nstream/12,7 po:noun",
    ],
)
def test_further_shapes_of_word_list(text):
    assert list(read_words(file(text))) == ["planet", "stream"]


@pytest.mark.parametrize(
    "text",
    ["Words\nghost\nplank", "WORDS\nghost\nplank", "date;answer\n1/1/24;ghost\n2/1/24;plank", '["ghost","plank"]'],
)
def test_targets_are_read_as_a_word_list_is(text):
    assert read_targets(file(text), Position(fivefold.load_model("original"))) == [("ghost",), ("plank",)]


@pytest.mark.parametrize(
    "program",
    ["%s", "export default %s", "// mine\nconst tree = %s;\nmodule.exports = { tree };", "module.exports = %s;"],
)
def test_a_tree_may_map_replies_to_nodes_or_words(program):
    tree = {"guess": "slate", "map": {"00000": {"guess": "round", "map": {"22222": "round", "02222": "bound"}}}}
    assert read_tree(file(program % json.dumps(tree))).lines == (("slate", "round", "bound"), ("slate", "round"))


def test_a_kept_tree_carries_its_rules_and_verifies(cli, tmp_path):
    rows = ("crane:.....", "moist:.g...")
    proved = prove_and_keep(model="original", rows=rows, objective="within:3", max_guesses=3, mode="hard")
    (tmp_path / "tree.json").write_text(kept_proof(proved.id).file)
    checked = cli("optimal", "verify", tmp_path / "tree.json", "--json").json
    assert checked["worst"] > checked["rules"]["max_guesses"] == 3


def test_files_far_beyond_what_people_bring_are_refused_unparsed(monkeypatch):
    monkeypatch.setattr("json.JSONDecoder.raw_decode", None)
    lists = b"[" + b"[]," * 2_100_000 + b"[]]"
    for read, content in [
        (read_words, lists),
        (read_tree, b'{"guess":' + lists),
        (read_tree, b"crane,moist\n" * 1_100_000),
        (certificates.read_certificate, gzip.compress(lists, 1)),
    ]:
        with pytest.raises(InputError, match="limit"):
            read(file(content))


def test_redirected_words_are_whole_under_any_code_page(cli_process, tmp_path):
    (tmp_path / "list.txt").write_text("слово\nкнига\n", encoding="cp1251")
    assert cli_process("words", "list", tmp_path / "list.txt", PYTHONIOENCODING="cp1252").out == "книга\nслово\n"


def test_the_frequencies_carry_their_credit():
    notice = (DATA / "zipf-frequencies.txt").read_text().partition("\n\n")[0]
    assert all(credit in notice for credit in ("Robyn Speer", "CC BY-SA 4.0", "SUBTLEX"))
