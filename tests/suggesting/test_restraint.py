"""What a suggester keeps in sight, and what it holds back."""

import logging
from dataclasses import replace

import numpy as np
import pytest

from keywright import Concept, Document, read
from keywright.ranking.familiarity import Familiarity
from keywright.suggesting import METHODS, Suggester, SuggestOptions

STRANGERS = [
    "The violinist tuned her strings, and the orchestra began the slow movement of the symphony.",
    "Tenants must give two months' notice, and the landlord returns the deposit after a check.",
    "Our train was late again, so we missed the ferry and spent the night near the harbour.",
    "这支球队在下半场连进两球，教练赛后称赞了守门员。",
]
ROAST = "Roast the turkey slowly, and serve the turkey on your best china while reading aloud."


def suggest(suggester, text, **options):
    document = Document(text) if isinstance(text, str) else text
    return suggester.suggest([document], SuggestOptions(**options))[0]


def known(result):
    return [s.keyword for s in result if s.known]


def found(result):
    return {s.keyword for s in result if s.known and s.spans}


def listing(*labels):
    return Suggester.fit([], [Concept(label) for label in labels])


@pytest.fixture(scope="module")
def settled(archive):
    """Editors who never coin a keyword."""
    return Suggester.fit([replace(d, id=f"{d.id} {n}") for d in archive for n in range(3)])


@pytest.mark.parametrize("spare", [0, 4])
def test_a_leading_new_phrase_is_listed_where_editors_never_coin(settled, spare):
    text = "Zorvex is a firewall for networks. Zorvex checks each packet and password. Try Zorvex."
    document = Document(text, "Zorvex guards the home router")
    ten = settled.suggest([document], SuggestOptions(), spare)[0][:10]
    assert len(ten) == 10
    assert [s.known for s in ten if s.keyword == "Zorvex"] == [False]
    assert [s.score for s in ten] == sorted((s.score for s in ten), reverse=True)
    assert list(suggest(settled, document, limit=5)) == ten[:5]


def test_no_place_is_kept_for_a_phrase_that_may_not_be_shown(settled, archive):
    every = suggest(settled, archive[0].text, limit=30, closed=True)
    assert list(suggest(settled, archive[0].text, closed=True)) == every[:10]
    assert all(s.score >= 0.3 for s in suggest(settled, archive[0].text, threshold=0.3))


@pytest.mark.parametrize("text", STRANGERS)
def test_a_stranger_gets_low_scores_and_no_category(suggester, text):
    result = suggest(suggester, text)
    assert max(s.score for s in result) < 0.3
    assert not result.category


def test_a_stranger_keeps_its_own_category(suggester):
    assert suggest(suggester, Document(STRANGERS[0], category="Music")).category == "Music"


def test_an_archive_that_was_only_learned_knows_strangers_too(archive):
    grown = Suggester.fit([])
    grown.learn([], archive[1:])
    assert suggest(grown, archive[0].text).category == archive[0].category
    assert not any(suggest(grown, text).category for text in STRANGERS)


def test_few_bills_get_an_answer_from_archives_of_other_fields(corpora, suggester):
    bills = [Document(d.text, d.title) for d in read(corpora / "bills-en/test.jsonl.gz")][:200]
    questions = list(read(corpora / "stackexchange-en/train.jsonl.gz"))[:100]
    for each in suggester, Suggester.fit(questions):
        results = each.suggest(bills, SuggestOptions(threshold=0.5))
        assert sum(bool(known(result) or result.category) for result in results) <= 20


@pytest.mark.parametrize("method", METHODS)
def test_a_script_that_cannot_be_cut_is_reported_once(suggester, caplog, method):
    with caplog.at_level(logging.WARNING):
        result = suggest(
            suggester, "昨日、東京で大きな地震がありました。観測は続いています。", method=method
        )
    assert (list(result), result.category) == ([], "")
    assert caplog.text.count("cannot cut Japanese") == 1


