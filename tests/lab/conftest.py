import pytest
from lab import invented


@pytest.fixture
def lab(cli):
    """Runs a lab command on the invented history, in this process alone."""
    invented.store()

    def call(command, *arguments):
        alone = () if command in ("plan", "parameters", "report") or "--workers" in arguments else ("--workers", 1)
        return cli("lab", command, *arguments, *alone)

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return call
