"""The commands that train a model, ask it, and look after it."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from keywright.cli import main

TOPICS = {
    "firewall": "The firewall drops packets at the router port",
    "baking": "Knead the dough and heat the oven for bread",
    "数据库": "数据库用索引加快查询，事务保证一致",
}


def write(name, *records):
    Path(name).write_text("".join(f"{json.dumps(record)}\n" for record in records))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command on the model `m`, which is trained, and gives its output and its messages."""

    def run(*arguments, model="m", status=0):
        try:
            main([*arguments, "--model", model])
        except SystemExit as ending:
            assert ending.code == status
        else:
            assert status == 0
        return capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    archive = (
        {"id": f"{topic}{n}", "text": f"{text} {n}.", "keywords": [topic]}
        for topic, text in TOPICS.items()
        for n in range(4)
    )
    write("archive.jsonl", *archive)
    write("new.jsonl", {"id": "new", "text": "Bread dough in a hot oven."})
    assert "12 documents added" in run("train", "archive.jsonl").err
    return run


def records(run, *arguments, **options):
    output = run(*arguments, "--format", "jsonl", **options).out
    return [json.loads(line) for line in output.splitlines()]


def best(run, **options):
    [result] = records(run, "suggest", "new.jsonl", "--limit", "1", "--closed", **options)
    return result["keywords"][0]["keyword"]


def test_train_reports_updates(run):
    write("more.jsonl", {"id": "baking0", "text": "Rye bread", "keywords": ["rye"]})
    assert "apart from an unrelated one" in run("train", "more.jsonl").err
    assert "import more.jsonl: 1 added, 1 kept apart" in run("undo").err
    assert "as baking0~" in run("learn", "more.jsonl").err
    run("undo")
    assert "1 document updated" in run("train", "more.jsonl", "--replace").err
    versions = records(run, "export", "--versions", "baking0")
    assert [version["keywords"] for version in versions] == [["baking"], ["rye"]]
    assert [d["id"] for d in records(run, "keywords", "documents", "RYE")] == ["baking0"]
    assert "1 document unchanged" in run("train", "more.jsonl").err
    assert run("train").err == "m knows 4 keywords from 12 documents.\n"


def test_bad_input_makes_no_folder(run):
    Path("bad.jsonl").write_text('{"text": "good"}\n{"text": \n')
    assert "line 2" in run("train", "bad.jsonl", model="fresh", status=1).err
    assert "no document has keywords" in run("learn", "new.jsonl", model="fresh", status=1).err
    assert "no model here" in run("suggest", "new.jsonl", model="fresh", status=1).err
    assert not Path("fresh").exists()


def test_a_vocabulary_gives_uris_their_labels(run):
    write("uris.jsonl", {"text": "Bread dough in a hot oven.", "keywords": ["http://x.org/1"]})
    assert "no label for 1 URI" in run("train", "uris.jsonl", model="u").err
    Path("subjects.tsv").write_text("<http://x.org/1>\tBakery\n")
    assert "1 concept" in run("train", "--vocabulary", "subjects.tsv", model="u").err
    assert best(run, model="u") == "Bakery"


def test_learn_history_and_undo(run):
    decisions = ({"id": f"baking{n}", "keywords": ["ovens"]} for n in range(4))
    write("decisions.jsonl", *decisions)
    assert "decisions 1 to 4" in run("learn", "decisions.jsonl", "--editor", "李").err
    assert "bread 3. (baking3): +ovens" in run("history", "--search", "李", "--limit", "1").out
    assert "decision 4" in run("undo").err
    assert run("undo", "2-9").err.count("Undid") == 2
    assert [d["undone"] for d in records(run, "history")] == [True, True, True, False]
    assert "not a decision's number" in run("undo", "last", status=1).err


def test_keywords_are_tidied(run):
    write("more.jsonl", {"text": "Rules for packets", "keywords": ["firewalls"]})
    run("learn", "more.jsonl")
    assert [(p["keyword"], p["into"]) for p in records(run, "keywords", "propose")] == [
        ("firewalls", "firewall")
    ]
    run("keywords", "decline", "firewalls", "--into", "firewall")
    assert records(run, "keywords", "propose") == []
    run("keywords", "merge", "firewalls", "--into", "firewall")
    assert "5         0  firewall  firewalls" in run("keywords").out
    assert "merged" in run("info").out
    run("keywords", "rename", "baking", "烘焙")
    assert best(run) == "烘焙"
    run("keywords", "block", "烘焙")
    assert [k["label"] for k in records(run, "keywords", "list", "--blocked")] == ["烘焙"]
    run("keywords", "unblock", "baking")
    assert best(run) == "烘焙"


def test_keywords_stay_text_on_a_terminal_and_in_a_spreadsheet(run):
    run("keywords", "rename", "baking", "=1+1\x1b[2J")
    assert "\x1b" not in run("keywords").out + run("history").out
    rows = csv.reader(io.StringIO(run("keywords", "--format", "csv").out))
    assert "'=1+1\x1b[2J" in [row[0] for row in rows]


def test_export_and_restore(run):
    run("keywords", "rename", "baking", "bread")
    run("export", "--output", "backup.jsonl.gz")
    assert "Restored" in run("train", "backup.jsonl.gz", model="twin").err
    assert records(run, "history", model="twin") == records(run, "history")
    assert best(run, model="twin") == "bread"
    assert "empty model" in run("train", "backup.jsonl.gz", status=1).err
    assert records(run, "export", "--documents")[4]["keywords"] == ["bread"]
    assert "would replace" in run("export", "--output", "m/archive.sqlite", status=1).err


