"""The pre-commit hook, set up as the manual says and run by pre-commit itself."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from keywright import Document, Model, read

ROOT = Path(__file__).parents[2]
TEXT = "Solar panels are getting cheaper. A solar panel lasts decades, and solar panels face south."
POST = f"---\ntitle: Solar panels\n---\n{TEXT}\n"


@pytest.fixture
def commit(program, tmp_path, monkeypatch):
    """Commits a site with the hook of this id, and gives what git said."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}"
    variables["PRE_COMMIT_HOME"] = str(tmp_path / "cache")
    git = [program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]

    def run(*command, folder="."):
        return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)

    def commit_all(folder="."):
        run(*git, "add", "-A", folder=folder)
        return run(*git, "commit", "-m", "Change", folder=folder)

    hooks, site = tmp_path / "hooks", tmp_path / "site"
    for folder in (hooks, site):
        run(*git, "init", str(folder), folder=tmp_path)
    (hooks / ".pre-commit-hooks.yaml").write_bytes((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    commit_all(hooks)
    monkeypatch.chdir(site)
    Path("content").mkdir()
    Path(".gitignore").write_text(".keywright\n")
    with Model.open(".keywright", create=True) as model:
        model.train([Document(f"{TEXT} Part {n}.", keywords=["energy"]) for n in range(8)])
    run(sys.executable, "-m", "pre_commit", "install")
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    settings = yaml.safe_load(re.search(r"^```yaml\n(repos:.*?)^```", manual, re.M | re.S)[1])

    def commit(id):
        [repo] = settings["repos"]
        repo |= {
            "repo": str(hooks),
            "rev": run(*git, "rev-parse", "@", folder=hooks).stdout.strip(),
        }
        # The Keywright under test, where pre-commit would spend a minute installing another.
        repo["hooks"][0] |= {"id": id, "language": "system"}
        Path(".pre-commit-config.yaml").write_text(yaml.safe_dump(settings))
        return commit_all()

    return commit


def test_the_hook_tags_a_post_and_then_lets_it_through(commit):
    post, others = (
        Path("content/太阳 能.md"),
        [Path("content/README.md"), Path("content/_index.md")],
    )
    for path in (post, *others):
        path.write_text(POST)
    checked = commit("keywright-check")
    assert checked.returncode == 1
    assert "+tags: [energy" in checked.stderr
    assert post.read_text() == POST
    assert "files were modified by this hook" in commit("keywright-tag").stderr
    assert "energy" in next(read(post)).keywords
    assert [path.read_text() for path in others] == [POST] * 2
    assert commit("keywright-tag").returncode == 0
