"""Further reading: the documents that best follow up an article's interests."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from keywright.arrays import best_of_each, offsets_of
from keywright.readers.related.query import Enquiry
from keywright.readers.results import Interest, Link


def further_reading(
    enquiry: Enquiry,
    interests: Sequence[Sequence[Interest]],
    limit: int,
    source: Literal["archive", "outside"],
) -> list[list[Link]]:
    """Of the documents nearest to the whole thread, those that one of its interests leads to."""
    found = enquiry.nearest(enquiry.vectors, 2 * limit)
    near, leads = found.near, [interest for own in interests for interest in own]
    article = np.arange(len(interests)).repeat([len(own) for own in interests])
    asked = near.take(article)
    pull = enquiry.library.closeness(enquiry.library.vectors_of([i.keyword for i in leads]), asked)
    pull *= np.sqrt(np.array([interest.score for interest in leads], np.float32))[asked.rows]
    entry = near.offsets[article[asked.rows]] + np.arange(len(pull)) - asked.offsets[asked.rows]
    order = entry.argsort(kind="stable")
    best = order[best_of_each(pull[order], offsets_of(entry[order], len(near.items)), 1)[1]]
    best = best[pull[best] > 0]
    links: list[list[Link]] = [[] for _ in interests]
    for at, lead in zip(entry[best].tolist(), asked.rows[best].tolist(), strict=True):
        document, score = found.documents[int(near.items[at])], min(float(near.weights[at]), 1.0)
        link = Link(document.id, score, document.title, document.url, leads[lead].keyword, source)
        links[article[lead]].append(link)
    return links


def merged(links: Sequence[Link], limit: int) -> list[Link]:
    """The best links, once each where both collections hold a document."""
    distinct: dict[tuple[str, str], Link] = {}
    for link in sorted(links, key=lambda link: -link.score):
        distinct.setdefault((link.url or link.id, link.title), link)
    return list(distinct.values())[:limit]
