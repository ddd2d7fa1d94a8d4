"""A release's surface is a set of facts under each name. A later version may add facts, and never drop one."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

RELEASES = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in Path(__file__).parent.glob("*.json")}
# Keys that are data: counts, colours and the names of policies.
DATA_KEY = re.compile(r"\d+|[.yg]{5}|[0-9a-f]{16}")


def holds(fact, facts):
    if fact.startswith("needs:"):  # A later version may need less.
        return any(one.startswith("needs:") and set(one[6:].split(",")) <= {"", *fact[6:].split(",")} for one in facts)
    # There need not be any notes, but those that there are stay text.
    return fact in facts or (fact.endswith("notes[]:str") and fact[:-4] not in facts)


@pytest.fixture
def still_offers(request):
    """Checks the facts under `name` against every release."""

    def check(name, facts):
        getattr(request.config, "surface_seen", {})[name] = facts
        for version, pinned in RELEASES.items():
            lost = [fact for fact in pinned.get(name, "").split() if not holds(fact, facts)]
            assert not lost, f"{version} offered more in {name}: {lost}"

    return check


@pytest.fixture
def released_names():
    """What the releases pinned under a heading, such as each `command`."""
    names = {name for pinned in RELEASES.values() for name in pinned}
    return lambda heading: {name.partition(" ")[2] for name in names if name.startswith(f"{heading} ")}


@pytest.fixture
def fields():
    """The paths of a JSON value, with their types. A null promises only its path."""

    def walk(value, path=""):
        if isinstance(value, dict):
            inner = [walk(one, f"{path}.{'*' if DATA_KEY.fullmatch(key) else key}") for key, one in value.items()]
        elif isinstance(value, list):
            inner = [walk(one, f"{path}[]") for one in value]
        else:
            inner = []
        path = path.replace(" ", "_")
        return {path or "."}.union(*inner, [] if value is None else [f"{path}:{type(value).__name__}"])

    return walk


@pytest.fixture
def served(home):
    """A client of `fivefold web`, with the original lists, which make for quick searches."""
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('model = "original"\n')
    command = [sys.executable, "-m", "fivefold", "web", "--port", "0", "--no-browser"]
    variables = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=variables) as web:
        try:
            address = next(found[0] for line in web.stdout if (found := re.search(r"http://[\d.:]+", line)))
            with httpx.Client(base_url=address, timeout=240, trust_env=False) as client:
                yield client
                assert client.post("/api/stop").status_code == 204
        finally:
            web.kill()
