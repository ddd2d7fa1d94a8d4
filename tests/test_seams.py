"""The core needs nothing of the machine, and speaks in no front's words."""

import ast
import json
import pickle
import re
import socket
import string
import threading
from pathlib import Path

import pytest

import fivefold
from fivefold import runtime
from fivefold.cli.wording import worded
from fivefold.errors import InputError, naming
from fivefold.games.game import FAMILIES
from fivefold.host import files
from fivefold.notes import Note
from fivefold.operations import requested
from fivefold.operations.declaring import Job
from fivefold.results import to_json
from fivefold.sentences import SENTENCES

SOURCE = Path(fivefold.__file__).parent


@pytest.fixture
def ask(monkeypatch):
    """Answers a request as a browser would: with no threads, sockets or data folder."""

    def unavailable(*arguments, **options):
        raise AssertionError("The core reached for the machine.")

    def answer(name, job=None, **fields):
        call = requested(name, fields)
        with monkeypatch.context() as patch:
            patch.setattr(runtime, "_current", bare)
            patch.setattr(threading.Thread, "start", unavailable)
            patch.setattr(socket, "socket", unavailable)
            patch.setattr(files, "_folder", unavailable)
            return json.loads(json.dumps(to_json(call.run(job or Job()))))

    bare = runtime.Runtime()
    return answer


@pytest.mark.parametrize("game", FAMILIES)
def test_every_game_is_advised_without_the_machine(ask, game):
    start = fivefold.Position(fivefold.load_model("original"), fivefold.Rules(game))
    fields = {"game": game, "model": "original", "rows": ["crane:..y.g"], "top": 1}
    if game == "squardle":
        fields["rows"] = []
    elif game == "absurdle":
        fields["rows"] = ["crane:....."]
    elif len(start.remaining) > 1:
        fields |= {"rows": ["crane", "moist", "bulky"], "answers": start.model.answers[100::50][: len(start.remaining)]}
    advice = ask("advice", **fields)
    assert advice["suggestions"][0]["word"] in start.model.guesses


def test_a_game_is_reviewed_without_the_machine(ask):
    review = ask("review", model="original", rows=["crane", "moist", "ghost"])
    assert [row["word"] for row in review["rows"]] == ["crane", "moist", "ghost"]
    assert review["won"]


def test_inline_work_gives_the_same_advice_as_threads(ask, cli):
    inline = ask("advice", date="2026-03-09", rows=["mummy:....."], top=2)
    threaded = cli("suggest", "mummy:.....", "--date", "2026-03-09", "--top", 2, "--json").json
    assert inline["suggestions"] == threaded["suggestions"]


def test_inline_work_can_be_cancelled(ask):
    cancel = threading.Event()
    cancel.set()
    advice = ask("advice", Job(cancel=cancel), model="original", rows=["fuzzy:....."])
    assert not advice["suggestions"][0]["exact"]
    assert "cut_short" in [note["code"] for note in advice["note_data"]]


def test_a_route_takes_an_objective_openers_and_a_guess_limit(ask, cli):
    common = {"model": "original", "rows": ["crane:..y.g"]}
    assert ask("advice", openers=["crane", "moist"], **common)["suggestions"][0]["word"] == "moist"
    by_route = ask("advice", objective="within:3", max_guesses=4, **common)
    flags = ["--model", "original", "--objective", "within:3", "--max-guesses", 4, "--json"]
    assert by_route["suggestions"] == cli("suggest", "crane:..y.g", *flags).json["suggestions"]
    assert by_route["suggestions"] != ask("advice", **common)["suggestions"]


def test_a_note_keeps_its_data_through_naming_and_pickling():
    with pytest.raises(InputError) as caught, naming("Row 2"):
        raise InputError(Note("needs_memory", megabytes=2048))
    note = pickle.loads(pickle.dumps(caught.value)).args[0]
    assert (note.code, note.values) == ("needs_memory", {"megabytes": 2048})
    assert worded(note) == "Row 2: This proof needs at least 2,048 MB. Allow that with --memory."


def written_notes():
    """The name of each note that the source makes, and the names of its values, with None for any unpacked."""
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Note":
                yield ast.literal_eval(node.args[0]), {keyword.arg for keyword in node.keywords}


def test_the_catalogue_has_the_sentences_that_are_used_and_no_others():
    assert {name for name, _ in written_notes()} == SENTENCES.keys()


def test_every_note_is_given_the_values_that_its_sentence_and_remedy_need():
    for name, given in written_notes():
        template = SENTENCES[name].text + SENTENCES[name.partition(".")[0]].cli
        needed = {field for _, field, _, _ in string.Formatter().parse(template) if field}
        assert None in given or needed <= given, name


def test_no_sentence_names_a_flag_or_a_command():
    assert [name for name, one in SENTENCES.items() if re.search(r"(?<!\w)--[a-z]|`fivefold ", one.text)] == []
