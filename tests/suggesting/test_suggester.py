from dataclasses import replace

import pytest

from keywright import Document
from keywright.errors import InputError
from keywright.records import Concept, keyword_key
from keywright.suggesting import METHODS, Suggester, SuggestOptions

FIREWALL = Document(
    "A packet filter inspects each packet. The FIREWALL blocks ports that attackers scan, and a "
    "honeypot lures the attackers. A honeypot is cheap to run.",
    "Honeypots behind the firewall",
)
CHINESE = Document(
    "用望远镜观测木星，可以看到它的四颗卫星和大红斑。大红斑是一场巨大的风暴。", "木星的大红斑"
)


def suggest(suggester, document, **options):
    return suggester.suggest([document], SuggestOptions(**options))[0]


def words(result):
    return [suggestion.keyword for suggestion in result]


def test_one_list_holds_keywords_found_absent_and_new(suggester):
    found = {keyword_key(s.keyword): s for s in suggest(suggester, FIREWALL)}
    assert found["firewall"].keyword == "firewall"
    assert [FIREWALL.text[a:b] for a, b in found["firewall"].spans] == ["FIREWALL"]
    assert (found["cybersecurity"].known, found["cybersecurity"].spans) == (True, ())
    assert (found["honeypot"].known, len(found["honeypot"].spans)) == (False, 2)


def test_chinese_needs_no_option(suggester, archive):
    result = suggest(suggester, CHINESE)
    assert {"天文学", "大红斑"} <= set(words(result))
    assert result.category in {d.category for d in archive if "天文学" in d.keywords}


def test_a_given_category_wins(suggester):
    assert suggest(suggester, replace(CHINESE, category="Elsewhere")).category == "Elsewhere"


@pytest.mark.parametrize("method", METHODS)
def test_closed_gives_only_archive_keywords(suggester, archive, method):
    result = suggest(suggester, FIREWALL, closed=True, method=method)
    assert result and set(words(result)) <= {k for d in archive for k in d.keywords}


@pytest.mark.parametrize("method", METHODS)
def test_a_document_fares_the_same_alone_and_in_any_batch(suggester, archive, method):
    documents = [Document(""), FIREWALL, *(Document(d.text[:200]) for d in archive[::6]), CHINESE]
    together = suggester.suggest(documents, SuggestOptions(method=method, explain=True))
    assert together == [suggest(suggester, d, method=method, explain=True) for d in documents]
    for result in together:
        scores = [suggestion.score for suggestion in result]
        assert scores == sorted(scores, reverse=True)
        assert all(0 <= score <= 1 for score in scores)
        assert len(set(map(keyword_key, words(result)))) == len(result)


def test_the_threshold_cuts_and_a_large_limit_is_filled(suggester):
    every = suggest(suggester, FIREWALL, limit=20)
    assert len(every) == 20
    assert words(suggest(suggester, FIREWALL, threshold=0.5)) == [
        s.keyword for s in every if s.score >= 0.5
    ]


def test_reasons_name_words_of_the_text_and_documents_with_the_keyword(suggester, archive):
    why = {s.keyword: s.why for s in suggest(suggester, FIREWALL, explain=True)}["cybersecurity"]
    assert why.words and all(word in FIREWALL.title + FIREWALL.text for word in why.words)
    carriers = {d.id for d in archive if "cybersecurity" in d.keywords}
    assert why.documents and {related.id for related in why.documents} <= carriers


def test_keywords_come_back_in_their_commonest_spelling():
    spellings = ["nasa", "NASA", "NASA", "Nasa"]
    archive = [
        Document(f"Nasa launch {n}", id=str(n), keywords=[k]) for n, k in enumerate(spellings)
    ]
    assert words(suggest(Suggester.fit(archive), Document("A nasa launch")))[0] == "NASA"


def test_a_concept_is_suggested_by_a_synonym_with_no_example(archive):
    suggester = Suggester.fit(archive, [Concept("Decoy systems", synonyms=["honeypot"])])
    found = {s.keyword: s for s in suggest(suggester, FIREWALL)}
    assert len(found["Decoy systems"].spans) == 2
    assert "honeypot" not in map(keyword_key, found)


@pytest.mark.parametrize("size", [0, 1, 2, 10])
@pytest.mark.parametrize("tagged", [True, False])
def test_a_tiny_or_untagged_archive_still_suggests(archive, size, tagged):
    documents = [d if tagged else Document(d.text, id=d.id) for d in archive[:size]]
    assert "honeypot" in map(keyword_key, words(suggest(Suggester.fit(documents), FIREWALL)))


def test_probability_ranks_only_the_keywords_of_the_category_or_its_tree():
    archive = [
        Document("Bean beetles eat the crop", id="1", keywords=["pests"], category="Farm/Crops"),
        Document("Bean straw feeds the cow", id="2", keywords=["fodder"], category="Farm/Animals"),
        Document("A bean is a Java class", id="3", keywords=["Java"], category="Computing"),
    ]
    suggester = Suggester.fit(archive)
    for category, expected in {
        "Farm/Crops": {"pests"},
        "farm": {"pests", "fodder"},
        "Farm/Tools": {"pests", "fodder"},
        "Sport": {"pests", "fodder", "Java"},
    }.items():
        item = Document("bean", category=category)
        assert set(words(suggest(suggester, item, method="probability"))) == expected
    assert words(suggest(suggester, Document("a bean class"), method="probability")) == ["Java"]


def test_the_hybrid_mixes_by_its_share(suggester):
    def top(method, **options):
        return words(suggest(suggester, FIREWALL, method=method, limit=5, **options))

    probable, extracted = top("probability"), top("textrank")
    assert top("hybrid", share=0) == probable
    assert top("hybrid", share=1) == extracted
    assert (
        top("hybrid", share=0.4)
        == probable[:3] + [keyword for keyword in extracted if keyword not in probable[:3]][:2]
    )


def test_similarity_with_one_neighbour_gives_its_keywords(suggester, archive):
    result = suggest(suggester, Document(archive[3].text), method="similarity", neighbours=1)
    assert set(words(result)) == set(archive[3].keywords)


@pytest.mark.parametrize(
    "options",
    [{"limit": 0}, {"threshold": 2}, {"method": "best"}, {"share": -1}, {"neighbours": 0}],
)
def test_impossible_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        SuggestOptions(**options)


@pytest.mark.parametrize("method", METHODS)
def test_a_block_holds_in_every_form_and_the_list_stays_full(suggester, method):
    text = "Firewalls stop attackers. Packet filters in firewalls guard the office network ports."
    text += " Hackers steal passwords from routers, laptops and printers."
    options = SuggestOptions(5, method=method, blocked=["FIREWALLS", "packet-filter"])
    shown = [s.keyword.lower() for s in suggester.suggest([Document(text)], options)[0]]
    assert len(shown) == 5
    assert not {"firewall", "firewalls", "packet filters"} & set(shown)


def test_blocking_one_sense_of_a_word_leaves_the_other():
    senses = [Concept("Mercury (planet)"), Concept("Mercury (element)")]
    options = SuggestOptions(closed=True, blocked=["mercury (planet)"])
    [found] = Suggester.fit([], senses).suggest([Document("Mercury is toxic.")], options)
    assert [s.keyword for s in found] == ["Mercury (element)"]
