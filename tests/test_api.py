"""Programs rely on all of this. Names and parameters may be added here, but never removed or changed."""

import dataclasses

import pytest

import fivefold
from fivefold import Model, Position

MEMBERS = {
    "Model": "from_words name date history_to identity guesses answers weights probability",
    "Position": "model rules rows turn remaining won over play",
    "Rules": "limit",
    "Advice": "best suggestions possible_suggestions boards coverage notes model to_dict",
    "Suggestion": "word expected_guesses exact entropy win_probability expected_remaining worst_bucket "
    "loss_probability within_probability",
    "Playthrough": "answers guesses rows won remaining to_dict",
    "Evaluation": "mean interval losses worst games within to_dict",
    "Review": "rows expected_at_start won skill luck solver share_text to_dict",
    "Hint": "level remaining plausible letter word lines to_dict",
    "OpenerRanking": "openers proven to_dict",
    "Screenshot": "rows boards game sure doubtful notes to_dict",
    "Share": "game number day hard turns colours rows title to_dict",
    "Split": "entropy expected_remaining worst_bucket buckets",
}
ERRORS = {
    "FivefoldError": Exception,
    "InputError": ValueError,
    **dict.fromkeys(["WordError", "FeedbackError", "ContradictionError", "IllegalGuessError"], fivefold.InputError),
    **dict.fromkeys(["RefusedError", "StorageError", "CheckFailedError"], fivefold.FivefoldError),
    "NoPolicyError": fivefold.CheckFailedError,
}


def test_the_public_names():
    assert set(fivefold.__all__) >= {*MEMBERS, *ERRORS}
    assert all(issubclass(getattr(fivefold, name), base) for name, base in ERRORS.items())
    assert not hasattr(fivefold, "Player")


@pytest.mark.parametrize("name", MEMBERS)
def test_members(name):
    kind = getattr(fivefold, name)
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    assert set(MEMBERS[name].split()) <= {*dir(kind), *fields}


def test_the_functions_agree_with_each_other(tmp_path):
    start = Position(Model.from_words({"bound": 5, "found": 3, "hound": 2, "wound": 1}, ["whiff"]))
    proof = fivefold.prove(start, certificate=tmp_path / "proof", tree=tmp_path / "tree.txt")
    assert fivefold.verify(tmp_path / "proof").total == proof.total == 21
    assert fivefold.evaluate(start).mean == pytest.approx(proof.mean)
    assert fivefold.review(start, "bound wound").expected_at_start == pytest.approx(proof.mean)
    assert fivefold.suggest(start).best == proof.opener
