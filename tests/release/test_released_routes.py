"""The released routes, with the fields of their requests and replies."""

import json
import shutil
import time
from pathlib import Path

FORMATS = Path(__file__).parents[1] / "formats"
SHARE = "Wordle 1,234 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛🟩🟩\n🟩🟩🟩🟩🟩"
MODEL = {"model": "original", "date": "2024-11-04"}
POSITION = MODEL | {"game": "wordle", "mode": "normal", "sequence": False, "rows": ["crane:..y.g"], "answers": None}
# In order. Between them they give every field of every request.
REQUESTS = [
    ("GET /api/status", None),
    ("POST /api/position", POSITION),
    ("POST /api/position squardle", {"game": "squardle", "rows": ["raise:bbwyy,bbwwr"]}),
    ("POST /api/position refused", {"rows": ["qqqqq:....."]}),
    ("POST /api/advice", POSITION | {"strategy": "optimal", "top": 2, "seconds": 5, "candidates": 3}),
    ("POST /api/advice empty", {}),
    ("POST /api/candidates", POSITION | {"board": 0}),
    ("POST /api/buckets", POSITION | {"board": 0, "guess": "moist"}),
    ("POST /api/hint", POSITION | {"level": 3}),
    ("POST /api/shares", {"text": SHARE}),
    ("POST /api/review", {"text": SHARE, "rows": ["crane", "moist", "ghost"], "pick": 0, "save": True}),
    ("POST /api/review hidden", POSITION | {"rows": ["crane", "ghost"], "answers": ["ghost"], "no_spoilers": True}),
    ("GET /api/trend?game=wordle", None),
    ("GET /api/policies", None),
    ("GET /api/policies/0123456789abcdef", None),
    ("POST /api/policies", MODEL | {"mode": "hard", "objective": "mean", "openers": ["salet"]}),
    ("GET /api/jobs/policy", None),
    ("DELETE /api/jobs/policy", None),
    ("POST /api/history/import?replace=true", "2021-06-19,crane\n2021-06-21,moist\n"),
    ("GET /api/jobs/history", None),
    ("GET /api/history", None),
    ("POST /api/model", MODEL | {"model": "cooldown"}),
    ("POST /api/weight", MODEL | {"model": "cooldown", "word": "crane"}),
    ("POST /api/history/sync", None),
]


def declared(schema, document, path, within=()):
    """The paths of the fields that an OpenAPI schema names."""
    if reference := schema.get("$ref"):
        named = document["components"]["schemas"][reference.rpartition("/")[2]]
        return set() if reference in within else declared(named, document, path, (*within, reference))
    inner = [(one, f"{path}.{name}") for name, one in schema.get("properties", {}).items()]
    inner += [(one, path) for one in (*schema.get("anyOf", ()), *schema.get("allOf", ()))]
    inner += [(schema["items"], f"{path}[]")] if "items" in schema else []
    return {path}.union(*(declared(one, document, where, within) for one, where in inner))


def check_description(document, still_offers, released_names):
    routes = {f"{verb.upper()} {path}": one for path, verbs in document["paths"].items() for verb, one in verbs.items()}
    assert not released_names("route") - routes.keys()
    for name, route in routes.items():
        facts = {f"?{one['name']}" for one in route.get("parameters", ())}
        bodies = {"request": route.get("requestBody", {})} | {
            status: reply for status, reply in route["responses"].items() if status < "300"
        }
        for part, body in bodies.items():
            facts |= declared(body.get("content", {}).get("application/json", {}).get("schema", {}), document, part)
        still_offers(f"route {name}", facts)


def test_routes(served, home, still_offers, released_names, fields):
    """One test, since a server takes a second or two to start."""
    check_description(served.get("/api/openapi.json").json(), still_offers, released_names)
    (home / "policies").mkdir()
    shutil.copy(FORMATS / "web-policy-v1.json", home / "policies" / "0123456789abcdef.json")
    assert released_names("reply") <= dict(REQUESTS).keys()
    for name, body in REQUESTS:
        verb, path = name.split()[:2]
        reply = served.request(verb, path, **{"content" if isinstance(body, str) else "json": body})
        while path.startswith("/api/jobs") and reply.json()["state"] == "running":
            time.sleep(0.02)
            reply = served.get(path)
        assert reply.is_success != name.endswith("refused"), reply.text
        # How far a job has got when it has just begun is a matter of timing.
        shape = dict.fromkeys(reply.json()) if reply.status_code == 202 else reply.json()
        still_offers(f"reply {name}", {str(reply.status_code), *fields(shape)})
    assert served.get("/api/policies/0123456789abcdef").json()["lines"] == "crane\ncrane,ghost\ncrane,ghost,moist\n"

    stored = json.loads((FORMATS / "local-storage-v1.json").read_text(encoding="utf-8"))
    for key, game in ((key, one) for key, one in stored.items() if key.startswith("fivefold.game.")):
        query = {"game": key.split(".")[2], "sequence": key.endswith("sequence"), "rows": game["rows"]}
        assert served.post("/api/position", json=query).json()["rows"] == game["rows"], key
