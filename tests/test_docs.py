"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def examples(page):
    """The page's `$ fivefold` lines and Python blocks, in order."""
    for language, body in FENCE.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            yield language, body
        elif language == "console":
            commands = re.findall(r"^ *\$ (fivefold\b.*)", body.replace("\\\n", " "), re.MULTILINE)
            yield from ((language, command) for command in commands)


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [unquote(target) for target in targets if not re.match(r"\w+:", target)]


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path / "scratch")
    names = {"__name__": "example"}
    for language, text in examples(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        else:
            result = cli(*shlex.split(text, comments=True)[1:])
            assert result.code == 0, f"{text}\n{result.err}"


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
