import pytest

from keywright import Document
from keywright.errors import InputError
from keywright.model import Keyword
from keywright.records import Concept

BAKING = Concept("Baking", ["oven cookery"], "http://example.org/1", "641", {"zh": "烘焙"})


def labels(keywords):
    return [keyword.label for keyword in keywords]


def test_keywords_are_counted_under_their_usual_spelling(model):
    model.learn(Document(id="c", keywords=["BAKING"], rejected=["Bread"]))
    assert model.keywords(limit=2) == [Keyword("baking", 3, 0), Keyword("bread", 1, 1)]
    assert labels(model.keywords("AK")) == ["baking", "cakes"]


def test_completion_prefers_whole_names_then_starts_then_use(model):
    model.train([Document("x", keywords=["wall art", "stone wall", "wall", "walls"])], [BAKING])
    model.block("walls")
    assert labels(model.complete("WALL")) == ["wall", "wall art", "stone wall", "firewall"]
    assert labels(model.complete("烘")) == labels(model.complete("oven c")) == ["Baking"]


@pytest.mark.parametrize("refit", [False, True])
def test_rename(model, other, suggested, refit):
    model.rename("Baking", "烘焙")
    if refit:
        model.train()
    assert suggested(other, "oven") == ["烘焙", "bread", "cakes"]
    model.learn(Document("comet", id="d", keywords=["baking"]))
    assert other.keywords(limit=1) == [Keyword("烘焙", 3, 0, ("baking",))]
    model.learn(Document(id="b", rejected=["烘焙"]))
    assert suggested(other, "oven") == ["bread", "cakes"]


def test_a_keyword_can_be_respelt_and_renamed_back(model, suggested):
    for old, new in (("firewall", "Firewall"), ("firewall", "filter"), ("filter", "FIREWALL")):
        model.rename(old, new)
        assert suggested(model, "port") == [new]
    assert model.vocabulary().concept("filter") == Concept("FIREWALL", ("filter",))


def test_merge_takes_effect_at_once_and_still_fills_the_limit(model, other, ledger, suggested):
    model.merge("bread", into="baking")
    assert suggested(other, "oven", limit=2) == ["baking", "cakes"]
    assert other.document("a").keywords == ("baking",)
    assert ledger.fits == 1
    model.train()
    with other.part("suggester") as part:
        assert [(c["label"], c["synonyms"]) for c in part.concepts] == [("baking", ["bread"])]


def test_rejecting_a_merged_keyword_lowers_all_that_went_into_it(model, suggested):
    model.merge("cakes", into="bread")
    model.learn(Document("oven", id="d", rejected=["bread"]))
    assert suggested(model, "oven") == ["baking"]


@pytest.mark.parametrize("refit", [False, True])
def test_a_merge_can_be_undone(model, other, ledger, suggested, refit):
    model.merge("bread", "cakes", into="baking")
    if refit:
        model.train()
    assert suggested(other, "oven") == ["baking"]
    model.undo()
    assert suggested(other, "oven") == ["baking", "bread", "cakes"]
    assert ledger.fits == 1 + refit


def test_a_block_holds_through_renames_and_refits(model, other, suggested):
    model.block("BAKING", "bread")
    assert suggested(other, "oven", limit=1) == ["cakes"]
    model.rename("baking", "cookery")
    model.train()
    assert suggested(other, "oven") == ["cakes"]
    model.unblock("baking")
    assert suggested(other, "oven") == ["cookery", "cakes"]
    assert model.document("a").keywords == ("cookery", "bread")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda model: model.rename("nothing", "x"), "no keyword 'nothing'"),
        (lambda model: model.rename("bread", "cakes"), "Merge"),
        (lambda model: model.rename("bread", " "), "blank"),
        (lambda model: model.merge("bread", into="bakng"), "no keyword 'bakng'"),
        (lambda model: model.merge("BREAD", into="bread"), "no other keyword"),
        (lambda model: model.block(), "no keyword"),
        (lambda model: model.unblock("bread"), "not blocked"),
    ],
)
def test_a_mistaken_edit_is_refused(model, edit, message):
    with pytest.raises(InputError, match=message):
        edit(model)
    assert model.history() == []


@pytest.mark.parametrize("name", [BAKING.uri, "baking", "Oven  Cookery", "烘焙"])
def test_any_name_of_a_concept_leads_to_its_label_and_uri(empty, name):
    empty.train([Document("oven", keywords=[name])])
    empty.train(vocabulary=[BAKING])
    assert [(s.keyword, s.uri) for s in empty.suggest("oven")] == [("Baking", BAKING.uri)]


