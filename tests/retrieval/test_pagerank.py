import numpy as np
import pytest

from keywright import Document
from keywright.retrieval.pagerank import Graph, pagerank, textrank, word_graph
from keywright.text import analyse

EDGES = [(0, 1, 2.0), (0, 2, 1.0), (1, 2, 1.0), (2, 0, 3.0), (2, 3, 1.0)]
PREFERENCE = [4.0, 1.0, 1.0, 2.0]


def plain_walk(edges, preference, damping, rounds):
    score = [1 / len(preference)] * len(preference)
    for _ in range(rounds):
        new = [(1 - damping) * share / sum(preference) for share in preference]
        for source, target, weight in edges:
            leaving = sum(w for s, _, w in edges if s == source)
            new[target] += damping * score[source] * weight / leaving
        score = [value / sum(new) for value in new]
    return score


def graph_of(edges, nodes, edge_offsets):
    source, target, weight = zip(*edges, strict=True)
    ends = np.array(source, np.int32), np.array(target, np.int32)
    return Graph(np.array(nodes), np.array(edge_offsets), *ends, np.array(weight, np.float32))


@pytest.mark.parametrize("damping", [0.0, 0.5, 0.85])
def test_the_walk_follows_its_equation(damping):
    scores = pagerank(
        graph_of(EDGES, [0, 4], [0, 5]), np.array(PREFERENCE), damping, 7, tolerance=0
    )
    assert scores == pytest.approx(plain_walk(EDGES, PREFERENCE, damping, 7), abs=1e-6)


def test_each_document_is_walked_alone():
    alone = pagerank(graph_of(EDGES, [0, 4], [0, 5]), np.array(PREFERENCE))
    shifted = [(source + 2, target + 2, weight) for source, target, weight in EDGES]
    together = graph_of([(0, 1, 1.0), *shifted], [0, 2, 2, 6], [0, 1, 1, 6])
    assert pagerank(together, np.array([1.0, 1.0, *PREFERENCE]))[2:].tolist() == alone.tolist()


def test_words_are_linked_within_a_sentence_only():
    tokens = analyse([Document("Cats chase mice. Dogs sleep.")])
    graph, _ = word_graph(tokens, tokens.content, window=2)
    links = {(0, 1), (0, 2), (1, 2), (3, 4)}
    assert set(zip(graph.source, graph.target, strict=True)) == links | {(b, a) for a, b in links}


def test_textrank_favours_the_best_linked_word():
    tokens = analyse([Document("The solar panel. The solar farm. The solar cell.")])
    scores = textrank(tokens, tokens.content)
    assert scores[0] == 0
    assert scores[1] == scores[4] == scores.max() > scores[2] > 0
