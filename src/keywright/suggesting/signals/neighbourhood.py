"""The votes of the k nearest neighbours, and how near the archive comes to a document at all."""

import math

from keywright.arrays import F32, I64, SparseArrays, blank, kernel, rows_by_name
from keywright.retrieval.knn import NEIGHBOURS
from keywright.suggesting.signals.protocol import Proposed, Signal

_OF_KEYWORDS = "votes", "plain votes", "sharp votes", "nearest carrier", "nearest carrier's rank"
_OF_DOCUMENTS = "nearest cosine", "mean cosine", "neighbours' keywords", "familiarity"
_keyword_row, _document_row = rows_by_name(_OF_KEYWORDS), rows_by_name(_OF_DOCUMENTS)


@kernel
def _describe(
    shares: SparseArrays, others: tuple[F32, F32, F32, F32], found: I64, near: SparseArrays,
    vectors: SparseArrays, frequency: F32, of_keywords: F32, of_documents: F32,
) -> None:  # fmt: skip
    """`found` gives each keyword's place among the votes, or -1."""
    (bounds, _, share), (plain, sharp, nearest, rank) = shares, others
    for keyword, at in enumerate(found):
        if at >= 0:
            out = of_keywords[:, keyword]
            out[_keyword_row("votes")] = math.sqrt(share[at])
            out[_keyword_row("plain votes")] = math.sqrt(plain[at])
            out[_keyword_row("sharp votes")] = sharp[at]
            out[_keyword_row("nearest carrier")] = nearest[at]
            out[_keyword_row("nearest carrier's rank")] = 1 / math.sqrt(rank[at])
    (neighbours, _, cosines), (offsets, terms, weights) = near, vectors
    for document in range(len(bounds) - 1):
        best = total = voted = familiar = 0.0
        for at in range(neighbours[document], neighbours[document + 1]):
            best, total = max(best, cosines[at]), total + cosines[at]
        for at in range(bounds[document], bounds[document + 1]):
            voted += share[at]
        for at in range(offsets[document], offsets[document + 1]):
            familiar += weights[at] * weights[at] * (frequency[terms[at]] > 0)
        out = of_documents[:, document]
        out[_document_row("nearest cosine")] = best
        out[_document_row("mean cosine")] = total / NEIGHBOURS
        out[_document_row("neighbours' keywords")] = math.log1p(voted)
        out[_document_row("familiarity")] = familiar


class Neighbourhood(Signal):
    """Has no state: the index keeps the neighbours."""

    def describe(self, proposed: Proposed) -> None:
        query, votes, keywords = proposed.query, proposed.votes, proposed.keywords
        by_keyword, of_keywords = blank(_OF_KEYWORDS, len(keywords.items))
        by_document, of_documents = blank(_OF_DOCUMENTS, len(keywords))
        others = votes.plain, votes.sharp, votes.nearest, votes.rank
        voted = votes.share.arrays, others, votes.share.find(keywords)
        texts = query.near.arrays, query.vectors.arrays, query.index.terms.frequency
        _describe(*voted, *texts, by_keyword, by_document)
        proposed.of_keywords |= of_keywords
        proposed.of_documents |= of_documents
