"""English words of other lengths, and lists that the user keeps."""

import pytest

import fivefold
from fivefold.models.lexicon import DATA
from fivefold.models.priors import offensive_words

# An everyday word, a plural of one, and a rare word.
SAMPLES = {4: ("lamp", "cups", "oast"), 6: ("planet", "tables", "abseil"), 7: ("kitchen", "planets", "abaxial")}


@pytest.mark.parametrize("length", SAMPLES)
def test_an_english_list_knows_which_of_its_words_people_know(length):
    model, words = fivefold.load_model(f"english-{length}"), SAMPLES[length]
    chances = list(map(model.probability, words))
    assert chances[0] > chances[1] > chances[2] > 0
    assert model.familiar[model.lexicon.indices(words)].tolist() == [True, True, False]
    assert not (model.familiar & model.flags(offensive_words())).any()
    notice = (DATA / f"english-{length}.txt").read_text().partition("\n\n")[0]
    assert all(credit in notice for credit in ("Kevin Atkinson", "Robyn Speer", "CC BY-SA 4.0"))


def test_a_game_of_six_letters_gets_advice_and_your_own_words(cli):
    rows = ("stream:.y.yy.", "plates:gggyg.", "--model", "english-6", "--json")
    assert cli("suggest", *rows).json["suggestions"][0]["word"] == "planet"
    cli("words", "add", "zzzzzz", "zzzzz")
    added = cli("words", "weights", "zzzzzz", "--model", "english-6", "--json").json
    assert (added["rank"] < 3000, added["reasons"][0]["factor"]) == (
        True,
        pytest.approx(added["probability"], rel=0.01),
    )


@pytest.fixture
def spanish(tmp_path):
    (tmp_path / "Mis palabras.csv").write_text("palabra;peso\nseñor;3\nárbol;1\nsueño;2\n", encoding="utf-8")
    return tmp_path / "Mis palabras.csv"


def test_a_kept_list_is_the_model_that_its_file_makes(cli, spanish):
    kept = cli("words", "keep", spanish, "--keep-letters", "ñ", "--json").json
    assert (kept["model"], kept["alphabet"][-2:], kept["capitals"][-2:]) == ("own:mis-palabras", "uñ", "UÑ")
    from_file = cli("words", "weights", "--answers", spanish, "--keep-letters", "ñ", "--json").json
    spanish.unlink()
    by_name = cli("words", "weights", "--model", "own:mis-palabras", "--json").json
    assert (by_name["words"], by_name["model"]["identity"]) == (from_file["words"], from_file["model"]["identity"])
    assert cli("find", "ÁR...", "--model", "own:mis-palabras", "--json").json["words"][0]["word"] == "arbol"
    assert cli("words", "kept", "--json").json["lists"] == [kept]
    assert cli("words", "forget", "mis-palabras", "--json").json["lists"] == []
    assert "No list is kept" in cli("suggest", "--model", "own:mis-palabras").err


def test_a_kept_list_is_lost_to_no_other_unless_asked(cli, spanish):
    cli("words", "keep", spanish)
    assert cli("words", "keep", spanish).code == 0
    for text, flags, answers in [("12 34", ["--replace"], 3), ("perro", [], 3), ("perro", ["--replace"], 1)]:
        spanish.write_text(text)
        assert cli("words", "keep", spanish, *flags).code == (0 if answers == 1 else 2)
        assert cli("words", "kept", "--json").json["lists"][0]["answers"] == answers


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"version": 1', '"version": 2', "Upgrade"), ('"señor"', '"s"', "one length"), ("3.0", "null", "damaged")],
)
def test_a_damaged_or_newer_list_is_named_and_can_be_forgotten(cli, home, spanish, old, new, message):
    cli("words", "keep", spanish, "--name", "es")
    stored = home / "lists" / "es.json"
    stored.write_text(stored.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert message in cli("find", "--model", "own:es").err
    assert (cli("words", "forget", "es").code, stored.exists()) == (0, False)


@pytest.mark.parametrize(
    ("answers", "guesses", "cause"),
    [
        (5, (), "answers"),
        ("crane", (), "answers"),
        (["crane"], [None], "guesses"),
        ({"crane": "x"}, (), "answers.crane"),
    ],
)
def test_a_model_of_something_other_than_words_is_refused(answers, guesses, cause):
    with pytest.raises(fivefold.InputError, match=f"^{cause} is"):
        fivefold.Model.from_words(answers, guesses)


def test_any_collection_of_words_may_be_the_guesses():
    assert fivefold.Model.from_words(iter(["crane"]), {"moist": 2}).guesses == ("crane", "moist")
