"""Help during a game."""

import datetime as dt
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace

import pytest
from naive import random_model

from fivefold import Model, Position, Rules, suggest
from fivefold.coach.hints import hint
from fivefold.games.game import Player
from fivefold.games.wordle.traps import worst_trap
from fivefold.models.history import History, change_history

ORIGINAL = ("--model", "original")
IGHT = ["light", "night", "might", "sight", "fight", "tight", "right", "eight", "wight"]


def traps(position, **options):
    return [text for text in suggest(position, **options).notes if text.startswith("Trap")]


def test_each_level_adds_one_thing(cli):
    row = "crane:..y.."
    first, second, third = (cli("suggest", row, *ORIGINAL, "--hint", level, "--json").json for level in (1, 2, 3))
    line = "134 words are left. Test new letters: it is too early to try for the win."
    assert first["hint"] == {"level": 1, "kind": "probe", "letter": None, "word": None, "lines": [line]}
    assert second["hint"]["word"] is None
    assert third["hint"]["lines"][:2] == second["hint"]["lines"]
    advice = cli("suggest", row, *ORIGINAL, "--json").json
    left = [candidate["word"] for candidate in advice["boards"][0]["candidates"]]
    having = {letter: sum(letter in word for word in left) for letter in set("".join(left)) - set("crane")}
    assert having[second["hint"]["letter"]] == max(having.values())
    assert third["hint"]["word"] == (advice["familiar_suggestions"] or advice["suggestions"])[0]["word"]
    assert cli("suggest", "--hint", row, *ORIGINAL, "--json").json == first
    assert cli("suggest", "--hint", "--hint", row, *ORIGINAL, "--json").json == second


@pytest.mark.parametrize(
    ("words", "mode", "kind", "said"),
    [
        (IGHT, "normal", "trap", "tests their differing letters together"),
        (IGHT, "hard", "trap", "Choose the one"),
        (IGHT[:3], "normal", "go", "Go for it"),
    ],
)
def test_the_first_level_says_what_kind_of_move_is_wanted_and_no_letter(words, mode, kind, said):
    given = hint(Position(Model.from_words(words, ["forms"]), Rules(mode=mode), ["light:.gggg"]), Player(), 1)
    assert (given.kind, said in given.lines[0], re.findall(r"\b[A-Z]+\b", given.lines[0])) == (kind, True, [])


@pytest.mark.parametrize(("word", "right"), [("ghost", True), ("frost", False), ("fuzzy", False)])
def test_an_idea_is_judged_and_no_other_word_is_named(cli, word, right):
    asked = ("suggest", "crane:.....", "moist:.y.gg", *ORIGINAL, "--try", word.upper())
    tried, shown = cli(*asked, "--json").json["tried"], cli(*asked)
    assert (tried["word"], tried["fits"], tried["good"], tried["skill"] == 99) == (word, right, right, right)
    assert set(re.findall(r"\b[A-Z]{2,}\b", shown.out + shown.err + tried["reason"])) == {word.upper()}


def test_a_hint_agrees_with_the_verdict_on_an_idea(cli):
    used = ("booby", "goofy", "woozy")
    change_history(lambda _: History.of({dt.date(2024, 1, day): word for day, word in enumerate(used, 1)}))
    asked = ("suggest", "stare:.....", "cloud:..g..", "phony:..g.g", "--date", "2024-01-04")
    assert cli(*asked, "--hint").out.startswith("5 plausible words are left, of 14 that fit. Beware a trap")
    assert "Beware a trap" in cli(*asked, "--try", "goofy").out
    assert "there is no S, T or N" in cli(*asked, "--try", "stony").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--try", "zzzzz"], "not one of"),
        (["--hard", "--try", "fuzzy"], "not legal"),
        (["ghost:ggggg", "--try", "frost"], "over"),
    ],
)
def test_an_idea_that_cannot_be_played_is_refused(cli, arguments, message):
    assert message in cli("suggest", "moist:.y.gg", *arguments, *ORIGINAL).err


@pytest.mark.parametrize("options", [["1"], ["2"], ["2", "--json"], ["3", "--no-spoilers"]])
def test_the_last_word_left_is_not_given_away(cli, options):
    result = cli("suggest", "crane:.....", "moist:.y.gg", *ORIGINAL, "--hint", *options)
    assert "1 word is left" in result.out
    assert "ghost" not in (result.out + result.err).lower()


