"""What is particular to the static site. The page's own tests run on it too."""

import base64
import datetime as dt
import errno
import io
import json
import random
import re
import shutil
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
import static_site
from playwright.sync_api import expect
from screenshots import Screen

from fivefold.errors import CheckFailedError
from fivefold.models import history
from fivefold.models.lexicon import word_list
from fivefold.operations.declaring import Job
from fivefold.operations.positions import standing
from fivefold.rules import calendar
from fivefold.rules.feedback import score
from fivefold.runtime import Runtime, install
from fivefold.site import building, parts, store
from fivefold.site.engine import Engine
from fivefold.site.worker import respond

slow = pytest.mark.slow
DAY = calendar.first_unfinished_day()
WORDS = random.Random(0).sample(word_list("original-answers"), 2315)
ASK = """async ([name, fields]) => {
  const { ask } = await import(document.querySelector('link[href$="/transport.js"]').href);
  return ask(name, fields).then((reply) => ({ reply }), ({ error, code, values }) => ({ error, code, values }));
}"""
# How many positions of each, 200 in all.
POSITIONS = [
    (70, {}),
    (20, {"mode": "hard"}),
    (15, {"model": "original", "objective": "within:3"}),
    (10, {"strategy": "entropy"}),
    (15, {"game": "dordle"}),
    (15, {"game": "quordle"}),
    (5, {"game": "quordle", "sequence": True}),
    (8, {"game": "octordle"}),
    (4, {"game": "sedecordle"}),
    (3, {"game": "duotrigordle"}),
    (15, {"game": "absurdle"}),
    (8, {"game": "squardle"}),
    (6, {"model": "primel"}),
    (6, {"model": "nerdle"}),
]


def stored_history(last):
    """Invented days up to `last`. There are 400 before `DAY`."""
    earlier = install(scratch := Runtime())
    answers = {DAY - dt.timedelta(n - 1): WORDS[n] for n in range(402)}
    history.change_history(lambda _: history.History.of(answers).before(last + dt.timedelta(1)))
    install(earlier)
    return scratch.files[history.STORED]


@pytest.fixture
def inline():
    earlier = install(runtime := Runtime())
    yield runtime
    install(earlier)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return static_site.build(tmp_path_factory.mktemp("site"), stored_history(DAY - dt.timedelta(1)))


@pytest.fixture
def host(site):
    with static_site.Host(site) as host:
        yield host


@pytest.fixture
def address(host):
    return host.address


@pytest.fixture
def visitor(visit):
    return visit(timezone_id="Etc/GMT+12")


@pytest.fixture
def native(inline, monkeypatch):
    """This process, with the site's history and day."""
    inline.files[history.STORED] = stored_history(DAY - dt.timedelta(1))
    monkeypatch.setattr(calendar, "clock", lambda: DAY)
    return lambda name, /, **fields: json.loads(json.dumps(respond(name, json.dumps(fields), Job())))


def ask(page, name, /, **fields):
    return page.evaluate(ASK, [name, fields])


def file(name, text):
    return {"name": name, "base64": base64.b64encode(text.encode()).decode()}


