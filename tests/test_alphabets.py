"""A letter is whatever the game says: case by language, final forms, accents, digits and signs."""

import re
from fractions import Fraction
from itertools import product

import pytest
from files import file

import fivefold
from fivefold import Model, Position, Rules
from fivefold.formats.word_files import read_words
from fivefold.models.lexicon import word_list
from fivefold.rules.arithmetic import is_true_equation
from fivefold.rules.clues import violation
from fivefold.rules.feedback import Row, split_row, split_rows

QUICK = ("--strategy", "entropy", "--json")


@pytest.fixture
def listed(tmp_path):
    def save(text):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        return tmp_path / "list.txt"

    return save


def test_case_follows_the_lists_language(cli, listed):
    assert list(read_words(file("KIRIK\nKİRİŞ\nIŞIMA"))) == ["kırık", "kiriş", "ışıma"]
    assert "irate" in read_words(file("\n".join([*word_list("original-answers"), "İzmir"]).upper()))
    lists = ("--guesses", listed("sınır\nsinir\nkırık"))
    assert cli("solve", "SINIR", "SİNİR", "SINIR", *lists, *QUICK).json["feedback"] == ["g.g.g", "ggggg"]
    assert [row["word"] for row in cli("review", "SİNİR", "SINIR", *lists, "--json").json["rows"]] == ["sinir", "sınır"]
    assert Model.from_words(["SİNİR", "SINIR"]).display("sinir") == "SİNİR"


@pytest.mark.parametrize(
    ("guess", "answer", "colours"), [("σοφια", "τοπος", "yg..."), ("τοπος", "σοφια", ".g..y"), ("מלכה", "שלום", "yg..")]
)
def test_a_final_form_is_the_same_letter_and_words_keep_their_spelling(guess, answer, colours):
    assert fivefold.feedback(guess, answer) == colours
    position = Position(Model.from_words([guess, answer]), Rules(mode="hard"), [Row(guess, colours)])
    assert fivefold.suggest(position).best == answer
    assert violation(answer, position.rows, "strict") is None


def test_two_spellings_of_a_final_letter_are_one_word():
    model = Model.from_words(["τοπος", "τοποσ", "σοφια"])
    assert (model.guesses, model.lexicon.parse("τοποσ")) == (("σοφια", "τοπος"), "τοπος")


def test_a_certificate_with_final_forms_verifies(cli, listed, tmp_path):
    lists = ("--guesses", listed("σοφια τοπος νησος μεσος σωστο ισιος ασσος"), "--hard")
    built = cli("optimal", "build", *lists, "--certificate", tmp_path / "proof.gz", "--json").json
    assert cli("optimal", "verify", tmp_path / "proof.gz", "--json").json["total"] == built["total"]


def test_some_accents_are_folded_and_others_kept(cli, listed):
    solve = ("solve", "CAÑÓN", "canon", "cañon", "--guesses", listed("cañón\ncanón\nárbol"), *QUICK)
    assert cli(*solve, "--fold-accents", "--keep-letters", "Ñ").json["feedback"] == ["gg.gg", "ggggg"]
    assert cli(*solve, "--fold-accents").json["feedback"] == ["ggggg"]


@pytest.mark.parametrize(
    "text",
    [
        "20011\n20021\n20023",
        "Primes\n20011\n20021\n20023",
        "1. 20011\n2. 20021\n3. 20023",
        "1,20011\n2,20021\n3,20023",
        "20011,20021,20023",
        "[20011, 20021, 20023]",
        "id;prime\n1;20011\n2;20021\n3;20023",
    ],
)
def test_numbers_are_words_in_a_list_without_letters(text):
    assert read_words(file(text)) == {"20011": 1, "20021": 1, "20023": 1}


@pytest.mark.parametrize("text", ["2*5=10 3\n12/4=3 0.5", "equation,weight\n2*5=10,3\n12/4=3,0.5"])
def test_equations_may_have_weights(text):
    assert read_words(file(text)) == {"2*5=10": 3, "12/4=3": 0.5}