def test_remove_and_info(run):
    assert "Removed 2 documents" in run("remove", "baking0", "数据库1").err
    [info] = records(run, "info")
    assert (info["documents"], info["keywords"]) == (10, 3)


def test_a_document_may_be_named_by_its_file_even_when_that_is_gone(run):
    Path("post.md").write_text("A loaf needs time.")
    run("train", "post.md")
    Path("post.md").unlink()
    assert "A loaf needs time." in run("export", "--versions", "post.md").out
    assert "Removed 1 document " in run("remove", "post.md").err
    assert "A loaf needs time." not in run("export").out


def test_what_leaves_a_header_leaves_the_archive_unless_another_source_gave_it(run):
    def stored():
        return records(run, "export", "--documents")[-1]

    Path("post.md").write_text("---\ntitle: Loaf\ntags: [rye]\n---\nA loaf needs time.")
    run("train", "post.md")
    write("more.jsonl", {"id": stored()["id"], "title": "Loaf", "category": "Food"})
    run("train", "more.jsonl")
    Path("post.md").write_text("---\ntitle: Loaf\ntags: []\n---\nA loaf needs time.")
    assert "1 document updated" in run("train", "post.md").err
    assert (stored()["keywords"], stored()["category"]) == ([], "Food")
    assert "1 document unchanged" in run("train", "post.md").err
    run("undo")
    assert stored()["keywords"] == ["rye"]


def test_audit(run):
    write("bare.jsonl", {"id": "bare", "text": TOPICS["baking"]})
    run("train", "bare.jsonl")
    finding = records(run, "audit", "--threshold", "0.3")[0]
    assert (finding["id"], finding["keyword"], finding["problem"]) == ("bare", "baking", "missing")


def test_an_option_that_would_do_nothing_is_refused(run):
    assert "--method hybrid" in run("suggest", "new.jsonl", "--share", "0.6", status=1).err
    assert "--vocabulary" in run("train", "--label-language", "zh", status=1).err


def test_the_encoding_of_a_vocabulary_can_be_named(run):
    Path("terms.txt").write_text("茶\n", "big5")
    run("train", "--vocabulary", "terms.txt", "--encoding", "big5")
    assert "茶" in run("keywords").out


def test_a_published_post_whose_file_is_gone_is_named(run):
    Path("site").mkdir()
    for name, header in (("kept", ""), ("deleted", ""), ("draft", "draft: true")):
        Path(f"site/{name}.md").write_text(f"---\ntitle: {name}\n{header}\n---\nOn {name}.")
    assert "gone" not in run("train", "site").err
    Path("site/deleted.md").unlink()
    Path("site/draft.md").unlink()
    assert "1 published document whose file is gone: site/deleted.md@" in run("train", "site").err


@pytest.fixture
def blog(run):
    Path("site").mkdir()
    for name in ("sencha", "matcha", "bancha", "gyokuro", "hojicha"):
        text = f"Steep green tea leaves in cool water. Pour {name} from a clay teapot."
        Path(f"site/{name}.md").write_text(f"---\ntitle: {name}\ntags: [tea]\n---\n{text}")
    run("train", "site")


def linked(run, folder):
    found = records(run, "related", folder)
    assert all(post["title"] != each["title"] for each in found for post in each["related"])
    return {post["title"] for each in found for post in each["related"]}


@pytest.mark.parametrize("folder", ["site", "checkout"])
def test_a_deleted_post_is_never_linked_and_can_be_withdrawn(run, blog, folder):
    if folder != "site":
        shutil.move("site", folder)
    Path(folder, "matcha.md").unlink()
    with Path(folder, "sencha.md").open("a") as post:
        post.write(" Drink it.")
    left = {"sencha", "bancha", "gyokuro", "hojicha"}
    assert linked(run, folder) == left
    assert "1 published document whose file is gone" in run("train", folder).err
    assert linked(run, folder) == left
    Path(folder, "bancha.md").rename(Path(folder, "renamed.md"))
    assert "4 documents unchanged, 1 document withdrawn" in run("train", folder, "--prune").err
    assert "matcha" not in linked(run, f"{folder}/sencha.md")
    run("undo")
    assert "matcha" in linked(run, f"{folder}/sencha.md")


@pytest.mark.parametrize("header", ["---\ntitle: matcha\n---", "# matcha"])
def test_a_pruned_post_comes_back_with_its_file(run, blog, header):
    Path("site/matcha.md").write_text(f"{header}\nSteep green tea leaves in cool water.")
    run("train", "site")
    Path("site/matcha.md").rename("matcha.md")
    run("train", "site", "--prune")
    Path("matcha.md").rename("site/matcha.md")
    assert "1 document added" in run("train", "site").err
    assert "matcha" in linked(run, "site")


def test_keywords_are_listed_in_the_label_language(run):
    Path("terms.csv").write_text("label_en,label_de\nbaking,Backen\n")
    run("train", "--vocabulary", "terms.csv")
    listed = {each["label"] for each in records(run, "keywords", "--label-language", "de")}
    assert listed == {"Backen", "firewall", "数据库"}
    assert "no labels in 'fi'" in run("keywords", "--label-language", "fi", status=1).err