@pytest.mark.parametrize(
    "labels",
    [
        ("Turkey", "China", "Reading", "roasts", "tableware"),
        ("Turkey", "China", "Roasts", "Tableware"),
    ],
)
def test_a_name_is_not_found_in_an_ordinary_word(labels):
    names = listing(*labels)
    assert not {"Turkey", "China", "Reading"} & set(known(suggest(names, ROAST)))
    assert "turkey" in [s.keyword for s in suggest(names, ROAST) if not s.known]
    assert found(suggest(names, "China sells steel to Turkey.")) == {"China", "Turkey"}


def test_capitals_mean_nothing_where_all_labels_have_them():
    assert "Reading" in found(
        suggest(listing("Reading", "Music", "Chess"), "Children love reading.")
    )


def test_an_acronym_is_not_found_in_an_ordinary_word():
    acronyms = listing("REST", "SQL", "Linux", "databases", "sleep")
    assert found(suggest(acronyms, "Rest well. The rest is sql on linux.")) == {"SQL", "Linux"}
    assert found(suggest(acronyms, "The rest of it is a REST service.")) == {"REST"}


def test_the_ordinary_word_wins_over_a_name_of_the_same_form():
    assert known(suggest(listing("Turkey", "turkeys", "ham"), ROAST))[0] == "turkeys"


def test_editors_can_show_that_the_lower_case_word_is_meant():
    suggester, text = listing("Python", "editors", "testing"), "A python script reads the file."
    assert "Python" not in known(suggest(suggester, text))
    decided = [Document("Sort a list in python.", id="a", keywords=["Python"])]
    suggester.learn([], decided)
    assert "Python" in found(suggest(suggester, text))
    suggester.learn(decided, [])
    assert "Python" not in known(suggest(suggester, text))


def test_stop_words_and_terms_shape_new_phrases_and_spare_longer_keywords(suggester):
    text = "The Hall of Fame shows the solar system. The Hall of Fame has a telescope exhibit."
    result = suggest(suggester, text, stop_words=["system", "telescopes"], terms=["Hall of Fame"])
    shown = [s.keyword for s in result]
    assert "solar system" in found(result)
    assert "Hall of Fame" in shown
    assert not {"Hall", "Fame", "telescope", "telescopes", "telescope exhibit"} & set(shown)


SECRET = Document(
    "The board will buy Zorblax, whose firewall stops attackers.",
    id="secret",
    keywords=["Zorblax merger", "cybersecurity"],
    category="Takeovers",
    published=False,
)
ASKING = "Will the board buy Zorblax, whose firewall stops attackers? A Zorblax merger is rumoured."


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("trained", [False, True])
def test_what_only_unpublished_documents_hold_is_never_shown(suggester, archive, method, trained):
    if trained:
        suggester = Suggester.fit([*archive, SECRET])
    else:
        suggester.learn([], [SECRET])
    result = suggest(suggester, ASKING, method=method, explain=True, limit=40)
    assert "Zorblax merger" not in known(result)
    assert result.category != "Takeovers"
    assert "secret" not in {cited.id for s in result for cited in s.why.documents}
    assert "Zorblax" not in {word for s in result if s.known for word in s.why.words}


def test_publishing_a_document_brings_its_keywords_out(suggester):
    suggester.learn([], [SECRET])
    suggester.learn([SECRET], [replace(SECRET, published=True)])
    assert "Zorblax merger" in known(suggest(suggester, ASKING))


@pytest.mark.parametrize(
    ("label", "text"), [("colour blindness", "color blindness"), ("fiber", "fibres")]
)
def test_a_keyword_is_found_in_the_other_spelling_and_not_offered_as_new(label, text):
    result = suggest(listing(label, "railways"), f"We study {text}. Few test for {text}.")
    assert [s.keyword for s in result if s.spans and s.spans[0][0] == 9] == [label]


def test_a_doubtful_text_is_sure_of_no_keyword_that_it_lacks(suggester, archive, monkeypatch):
    def surest():
        return max(s.score for s in suggest(suggester, archive[0].text) if not s.spans)

    assert surest() > 0.8
    monkeypatch.setattr(Familiarity, "of", lambda *_: np.array([0.45], np.float32))
    assert surest() < 0.5