def test_numbers_beside_letters_are_still_weights_or_junk():
    assert read_words(file("crane 20011\nslate 20021")) == {"crane": 20011, "slate": 20021}
    assert list(read_words(file("20011\ncrane\nslate"))) == ["crane", "slate"]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("48-32=16", ("48-32=16", "")),
        ("48-32=16:-+--o-o+", ("48-32=16", "-+--o-o+")),
        ("48-32=16 01002021", ("48-32=16", "01002021")),
        ("48-32=16=01002021", ("48-32=16", "01002021")),
        ("9*12=108", ("9*12=108", "")),
        ("20011=..y.g", ("20011", "..y.g")),
        ("20011=00102,22222", ("20011", "00102,22222")),
        ("SOARE,y..y.,.....", ("SOARE", "y..y.,.....")),
    ],
)
def test_a_row_divides_in_one_way(text, row):
    assert split_row(text) == row


def test_a_prime_of_the_digits_of_colours_is_a_guess():
    assert split_rows(["12347", "10211", "00102"]) == [("12347", ""), ("10211", "00102")]


def worth(expression):
    return eval(re.sub("[0-9]+", lambda number: f"F({int(number[0])})", expression), {"F": Fraction})


def test_the_generated_lists_have_their_counts_and_match_a_plain_enumeration():
    assert [len(word_list(name)) for name in ("primel", "nerdle", "mini-nerdle")] == [8363, 17_723, 206]
    sides = ("".join(signs) for length in (3, 4) for signs in product("0123456789+-*/", repeat=length))
    values = {side: worth(side) for side in sides if re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+", side)}
    whole = (f"{side}={value}" for side, value in values.items() if value >= 0 and value.denominator == 1)
    assert word_list("mini-nerdle") == tuple(sorted(word for word in whole if len(word) == 6))
    assert all(worth(word.split("=")[0]) == int(word.split("=")[1]) for word in word_list("nerdle")[::23])
    assert "3/2*6=9" not in word_list("nerdle")
    assert "3/2*8=12" in word_list("nerdle")


def test_a_true_equation_that_is_no_answer_may_be_typed_and_is_never_suggested(cli):
    assert all(map(is_true_equation, ["01+2=3", "4-5=-1", "0*99=0", "+1*3=3", "2--1=3"]))
    assert not any(map(is_true_equation, ["1+2=04", "10/0=0", "3=1+02", "2**2=4", "1=1=01"]))
    advice = cli("suggest", "01+2=3", "--hidden", "3*7=21", "--model", "mini-nerdle", "--top", 300, *QUICK).json
    assert "3*7=21" in [one["word"] for one in advice["boards"][0]["candidates"]]
    assert "01+2=3" not in [one["word"] for one in advice["suggestions"]]
    assert (advice["model"]["length"], advice["model"]["alphabet"]) == (6, "0123456789*+-/=")
    review = cli("review", "12/4=3", "4-5=-1", "3*7=21", "--model", "mini-nerdle", "--json").json
    assert [row["word"] for row in review["rows"]] == ["12/4=3", "4-5=-1", "3*7=21"]
    assert cli("solve", "3*7=21", "4-5=-1", "--model", "mini-nerdle", "--json").json["guesses"][0] == "4-5=-1"
    assert "not a true equation" in cli("suggest", "1+2=04:......", "--model", "mini-nerdle").err


def test_assist_takes_equations_with_their_colours(cli):
    assert "Solved in 2" in cli("assist", "--model", "mini-nerdle", stdin="01+2=3 .y.yyy\n3*7=21 222222\n").out


def test_a_proof_says_which_list_it_is_for(cli):
    proof = cli("optimal", "build", "--model", "mini-nerdle", "--json").json
    assert (proof["total"], proof["proven"]) == (544, True)
    assert "206" in proof["notes"][0]


def test_added_words_keep_to_lists_of_their_kind(cli):
    cli("words", "add", "zzzzz", "10001")
    assert [len(fivefold.load_model(name).guesses) for name in ("primel", "mini-nerdle", "nyt2022")] == [
        8364,
        206,
        14_856,
    ]
