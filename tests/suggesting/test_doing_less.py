"""What a large archive with settled keywords lets a suggester skip."""

from dataclasses import replace
from itertools import islice

import pytest

from keywright import Document, read
from keywright.suggesting import Suggester, SuggestOptions, index

TEXT = (
    "Directs the Secretary of Transportation to test zorvex pavement on highways. Requires a report"
    " to Congress on the cost of zorvex pavement, and on grants to States that use zorvex pavement."
)


@pytest.fixture(scope="module")
def bills(corpora):
    return list(islice(read(corpora / "bills-en/train.jsonl.gz"), 3100))


@pytest.fixture(scope="module")
def large(bills):
    fitted = Suggester.fit(bills[100:])
    assert fitted.index.settled
    return fitted


def hidden(documents):
    return [Document(d.text, d.title) for d in documents]


def test_a_closed_list_extracts_no_phrases_and_agrees_with_the_open_one(large, bills, monkeypatch):
    usual = large.suggest(hidden(bills[:100]), SuggestOptions(5))
    monkeypatch.delattr(index, "find_phrases")
    closed = large.suggest(hidden(bills[:100]), SuggestOptions(5, closed=True))
    pairs = zip(usual, closed, strict=True)
    assert sum(len({s.keyword for s in a} & {s.keyword for s in b}) for a, b in pairs) > 450


def test_a_small_archive_ranks_closed_lists_as_it_does_open_ones(suggester, archive):
    every, closed = (
        suggester.suggest(hidden(archive[:1]), SuggestOptions(closed=c))[0] for c in (False, True)
    )
    assert [s for s in every if s.known][:4] == closed[:4]


def test_a_new_subject_survives_the_first_stage_whole(large):
    [result] = large.suggest([Document(TEXT)], SuggestOptions())
    assert [len(s.spans) for s in result if s.keyword == "zorvex pavement"] == [3]


def test_a_longer_closed_list_begins_with_the_shorter(large, bills):
    short, long = (
        large.suggest(hidden(bills[:1]), SuggestOptions(n, closed=True))[0] for n in (5, 80)
    )
    assert (len(long), long[:5]) == (80, short[:])


@pytest.mark.parametrize("closed", [False, True])
def test_a_document_gets_the_same_alone(large, bills, closed):
    documents, options = hidden(bills[:20]), SuggestOptions(closed=closed)
    assert [large.suggest([d], options)[0] for d in documents] == large.suggest(documents, options)


def test_a_keyword_coined_since_the_fit_reaches_the_ranker_however_short_the_list(large, bills):
    by_id, reached = {d.id: d for d in bills}, 0
    for number, document in enumerate(hidden(bills[:30])):
        vectors, _ = large.index.terms.vectors(large.index.read([document]).bags)
        old = [by_id[large.index.ids[n]] for n in large.index.neighbours.nearest(vectors, 3).items]
        new = [replace(d, keywords=[*d.keywords, f"zq{number}"]) for d in old]
        large.learn(old, new)
        [result] = large.suggest([document], SuggestOptions())
        large.learn(new, old)
        reached += f"zq{number}" in [s.keyword for s in result]
    assert reached >= 29
