"""The paper's figures 2 and 3, against plain Python."""

from collections import Counter, defaultdict
from typing import get_args

import pytest

from keywright import Document, interests
from keywright.readers import Setting
from keywright.readers.comments.chunks import words
from keywright.readers.comments.threads import Threads
from keywright.readers.interestfinder.equations import (
    Parameters,
    article_frequency,
    interestingness,
)

ARTICLE = ["the cat and the dog", "a dog in the garden"]
COMMENTS = ["the dog and a bone", "my piano", "a cat in a box"]
CONTENT = {"cat", "dog", "garden", "bone", "piano", "box"}


def ngrams(sentence, longest):
    terms = sentence.split()
    return [
        tuple(terms[i : i + n]) for n in range(1, longest + 1) for i in range(len(terms) - n + 1)
    ]


def preferences(sentences, articles):
    counts = Counter(word for sentence in sentences for word in sentence.split())
    return {word: count / articles[word] * (word in CONTENT) for word, count in counts.items()}


def informative(articles, given):
    preferred = preferences(ARTICLE, articles)
    focused = set(sorted(preferred, key=preferred.get, reverse=True)[: given.focused]) & CONTENT
    known = {gram for sentence in ARTICLE for gram in ngrams(sentence, given.ngram)}
    for sentence in COMMENTS:
        grams, terms = ngrams(sentence, given.ngram), sentence.split()
        coverage = sum(len(gram) for gram in grams if gram in known) / sum(map(len, grams))
        focus = sum(term in focused for term in terms) / len(terms)
        blend = given.coverage_weight * coverage + (1 - given.coverage_weight) * focus
        if blend >= given.informativity:
            yield sentence


def pagerank(articles, given):
    content = ARTICLE + list(informative(articles, given))
    edges = defaultdict(Counter)
    for sentence in content:
        terms, source = sentence.split(), given.alpha if sentence in ARTICLE else 1 - given.alpha
        for i, term in enumerate(terms):
            for target in terms[i + 1 : i + 1 + given.window]:
                edges[term][target] += source * given.content_weight ** (
                    1 if target in CONTENT else -1
                )
    preferred = preferences(content, articles)
    score = dict.fromkeys(preferred, 1 / len(preferred))
    for _ in range(200):
        new = {w: (1 - given.damping) * p / sum(preferred.values()) for w, p in preferred.items()}
        for term, targets in edges.items():
            for target, weight in targets.items():
                new[target] += given.damping * score[term] * weight / targets.total()
        score = {word: value / sum(new.values()) for word, value in new.items()}
    return score


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"informativity": 0},
        {"informativity": 0.25, "ngram": 3, "focused": 1, "coverage_weight": 0.8},
        {"informativity": 1},
        {"damping": 0.85, "alpha": 0.2, "content_weight": 5, "window": 4},
    ],
)
def test_scores_are_those_of_the_papers_procedure(changed):
    given = Parameters(rounds=200, tolerance=0, **changed)
    threads = Threads.read([Document(". ".join(ARTICLE), comments=COMMENTS)])
    units = words(threads.tokens)
    written = threads.tokens.written(units.start, units.end)
    expected = pagerank(
        dict(zip(written, article_frequency(threads, units, given.smoothing, None), strict=True)),
        given,
    )
    scored = interestingness(threads, units, given)
    found = dict(zip(written, scored.score[scored.terms.of].tolist(), strict=True))
    assert found == pytest.approx({word: expected.get(word, 0) for word in found}, abs=1e-5)


def test_each_setting_offers_its_own_terms():
    text = "The solar panels quickly charge a battery. They need sunlight."
    found = {
        setting: {i.keyword for i in interests(text, method="interestfinder", candidates=setting)}
        for setting in get_args(Setting)
    }
    assert found["pn"] == {"solar panels"}
    assert found["pn+wn"] == found["pn+wn+w"] == {"solar panels", "battery", "sunlight"}
    assert found["np+vp"] >= found["pn+wn"] | {"quickly charge", "need"}
    assert found["w"] == {"solar", "panels", "charge", "battery", "need", "sunlight"}


def scores(documents, given, **options):
    threads = Threads.read(documents)
    units = words(threads.tokens)
    scored = interestingness(threads, units, given, **options)
    written = threads.tokens.written(units.start, units.end)
    return dict(zip(written, scored.score[scored.terms.of].tolist(), strict=True))


def test_the_walk_stops_on_the_average_change():
    text = [Document(". ".join(ARTICLE))]
    first = scores(text, Parameters(rounds=1))
    average = sum(abs(score - 1 / len(first)) for score in first.values()) / len(first)
    assert scores(text, Parameters(tolerance=1.01 * average)) == first
    assert scores(text, Parameters(tolerance=0.99 * average)) != first


def test_setting_six_scores_each_post_before_merging():
    posts = [Document("the cat. " * 9), Document("the dog")]
    found = scores(posts, Parameters(damping=0), merged=True)
    assert found == pytest.approx({"the": 0, "cat": 0.5, "dog": 0.5})
