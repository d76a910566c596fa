import pickle
import threading
from dataclasses import astuple
from types import SimpleNamespace

import numpy as np
import pytest

from keywright import Document, Model
from keywright.errors import InputError
from keywright.model.parts import PARTS
from keywright.records import Concept


def test_train_adds_updates_and_never_drops(model):
    same, changed = model.document("a"), Document("oven cake and pie", "Pies", "b", ["pies"])
    training = model.train([same, changed, Document("comet", id="d")])
    assert astuple(training)[:5] == (1, 1, 1, 0, 0)
    assert {d.id for d in model.documents()} == set("abcd")
    assert model.document("b").keywords == ("pies",)


def test_every_field_comes_back(empty):
    document = Document(
        "text\0", "标题", "x", ("k",), ("r",), "A/B", ("c",), {"Funny": 2}, "u", ("h",), False
    )
    empty.train([document])
    assert empty.document("x") == document


def test_a_document_with_no_id_is_known_by_its_content(empty):
    empty.train([Document("one", keywords=["a"]), Document("two"), Document("one", keywords=["b"])])
    assert [d.keywords for d in empty.documents()] == [("a", "b"), ()]
    assert empty.train([Document("two", keywords=["c"])]).updated == 1


def test_the_later_of_two_versions_with_one_id_wins_and_is_reported(empty):
    assert empty.train([Document("one", id="x"), Document("one more", id="x")]).repeated == 1
    assert empty.document("x").text == "one more"


def test_loose_python_values_are_stored_as_plain_ones(empty):
    loose = Document("cut \ud83d", id=7, keywords=np.array(["a"]), reactions={"Fun": np.int64(2)})
    empty.train([loose])
    assert empty.document("7") == Document("cut \ufffd", "", "7", ("a",), reactions={"Fun": 2})


@pytest.mark.parametrize(
    "bad",
    [
        Document("x", keywords="firewall"),
        Document("x", keywords=[1]),
        Document(3.5, id="x"),
        Document("x", id="\ud83d"),
        Document("x" * 20_000_001),
    ],
)
def test_bad_input_imports_nothing(model, bad):
    with pytest.raises(InputError):
        model.train([Document("good", id="good"), bad], [Concept("new")])
    assert (model.info().documents, model.info().keywords) == (3, 4)


def test_an_interrupted_train_leaves_the_earlier_fit_in_use(model, other, ledger, suggested):
    def interrupt():
        raise KeyboardInterrupt

    ledger.while_fitting = interrupt
    with pytest.raises(KeyboardInterrupt):
        model.train([Document("port", id="c", keywords=["router"])])
    assert suggested(other, "port") == suggested(model, "port") == ["firewall"]
    assert "import" in model.refit_advice()
    model.learn(Document(id="c", keywords=["tcp"]))
    assert suggested(other, "port") == ["router", "tcp"]
    model.train()
    assert not model.refit_advice()


def test_a_model_answers_and_learns_while_it_is_refitted(model, other, ledger, suggested):
    seen = []

    def work():
        model.learn(Document("comet", id="d", keywords=["astronomy"]))
        seen.extend(suggested(model, "comet") + suggested(other, "comet"))

    def meanwhile():
        editor = threading.Thread(target=work)
        editor.start()
        editor.join(20)

    ledger.while_fitting = meanwhile
    model.train([Document("comet", id="e", keywords=["space"])])
    assert seen == ["astronomy", "astronomy"]
    assert suggested(model, "comet") == suggested(other, "comet") == ["astronomy", "space"]


def test_progress_runs_from_nothing_to_all(model):
    shares = []
    model.train(progress=lambda step, share: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_second_part_is_fitted_and_opened_on_its_own(model, ledger, monkeypatch):
    site = type("Site", (ledger,), {"fits": 0})
    monkeypatch.setitem(PARTS, "site", SimpleNamespace(load=lambda: site, effort=1.0))
    with model.part("site") as part, model.part("suggester") as suggester:
        assert part.documents.keys() == suggester.documents.keys() == set("abc")
    assert (site.fits, ledger.fits) == (1, 1)
    model.train([Document("comet", id="d")])
    with model.part("site") as part:
        assert "d" in part.documents


def test_suggest_many_streams_in_order(model):
    taken = []
    endless = (taken.append(n) or Document("oven", id=str(n)) for n in range(10**9))
    results = model.suggest_many(endless, limit=1)
    assert [next(results).id for _ in range(3)] == ["0", "1", "2"]
    assert len(taken) < 2000


def test_a_model_travels_as_its_path_and_is_opened_once(model):
    packed = pickle.dumps(model)
    assert pickle.loads(packed) is pickle.loads(packed)
    assert isinstance(pickle.loads(packed), Model)
    assert pickle.loads(packed).path == model.path


def test_info(model):
    model.learn(Document("comet", id="d", rejected=["baking"], category="Food"))
    model.block("cakes")
    info = model.info()
    assert (info.documents, info.tagged, info.keywords, info.blocked) == (4, 3, 3, 1)
    assert (info.decisions, info.reviewed_since_fit) == (2, 1)
    assert list(info.categories.items()) == [("Food", 2), ("Computing", 1)]
    assert info.size == sum(file.stat().st_size for file in model.path.iterdir())


def test_a_refit_is_advised_after_many_reviews_or_a_merge(model):
    model.learn([Document("x", id=str(n), keywords=["k"]) for n in range(9)])
    assert not model.refit_advice()
    model.learn(Document("x", id="9", keywords=["k"]))
    assert "10 documents" in model.refit_advice()
    model.train()
    model.merge("cakes", into="baking")
    assert "merged" in model.refit_advice()
    model.undo()
    assert not model.refit_advice()


def test_a_commenters_address_is_never_stored(tmp_path):
    with Model.open(tmp_path / "model", create=True) as model:
        model.train([Document("Bees swarm.", id="a", comments=["Mail me: reader@example.org"])])
        assert model.document("a").comments == ("Mail me: […]",)
    files = (path for path in (tmp_path / "model").rglob("*") if path.is_file())
    assert not any(b"example.org" in path.read_bytes() for path in files)
