"""Decisions refer to keywords, not to their names, so that each can be undone alone."""

import random
from contextlib import suppress

import pytest

from keywright import Concept, Document, Model
from keywright.errors import InputError


def test_undoing_a_rename_while_it_is_being_fitted_takes_effect(model, other, ledger, suggested):
    model.rename("firewall", "filter")
    ledger.while_fitting = other.undo
    model.train()
    with Model.open(model.path) as restarted:
        assert suggested(other, "port") == suggested(restarted, "port") == ["firewall"]
    assert ledger.fits == 2


def test_what_was_done_under_the_new_name_applies_to_the_old_one(model):
    rename = model.rename("bread", "loaves")
    assert model.learn(Document(id="c", keywords=["Loaves"]))[0].keywords == ("Loaves",)
    model.train([Document("rye", id="d", keywords=["loaves"])])
    model.merge("cakes", into="loaves")
    model.block("loaves")
    model.undo(rename.number)
    assert [(k.label, k.documents, k.blocked) for k in model.keywords(limit=1)] == [
        ("bread", 4, True)
    ]
    assert model.keywords("loaves") == []


def test_a_name_that_was_given_up_can_go_to_a_new_keyword_before_a_refit(model, other, suggested):
    model.rename("firewall", "filter")
    model.train()
    model.undo()
    model.learn(Document("coffee", id="d", keywords=["filter"]))
    assert (suggested(other, "port"), suggested(other, "coffee")) == (["firewall"], ["filter"])
    model.block("firewall")
    assert (suggested(other, "port"), suggested(other, "coffee")) == ([], ["filter"])


def test_saving_a_documents_own_tags_during_a_merge_keeps_them_its_own(model):
    merge = model.merge("bread", into="cakes")
    model.learn(model.document("a"))
    model.learn(Document("rye", id="d", keywords=["cakes"]), given=["bread"])
    model.learn(Document("tart", id="e", keywords=["cakes"]))
    model.undo(merge.number)
    assert [model.document(id).keywords for id in "ade"] == [
        ("baking", "bread"),
        ("bread",),
        ("cakes",),
    ]


@pytest.mark.parametrize("blocked", ["bread", "cakes"])
def test_a_merge_neither_lifts_nor_spreads_a_block(model, blocked):
    model.block(blocked)
    with pytest.raises(InputError, match=f"'{blocked}' is blocked"):
        model.merge("bread", into="cakes")
    unblock = model.unblock(blocked)
    merge = model.merge("bread", into="cakes")
    with pytest.raises(InputError, match=f"Undo {merge.number} first"):
        model.undo(unblock.number)


def test_two_keywords_never_end_with_one_name(model):
    merge = model.merge("bread", into="cakes")
    rename = model.rename("cakes", "bread")
    with pytest.raises(InputError, match=f"Undo {rename.number} first"):
        model.undo(merge.number)


def test_a_merged_concept_keeps_its_translations_and_uri(model):
    bread = Concept("bread", uri="urn:x/bread", translations={"zh": "面包", "de": "Brot"})
    model.train(
        vocabulary=[bread, Concept("cakes", uri="urn:x/cakes", translations={"zh": "蛋糕"})]
    )
    model.merge("bread", into="cakes")
    merged = model.vocabulary().concept("urn:x/bread")
    assert (merged.uri, merged.translations) == ("urn:x/cakes", {"zh": "蛋糕", "de": "Brot"})
    for name in ("面包", "Brot", "urn:x/bread"):
        assert [(k.label, k.matched) for k in model.keywords(name)] == [("cakes", name)]


KEYWORDS = ["k0", "k1", "k2", "k3", "k4", "k5"]


def state(model):
    documents = {d.id: (set(d.keywords), set(d.rejected)) for d in model.documents()}
    keywords = {
        k.label: (k.documents, k.rejections, set(k.synonyms), k.blocked) for k in model.keywords()
    }
    return documents, keywords


def carried_out(model, change):
    """A change names keywords by the names that they first had, and is made with today's."""
    action, name, firsts = change
    *others, last = labels = [model.vocabulary().label(first) for first in firsts]
    if action == "review":
        return model.learn(Document(id=name, keywords=others, rejected=[last]))[0]
    if action == "rename":
        return model.rename(last, name)
    return model.merge(*others, into=last) if action == "merge" else getattr(model, action)(*labels)


def random_change(model, chance, step):
    vocabulary = model.vocabulary()
    listed = sorted({vocabulary.first_name(keyword) for keyword in KEYWORDS})
    action = chance.choice(["review", "review", "rename", "merge", "block", "unblock"])
    count = min(len(listed), {"review": 3, "merge": 2}.get(action, 1))
    name = chance.choice("xyz") if action == "review" else f"name{step}"
    return action, name, chance.sample(listed, count)


@pytest.mark.parametrize("seed", range(20))
def test_any_run_gives_what_its_standing_changes_give(tmp_path, ledger, suggested, seed):
    """Each keyword has a document of its own, with its first name as text. Reviews go to others."""
    archive = [Document(keyword, id=keyword, keywords=[keyword]) for keyword in KEYWORDS]
    archive += [Document(id, id=id) for id in "xyz"]
    chance, standing = random.Random(seed), {}
    with Model.open(tmp_path / "run", create=True) as model, Model.open(model.path) as other:
        model.train(archive)
        for step in range(35):
            editor, what = chance.choice([model, other]), chance.random()
            with suppress(InputError):
                if what < 0.1:
                    editor.train()
                elif what < 0.4 and standing:
                    del standing[editor.undo(chance.choice(list(standing)))[0].number]
                else:
                    change = random_change(editor, chance, step)
                    if change[0] != "review" or is_unambiguous(editor, change, standing):
                        standing[carried_out(editor, change).number] = change
            vocabulary = other.vocabulary()
            for keyword in KEYWORDS:
                allowed = [] if vocabulary.is_blocked(keyword) else [vocabulary.label(keyword)]
                assert suggested(other, keyword) == allowed
        with Model.open(tmp_path / "replayed", create=True) as replayed:
            replayed.train(archive)
            for change in standing.values():
                with suppress(InputError):  # such as an unblock whose block was undone
                    carried_out(replayed, change)
            with Model.open(model.path) as fresh:
                assert state(model) == state(other) == state(fresh) == state(replayed)


def is_unambiguous(model, review, standing):
    """A merged keyword's label means the member that a document has, which no replay can know."""
    _, id, firsts = review
    label = model.vocabulary().label
    had = {k for action, name, keywords in standing.values() if name == id for k in keywords}
    return all(k == first or label(k) != label(first) for k in had for first in firsts)
