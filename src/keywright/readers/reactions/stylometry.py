"""Stylometric features: how a text is written as well as what about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays import F32, I64, U64, HashTable, Sparse, group, mix, owners
from keywright.text import Tag, Tokens

_CONTENT, _FUNCTION, _LENGTH = range(3)
_KIND_WEIGHTS = np.array([1.0, 0.7, 0.2])
_LEAST_TEXTS, _MOST_FEATURES = 2, 50_000


@dataclass(frozen=True)
class StyleFeatures:
    """Each text's content words, its function words and stage directions, and its length.

    There is no IDF, as common words such as `you` and `(Laughter)` tell the most.
    """

    offsets: I64  # (texts + 1)
    key: U64
    weight: F32  # each of a text's kinds of feature is a vector of fixed length

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        """The features of each document of `tokens`."""
        kind = np.where(tokens.tag <= int(Tag.NUMBER), _CONTENT, _FUNCTION)
        keys = mix(kind, tokens.stem)
        words = group(keys, tokens.offsets)
        kind, count = kind[words.first], words.sum()
        weight = np.where(kind == _CONTENT, 1 + np.log(count), np.sqrt(count))
        vector = 2 * owners(words.offsets) + kind
        weight *= _KIND_WEIGHTS[kind] / np.sqrt(np.bincount(vector, weight * weight))[vector]
        length = mix(np.log1p(np.diff(tokens.offsets)) * 2, _LENGTH)
        ends = words.offsets[1:]
        return cls(
            words.offsets + np.arange(tokens.documents + 1),
            np.insert(keys[words.first], ends, length),
            np.insert(weight, ends, _KIND_WEIGHTS[_LENGTH]).astype(np.float32),
        )

    def vectors(self, known: HashTable) -> Sparse:
        """Each text's weights for the `known` features, by their numbers."""
        numbers = known.find(self.key)
        return Sparse(self.offsets, numbers, self.weight).where(numbers >= 0)


def commonest(batches: Sequence[StyleFeatures]) -> HashTable:
    """The features that enough of the texts share."""
    keys, texts = np.unique(
        np.concatenate([features.key for features in batches]), return_counts=True
    )
    order = np.argsort(-texts, kind="stable")[:_MOST_FEATURES]
    return HashTable.of(keys[order[texts[order] >= _LEAST_TEXTS]])
