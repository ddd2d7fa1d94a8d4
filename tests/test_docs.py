"""The manual's examples run and print what it shows, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```([^\n`]*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
PROMPT = re.compile(r"^(?:Row|Guess) \d+> ?(.*)", re.MULTILINE)
# Their examples take many seconds.
SLOW = {"strategies.md"}


def examples(page):
    """In order: `$ fivefold` lines with their output, Python sessions, and files such as `text a.txt`."""
    for label, body in FENCE.findall(page.read_text(encoding="utf-8")):
        if label == "console":
            for command, *shown in (
                part.split("\n") for part in re.split(r"(?m)^ *\$ ", body.replace("\\\n", " "))[1:]
            ):
                if command.startswith("fivefold"):
                    yield label, command, "\n".join(shown)
        elif label == "pycon" or " " in label:
            yield label, body, ""


def missing_from(shown, result):
    """The first line shown that was not printed. `...` stands for anything, and a doc may break or leave out lines.

    Results must come in the order shown. Notes may come anywhere among them.
    """
    out, err, at = " ".join(result.out.split()), " ".join(result.err.split()), 0
    for line in filter(str.strip, PROMPT.sub("", shown).splitlines()):
        pattern = re.compile(
            ".*?".join(re.escape(part.strip()) for part in re.split(r"(?<!\S)\.\.\.(?!\S)", " ".join(line.split())))
        )
        if found := pattern.search(out, at):
            at = found.end()
        elif not pattern.search(err):
            return line
    return None


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [unquote(target) for target in targets if not re.match(r"\w+:", target)]


WITH_EXAMPLES = [
    pytest.param(page, id=page.name, marks=pytest.mark.slow if page.name in SLOW else ())
    for page in PAGES
    if any(examples(page))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_examples_run_and_print_what_is_shown(page, cli, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path / "scratch")
    names = {"__name__": "example"}
    for label, text, shown in examples(page):
        if label == "pycon":
            session = doctest.DocTestParser().get_doctest(text, names, page.name, None, None)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(session, clear_globs=False).failed
            names = session.globs
        elif label == "console":
            typed = "".join(f"{line}\n" for line in PROMPT.findall(shown))
            result = cli(*shlex.split(text, comments=True)[1:], stdin=typed)
            assert result.code == 0, f"{text}\n{result.err}"
            assert shown.strip(". \n") or not result.out, f"{text} shows none of what it prints:\n{result.out}"
            assert missing_from(shown, result) is None, f"{text}\n{result.out}{result.err}"
        else:
            Path(label.split()[1]).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_an_example_that_cannot_run_here_at_least_has_real_options(page, cli):
    for label, body in FENCE.findall(page.read_text(encoding="utf-8")):
        assert label != "python", "Write it as a session, so that what it prints is checked."
        for command in re.findall(r"(?m)^ *fivefold (.*)", body.replace("\\\n", " ")) if label == "sh" else ():
            result = cli(*shlex.split(command, comments=True), "--help")
            assert result.code == 0, f"{command}\n{result.err}"


def test_output_that_differs_is_noticed():
    printed = SimpleNamespace(out="2 words left.\nPlay  GHOST.\n", err="Note: one\n")
    assert missing_from("Note: one\n2 ... left.\nRow 1> .....\nPlay GHOST.", printed) is None
    assert missing_from("3 words left.", printed) == "3 words left."
    assert missing_from("Play GHOST.\n2 words left.", printed) == "2 words left."


def test_the_manual_opens_with_a_guide_in_a_players_words():
    manual = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    assert re.search(r"\]\((.*?)\)", manual)[1] == "docs/guide.md"
    guide = (ROOT / "docs" / "guide.md").read_text(encoding="utf-8")
    assert re.findall(r"\b(?:model|polic(?:y|ies)|bucket|tail|bit)s?\b", guide, re.IGNORECASE) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_page_on_files_has_every_format_and_variable():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    page = prose(ROOT / "docs" / "files.md")
    listed = re.findall(r"`fivefold-([\w-]+)` \| (\d+) \|", page)
    assert set(listed) == set(re.findall(r'\bFormat\("([\w-]+)", (\d+)\)', source))
    assert set(re.findall(r"FIVEFOLD_\w+", page)) == set(re.findall(r'environ\.get\("(FIVEFOLD_\w+)', source))
