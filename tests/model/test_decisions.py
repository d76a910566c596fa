import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple
from datetime import UTC, datetime

import pytest

from keywright import Document
from keywright.errors import InputError
from keywright.records import Concept


def test_a_decision_reaches_every_open_model_with_no_refit(model, other, ledger, suggested):
    model.learn(Document("comet", id="d", keywords=["astronomy"]))
    assert suggested(model, "comet") == suggested(other, "comet") == ["astronomy"]
    assert ledger.fits == 1


def test_a_model_grows_from_nothing(empty, suggested):
    assert suggested(empty, "comet") == []
    empty.learn(Document("comet", keywords=["astronomy"]))
    assert suggested(empty, "comet") == ["astronomy"]


def test_a_decision_adds_to_the_document(model):
    model.learn(Document(id="a", keywords=["yeast"], rejected=["BREAD", "cakes"]))
    model.learn(Document(id="a", keywords=["Cakes"], category="Food"))
    assert model.document("a") == Document(
        "oven bread", "Loaves", "a", ("baking", "yeast", "Cakes"), ("BREAD",), "Food", ("Tasty",)
    )


def test_decisions_outlive_a_new_import_of_the_document(model):
    model.learn(
        Document("oven bread 2", id="a", keywords=["yeast"], rejected=["bread"], category="X")
    )
    assert model.history()[0].revised
    model.train([Document("oven bread 3", id="a", keywords=["bread", "flour"], category="Y")])
    assert model.document("a") == Document(
        "oven bread 3", "Loaves", "a", ("flour", "yeast"), ("bread",), "X", ("Tasty",)
    )


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (Document(id="nowhere", keywords=["k"]), "no document 'nowhere'"),
        (Document(keywords=["k"]), "empty"),
        (Document(id="a", keywords=["k"], rejected=["K"]), "both accepted and rejected"),
    ],
)
def test_a_bad_decision_saves_none_of_its_batch(model, bad, message):
    with pytest.raises(InputError, match=message):
        model.learn([Document(id="b", keywords=["k"]), bad])
    assert model.history() == []


def test_history_has_times_and_editors(model):
    started = datetime.now(UTC).replace(microsecond=0)
    model.learn(Document(id="a", keywords=["yeast"]), editor="李")
    model.learn(Document(id="b", rejected=["cakes"]))
    model.block("bread", editor="李")
    assert [d.action for d in model.history()] == ["block", "review", "review"]
    assert [d.number for d in model.history(editor="李")] == [3, 1]
    assert [d.rejected for d in model.history(document="b")] == [("cakes",)]
    assert started <= model.history(1)[0].time <= datetime.now(UTC)


def test_acceptance_counts_standing_reviews_by_day(model):
    model.learn(Document(id="a", keywords=["x", "y", "z"], rejected=["w"]), added=["z"])
    model.learn(Document(id="b", keywords=["x"]))
    model.undo()
    model.block("x")
    assert [astuple(day) for day in model.acceptance()] == [
        (model.history()[-1].time.date(), 2, 1, 1)
    ]


@pytest.mark.parametrize("refit", [False, True])
def test_undo_puts_all_back(model, other, suggested, refit):
    before, answer = list(model.documents()), suggested(other, "oven comet")
    model.learn(Document("oven bread, new", id="a", keywords=["yeast"], rejected=["baking"]))
    model.learn(Document("comet", id="d", keywords=["astronomy"]))
    assert suggested(other, "oven comet") != answer
    if refit:
        model.train()
    assert [d.number for d in model.undo() + model.undo()] == [2, 1]
    assert list(model.documents()) == before
    assert suggested(other, "oven comet") == answer
    assert all(decision.undone for decision in model.history())


def test_undoing_the_first_decision_keeps_the_text_for_the_second(model):
    model.learn(Document("comet", id="d", keywords=["one"]))
    model.learn(Document(id="d", keywords=["two"]))
    model.undo(1)
    assert model.document("d") == Document("comet", id="d", keywords=("two",))


def test_undo_by_editor_leaves_the_others_work(model):
    model.learn(Document(id="a", keywords=["one"]), editor="first")
    model.learn(Document(id="a", keywords=["two"]), editor="second")
    assert model.undo(editor="first")[0].keywords == ("one",)


