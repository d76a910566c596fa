"""What editors see, with the real suggester behind the model."""

import random
import shutil
from dataclasses import replace

import pytest

from keywright import Document, Model

TOPICS = {
    "networking": "firewall packet port rule traffic router subnet gateway protocol switch",
    "baking": "oven bread dough flour yeast crust loaf starter butter pastry",
    "astronomy": "telescope galaxy orbit planet comet nebula lens eclipse star moon",
    "gardening": "soil compost seed weed shovel tomato root mulch pruning hedge",
    "sailing": "mast keel harbour anchor tide rudder deck regatta hull knot",
    "数据库": "索引 查询 事务 主键 存储 备份 日志 表格 字段 缓存",
}
BEES = "hive honey queen swarm nectar pollen wax drone apiary comb"


def about(words, name, **fields):
    text = ", ".join(random.Random(name).sample(words.split(), 8))
    return Document(f"{text}.", f"Notes {name}", name, url=f"https://example.org/{name}", **fields)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    archive = [about(TOPICS[t], f"{t}{n}", keywords=[t]) for t in TOPICS for n in range(20)]
    archive[0] = replace(archive[0], keywords=["baking"])
    archive[20] = replace(archive[20], keywords=[])
    with Model.open(tmp_path_factory.mktemp("trained"), create=True) as model:
        model.train(archive)
    return model.path


@pytest.fixture
def real(trained, tmp_path):
    with Model.open(shutil.copytree(trained, tmp_path / "real")) as model:
        yield model


def test_a_keyword_accepted_thrice_is_suggested_though_the_text_lacks_it(real, suggested):
    real.learn([about(BEES, f"bees{n}", keywords=["beekeeping"]) for n in range(3)])
    assert "beekeeping" in suggested(real, about(BEES, "fourth"), limit=3)


def test_a_keyword_rejected_thrice_drops_only_for_documents_like_those(real, suggested):
    def score():
        return sum(s.score for s in real.suggest(about(mixed, "fourth")) if s.keyword == "baking")

    mixed = "hive honey queen swarm nectar oven dough flour yeast"
    before = score()
    real.learn([about(mixed, f"bees{n}", rejected=["baking"]) for n in range(3)])
    assert score() < before / 5
    assert suggested(real, about(TOPICS["baking"], "bread"))[0] == "baking"


def test_a_blocked_phrase_does_not_come_back_as_its_plural(real, suggested):
    text = "Solar panels are cheap. Solar panels face south. Installers clean solar panels."
    plural = next(k for k in suggested(real, text) if k.endswith("panels"))
    real.block(plural.removesuffix("s"))
    assert plural not in suggested(real, text)


def test_merged_keywords_share_their_places_in_the_text(real):
    real.merge("sailing", into="gardening")
    best = real.suggest("Gardening or sailing? Soil and compost, or mast and keel.")[0]
    assert (best.keyword, list(best.spans)) == ("gardening", [(0, 9), (13, 20)])


def test_reasons_name_their_documents(real):
    example = real.suggest(TOPICS["sailing"], explain=True)[0].why.documents[0]
    assert (example.title, example.url[-len(example.id) :]) == (f"Notes {example.id}", example.id)


def test_a_removed_documents_words_leave_the_arrays(real):
    real.train([Document("Zqxsecret plans, zqxsecret maps.", id="s", keywords=["zqxlabel"])])
    real.remove("s")
    assert not [file for file in real.path.iterdir() if b"zqx" in file.read_bytes().lower()]


def test_processes_give_the_same_results(real):
    real.learn(about(BEES, "bees", keywords=["beekeeping"]))
    real.rename("sailing", "boats")
    documents = [about(BEES, "new"), about(TOPICS["sailing"], "newer")]
    assert list(real.suggest_many(documents, jobs=2)) == list(real.suggest_many(documents))


def test_audit_finds_what_was_planted_until_an_editor_settles_it(real):
    def findings():
        return {(f.id, f.keyword, f.problem) for f in real.audit(0.6)}

    assert findings() >= {
        ("networking0", "baking", "doubtful"),
        ("networking0", "networking", "missing"),
        ("baking0", "baking", "missing"),
    }
    real.learn(Document(id="networking0", keywords=["baking"], rejected=["networking"]))
    assert {name for name, _, _ in findings()} == {"baking0"}