@pytest.mark.parametrize("level", ["4", "9"])
def test_there_are_three_levels(cli, level):
    assert "from 1 to 3" in cli("suggest", *ORIGINAL, "--hint", level).err


def test_with_no_new_letter_the_hint_is_a_place():
    position = Position(Model.from_words(["least", "steal", "stale"]), rows=["least:yygyy"])
    assert hint(position, Player(), 2).lines[1].startswith("Try S as letter 1")


def test_a_hint_never_volunteers_an_offensive_word():
    model = replace(Model.from_words(["bound", "found", "hound", "wound"], ["whiff"]), offensive=frozenset({"whiff"}))
    assert hint(Position(model), Player(), 3).word in model.answers


def test_hints_for_many_boards_and_finished_games(cli):
    boards = cli("suggest", "ghost:ggggg,.....", "--game", "dordle", "--hint", "3", "--strategy", "entropy").out
    assert "each board: solved, " in boards
    assert "A good guess" in boards
    assert cli("suggest", "crane:ggggg", *ORIGINAL, "--hint", "3").out.startswith("Solved in 1.")


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_inside_a_trap_the_chance_of_losing_is_the_searchs(mode):
    position = Position(Model.from_words(IGHT), Rules(mode=mode), ["light:.gggg"])
    (warning,) = traps(position)
    assert "8 words fit _IGHT" in warning
    assert "37.5%" in warning
    assert suggest(position).suggestions[0].loss_probability == 0.375
    assert traps(position, strategy="entropy") == [warning]


def test_a_trap_ahead_compares_walking_in_with_the_best_guess():
    position = Position(Model.from_words(IGHT, ["forms", "newly"]), Rules(mode="hard"))
    (warning,) = traps(position)
    assert "Trap ahead: 9 words fit _IGHT" in warning
    assert "at least 33.3%. With the best guess it is 0.0%" in warning
    assert suggest(position, openers="light").suggestions[0].loss_probability == pytest.approx(1 / 3)
    assert "best guess" not in traps(position, openers="light")[0]
    assert hint(position, Player(), 2).notes == ()


def test_a_trap_with_two_open_places():
    model = Model.from_words([f"{one}{two}ing" for one, two in ("ab", "cd", "ef", "hj", "kl", "mo", "pq", "rs")])
    (warning,) = traps(Position(model, Rules(mode="hard", max_guesses=3), ["abing:..ggg"]), strategy="optimal")
    assert "must keep __ING" in warning


def test_no_warning_without_danger():
    assert not traps(Position(Model.from_words(IGHT), rows=["light:.gggg"]))
    assert not traps(Position(Model.from_words(IGHT[:6]), Rules(mode="hard"), ["light:.gggg"]))


@pytest.mark.parametrize("seed", range(30))
def test_the_worst_trap_matches_a_plain_count(seed):
    model, left = random_model(seed, answers=25), 1 + seed % 3
    families = defaultdict(list)
    for word, weight in zip(model.answers, model.weights, strict=True):
        for place in range(3):
            families[f"{word[:place]}_{word[place + 1 :]}"].append(weight)
    lost = {pattern: sum(weights[left:]) / sum(model.weights) for pattern, weights in families.items()}
    trap = worst_trap(Position(model, Rules(mode="hard", max_guesses=left)))
    assert (trap.loss_probability if trap else 0) == pytest.approx(max(lost.values()))
    assert not trap or (trap.size, trap.loss_probability) == (len(families[trap.pattern]), lost[trap.pattern])


def test_a_hint_among_many_words_loads_no_kernel():
    program = (
        "import sys; from fivefold.cli.app import run; "
        "run('suggest crane:..... --hard --model original --hint 2'.split()); print('llvmlite' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "Test new letters" in done.stdout
    assert done.stdout.endswith("False\n")


def test_no_spoilers_withholds_a_traps_pattern(cli):
    command = ["suggest", "light:.gggg", "--hard", "--model", "original"]
    assert "_IGHT" in cli(*command).err
    assert "_IGHT" not in cli(*command, "--no-spoilers").err
