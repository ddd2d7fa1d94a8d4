import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from classic.naive_splits import random_model
from files import file

import fivefold
from fivefold import Budget, InputError, Position, Rules
from fivefold.errors import CancelledError
from fivefold.formats.trees import read_tree
from fivefold.games.evaluation import evaluate, read_targets
from fivefold.games.game import Player
from fivefold.host.processes import local_workers

QUICK = ("evaluate", "--model", "original", "--strategy", "entropy")


@pytest.fixture
def rhymes(tmp_path):
    """Each guess rules out only itself, so the words fall one a turn, heaviest first."""
    (tmp_path / "rhymes.txt").write_text("bat 4\ncat 3\nhat 2\nmat 1")
    return ("evaluate", "--guesses", tmp_path / "rhymes.txt", "--strategy", "entropy", "--max-guesses", 3)


def test_the_figures_are_weighted_and_a_loss_is_the_limit_plus_one(cli, rhymes):
    result = cli(*rhymes, "--json").json
    assert (result["mean"], result["losses"], result["too_long"], result["interval"]) == (2.0, 1, [["mat"]], None)
    assert [tally["within"] for tally in result["histogram"]] == [0.4, 0.7, 0.9]
    assert result["games"][3] == {"answers": ["mat"], "guesses": ["bat", "cat", "hat"], "won": False, "weight": 1}
    shown = cli(*rhymes).out
    assert "More than 3 guesses: MAT" in shown
    assert "rhymes.txt (4 answers, 4 guesses). Wordle, normal mode, 3 guesses" in shown


def test_the_tree_plays_a_lost_game_on(cli, rhymes, tmp_path):
    assert cli(*rhymes, "--tree", tmp_path / "out.tree").code == 0
    tree = read_tree(file(tmp_path / "out.tree"))
    tree.check()
    assert tree.lines[-1] == ("bat", "cat", "hat", "mat")


def test_a_tree_saved_as_json_can_be_checked_and_followed(cli, rhymes, tmp_path):
    lists, path = rhymes[1:3], tmp_path / "out.json"
    assert cli("evaluate", *lists, "--strategy", "entropy", "--tree", path).code == 0
    assert cli("optimal", "verify", path, *lists, "--json").json["total"] == 20
    assert cli("suggest", *lists, "--policy", path, "--json").json["source"] == "policy"


def test_a_challenge_keeps_its_target_when_an_executor_is_given():
    start = Position(fivefold.Model.from_words(["bat", "cat", "hat", "mat"]), Rules("absurdle"))
    with ThreadPoolExecutor(1) as executor:
        games = evaluate(start, Player(), start.model.answers, executor=executor).games
    assert [game.guesses[-1] for game in games] == list(start.model.answers)


def test_every_original_answer_side_by_side(cli):
    result = cli(*QUICK, "--strategy", "most-buckets", "--json").json
    assert (len(result["games"]), result["losses"], result["games"][0]["guesses"][0]) == (2315, 0, "soare")
    assert result["mean"] == sum(len(game["guesses"]) for game in result["games"]) / 2315 < 3.47
    (other,) = result["compared"]
    assert other["difference"] == pytest.approx(other["mean"] - result["mean"])


def test_a_sample_can_be_saved_and_played_again(cli, tmp_path):
    path = tmp_path / "games.txt"
    drawn = cli(*QUICK, "--games", 10, "--seed", 4, "--save-targets", path, "--json").json
    assert cli(*QUICK, "--targets", path, "--json").json == drawn
    lengths = [len(game["guesses"]) for game in drawn["games"]]
    error = (sum((length - drawn["mean"]) ** 2 for length in lengths) / 9 / 10) ** 0.5
    assert drawn["interval"][1] - drawn["mean"] == pytest.approx(2.262 * error, rel=0.002)


def test_targets_may_repeat_and_lie_outside_the_answers(cli, tmp_path):
    (tmp_path / "games.csv").write_text("\ufeffAnswer\r\nGHOST\r\n\r\nlaksa # rare\r\nghost,\r\n")
    result = cli(*QUICK, "--targets", tmp_path / "games.csv", "--opener", "crane", "--json").json
    assert [game["answers"] for game in result["games"]] == [["ghost"], ["laksa"], ["ghost"]]
    assert result["games"][0]["guesses"] == cli("solve", "ghost", "crane", *QUICK[1:], "--json").json["guesses"]
    assert "LAKSA is not an answer" in result["notes"][0]


def test_any_targets_are_read_or_refused_by_line(tmp_path):
    start, generator, path = Position(fivefold.Model.from_words(["cat", "cot"])), random.Random(2), tmp_path / "t"
    outcomes = set()
    for _ in range(300):
        path.write_text("".join(generator.choices(["cat", "COT", "word", *'\n\n\n ,;"#é1'], k=generator.randrange(7))))
        try:
            outcomes.update(read_targets(file(path), start))
        except InputError as error:
            outcomes.add("line" in str(error))
    assert outcomes == {("cat",), ("cot",), True}


@pytest.mark.parametrize(("game", "strategy"), [("wordle", "optimal"), ("dordle", "entropy"), ("absurdle", "optimal")])
def test_every_game_is_played_as_solve_plays_it(game, strategy):
    start = Position(random_model(1, 30), Rules(game))
    for played in evaluate(start, Player(strategy), games=6).games:
        solved = fivefold.solve(start, () if game == "absurdle" else played.answers, strategy=strategy)
        assert vars(played) | vars(solved) == vars(solved) | vars(played)


def test_another_process_plays_the_same_games():
    start = Position(random_model(1, 30))
    with local_workers(1) as executor:
        assert evaluate(start, Player(), executor=executor).games == evaluate(start, Player()).games


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_an_evaluation_can_be_cancelled(strategy):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(CancelledError):
        evaluate(Position(random_model(1)), Player(strategy, budget=Budget(cancel=cancel)))