def test_undo_is_all_or_nothing(model):
    with pytest.raises(InputError, match="no decision to undo"):
        model.undo()
    model.learn([Document(id="a", keywords=["one"]), Document(id="b", keywords=["two"])])
    model.undo(2)
    for numbers, message in (((1, 2), "undone already"), ((1, 10**30), "no decision")):
        with pytest.raises(InputError, match=message):
            model.undo(*numbers)
    assert not model.history()[-1].undone


def test_remove_leaves_no_trace_in_any_file(model, other, suggested):
    def secret(n):
        return f"zqxsecret{n} " * (40 * n + 1)

    filler = [Document("plain " * (n % 50), id=f"filler{n}") for n in range(300)]
    model.train([*filler[:150], Document(secret(0), id="s"), *filler[150:]])
    model.train([Document(secret(9), id="s", keywords=["hidden"])], replace=True)
    model.learn(Document(id="s", comments=[secret(1)], keywords=["hidden"]))
    model.learn(Document(secret(2), id="t", keywords=["hidden"]))
    model.undo()
    assert suggested(other, "zqxsecret9") == ["hidden"]
    model.remove("s", "t")
    assert not [file for file in model.path.iterdir() if b"zqxsecret" in file.read_bytes()]
    assert suggested(other, "zqxsecret9") == []
    assert (other.info().documents, other.history()) == (303, [])


def test_remove_with_an_unknown_id_removes_nothing(model):
    with pytest.raises(InputError, match="no document 'z'"):
        model.remove("a", "z")
    assert model.document("a")


def test_threads_lose_nothing(model):
    def work(n):
        model.learn(Document(f"word{n}", id=f"d{n}", keywords=[f"k{n}"]))
        if n % 15 == 0:
            model.train()
        return model.suggest(f"word{n}")[0].keyword, model.complete(f"k{n}")[0].label

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, range(40))) == [(f"k{n}", f"k{n}") for n in range(40)]
    assert len(model.history()) == 40


def random_step(model, chance):
    def names(most):
        return chance.sample(["k0", "k1", "K1", "k2", "k3", "k4", "k5"], chance.randint(1, most))

    def document():
        text = chance.choice(["", "one", "two"])
        return Document(text, id=chance.choice("abcdef"), keywords=names(3), rejected=names(1))

    steps = {
        lambda: model.learn([document() for _ in range(chance.randint(1, 2))]): 10,
        lambda: model.undo(chance.randint(1, len(model.history()) + 1)): 4,
        lambda: model.rename(*names(1), *names(1)): 3,
        lambda: model.merge(*names(2), into=names(1)[0]): 1,
        lambda: model.train([document()]): 1,
        lambda: model.train(vocabulary=[Concept(*names(1), names(1), chance.choice("uv"))]): 0.5,
        lambda: model.remove(chance.choice("abcdef")): 0.5,
    }
    with suppress(InputError):
        chance.choices(list(steps), list(steps.values()))[0]()


@pytest.mark.parametrize("seed", range(12))
def test_whatever_happens_an_open_model_agrees_with_the_archive(model, other, seed):
    chance = random.Random(seed)
    for _ in range(60):
        random_step(chance.choice([model, other]), chance)
        reader = chance.choice([model, other])
        labels = reader.vocabulary().labels
        stored = {d.id: (d.text, set(labels(d.keywords))) for d in reader.documents()}
        with reader._parts.lend("suggester") as held:
            taught, present = held.part.documents, held.replay.renaming.label
        assert stored.keys() == taught.keys()
        for name, (text, keywords) in stored.items():
            assert taught[name]["text"] == text
            # Until a refit, a merge can join a keyword that a document has to one it rejected.
            disputed = set(labels(map(present, taught[name]["rejected"])))
            accepted = set(labels(map(present, taught[name]["keywords"])))
            assert accepted - disputed == keywords - disputed
        counts = {labels([k.label]).popitem()[0]: k.documents for k in reader.keywords()}
        for key, count in counts.items():
            assert count == sum(key in keywords for _, keywords in stored.values())