def test_a_uri_follows_a_rename(model):
    model.train(vocabulary=[BAKING])
    model.rename(BAKING.uri, "oven cookery")
    best = model.suggest("oven")[0]
    assert (best.keyword, best.uri) == ("oven cookery", BAKING.uri)
    assert model.vocabulary().concept("烘焙").notation == "641"


def test_a_new_edition_of_the_vocabulary_keeps_old_labels_working(model, suggested):
    model.train(vocabulary=[BAKING])
    edition = [Concept("Bakery", uri=BAKING.uri)]
    assert [model.train(vocabulary=edition).concepts for _ in range(2)] == [1, 0]
    assert suggested(model, "oven", limit=1) == ["Bakery"]


def test_homonyms_keep_their_own_uris(empty):
    both = [Concept("Mercury", ["Hg"], "urn:x/metal"), Concept("Mercury", ["Hg"], "urn:x/planet")]
    empty.train([Document("orbit", keywords=["urn:x/planet", "Hg"])], both)
    assert {(s.keyword, s.uri) for s in empty.suggest("orbit")} == {
        ("Mercury (planet)", "urn:x/planet"),
        ("Hg", ""),
    }
    assert empty.train(vocabulary=both).concepts == 0


def test_a_listed_keyword_gains_its_uri_later(empty):
    empty.train(vocabulary=[Concept("baking", ["bakes"])])
    empty.train(vocabulary=[BAKING])
    assert empty.keywords() == [Keyword("Baking", 0, 0, ("oven cookery", "bakes"), BAKING.uri)]


def test_search_puts_exact_matches_first_and_says_why_a_keyword_matched(model):
    model.train([Document("x", keywords=["bak", "網絡安全"])], [BAKING, Concept("Pans", ["bak"])])
    model.rename("網絡安全", "资安")

    def found(text):
        return [(keyword.label, keyword.matched) for keyword in model.keywords(text)]

    assert found("BAK") == [("Pans", "bak"), ("Baking", "")]
    assert found(BAKING.uri) == found("example.org/") == [("Baking", BAKING.uri)]
    assert found("641") == [("Baking", "641")]
    assert found("网络") == [("资安", "網絡安全")]
    assert found("資安") == [("资安", "")]
    assert found("http") == []


def test_a_keyword_opens_its_documents(model):
    model.learn(Document("An oven with no title", id="d", keywords=["BAKING"], url="u"))
    model.rename("baking", "cookery")
    assert [(d.id, d.title, d.url) for d in model.carrying("baking", 5, 1)] == [
        ("b", "Cakes", ""),
        ("d", "An oven with no title", "u"),
    ]


@pytest.mark.parametrize("way", ["train", "learn"])
def test_a_uri_that_came_with_a_keyword_wins_over_its_label(empty, way):
    linked = {"Mercury": "urn:x/metal", "Tin": "urn:y/tin"}
    getattr(empty, way)([Document("ore", id="a", keywords=["Mercury", "Tin"], uris=linked)])
    empty.train(
        vocabulary=[Concept("Mercury", uri="urn:x/planet"), Concept("Hg", uri="urn:x/metal")]
    )
    empty.rename("Tin", "Sn")
    assert {(s.keyword, s.uri) for s in empty.suggest("ore")} == {
        ("Hg", "urn:x/metal"),
        ("Sn", "urn:y/tin"),
    }
    empty.remove("a")
    assert empty.vocabulary().uri("Tin") == ""


def test_a_thesaurus_is_looked_up_by_all_its_names_and_links(empty):
    metals = Concept(
        "Metals", uri="urn:x/1", former_uris=["urn:x/0"], foreign_synonyms={"de": ["Erz"]}
    )
    heading = Concept("Tin", uri="urn:x/2", assignable=False)
    empty.train(vocabulary=[metals, heading, Concept("Tin", uri="urn:x/3", broader=["urn:x/1"])])
    vocabulary = empty.vocabulary()
    assert vocabulary.label("urn:x/0") == vocabulary.label("erz") == "Metals"
    assert (vocabulary.narrower("Metals"), vocabulary.uri("tin")) == (["Tin"], "urn:x/3")
    assert labels(empty.complete("tin")) == ["Tin"]


def test_only_editors_give_a_keyword_a_new_name(model):
    model.train(vocabulary=[BAKING])
    model.rename("firewall", "Firewall")
    model.merge("cakes", into="bread")
    names = ["firewall", "Firewall", "Cakes", "BREAD", "oven cookery"]
    assert list(map(model.vocabulary().new_name, names)) == ["Firewall", "", "bread", "", ""]
