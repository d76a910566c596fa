"""Further reading: the documents that best follow up an article's interests."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from keywright.arrays import Sparse, best_of_each, offsets_of
from keywright.ranking import as_shown
from keywright.readers.related.query import Leads, Query
from keywright.readers.results import Interests, Link
from keywright.retrieval.search import scores_of


def add_reading(
    results: Sequence[Interests],
    query: Query,
    leads: Sequence[Leads],
    limit: int,
) -> None:
    """Of the documents nearest to each thread, add those that one of its interests leads to."""
    near, documents = query.nearest(2 * limit)
    interests = [interest for each in leads for interest in each.interests]
    article = np.concatenate([each.article for each in leads])
    asked, index = near.take(article), query.index.vectors
    pull = scores_of(
        Sparse.stack([each.vectors for each in leads]), index.postings, index.size, asked
    )
    pull *= np.sqrt(np.array([interest.score for interest in interests], np.float32))[asked.rows]
    entry = near.offsets[article[asked.rows]] + np.arange(len(pull)) - asked.offsets[asked.rows]
    order = entry.argsort(kind="stable")
    best = order[best_of_each(pull[order], offsets_of(entry[order], len(near.items)), 1)[1]]
    best = best[pull[best] > 0]
    scores = as_shown(np.minimum(near.weights, 1)).tolist()
    source: Literal["archive", "outside"] = "outside" if query.outside else "archive"
    links = [list(result.reading) for result in results]
    for at, lead in zip(entry[best].tolist(), asked.rows[best].tolist(), strict=True):
        found, score = documents[int(near.items[at])], scores[at]
        keyword = interests[lead].keyword
        links[article[lead]].append(Link(found.id, score, found.title, found.url, keyword, source))
    for result, own in zip(results, links, strict=True):
        distinct: dict[tuple[str, str], Link] = {}  # both collections may hold a document
        for link in sorted(own, key=lambda link: -link.score):
            distinct.setdefault((link.url or link.id, link.title), link)
        result.reading = list(distinct.values())[:limit]
