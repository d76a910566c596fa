"""Runs the `sh` and `python` blocks of each page, in order, beside the demo's sample files.

Those are also a static site in `content`, and `$SITE` is a real WordPress.

The README's two set-up commands are `bash` blocks, and `.ci/run` covers those. An `output`
block shows what the block before it printed. It is not compared, as a refit moves the scores.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from keywright import read
from keywright.formats.wordpress.connection import PASSWORD

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)")


def run(language, code, folder, **site):
    keywright = f'keywright() {{ "{sys.executable}" -m keywright "$@"; }}\n'
    command = (
        ["bash", "-euc", keywright + code] if language == "sh" else [sys.executable, "-c", code]
    )
    variables = {name: value for name, value in os.environ.items() if "KEYWRIGHT" not in name}
    done = subprocess.run(
        command, cwd=folder, env=variables | site, capture_output=True, timeout=300
    )
    assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    run("sh", "keywright demo --save .\nkeywright train archive.jsonl --model my-model", folder)
    (folder / "content").mkdir()
    posts = [(post.title, post.keywords, post.text) for post in read(folder / "archive.jsonl")]
    posts += [(tag, [tag], "JavaScript runs in the browser.") for tag in ("js", "javascript")]
    for number, (title, tags, text) in enumerate(posts):
        header = json.dumps({"title": title, "tags": list(tags)}, ensure_ascii=False)
        (folder / f"content/{number}.md").write_text(f"---\n{header}\n---\n{text}\n", "utf-8")
    return folder


def examples(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, sample, tmp_path, request):
    folder = shutil.copytree(sample, tmp_path / "work")
    site = {}
    if "$SITE" in page.read_text(encoding="utf-8"):
        wordpress = request.getfixturevalue("wordpress")
        wordpress.add("energy")
        site = {"SITE": wordpress.sign_in(), PASSWORD: wordpress.passwords["editor"]}
    for language, code in examples(page):
        run(language, code, folder, **site)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    prose = re.sub(
        r"^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.M | re.S
    )
    for target, anchor in LINK.findall(prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}
            assert anchor in slugs, f"{target}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in LINK.findall((ROOT / "README.md").read_text("utf-8"))}
    assert {page.relative_to(ROOT).as_posix() for page in PAGES} - linked == {"README.md"}


def test_both_readmes_give_the_same_commands_to_set_up():
    english, chinese = (
        re.findall(r"^python3 .*", (ROOT / name).read_text("utf-8"), re.MULTILINE)
        for name in ("README.md", "README.zh.md")
    )
    assert len(english) == 2
    assert chinese == english


def test_every_dependency_is_credited():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    needed = [*project["dependencies"], *extras["cluster"], *extras["sklearn"]]
    credited = re.findall(r"[\w-]+", (ROOT / "docs/credits.md").read_text("utf-8").lower())
    assert {re.match(r"[\w-]+", requirement)[0] for requirement in needed} <= set(credited)
