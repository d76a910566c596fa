import numpy as np
import pytest

from keywright import Document
from keywright.ranking.duplicates import distinct, fragments
from keywright.text import analyse, find_phrases, variant_keys


def kept(text, ranked, limit=10, exempt=()):
    tokens = analyse([Document(text)])
    phrases = find_phrases(tokens)
    numbers = {key: number for number, key in enumerate(phrases.key.tolist())}
    rows = np.array([numbers.get(key, -1) for key in variant_keys(ranked).tolist()])
    assert all(row >= 0 for row, name in zip(rows, ranked, strict=True) if name != "absent")
    mask = np.isin(ranked, exempt)
    offsets, rows = distinct(tokens, phrases, np.array([0, len(ranked)]), rows, limit, mask)
    assert offsets.tolist() == [0, len(rows)]
    return [ranked[row] for row in rows]


TEXT = "We sell solar panels. We fit solar panels. We like cheap solar panels and wind farms."


@pytest.mark.parametrize(
    ("ranked", "expected"),
    [
        (["solar panels", "panels", "wind farms"], ["solar panels", "wind farms"]),
        (["farms", "wind farms"], ["farms"]),
        (["solar panels", "cheap solar panels"], ["solar panels", "cheap solar panels"]),
        (["cheap solar panels", "solar panels"], ["cheap solar panels", "solar panels"]),
    ],
)
def test_a_phrase_needs_places_of_its_own(ranked, expected):
    assert kept(TEXT, ranked) == expected


def test_a_long_phrase_that_occurs_once_must_add_something():
    text = "We sell solar panels. We like cheap new solar panels."
    assert kept(text, ["solar panels", "cheap new solar panels"]) == ["solar panels"]


def test_exempt_and_absent_rows_stay():
    ranked = ["solar panels", "absent", "panels"]
    assert kept(TEXT, ranked, exempt=["panels"]) == ranked


def test_the_limit_counts_only_what_is_kept():
    ranked = ["solar panels", "panels", "wind farms", "absent"]
    assert kept(TEXT, ranked, limit=2) == ["solar panels", "wind farms"]


@pytest.mark.parametrize(
    ("text", "log_odds", "expected"),
    [
        ("We sell solar panels. We fit solar panels.", [0, -2], [False, True]),
        ("We sell solar panels. We fit solar panels.", [0, -0.5], [False, False]),
        ("We sell solar panels. We fit panels.", [0, -2], [False, False]),
        ("We sell solar panels.", [-2, 0], [False, False]),
    ],
)
def test_a_fragment_lies_only_within_much_likelier_phrases(text, log_odds, expected):
    phrases = find_phrases(analyse([Document(text)]))
    assert fragments(phrases, np.array(log_odds, np.float32)).tolist() == expected
