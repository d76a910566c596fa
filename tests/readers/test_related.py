import csv
import json
import random
import re
import subprocess
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import pytest

from keywright import Document, KeywrightError, Model, extract, interests, related, related_many
from keywright.cli import main
from keywright.text.lexicon import read_arrays

MANUAL = Path(__file__).parents[2] / "docs" / "static-sites.md"


def test_related_posts_are_the_nearest_others(archive, site):
    for post, result in zip(archive, related_many(archive, site, limit=4), strict=True):
        assert result == related(post, site, limit=4)
        assert len(result.related) == 4
        assert [p.score for p in result.related] == sorted(p.score for p in result.related)[::-1]
        for other in result.related:
            assert other.id != post.id
            assert other.id.split("-")[0] == post.id.split("-")[0]
            assert other.url == f"https://example.org/{other.id.replace('-', '/')}"


def test_an_edited_post_is_not_related_to_its_earlier_version(archive, site):
    edited = replace(archive[0], title="Another title", text=f"More. {archive[0].text}", url="")
    assert archive[0].id not in [post.id for post in related(edited, site, limit=50).related]


def test_a_threshold_cuts_the_list_and_a_foreign_text_has_none(archive, site):
    posts = related(archive[0], site).related
    assert related(archive[0], site, threshold=posts[1].score).related == posts[:2]
    assert not related("The striker scored twice in the second half.", site).related


@pytest.mark.parametrize("job", [related, interests, extract])
def test_a_folder_is_not_a_model(site, job):
    with pytest.raises(KeywrightError, match=r"Model\.open"):
        job("A text.", model=site.path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def posts(archive, name):
    """The archive as Markdown files, of which the second is a draft."""
    hidden = {archive[1].id: "draft: true\npublished: false\n"}
    return {
        name.format(post.id): f'---\ntitle: "{post.title} 茶 & co"\nlayout: post\n'
        f"{hidden.get(post.id, '')}---\n{post.text}\n"
        for post in archive
    }


def template(language):
    """As the manual gives it."""
    return re.search(f"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]


SITES = {
    "hugo": (
        {"config.toml": 'baseURL = "/"\n'},
        ("layouts/_default/single.html", "go-html-template"),
        "content/posts/{}.md",
        "data/related.json",
        ["--quiet", "--destination", "built"],
        "/posts/{}/",
    ),
    "jekyll": (
        {"_config.yml": "permalink: /:title/\n"},
        ("_layouts/post.html", "liquid"),
        "_posts/2020-01-02-{}.md",
        "_data/related.json",
        ["build", "--quiet", "--destination", "built"],
        "/{}/",
    ),
}


@pytest.mark.parametrize("generator", SITES)
def test_a_real_site_shows_the_data_file(generator, program, archive, tmp_path, monkeypatch):
    settings, (layout, language), name, data, arguments, address = SITES[generator]
    command = [program(generator), *arguments]
    monkeypatch.chdir(tmp_path)
    write(settings | posts(archive, name) | {layout: template(language), data: "{}"})
    folder = name.partition("/")[0]
    main(["train", folder, "--model", ".model"])
    main(["related", folder, "--model", ".model", "--limit", "3", "--output", data])
    assert str(tmp_path) not in Path(data).read_text(encoding="utf-8")
    assert "heating, 1" not in Path(data).read_text(encoding="utf-8")
    subprocess.run(command, check=True, capture_output=True)
    page = Path(f"built{address.format('heating-0')}index.html").read_text(encoding="utf-8")
    links = re.findall(r'href="(.*?)">(.*?)<', page)
    others = {(address.format(f"heating-{n}"), f"On heating, {n} 茶 &amp; co") for n in range(2, 6)}
    assert len(links) == 3
    assert set(links) < others


def test_the_command_gives_a_table_lines_and_rows(archive, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(posts(archive, "_posts/2020-01-02-{}.md") | {"odd.txt": "The striker scored twice."})
    main(["train", "_posts", "--model", "model"])

    def run(format):
        capsys.readouterr()
        inputs = "_posts/2020-01-02-stars-0.md", "odd.txt"
        main(["related", *inputs, "--model", "model", "--limit", "2", "--format", format])
        return capsys.readouterr().out.removeprefix("\ufeff").splitlines()

    first, second = map(json.loads, run("jsonl"))
    paths = [post["path"] for post in first["related"]]
    assert [path[:-4] for path in paths] == ["_posts/2020-01-02-stars-"] * 2
    assert second["related"] == []
    assert [row["path"] for row in csv.DictReader(run("csv"))] == [*paths, ""]
    table = run("table")
    assert table[0] == "On stars, 0 茶 & co (_posts/2020-01-02-stars-0.md)"
    assert table[1].endswith(f"{first['related'][0]['title']} ({paths[0]})")
    assert table[-1] == "  (nothing related)"


def test_of_pages_that_are_mostly_the_same_one_is_listed(archive, own_site):
    frame = " ".join(post.text for post in archive if "stars" in post.id)
    own_site.train(
        Document(f"Meet {name}. {frame}", f"Our star of the month: {name}", f"star of {name}")
        for name in ("May", "June", "July")
    )
    found = related("Which telescope and eyepiece show a nebula or a galaxy?", own_site, limit=9)
    ids = [post.id for post in found.related]
    assert len([id for id in ids if id.startswith("star of")]) == 1
    assert len([id for id in ids if id.startswith("stars-")]) == 6


def test_long_texts_are_not_related_by_the_words_that_any_long_text_holds(tmp_path):
    lexicon, chance = read_arrays("en"), random.Random(0)
    words = lexicon["words"].tobytes().decode().splitlines()
    totals = list(accumulate(10 ** (lexicon["zipf"][: len(words)] / 10)))

    def long_text(*subjects):
        filler = chance.choices(words, cum_weights=totals, k=1500)
        return ". ".join([*subjects * 12, *filler])

    with Model.open(tmp_path, create=True) as model:
        model.train(Document(long_text("sourdough yeast", "rye crust"), id=n) for n in "abcdefgh")
        assert not related(long_text("nebula eyepiece", "comet orbit"), model).related
        assert related(long_text("sourdough yeast", "rye crust"), model).related


def test_a_short_post_that_the_archive_has_twice_is_listed_once(archive, tmp_path):
    text = "A telescope on a tripod shows a nebula."
    with Model.open(tmp_path / "twice", create=True) as model:
        model.train([*archive, Document(text, id="here"), Document(text, id="there")])
        found = related("Which telescope and tripod show a nebula?", model, limit=50)
    assert len({"here", "there"} & {post.id for post in found.related}) == 1
