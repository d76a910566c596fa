"""Indexing with an imported vocabulary: its languages, its homonyms and its hierarchy."""

import io
import shutil
from dataclasses import replace

import pytest

from keywright import Concept, Document, Model, read, read_vocabulary, sample
from keywright.cli import main
from keywright.errors import InputError

THESAURUS = sample.FOLDER / "thesaurus.ttl"
URI = "https://example.org/subjects/"
TEXTS = [
    "Der Streit um die Mindestlöhne ist alt, und die Armut ist geblieben.",
    "The minimum wage did little against poverty.",
    "提高最低工资能否减少贫困，仍有争议。",
    "Mercury is the smallest planet.",
    "Mercury and cadmium were found in the river.",
    "",
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with Model.open(tmp_path_factory.mktemp("thesaurus") / "model", create=True) as model:
        model.train(vocabulary=read_vocabulary(THESAURUS))
        yield model


@pytest.fixture
def trained(tmp_path):
    with Model.open(tmp_path / "own", create=True) as model:

        def train(concepts, documents=()):
            model.train(documents, concepts)
            return model

        yield train


def scores(model, text, **options):
    return {each.keyword: each.score for each in model.suggest(text, closed=True, **options)}


def named(model, text):
    found = model.suggest(text, closed=True, limit=30)
    return {each.keyword: [text[a:b] for a, b in each.spans] for each in found if each.spans}


@pytest.mark.parametrize(
    ("text", "words"), list(zip(TEXTS, ["Mindestlöhne", "minimum wage", "最低工资"], strict=False))
)
def test_each_language_is_matched_by_its_own_rules(model, text, words):
    assert named(model, text)["Minimum wage"] == [words]
    assert set(list(scores(model, text))[:2]) == {"Minimum wage", "Poverty"}


def test_a_foreign_label_is_found_alone_but_not_in_a_word_of_the_texts_own(model):
    assert "Minimum wage" in named(model, "Mindestlohn")
    assert "Poison" in named(model, "Das Gift war in der Suppe, und es wirkte schnell.")
    assert "Poison" not in scores(model, "She wrapped the gift and gave it to her brother.")


def test_a_document_gets_the_same_result_in_any_company(model):
    assert list(model.suggest_many(TEXTS)) == [model.suggest(text) for text in TEXTS]


def test_labels_are_given_in_the_language_asked_for(model):
    best = model.suggest("The minimum wage rose.", label_language="zh-CN")[0]
    assert (best.keyword, best.uri) == ("最低工资", f"{URI}minimum-wage")
    with pytest.raises(InputError, match="no labels in 'fi'") as refusal:
        model.suggest("The minimum wage rose.", label_language="fi")
    assert "de" in refusal.value.hint


@pytest.mark.parametrize(
    ("text", "meant", "other"),
    [
        ("Mercury is the smallest planet.", "planet", "element"),
        ("Mercury passes Venus twice a year.", "planet", "element"),
        ("Mercury and cadmium were found in the river.", "element", "planet"),
        ("Mercury, or quicksilver, is a liquid.", "element", "planet"),
    ],
)
def test_the_context_settles_a_homonym(model, text, meant, other):
    assert f"Mercury ({meant})" in named(model, text)
    assert f"Mercury ({other})" not in scores(model, text, limit=30)


def test_a_shared_synonym_goes_to_the_concept_whose_neighbours_are_there(trained):
    model = trained(
        [
            Concept("Central processors", ["CPU", "chips"], related=["Transistors"]),
            Concept("French fries", ["chips"], related=["Potatoes"]),
            *map(Concept, ["Transistors", "Potatoes"]),
        ]
    )
    assert named(model, "Good chips need floury potatoes.").keys() == {"French fries", "Potatoes"}
    assert "Central processors" in named(model, "These chips hold a billion transistors.")


def test_a_longer_label_beats_one_inside_it(model, trained):
    found = scores(model, "What the central banks decided surprised nobody.")
    assert found["Central banks"] > 1.9 * found["Banks"]
    own = trained(["Guinea", "Guinea pigs", "Apollo", Concept("Apollo 11 mission")])
    assert list(scores(own, "Guinea pigs make gentle pets.")) == ["Guinea pigs"]
    assert list(scores(own, "Apollo 11 landed in July.")) == ["Apollo 11 mission"]


def test_a_grouping_node_is_never_suggested_even_where_documents_carry_it(trained):
    text = "The economy grew, and wages with it."
    model = trained(read_vocabulary(THESAURUS), [Document(text, keywords=["Economy", "Wages"])])
    for method in ("auto", "probability", "similarity", "hybrid"):
        assert "Economy" not in scores(model, text, method=method)
    assert "Wages" in scores(model, text)


def test_a_deprecated_concept_leads_to_its_replacement(model):
    assert named(model, "A wage floor helps few.")["Minimum wage"] == ["wage floor"]
    assert model.concept(f"{URI}wage-floor").keyword == "Minimum wage"


def test_a_concept_with_no_examples_borrows_from_its_neighbours(trained):
    words = ["hives", "nectar", "swarms", "queens", "combs", "drones"]
    documents = [
        Document(f"On {a} and {b}.", keywords=["Apiculture", f"Series {a[0]}{b[0]}"])
        for a in words[:3]
        for b in words[3:]
    ]
    concepts = [Concept("Apiculture"), Concept("Honey", related=["Apiculture"]), Concept("Opera")]
    found = scores(trained(concepts, documents), "On hives and queens.", limit=30)
    assert found["Apiculture"] > found["Honey"]
    assert "Opera" not in found


FINNISH = ["Kalastus. Metsästys", "Koirat", "Kaupungit", "Suomen historia", "Ruoka ja juomat"]


@pytest.mark.parametrize(
    ("title", "label"),
    [
        ("Metsästyksen perusteet", "Kalastus. Metsästys"),
        ("Perhokalastuksen käsikirja", "Kalastus. Metsästys"),
        ("Koiranpennun ensimmäinen vuosi", "Koirat"),
        ("Kaupunkien kasvu ja muutos", "Kaupungit"),
        ("Historian käännekohtia Suomessa", "Suomen historia"),
        ("Kesän parhaat juomat", "Ruoka ja juomat"),
    ],
)
def test_inflected_words_compounds_and_parts_of_labels_count(trained, title, label):
    model = trained([Concept(each, language="fi") for each in FINNISH])
    assert next(iter(scores(model, title))) == label


def test_an_entry_has_its_neighbours_in_the_language_asked_for(model):
    entry = model.concept("Lohn", "de")
    assert (entry.keyword, entry.label) == ("Wages", "Lohn")
    assert [(link.label, link.assignable) for link in entry.broader] == [("Wirtschaft", False)]
    assert [link.keyword for link in entry.narrower] == ["Minimum wage"]
    assert [link.label for link in model.concept("Poverty").related] == ["Minimum wage"]
    assert model.concept("no such thing") is None


def test_a_tables_hierarchy_is_by_label_in_any_case(trained):
    model = trained([Concept("Birds", uri="urn:x:1"), Concept("Owls", broader=["birds"])])
    assert [link.label for link in model.concept("Birds").narrower] == ["Owls"]


@pytest.mark.parametrize("syntax", ["ttl", "rdf", "nt", "jsonld"])
def test_exported_skos_reads_back_as_the_same_concepts(model, tmp_path, syntax):
    def plain(concepts):
        lists = ("synonyms", "broader", "related")
        return {c.uri: replace(c, **{n: sorted(getattr(c, n)) for n in lists}) for c in concepts}

    file = tmp_path / f"out.{syntax}"
    main(["export", "--model", str(model.path), "--vocabulary", "--output", str(file)])
    assert plain(read_vocabulary(file)) == plain(read_vocabulary(THESAURUS))


def test_the_export_has_renames_and_public_keywords_but_no_private_ones(trained, tmp_path):
    documents = [
        Document("Open.", keywords=['say "a" <b>']),
        Document("Closed.", keywords=["Project X"], published=False),
    ]
    model = trained(read_vocabulary(THESAURUS), documents)
    model.rename("Wages", "Pay")
    model.export_vocabulary(stream := io.BytesIO())
    (tmp_path / "out.ttl").write_bytes(stream.getvalue())
    concepts = {concept.label: concept for concept in read_vocabulary(tmp_path / "out.ttl")}
    assert (concepts["Pay"].uri, list(concepts["Pay"].synonyms)) == (f"{URI}wages", ["Wages"])
    assert 'say "a" <b>' in concepts
    assert b"Project" not in stream.getvalue()


def test_train_labels_concepts_as_the_archive_does_and_keeps_to_that(tmp_path):
    (archive := tmp_path / "a.jsonl").write_text('{"text": "Geld", "keywords": ["Zentralbank"]}')
    for inputs in ([str(archive)], []):
        main(["train", *inputs, "--vocabulary", str(THESAURUS), "--model", str(tmp_path / "m")])
        with Model.open(tmp_path / "m") as model:
            assert model.suggest("Der Mindestlohn steigt.")[0].keyword == "Mindestlohn"


def test_tag_writes_scheme_and_uri_and_no_concept_twice(model, tmp_path):
    file = shutil.copy(sample.FOLDER / "catalogue.xml", tmp_path)
    command = ["tag", str(file), "--model", str(model.path), "--closed", "--write"]
    main([*command, "--label-language", "de"])
    tagged = (tmp_path / "catalogue.xml").read_text(encoding="utf-8")
    for value in ("Mindestlohn", f"{URI}minimum-wage", "Quecksilber", "Merkur"):
        assert f">{value}<" in tagged
    assert "Zentralbank" not in tagged
    assert tagged.count(">local<") == tagged.count(f">{URI}")
    main(command)
    assert (tmp_path / "catalogue.xml").read_text(encoding="utf-8") == tagged
    assert [len(record.keywords) for record in read(file)] == [2, 0, 0, 0]


@pytest.mark.parametrize(
    "concepts",
    [
        ["the"],
        ["!!!", "🙂"],
        ["(none)", "a" * 500, "1984"],
        [Concept("Loop", broader=["Loop", "Back"]), Concept("Back", broader=["Loop", "missing"])],
        [Concept("Group", assignable=False)],
        [
            Concept(
                "猫", language="ja", translations={"ja": "猫", "not a tag": "Cat", "ru": "Кошка"}
            )
        ],
    ],
)
def test_an_odd_vocabulary_is_trained_learned_with_and_exported(trained, concepts):
    model = trained(concepts, [Document("The loop of 1984.", keywords=["Loop"])])
    model.learn(Document("Die Katze und der Hund 猫和狗.", keywords=["pets"], rejected=["Loop"]))
    results = list(model.suggest_many([*TEXTS, "The loop of 1984."], terms=["最低"], explain=True))
    assert all(0 <= each.score <= 1 for result in results for each in result)
    assert "Loop" in [each.keyword for each in results[-1]]
    model.export_vocabulary(stream := io.BytesIO())
    assert b'"pets"' in stream.getvalue()


def test_undoing_a_decision_restores_every_score(trained):
    model = trained(read_vocabulary(THESAURUS), [Document(TEXTS[1], keywords=["Poverty"])])
    before = list(model.suggest_many(TEXTS))
    model.learn(Document(TEXTS[0], keywords=["Mindestlohn"]))
    assert list(model.suggest_many(TEXTS)) != before
    model.undo()
    assert list(model.suggest_many(TEXTS)) == before
