"""What a programmer may give by mistake gets a message that names it."""

from pathlib import Path

import pytest

from keywright import Document, KeywrightError, Model, Suggestion, read


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda model: model.suggest_many(None), "NoneType is not a document"),
        (lambda model: model.suggest(Path("a.txt")), "keywright.read"),
        (lambda model: model.suggest(Document(1.5)), "`text` must be a str"),
        (lambda model: model.suggest(Document("x", comments="hello")), "list of texts"),
        (lambda model: model.train("archive.jsonl"), "keywright.read"),
        (lambda model: model.train({"story": "x"}), "no text or title among 'story'"),
        (lambda model: model.train(vocabulary="terms.ttl"), "read_vocabulary"),
        (lambda model: model.learn([7]), "position 0: a value of type int is not a document"),
        (lambda model: model.remove(["a"]), "argument of its own"),
        (lambda model: model.block(["a", "b"]), "argument of its own"),
        (lambda model: model.undo("1"), "not of type int"),
        (lambda model: read(["a.csv"]), "one path"),
        (lambda model: read("a.csv", text_field=["a", "b"]), "commas"),
    ],
)
def test_a_wrong_type_is_named_and_changes_nothing(model, call, said):
    with pytest.raises(KeywrightError, match=said):
        call(model)
    assert (model.info().documents, model.history()) == (3, [])


def test_what_can_only_mean_one_thing_is_taken(model, suggested):
    assert model.train(Document("rye"), ["spelt"]).added == model.train(["oats"]).added == 1
    assert [keyword.label for keyword in model.keywords("spelt")] == ["spelt"]
    assert suggested(model, Document("port", title=None)) == ["firewall"]
    [decision] = model.learn(Document(id="a", keywords=["rye", "rye bread"]), added="rye bread")
    assert decision.added == ("rye bread",)


def test_a_path_is_pointed_to_open():
    with pytest.raises(TypeError, match=r"Model\.open\('m'\)"):
        Model("m")


def test_reprs_leave_out_what_says_nothing():
    assert repr(Document("x", published=False)) == "Document(text='x', published=False)"
    assert repr(Suggestion("a", 0.0, known=False)) == (
        "Suggestion(keyword='a', score=0.0, known=False)"
    )
