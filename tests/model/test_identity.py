"""One rule says which document is meant, whichever way it comes in."""

import random
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from keywright import Document
from keywright.errors import InputError
from keywright.store.queue import Queue

HARBOUR = Document("The harbour board will dredge the channel in spring.", "Editorial", "7")
ORCHARD = Document("The orchard lost a third of its pears to frost.", "Editorial", "7")


def queue_and_review(model, documents):
    with closing(Queue(model.connect())) as queue:
        numbers = queue.add(documents, [0.0] * len(documents), "table.csv")
        model.learn([queue.find(number)[1] for number in numbers if number])


WAYS = {
    "train": lambda model, documents: model.train(documents),
    "learn": lambda model, documents: model.learn(documents),
    "queue": queue_and_review,
}


@pytest.fixture(params=WAYS)
def give(request, empty):
    return lambda *documents: WAYS[request.param](empty, documents)


def texts(model):
    return sorted(document.text for document in model.documents())


@pytest.mark.parametrize("first", WAYS)
def test_an_unrelated_text_under_a_bare_id_replaces_nothing(empty, first, give):
    WAYS[first](empty, [replace(HARBOUR, keywords=["ports"])])
    for _ in range(2):
        give(replace(ORCHARD, keywords=["fruit"]))
        assert [(d.text, d.keywords) for d in empty.documents()] in (
            [(HARBOUR.text, ("ports",)), (ORCHARD.text, ("fruit",))],
            [(ORCHARD.text, ("fruit",)), (HARBOUR.text, ("ports",))],
        )
    assert empty.document("7").text == HARBOUR.text
    give(replace(ORCHARD, text=f"{ORCHARD.text} Apples were spared."))
    assert texts(empty) == [HARBOUR.text, f"{ORCHARD.text} Apples were spared."]


MINUTES = "The chair opened the meeting and the accounts were approved. It then turned to {}."
FOOTER = "Subscribe to our letter for more stories like this one every week."


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        (("Green tea is steamed.", "Tea"), ("Green tea is pan-fired.", "Tea"), True),
        (
            ("Green tea is steamed and rolled.", "Tea"),
            ("Green tea is steamed and rolled.", "茶"),
            True,
        ),
        (
            ("绿茶要用八十度左右的水冲泡。", ""),
            ("绿茶要用八十五度左右的水冲泡，不宜久焖。", ""),
            True,
        ),
        (("Green tea is steamed.", "Tea"), ("", "Tea"), True),
        (("", "Tea"), ("Green tea is steamed.", "Tea"), True),
        (("绿茶要用八十度左右的水冲泡。", "社论"), ("地铁票价从四月起上调一成。", "社论"), False),
        (
            ("This week we visit a dairy and its cows.", ""),
            ("This week we read three novels.", ""),
            False,
        ),
        (("", "A history of the tram"), ("", "Keeping bees in town"), False),
        (("No abstract available.", "Trams"), ("No abstract available.", "Bees"), False),
        ((MINUTES.format("rent"), "May 2023"), (MINUTES.format("bins"), "May 2024"), False),
        (
            (f"Fares rise in May. {FOOTER}", "Trams"),
            (f"Hives swarm early now. {FOOTER}", "Bees"),
            False,
        ),
    ],
)
def test_what_counts_as_another_version(empty, old, new, same):
    empty.add([Document(*old, "A1")])
    empty.add([Document(*new, "A1")])
    assert empty.info().documents == 2 - same


@pytest.mark.parametrize(
    "id", ["https://a.example/1", "a.example/?p=1", "10.1000/182", "urn:x:1", "posts/tea.md"]
)
def test_an_address_names_one_document_whatever_its_text(empty, give, id):
    give(replace(HARBOUR, id=id))
    give(replace(ORCHARD, id=id))
    assert texts(empty) == [ORCHARD.text]
    assert HARBOUR.text in [version.text for version in empty.versions(id)]


@pytest.mark.parametrize("id", ["7", "2024/7", "https://a.example/show"])
def test_rows_that_share_an_id_are_all_kept(empty, give, id):
    for _ in range(2):
        give(replace(HARBOUR, id=id), replace(ORCHARD, id=id))
        assert texts(empty) == [HARBOUR.text, ORCHARD.text]


def test_ids_that_the_user_gave_are_never_merged(empty, give):
    give(HARBOUR, replace(HARBOUR, id="8"))
    give(replace(HARBOUR, id="9"))
    assert len(texts(empty)) == 3


def test_a_missing_field_keeps_its_value_and_a_cleared_one_does_not(empty, give):
    full = replace(HARBOUR, category="Town", comments=("Good",), published=False, url="u")
    give(full)
    give(Document(title="Editorial", id="7", keywords=["ports"]))
    assert empty.document("7") == replace(full, keywords=("ports",))
    give(Document(title="Editorial", id="7", cleared=["comments", "category"], published=True))
    assert empty.document("7") == replace(HARBOUR, keywords=("ports",), url="u")
    with pytest.raises(InputError, match="'colour' is no field"):
        give(replace(HARBOUR, cleared=["colour"]))