def await_offline_copy(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def differences(ours, theirs, place=""):
    """Logarithms and sums may differ in their last bits between processors. Nothing else may."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [one for key in ours for one in differences(ours[key], theirs[key], f"{place}.{key}")]
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return [
            one for at, pair in enumerate(zip(ours, theirs, strict=True)) for one in differences(*pair, f"{place}.{at}")
        ]
    same = ours == (pytest.approx(theirs, rel=1e-12, abs=1e-12) if isinstance(theirs, float) else theirs)
    return [] if same else [(place, ours, theirs)]


def test_an_answer_that_is_still_todays_somewhere_is_not_published(inline, monkeypatch):
    monkeypatch.setattr(calendar, "clock", lambda: DAY + dt.timedelta(2))
    inline.files[history.STORED] = stored_history(DAY + dt.timedelta(1))
    published = building.published_history()[history.STORED].decode()
    assert [f'"{word}"' in published for word in WORDS[:3]] == [False, False, True]


def test_a_part_that_is_not_the_pinned_one_is_refused(tmp_path):
    write = (sys.executable, "-c", "open('pyodide.tgz', 'w').write('other')")
    with pytest.raises(CheckFailedError, match="is pinned"):
        parts.PYODIDE._replace(command=write).fetch(tmp_path)
    assert not any(tmp_path.glob("pyodide*"))


def test_what_the_store_keeps_is_made_again_if_it_is_damaged_or_out_of_date(tmp_path):
    path, made = tmp_path / "part.bin", []

    def kept(key):
        return store.kept(path, key, lambda: made.append(key) or {"a/b": b"one\n", "empty": b"", "key": key.encode()})

    first, whole = kept("first"), path.read_bytes()
    assert (kept("first"), made) == (first, ["first"])
    for damaged in (b"", whole[:20], whole[:-1], whole[:-1] + b"?"):
        path.write_bytes(damaged)
        assert (kept("first"), path.read_bytes()) == (first, whole)
    assert (kept("second")["key"], len(made)) == (b"second", 6)


@pytest.mark.parametrize("program", ["zig", "zig.exe"])
def test_zig_is_found_under_its_name_on_each_platform(tmp_path, monkeypatch, program):
    write = f"import zipfile; zipfile.ZipFile('zig.whl', 'w').writestr('ziglang/{program}', 'code')"
    monkeypatch.setattr(parts, "ZIG", parts.ZIG._replace(command=(sys.executable, "-c", write)))
    monkeypatch.setenv("PATH", "")
    assert parts.linker(tmp_path, tmp_path) == [str(tmp_path / "ziglang" / program), "wasm-ld"]
    assert (tmp_path / "ziglang" / program).read_text() == "code"


def test_a_build_that_ran_out_of_disk_can_be_run_again(tmp_path, monkeypatch):
    engine = Engine({"engine": "engine-0123456789ab"}, {"engine-0123456789ab/files.bin": b"whole"}, {}, {})
    monkeypatch.setattr(building, "build_engine", lambda _: engine)
    monkeypatch.setattr(building, "_daily", lambda *_: ({}, {}, {}))

    def full(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(Path, "write_bytes", full)
        with pytest.raises(OSError, match="No space"):
            building.build_site(tmp_path / "site", tmp_path / "store")
    building.build_site(tmp_path / "site", tmp_path / "store")
    assert store.read(tmp_path / "site")["engine-0123456789ab/files.bin"] == b"whole"


@slow
def test_a_killed_build_leaves_no_process_behind(site, tmp_path, until):
    options = ["--days", "1", "--store", static_site.STORE]
    builder = psutil.Popen([sys.executable, "-m", "fivefold", "site", tmp_path / "site", *options])
    try:
        while not any("multiprocessing.spawn" in " ".join(child.cmdline()) for child in builder.children()):
            assert builder.poll() is None
            time.sleep(0.2)
        workers = builder.children()
    finally:
        builder.kill()
    until(lambda: not any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in workers))


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("advice", {"top": "5"}),
        ("advice", {"top": 10**6}),
        ("advice", {"config": "/etc/settings.toml"}),
        ("position", {"rows": "crane:....."}),
        ("position", {"rows": [["crane"]]}),
        ("position", {"rows": ["crane:....."] * 10_000}),
        ("buckets", {"guess": "x" * 41}),
        ("hint", {"level": True}),
        ("restore", {"file": "games.json"}),
    ],
)
def test_the_worker_checks_fields_as_the_server_does(api, name, fields):
    refusal = api.post(name, json=fields)
    assert refusal.status_code in (400, 413)
    assert respond(name, json.dumps(fields), Job())["error"] == refusal.json()["error"]


def test_a_folder_of_other_things_is_not_built_into(cli, tmp_path):
    (tmp_path / "service-worker.js").write_text("// Another app's")
    (tmp_path / "letter.txt").write_text("Dear all")
    result = cli("site", tmp_path)
    assert (result.code, "something other than" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "fields", "command"),
    [
        ("prove", {"model": "original", "mode": "hard"}, "fivefold optimal build --model original --hard"),
        ("advice", {"objective": "worst-then-mean"}, "fivefold suggest --objective worst-then-mean"),
        ("openers", {"length": 3}, "fivefold openers --length 3"),
    ],
)
def test_what_is_too_large_names_the_command(native, name, fields, command):
    outcome = native(name, **fields)
    assert (outcome["code"], outcome["error"].endswith(command)) == ("too_large_here", True)


@slow
def test_advice_equals_native_on_200_positions(host, visitor, native):
    visitor.open()
    generator, found, count = np.random.default_rng(0), [], 0
    for positions, fields in POSITIONS:
        start = standing(**{key: fields[key] for key in fields.keys() - {"objective", "strategy"}}).position
        for _ in range(positions):
            answers = None if fields.get("game") == "absurdle" else start.game.draw_answers(start.model, generator)
            words = start.model.answers if "model" in fields else word_list("original-answers")
            turns = generator.integers(1, 3) + ("game" in fields) + (fields.get("game") == "squardle")
            rows = list(map(str, generator.choice(words, turns, replace=False)))
            asked = fields | {"rows": rows, "answers": answers and list(answers), "candidates": 20}
            expected = native("advice", **asked)
            found += [(asked, *one) for one in differences(ask(visitor.page, "advice", **asked), expected)]
            count += bool(expected.get("reply", {}).get("suggestions"))
    assert found == []
    assert count > 190


@slow
def test_after_one_visit_a_game_is_played_and_saved_with_the_server_stopped(host, visitor):
    page, origins = visitor.page, set()
    page.context.on(
        "request", lambda request: origins.add(request.url.removeprefix("blob:")[: len("http://127.0.0.1")])
    )
    visitor.open()
    await_offline_copy(page)
    host.server_close()
    page.goto("about:blank")
    visitor.open()
    visitor.enter("pluck 00000")
    while (guess := page.locator("[data-best-guess]").get_attribute("data-best-guess")) != "moist":
        visitor.enter(guess + score(guess, "moist"))
    visitor.enter("moist22222")
    visitor.press("Review this game")
    page.locator("[data-skill]").wait_for()
    assert ask(page, "review", rows=["pluck", "moist"], save=True)["reply"]["saved"]
    page.reload()
    assert ask(page, "games")["reply"]["games"][-1]["guesses"] == ["pluck", "moist"]
    assert origins <= {"http://127.0.0.1", "data:,"}
    assert set(visitor.errors) <= {"Failed to load resource: net::ERR_FAILED"}  # Replies worked out ahead.
    visitor.errors.clear()


@slow
def test_first_advice_needs_no_python_but_is_never_stale(host, visitor, native):
    page, fields = visitor.page, {"rows": ["adieu:y...."], "candidates": 60, "detail": "best"}
    given_up = threading.Event()
    host.withholds = lambda name: name.endswith("files.bin") and given_up.wait()
    visitor.open()
    expected = native("advice", **fields)
    visitor.enter("adieu y....")
    best = (expected["reply"]["familiar_suggestions"] or expected["reply"]["suggestions"])[0]["word"]
    expect(page.locator("[data-best-guess]")).to_have_attribute("data-best-guess", best)
    assert ask(page, "advice", **fields) == expected
    given_up.set()

    def is_ahead(**changes):
        outcome = ask(page, "advice", **fields | changes)
        assert "reply" in outcome or outcome["code"] == "unreachable"
        return "reply" in outcome

    assert not is_ahead(mode="hard")
    static_site.store(page.context, host.address, "settings.toml", '[player]\nopener = "adieu"\n')
    assert is_ahead()
    for name, text in [("settings.toml", "[player]\nhint = 1\n[search]\nloss_cost = 9\n"), (history.STORED, "{}")]:
        static_site.store(page.context, host.address, name, text)
        assert not is_ahead()
        static_site.store(page.context, host.address, "settings.toml", "")
    other = page.context.browser.new_context(timezone_id="Etc/GMT-12")
    (page := other.new_page()).goto(host.address)
    assert not is_ahead()
    other.close()
    visitor.errors.clear()


@slow
def test_an_update_is_small_whole_and_leaves_an_open_game_alone(host, visitor, tmp_path_factory):
    page = visitor.page
    visitor.open()
    await_offline_copy(page)
    visitor.enter("crane00000")
    host.folder = static_site.build(tmp_path_factory.mktemp("next"), stored_history(DAY - dt.timedelta(2)))
    host.asked.clear()

    def last_day(page):
        return (DAY - dt.date.fromisoformat(ask(page, "model")["reply"]["model"]["history_to"])).days

    # While a file of the new release is missing, the offline copy stays the old one.
    host.withholds = lambda name: name.startswith("carried")
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!["activated", "redundant"].includes(installing.state)) await new Promise((go) => setTimeout(go, 20));
      return installing.state;
    }"""
    assert page.evaluate(update) == "redundant"
    host.withholds = lambda name: False
    assert page.evaluate(update) == "activated"
    assert sum((host.folder / name).stat().st_size for name in set(host.asked)) < 600_000
    host.server_close()
    visitor.enter("moist01022")
    expect(page.get_by_role("button", name="Edit guess")).to_have_count(2)
    assert last_day(page) == 1
    (second := page.context.new_page()).goto(host.address)
    assert (last_day(second), last_day(page)) == (2, 1)
    visitor.errors.clear()


@slow
def test_an_app_that_stays_open_takes_a_new_release_when_the_player_returns(host, visitor, site, tmp_path):
    page = visitor.page
    visitor.open()
    await_offline_copy(page)
    visitor.enter("crane00000")

    def publish_and_return(name, minutes):
        """A release whose history has another name."""
        (earlier,) = (path.name for path in site.glob("carried-*"))
        host.folder = shutil.copytree(site, tmp_path / name)
        (host.folder / earlier).rename(host.folder / name)
        (kept,) = host.folder.glob("index-*")
        for path in (kept, host.folder / "index.html", host.folder / "service-worker.js"):
            path.write_bytes(path.read_bytes().replace(earlier.encode(), name.encode()))
            path.write_bytes(path.read_bytes().replace(kept.name.encode(), f"index-{name}.html".encode()))
        kept.rename(host.folder / f"index-{name}.html")
        page.evaluate(
            """(minutes) => {
              const then = Date.now() + 60_000 * minutes;
              Date.now = () => then;
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            minutes,
        )

    def await_release(name):
        page.wait_for_function("name => document.getElementById('release')?.text.includes(name)", arg=name)
        expect(page.get_by_role("button", name="Edit guess")).to_have_count(1)

    publish_and_return("soon", minutes=1)
    visitor.press("Update")
    await_release("soon")
    publish_and_return("later", minutes=60)
    await_release("later")


@slow
def test_all_that_a_player_does_works_offline_and_a_list_is_fetched_only_when_chosen(host, visitor, native):
    page = visitor.page
    visitor.open()
    await_offline_copy(page)
    six = {"model": "english-6", "rows": ["planet:..y..g"]}
    assert not [name for name in host.asked if "english" in name or "uint16" in name]
    assert differences(ask(page, "advice", **six), native("advice", **six)) == []
    assert [name.split("/")[-1] for name in host.asked if "english" in name] == ["english-6.txt"]
    host.server_close()
    page.reload()
    assert ask(page, "advice", model="english-4")["code"] == "unreachable"
    game = {"rows": ["stare", "cloud", "phony", "goofy", "boozy", "kooky"]}
    requests = [
        ("advice", six),
        ("review", game),
        ("review", game | {"mode": "hard", "rows": ["crane", "crack", "crash"]}),
        ("par", {"answers": ["kooky"]}),
        ("find", {"pattern": "..a.e", "top": 20}),
        ("hint", {"rows": ["crane:..y.g"]}),
        ("drills", {}),
        ("keep_list", {"file": file("цвета.txt", "синий\nбелый\nсерый\nрыжий\n"), "name": "mine"}),
        ("advice", {"model": "own:mine"}),
    ]
    for name, fields in requests:
        expected = native(name, **fields)
        assert "reply" in expected
        assert differences(ask(page, name, **fields), expected) == [], name
    dealt = [ask(page, "deal")["reply"]["answers"] for _ in range(3)]
    page.reload()
    assert [ask(page, "deal")["reply"]["answers"] for _ in range(3)] != dealt  # The snapshot holds no seed.
    visitor.errors.clear()


@slow
def test_the_screens_of_practice_work_offline(host, visitor):
    page, coach = visitor.page, visitor.region("Coach")
    visitor.open("play/find")
    await_offline_copy(page)
    host.server_close()
    page.reload()
    page.get_by_label("In the word", exact=True).fill("snake")
    expect(visitor.region("Words that fit")).to_contain_text("SNEAK")

    visitor.open("practice")
    visitor.press("A hard word")
    page.locator(".stage").wait_for()
    visitor.enter(*json.loads(page.evaluate("localStorage['fivefold.hosted']"))["answers"])
    expect(coach).to_contain_text("Solved in 1 guess")
    visitor.open("practice")
    visitor.region("Drills").get_by_role("button", name="Start").click()
    visitor.press("Show me")
    expect(coach).to_contain_text("The best is")

    visitor.open("review")
    visitor.review("light might night right sight")
    page.get_by_role("button", name="Try again").first.click()
    visitor.press("Show me")
    expect(coach).to_contain_text("The best is")

    visitor.open("play/options")
    visitor.choose_file("Add a list", {"name": "pets.txt", "mimeType": "text/plain", "buffer": b"cat\ndog\nhen\n"})
    expect(page.get_by_label("Game", exact=True)).to_have_value("own:pets")
    visitor.enter("cat000", "hen000")
    expect(page.locator("[data-best-guess]")).to_have_attribute("data-best-guess", "dog")
    visitor.errors.clear()


@slow
def test_games_in_version_1_of_the_storage_open_and_their_owner_is_told_that_it_may_be_erased(host, visitor):
    games = Path(__file__).parents[1] / "formats" / "games-v1.json"
    static_site.store(visitor.page.context, host.address, "games.json", games.read_text("utf-8"))
    visitor.open("setup")
    expect(visitor.page.get_by_role("note")).to_contain_text("may erase your saved games")
    assert [game["guesses"] for game in ask(visitor.page, "games")["reply"]["games"]] == [["crane", "moist", "ghost"]]


@slow
def test_a_withdrawn_search_stops_and_the_page_goes_on_meanwhile(host, visitor):
    page = visitor.page
    visitor.open()
    ask(page, "model")
    workers = list(page.workers)
    page.evaluate("""async () => {
      const { ask } = await import(document.querySelector('link[href$="/transport.js"]').href);
      window.stopper = new AbortController();
      const fields = { rows: ["qajaq:....."], model: "frequency", seconds: 30 };
      window.outcome = ask("advice", fields, { signal: stopper.signal }).catch(({ name }) => name);
    }""")
    time.sleep(1)
    visitor.enter("crane00000")
    expect(page.get_by_role("button", name="Edit guess")).to_have_count(1)
    assert page.evaluate("() => { stopper.abort(); return outcome; }") == "AbortError"
    expect(page.locator("[data-best-guess]")).to_be_visible()
    assert page.workers == workers != []  # It stopped by itself, and was not replaced.


@slow
def test_own_history_joins_the_sites_and_full_storage_loses_nothing(host, visitor, cli, home):
    page = visitor.page
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    visitor.open("setup")
    imported = ask(page, "import", file=file("past.csv", "2021-06-19,cigar\n"))["reply"]
    assert (imported["added"], imported["days"], page.evaluate("askedToPersist")) == (1, 401, True)
    ask(page, "review", rows=["crane", "moist"], date="2024-01-01", save=True)
    page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function () { this.transaction.abort() };
    }""")
    ask(page, "review", rows=["crane", "ghost"], date="2024-01-02", save=True)
    expect(page.get_by_role("alert")).to_contain_text("storage is full or refused")
    (games,) = ask(page, "export")["reply"]["files"]
    (home / games["name"]).write_text(games["text"], encoding="utf-8")
    assert len(cli("games", "list", "--json").json["games"]) == 2
    page.evaluate("() => { IDBObjectStore.prototype.put = put }")
    ask(page, "games")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    assert (len(ask(page, "games")["reply"]["games"]), ask(page, "history")["reply"]["days"]) == (2, 401)


@slow
def test_a_picture_is_shared_to_the_installed_app(host, visitor, site):
    page = visitor.page
    visitor.open()
    await_offline_copy(page)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    assert {one["errorId"] for one in session.send("Page.getInstallabilityErrors")["installabilityErrors"]} <= {
        "in-incognito"
    }
    target = json.loads((site / "manifest.json").read_bytes())["share_target"]
    form = "<form id=f action={action} method={method} enctype={enctype}><input id=i type=file name={name}></form>"
    page.evaluate(
        "form => document.body.insertAdjacentHTML('beforeend', form)",
        form.format(**target, **target["params"]["files"][0]),
    )
    Screen().draw(["crane", "moist", "ghost"], ["ghost"]).save(picture := io.BytesIO(), "PNG")
    page.locator("#i").set_input_files({"name": "game.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    page.evaluate("f.submit()")
    expect(visitor.region("Advice")).to_contain_text("Solved in 3 guesses")
    assert "share" not in host.asked


@slow
@pytest.mark.parametrize("body", ["enctype=multipart/form-data", "enctype=text/plain"])
def test_an_empty_share_gets_a_message(host, visitor, body):
    visitor.open()
    await_offline_copy(visitor.page)
    form = f"<form id=f action=share method=POST {body}></form>"
    visitor.page.evaluate("form => { document.body.insertAdjacentHTML('beforeend', form); f.submit() }", form)
    expect(visitor.page.get_by_role("alert")).to_contain_text("Nothing came with that share")


@slow
@pytest.mark.parametrize(
    ("removal", "cause"),
    [("WebAssembly.validate = () => false", "SIMD"), ("delete window.DecompressionStream", "DecompressionStream")],
)
def test_a_browser_that_cannot_run_the_engine_is_told_why(host, visitor, removal, cause):
    visitor.page.add_init_script(removal)
    visitor.open()
    expect(visitor.page.get_by_role("alert").first).to_contain_text(re.compile(f"cannot run .* lacks .*{cause}"))


def test_no_script_or_style_needs_more_than_safari_16():
    newer = r"withResolvers|light-dark\(\w*[#a-z]|\.groupBy\(|AbortSignal\.any|\.fromAsync\(|\.(union|intersection)\("
    for folder in (building.HERE / "browser", building.PACKAGE / "web" / "static"):
        assert [name for name, content in store.read(folder).items() if re.search(newer.encode(), content)] == []
