"""Nothing of an unpublished document appears in an answer about another."""

from contextlib import closing
from dataclasses import replace

import pytest

from keywright import Document
from keywright.errors import InputError
from keywright.store.queue import Queue

POST = "town.example/?p=4"
SECRET = Document("oven closure", "Closure", POST, ["layoffs", "baking"], category="Board")
TRASHED = Document(id=POST, withdrawn=True)


def labels(keywords):
    return [keyword.label for keyword in keywords]


def test_what_only_unpublished_documents_have_is_shown_only_to_the_owner(model):
    model.learn(replace(SECRET, published=False, keywords=["layoffs", "layoff", "baking"]))
    assert labels(model.keywords("layoffs")) == ["layoffs"]
    assert model.complete("lay") == model.keywords("lay", unpublished=False) == []
    assert model.keywords(unpublished=False)[0].documents == 2
    assert [d.id for d in model.carrying("baking", unpublished=False)] == ["a", "b"]
    assert "Board" not in model.info(unpublished=False).categories
    assert (len(model.propose_merges()), model.propose_merges(unpublished=False)) == (1, [])
    assert (model.history()[0].title, model.history(unpublished=False)[0].title) == ("Closure", "")
    assert model.history(search="closure", unpublished=False) == []


def test_renaming_a_private_keyword_does_not_list_it_for_the_suggester(model):
    model.learn(replace(SECRET, published=False))
    model.rename("layoffs", "redundancies")
    model.train()
    with model.part("suggester") as part:
        assert part.concepts == []


@pytest.mark.parametrize("way", ["add", "learn"])
def test_a_draft_is_published_only_by_saying_so(model, way):
    model.train([replace(SECRET, published=False)])
    getattr(model, way)(Document(id=POST, keywords=["plans"]))
    assert model.document(POST).published is False
    getattr(model, way)(Document(id=POST, published=True))
    assert model.document(POST).published is True


@pytest.mark.parametrize("way", ["add", "learn"])
@pytest.mark.parametrize("change", [TRASHED, Document(id=POST, published=False)])
def test_every_part_hears_at_once_of_a_withdrawal_and_its_undoing(model, other, way, change):
    def public():
        with other.part("suggester") as part:
            return POST in part.documents and bool(part.documents[POST]["published"])

    model.train([SECRET])
    assert public()
    getattr(model, way)([change])
    assert not public()
    assert (model.document(POST) is None) == change.withdrawn
    model.undo()
    assert public()


@pytest.mark.parametrize("way", ["add", "learn"])
def test_a_withdrawal_of_something_else_changes_nothing(model, way):
    before = list(model.documents())
    getattr(model, way)([TRASHED, Document("a tram stop moves", id="a", withdrawn=True)])
    assert (list(model.documents()), model.history()) == (before, [])


def test_a_post_comes_back_from_the_trash_with_its_decisions(model):
    model.train([SECRET])
    model.learn(Document(id=POST, keywords=["plans"]))
    assert model.train([TRASHED]).withdrawn == 1
    assert model.train([TRASHED]).withdrawn == 0
    model.train([replace(SECRET, published=True)])
    assert model.document(POST) == replace(SECRET, keywords=("layoffs", "baking", "plans"))


@pytest.mark.parametrize("change", [TRASHED, replace(SECRET, published=False)])
def test_reviewing_a_stale_item_does_not_publish_it_again(model, change):
    with closing(Queue(model.connect())) as queue:
        [number] = queue.add([replace(SECRET, published=True)], [0.0], "")
        model.add([change])
        model.learn(queue.find(number)[1])
    assert model.document(POST).published is False


def stored(model):
    return b"".join(file.read_bytes() for file in model.path.iterdir()).lower()


def test_a_removed_documents_own_keywords_go_with_it_however_they_were_edited(model):
    model.learn(Document("plans", "Zqxtitle", "s", ["zqxone", "zqxtwo", "zqxthree", "loaves"]))
    model.train([Document("plans, zqxmore", id="s")], source="zqxfile.csv")
    model.learn(Document(id="c", keywords=["loaves"]))
    model.rename("zqxone", "zqxfirst")
    model.merge("zqxtwo", "loaves", into="bread")
    model.decline("zqxthree", "cakes")
    model.train()
    model.remove("s")
    assert b"zqx" not in stored(model)
    assert model.document("c").keywords == ("firewall", "bread")
    assert [(d.action, d.keywords) for d in model.history(1)] == [("merge", ("loaves",))]


def test_removal_lifts_no_block_and_parts_no_merge(model):
    model.learn(Document("plans", id="s", keywords=["pastry", "rude word"]))
    model.merge("cakes", into="pastry")
    model.block("rude word")
    model.remove("s")
    assert model.document("b").keywords == ("baking", "pastry")
    assert model.vocabulary().is_blocked("rude word")


def test_a_removal_takes_effect_before_its_refit_and_survives_an_interruption(
    model, other, ledger, suggested
):
    def interrupt():
        assert suggested(other, "port") == []
        raise KeyboardInterrupt

    model.rename("firewall", "zqxfilter")
    ledger.while_fitting = interrupt
    with pytest.raises(KeyboardInterrupt):
        model.remove("c")
    assert (other.document("c"), other.keywords("zqx")) == (None, [])
    model.train([Document("comet", id="c")])
    assert b"zqx" not in stored(model)
    assert b"packet" not in stored(model)
    assert other.document("c") == Document("comet", id="c")


def test_without_a_refit_a_removed_document_is_in_no_answer_and_no_export(model, other, ledger):
    first = model.learn(Document("zqxtext " * 30, "Zqxtitle", "s", ["zqxone", "zqxtwo", "loaves"]))
    model.learn(Document(id="c", keywords=["loaves"]))
    model.rename("zqxone", "zqxfirst")
    model.merge("zqxtwo", "loaves", into="bread")
    fits = ledger.fits
    model.remove("s", refit=False)
    answers = other.history(), other.keywords(), other.versions("s"), other.suggest("zqxtext")
    assert "zqx" not in repr([*answers, *other.export()]).lower()
    with pytest.raises(InputError, match="no decision"):
        model.undo(first[0].number)
    assert (ledger.fits, "Removed" in model.refit_advice()) == (fits, True)
    model.train()
    assert (b"zqx" in stored(model), model.refit_advice()) == (False, "")
    assert [(d.action, d.keywords) for d in model.history(1)] == [("merge", ("loaves",))]
