import pytest
from lab import invented

from fivefold.lab import evidence, memory


@pytest.fixture(autouse=True, scope="module")
def _code_is_hashed_once():
    """The lab reads all its source again for every result it keeps, and here the source stands still."""
    code = evidence.code_on_disk()
    with pytest.MonkeyPatch.context() as patch:
        for module in (evidence, memory):
            patch.setattr(module, "code_on_disk", lambda: code)
        yield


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
