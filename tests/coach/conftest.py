import pytest


@pytest.fixture
def lists(tmp_path):
    """Word lists so small that every search is instant."""
    (tmp_path / "answers.txt").write_text("bound\nfound\nhound\nmound\nwound\nghost\nmoist\nfrost\n")
    (tmp_path / "guesses.txt").write_text("crane\nwhiff\nwhomp\nadieu\n")
    return "--answers", tmp_path / "answers.txt", "--guesses", tmp_path / "guesses.txt"