@pytest.mark.parametrize("way", ["train", "learn"])
def test_the_user_can_ask_for_a_replacement_and_take_it_back(empty, way):
    empty.train([replace(HARBOUR, keywords=["ports"], comments=["Good"])])
    empty.learn(Document(id="7", keywords=["dredging"]))
    before = list(empty.documents())
    getattr(empty, way)([replace(ORCHARD, keywords=["fruit"])], replace=True)
    assert list(empty.documents()) == [replace(ORCHARD, keywords=("fruit",))]
    empty.undo()
    assert list(empty.documents()) == before


def test_a_replaced_text_does_not_come_back_under_the_others_keywords(empty):
    empty.train([HARBOUR])
    number = empty.train([ORCHARD], replace=True).decision
    [review] = empty.learn(Document(id="7", keywords=["fruit"]))
    with pytest.raises(InputError, match=f"Undo {review.number} first"):
        empty.undo(number)
    empty.undo(number, review.number)
    assert list(empty.documents()) == [HARBOUR]


def test_an_import_that_changes_documents_is_in_the_history_and_can_be_undone(
    model, other, suggested
):
    before = list(model.documents())
    assert model.history() == []
    edited = Document("oven bread and rye", id="a", keywords=["rye"])
    training = model.train(
        [edited, Document("comet", id="d"), Document("stars", id="c")], source="x"
    )
    [entry] = model.history(document="a")
    assert (entry.number, entry.action, entry.source) == (training.decision, "import", "x")
    assert entry.counts == {"added": 2, "updated": 1, "kept_apart": 1}
    assert model.document(*training.twins).text == "stars"
    assert "rye" in suggested(other, "oven")
    model.undo()
    assert list(model.documents()) == before
    assert "rye" not in suggested(other, "oven")
    assert "undone" in model.refit_advice()


def test_an_import_can_be_undone_beneath_later_ones(model):
    first = model.train([Document("oven bread, edited", id="a", category="X")]).decision
    model.train([Document(id="a", keywords=["rye"])])
    model.undo(first)
    stored = model.document("a")
    assert (stored.text, stored.category, stored.keywords) == ("oven bread", "", ("rye",))


def test_a_reviewed_document_outlives_the_undoing_of_its_import(empty):
    number = empty.add([replace(HARBOUR, keywords=["ports"])], editor="desk").decision
    empty.learn(Document(id="7", keywords=["dredging"]))
    empty.undo(number)
    assert list(empty.documents()) == [replace(HARBOUR, keywords=("dredging",))]


def test_an_imported_document_outlives_the_undoing_of_its_review(empty):
    empty.learn(HARBOUR)
    empty.train([HARBOUR])
    empty.undo(1)
    assert texts(empty) == [HARBOUR.text]


@pytest.mark.parametrize("seed", range(15))
def test_no_text_that_was_acknowledged_becomes_unreachable(empty, seed):
    """And a text is only ever displaced by a version of itself, unless the user asks."""
    chance, given = random.Random(seed), set()

    def document():
        story = chance.choice("pqrs")
        words = [f"{story}{n}" for n in range(12)] + [f"edit{chance.randrange(99)}"]
        title = chance.choice(["", "Editorial"])
        return Document(" ".join(words), title, chance.choice("123"), [chance.choice("kl")])

    def stories():
        return {d.id: d.text[0] for d in empty.documents()}

    with closing(Queue(empty.connect())) as queue:
        for _ in range(40):
            step = chance.choice(["add", "learn", "queue", "review", "undo", "replace", "fit"])
            batch, before = [document() for _ in range(chance.randint(1, 3))], stories()
            if step in ("add", "learn"):
                getattr(empty, step)(batch)
            elif step == "replace":
                chance.choice([empty.add, empty.learn])(batch, replace=True)
            elif step == "queue":
                queue.add(batch, [0.0] * len(batch), "")
            elif step == "review":
                empty.learn([document for _, document in queue.documents("waiting")][:2])
            elif step == "fit":
                empty.train()
            else:
                with suppress(InputError):
                    empty.undo(chance.randint(1, len(empty.history()) + 1))
            if step in ("add", "learn", "queue", "replace"):
                given |= {document.text for document in batch}
            if step in ("add", "learn"):
                assert {d.text[0] for d in batch} <= set(stories().values())
            if step not in ("undo", "replace"):
                assert before.items() <= stories().items()
        ids = {d.document for d in empty.history()} | stories().keys()
        ids |= {item.id for state in ("waiting", "reviewed") for item, _ in queue.documents(state)}
    ids |= {line.split('"')[5] for line in empty.export() if line.startswith('{"document"')}
    assert given == {version.text for id in ids for version in empty.versions(id)}
