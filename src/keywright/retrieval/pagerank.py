"""PageRank over graphs of words, for TextRank and for InterestFinder."""

from dataclasses import dataclass

import numpy as np

from keywright.arrays import F32, I32, I64, Array, Groups, Mask, group, kernel, starts
from keywright.text import Gap, Tokens


@dataclass(frozen=True)
class Graph:
    """One directed graph a document. Edges are in order of document and may repeat."""

    nodes: I64  # (documents + 1) offsets
    edges: I64  # (documents + 1) offsets
    source: I32
    target: I32
    weight: F32


@kernel
def _iterate(
    graph: tuple[I64, I64, I32, I32, F32], restart: F32, rounds: int, tolerance: Array, both: F32
) -> None:
    nodes, edges, source, target, share = graph
    score, new = both[0], both[1]
    for document in range(len(nodes) - 1):
        first, end = nodes[document], nodes[document + 1]
        for node in range(first, end):
            score[node] = 1 / (end - first)
        for _ in range(rounds):
            for node in range(first, end):
                new[node] = restart[node]
            for edge in range(edges[document], edges[document + 1]):
                new[target[edge]] += share[edge] * score[source[edge]]
            total = change = 0.0
            for node in range(first, end):
                total += new[node]
            for node in range(first, end):
                value = new[node] / total if total > 0 else 0.0
                change += abs(value - score[node])
                score[node] = value
            if change <= tolerance[document]:
                break


def pagerank(
    graph: Graph,
    preference: Array,
    damping: float = 0.85,
    rounds: int = 100,
    tolerance: Array | float = 1e-4,
) -> F32:
    """PageRank, IN' = λ·IN·EW + (1 − λ)·IP, normalised to sum to 1 after each round.

    Rows of EW, and each document's preferences IP, are normalised here. A document's walk stops
    when a round changes its scores by no more than its `tolerance` in all.
    """
    size = len(preference)
    document = np.arange(len(graph.nodes) - 1).repeat(np.diff(graph.nodes))
    leaving = np.bincount(graph.source, graph.weight, size)[graph.source]
    share = (damping * graph.weight / np.maximum(leaving, 1e-30)).astype(np.float32)
    preferred = np.maximum(np.bincount(document, preference)[document], 1e-30)
    restart = ((1 - damping) * preference / preferred).astype(np.float32)
    scores = np.empty((2, size), np.float32)  # those of this round and the next
    links = graph.nodes, graph.edges, graph.source, graph.target, share
    _iterate(links, restart, rounds, np.full(len(graph.nodes) - 1, tolerance), scores)
    return np.asarray(scores[0])


def word_graph(tokens: Tokens, chosen: Mask, window: int) -> tuple[Graph, Groups]:
    """Chosen words as nodes, linked both ways when at most `window` apart in a sentence.

    The groups take each chosen word to its node.
    """
    at = np.flatnonzero(chosen)
    words = group(tokens.stem[at], at.searchsorted(tokens.offsets))
    sentence = (tokens.gap >= int(Gap.SENTENCE)).cumsum()[at]
    near = np.zeros((len(at), window), np.bool_)
    for step in range(1, window + 1):
        close = (at[step:] - at[:-step] <= window) & (sentence[step:] == sentence[:-step])
        near[:-step, step - 1] = close
    earlier, ahead = np.divmod(np.flatnonzero(near), window)
    pairs = np.stack([words.of[earlier], words.of[earlier + ahead + 1]], 1).astype(np.int32)
    edges = 2 * starts(np.bincount(tokens.document[at[earlier]], minlength=tokens.documents))
    source, target = pairs.ravel(), pairs[:, ::-1].ravel()
    return Graph(words.offsets, edges, source, target, np.ones(len(source), np.float32)), words


def textrank(tokens: Tokens, chosen: Mask, window: int = 2) -> F32:
    """Each word's TextRank (Mihalcea and Tarau), or 0 where it is not chosen."""
    graph, words = word_graph(tokens, chosen, window)
    scores = np.zeros(len(chosen), np.float32)
    scores[chosen] = pagerank(graph, np.ones(len(words.first)))[words.of]
    return scores
