"""Counts by key, which documents add to and can be taken out of again."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from keywright.arrays.hash_table import HashTable
from keywright.arrays.kernels import F32, I32, U64, Array
from keywright.arrays.storage import Stored, grown

TallyArrays = tuple[I32, U64, F32]


@dataclass
class Tally(Stored):
    """A row of counts for each 64-bit key."""

    table: HashTable
    counts: F32  # (keys and at least one spare row, columns); the last row answers unknown keys

    @classmethod
    def empty(cls, columns: int = 1) -> Self:
        """A tally of no keys."""
        return cls(HashTable(), np.zeros((1, columns), np.float32))

    def add(self, keys: U64, *columns: Array | float) -> None:
        """Add to the keys' counts, with one amount or array of amounts for each column."""
        rows = self.table.add(keys).astype(np.intp)
        self.counts = grown(self.counts, self.table.size + 1)
        for at, column in enumerate(columns):
            np.add.at(self.counts[:, at], rows, np.asarray(column, np.float32))

    @property
    def arrays(self) -> TallyArrays:
        """As kernels take it: (slots, keys, counts)."""
        return self.table.slots, self.table.keys, self.counts

    def __getitem__(self, keys: U64) -> F32:
        """(columns, keys)"""
        return self.counts.take(self.table.find(keys), 0).T
