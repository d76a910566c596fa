"""What several editors need of one model: no lost update, and a history that they can search."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from keywright import Document
from keywright.errors import ConflictError
from keywright.store import history


def test_a_review_of_a_document_that_changed_meanwhile_is_refused(model, other):
    seen = model.revision()
    other.learn(Document(id="a", rejected=["bread"]))
    other.train([Document("oven cake, edited", id="b")])
    for id in "ab":
        with pytest.raises(ConflictError, match=f"'{id}'"):
            model.learn([Document(id="c"), Document(id=id, keywords=["bread"])], seen=seen)
    assert model.history(document="c") == []
    model.learn([Document(id="c", keywords=["x"]), Document(id="c", keywords=["y"])], seen=seen)
    model.learn(Document(id="a", keywords=["bread"]), seen=model.revision())


@pytest.mark.parametrize(
    "theirs",
    [
        lambda model: model.merge("bread", into="baking"),
        lambda model: model.rename("bread", "loaves"),
        lambda model: model.block("bread"),
    ],
)
@pytest.mark.parametrize(
    "ours",
    [
        lambda model, **seen: model.block("bread", **seen),
        lambda model, **seen: model.rename("bread", "rolls", **seen),
        lambda model, **seen: model.merge("cakes", into="bread", **seen),
        lambda model, **seen: model.decline("bread", "cakes", **seen),
    ],
)
def test_an_edit_of_a_keyword_that_changed_meanwhile_is_refused(model, other, theirs, ours):
    seen = model.revision()
    theirs(other)
    with pytest.raises(ConflictError, match="'bread'"):
        ours(model, seen=seen)
    model.block("firewall", seen=seen)
    other.undo(1)
    ours(model, seen=seen)


def test_a_block_does_not_reach_what_was_merged_in_meanwhile(model, other):
    seen = model.revision()
    other.merge("bread", into="baking")
    with pytest.raises(ConflictError):
        model.block("baking", seen=seen)
    model.merge("cakes", into="baking", seen=seen)


def test_a_name_means_what_it_meant_when_the_editor_saw_it(model, other):
    other.rename("bread", "loaves")
    seen = model.revision()
    other.undo()
    model.learn(Document(id="c", keywords=["loaves"]), seen=seen)
    assert model.document("c").keywords == ("firewall", "bread")


def test_a_declined_proposal_is_kept_in_the_model_and_can_be_restored(model, other):
    model.learn(Document(id="c", keywords=["cake"]))
    [proposal] = other.propose_merges()
    decision = model.decline(proposal.into, proposal.keyword, editor="李")
    model.rename("cake", "Cake")
    assert (other.propose_merges(), other.declined()) == ([], [decision])
    other.undo(decision.number)
    assert (len(model.propose_merges()), model.declined()) == (1, [])


def test_the_history_is_searched_and_filtered(model):
    section = Document("冲泡的水温", "綠茶", "t", ["茶"], headings=["饮品", "綠茶"])
    model.learn(section, source="Drinks.epub", editor="李")
    model.learn(Document(id="a", keywords=["Bread"]), editor="Ann")
    model.rename("bread", "100% rye", editor="Ann")

    def found(**filters):
        return [decision.number for decision in model.history(**filters)]

    first = model.history()[-1]
    assert (first.title, first.source, first.chapter) == ("綠茶", "Drinks.epub", "饮品")
    assert found(search="绿茶") == found(search="drinks 李") == [1]
    assert (found(search="BREAD"), found(search="loaves"), found(search="%")) == ([3, 2], [2], [3])
    assert found(action="review", editor="Ann") == found(before=3, limit=1) == [2]
    assert found(document="a", search="bread", action="review") == [2]
    assert model.editors() == ["Ann", "李"]


def test_progress_counts_no_keyword_that_the_document_had(model):
    verdict = Document(id="a", keywords=["baking", "own", "yeast", "rye"], rejected=["bread", "x"])
    model.learn(verdict, added=["own", "rye"], given={"a": ["OWN"]})
    [day] = model.acceptance()
    assert (day.accepted, day.rejected, day.added) == (1, 1, 1)


def test_progress_is_by_local_days(model, monkeypatch):
    for minute in (10, 20):
        time = datetime(2024, 3, 9, 18, minute, tzinfo=UTC).isoformat()
        monkeypatch.setattr(history, "timestamp", lambda time=time: time)
        model.learn(Document(id="a", keywords=[f"k{minute}"]))
    kathmandu = timezone(timedelta(hours=5, minutes=45))
    assert [(day.day.day, day.accepted) for day in model.acceptance()] == [(9, 2)]
    assert [(day.day.day, day.accepted) for day in model.acceptance(kathmandu)] == [(9, 1), (10, 1)]


def test_an_undone_review_is_not_counted_as_reviewed_since_the_fit(model):
    model.learn(Document(id="a", keywords=["x"]))
    model.train()
    model.learn(Document(id="b", keywords=["x"]))
    model.undo(1, 2)
    assert model.info().reviewed_since_fit == 0


def test_a_category_is_spelt_as_the_archive_has_it_and_can_be_emptied_for_good(model):
    model.learn(Document(id="a", category="FOOD"), editor=None)
    model.learn(Document(id="b", cleared=["category"]))
    assert model.train([Document("oven cake", id="b", category="Food")]).unchanged == 1
    assert [model.document(id).category for id in "ab"] == ["Food", ""]
