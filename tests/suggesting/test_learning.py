from dataclasses import replace

import pytest

from keywright import Document
from keywright.suggesting import SuggestOptions

SIMILAR = [
    "The firewall logs showed attackers scanning ports, so the team tightened the packet filter.",
    "After attackers scanned its ports, the office firewall got a stricter packet filter.",
    "A packet filter in the firewall stopped the attackers who kept scanning open ports.",
    "Attackers scan ports all day, and the firewall drops them with its packet filter.",
]
UNRELATED = "A firewall of brick keeps the bread oven's heat away from the flour and the dough."


def ranks(suggester, text, limit=10):
    return [s.keyword for s in suggester.suggest([Document(text)], SuggestOptions(limit))[0]]


def decided(**verdicts):
    return [Document(text, id=f"d{n}", **verdicts) for n, text in enumerate(SIMILAR[:3])]


def test_a_keyword_coined_on_three_documents_leads_for_a_fourth(suggester):
    suggester.learn([], decided(keywords=["perimeter defence"]))
    assert "perimeter defence" in ranks(suggester, SIMILAR[3])[:3]
    assert "perimeter defence" not in ranks(suggester, UNRELATED)[:3]


def test_a_rejection_is_local(suggester):
    assert "firewall" in ranks(suggester, SIMILAR[3])[:3]
    elsewhere = ranks(suggester, UNRELATED).index("firewall")
    suggester.learn([], decided(rejected=["firewall"]))
    assert "firewall" not in ranks(suggester, SIMILAR[3])[:3]
    assert ranks(suggester, UNRELATED).index("firewall") == elsewhere


def test_a_rejected_new_phrase_falls_and_does_not_become_known(suggester):
    phrase = "packet filter"
    assert phrase in ranks(suggester, SIMILAR[3], limit=20)
    suggester.learn([], decided(rejected=[phrase]))
    result = suggester.suggest([Document(SIMILAR[3])], SuggestOptions(limit=60))[0]
    assert all(s.score < 0.01 and not s.known for s in result if s.keyword == phrase)


def test_later_acceptances_outweigh_a_rejection(suggester):
    suggester.learn([], decided(rejected=["firewall"])[:1] + decided(keywords=["firewall"])[1:])
    assert "firewall" in ranks(suggester, SIMILAR[3])[:3]


def test_one_decision_settles_the_same_text(suggester):
    before = ranks(suggester, SIMILAR[0])[0]
    suggester.learn([], [Document(SIMILAR[0], id="d", keywords=["night shift"], rejected=[before])])
    after = ranks(suggester, SIMILAR[0])
    assert after[0] == "night shift"
    assert before not in after[:3]


def scores(suggester, archive):
    results = suggester.suggest(
        [Document(d.text[50:]) for d in archive[::5]], SuggestOptions(limit=5)
    )
    return [{s.keyword: s.score for s in result} for result in results]


def test_decisions_count_the_same_one_by_one_and_all_at_once(reopen, archive):
    documents = [
        replace(d, id=f"again {d.id}", keywords=[d.title, *d.keywords]) for d in archive[::4]
    ]
    singly, together = reopen(), reopen()
    for document in documents:
        singly.learn([], [document])
    together.learn([], documents)
    assert scores(singly, archive) == scores(together, archive)


def test_taking_decisions_out_restores_every_score(suggester, archive):
    before = scores(suggester, archive)
    documents = decided(keywords=["oven", "cooking"], rejected=["firewall"], category="New")
    suggester.learn([], documents)
    suggester.learn(documents, [])
    assert scores(suggester, archive) == [pytest.approx(row, abs=1e-4) for row in before]


def test_a_keyword_goes_with_its_last_document(suggester, archive):
    carriers = [d for d in archive if "cybersecurity" in d.keywords]
    suggester.learn(carriers, [])
    assert "cybersecurity" not in ranks(suggester, SIMILAR[3])


def test_a_keyword_is_found_in_the_text_though_its_plural_was_once_rejected(suggester):
    suggester.learn([], [Document("Tall stories of sea monsters.", id="a", rejected=["krakens"])])
    suggester.learn([], [Document("A kraken sank the ship.", id="b", keywords=["Kraken"])])
    best = suggester.suggest([Document("Krakens are feared.")], SuggestOptions())[0][0]
    assert (best.keyword, best.known, best.spans) == ("Kraken", True, ((0, 7),))
