import random
from pathlib import Path

import pytest
from files import file

from fivefold import FivefoldError, Position, load_model
from fivefold.errors import CheckFailedError
from fivefold.formats.trees import Tree, form_of, read_tree, tree_text
from fivefold.host.files import write_atomically
from fivefold.proofs.policy import Goal, build_policy

SMALL = Tree.of([["crane"], ["crane", "moist", "ghost"], ["crane", "moist"]])


@pytest.fixture(scope="module")
def salet():
    return build_policy(Position(load_model("original")), Goal(openers=("salet",))).tree


def test_the_formats_are_as_others_write_them():
    assert tree_text(SMALL, "csv") == "crane\ncrane,moist,ghost\ncrane,moist\n"
    selby = ["crane BBBBB1 moist BYBGG2 ghost GGGGG3", " " * 19 + "GGGGG2", " " * 6 + "GGGGG1"]
    assert tree_text(SMALL, "selby").splitlines() == selby
    assert 'n0 -> n1 [label="....."]' in tree_text(SMALL, "dot")


@pytest.mark.parametrize("name", ["salet.txt", "salet.tree", "salet.json"])
def test_a_tree_reads_back_checks_and_is_followed(cli, salet, tmp_path, name):
    path = tmp_path / name
    write_atomically(path, tree_text(salet, form_of((path).suffix)))
    assert read_tree(file(path)).lines == salet.lines
    assert cli("optimal", "verify", path, "--json").json["total"] == 7920
    advice = cli("suggest", "--model", "original", "--policy", path, "--json").json
    assert (advice["source"], advice["suggestions"][0]["expected_guesses"]) == ("policy", 7920 / 2315)
    for other in (["--model", "wordlebot"], ["--model", "original", "--hard"]):
        refusal = cli("suggest", *other, "--policy", path)
        assert refusal.code == 2
        assert "fivefold optimal build" in refusal.err
        assert other[-1] in refusal.err


def test_assist_follows_a_policy_until_the_game_leaves_it(cli, salet, tmp_path):
    write_atomically(tmp_path / "policy.json", tree_text(salet, "json"))
    result = cli("assist", "--model", "original", "--policy", tmp_path / "policy.json", stdin=".....\nmummy .....\n")
    assert result.err.count("saved policy's move") == 1  # A note is not repeated.
    assert result.err.index("Row 2>") < result.err.index("left the saved policy")
    assert "left the saved policy" in result.err


def test_a_tree_for_ones_own_lists_asks_for_them(cli, tmp_path):
    words, tree = tmp_path / "words.txt", tmp_path / "tree.json"
    words.write_text("bound\nfound\nhound\n")
    cli("optimal", "build", "--guesses", words, "--tree", tree)
    assert "lists of your own" in cli("optimal", "verify", tree).err
    assert cli("optimal", "verify", tree, "--guesses", words, "--json").json["total"] == 6


def test_a_wrong_tree_fails_its_check(cli, salet, tmp_path):
    write_atomically(tmp_path / "short.txt", tree_text(Tree.of(salet.lines[1:]), "csv"))
    assert cli("optimal", "verify", tmp_path / "short.txt", "--model", "original").code == 1
    with pytest.raises(CheckFailedError, match="both GHOST and MOIST"):
        Tree.of([["crane", "moist"], ["crane", "ghost"]]).check()


@pytest.mark.parametrize(
    "text",
    [
        "Strategy\n\ncrane\ncrane,moist,ghost\ncrane,moist\n",
        "CRANE;;\r\n\r\nCRANE;MOIST;GHOST\r\nCRANE;MOIST;\r\n",
        'My tree (2026)\nguess1,guess2,guess3\n"crane"\n# note\ncrane, moist, ghost\ncrane\tmoist',
    ],
)
def test_trees_as_spreadsheets_save_them(text):
    assert read_tree(file(text, "tree")).lines == SMALL.lines


def test_the_first_version_of_the_format_opens():
    assert read_tree(file(Path(__file__).parent.parent / "formats" / "policy-1.json")).about["mode"] == "normal"


@pytest.mark.parametrize("form", ["csv", "selby", "json"])
def test_fuzzed_trees_are_read_or_refused(form):
    generator, refused = random.Random(0), 0
    for _ in range(400):
        text = list(tree_text(SMALL, form))
        for _ in range(generator.randint(1, 4)):
            at = generator.randrange(len(text))
            text[at : at + generator.randint(0, 6)] = generator.choice([*'aG019,:"{}[] \n\x1b', "null", "BBB0"])
        try:
            read_tree(file("".join(text), "tree")).check()
        except FivefoldError:
            refused += 1
    assert refused > 100
