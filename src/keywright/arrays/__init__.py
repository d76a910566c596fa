"""The few array structures that everything learned is made of."""

from keywright.arrays.columns import Columns, blank, constant, picked, rows_by_name
from keywright.arrays.groups import (
    Groups,
    greatest,
    group,
    offsets_of,
    owners,
    ranges,
    starts,
)
from keywright.arrays.hash_table import HashTable, among, find, mix, mixed
from keywright.arrays.heaps import best_of_each
from keywright.arrays.kernels import F32, I32, I64, U8, U64, Array, Mask, inline, kernel, prefetch
from keywright.arrays.postings import Postings, PostingsArrays
from keywright.arrays.sparse import Sparse, SparseArrays
from keywright.arrays.storage import Stored, grown, padded, rounded
from keywright.arrays.tally import Tally, TallyArrays

__all__ = [
    "F32",
    "I32",
    "I64",
    "U8",
    "U64",
    "Array",
    "Columns",
    "Groups",
    "HashTable",
    "Mask",
    "Postings",
    "PostingsArrays",
    "Sparse",
    "SparseArrays",
    "Stored",
    "Tally",
    "TallyArrays",
    "among",
    "best_of_each",
    "blank",
    "constant",
    "find",
    "greatest",
    "group",
    "grown",
    "inline",
    "kernel",
    "mix",
    "mixed",
    "offsets_of",
    "owners",
    "padded",
    "picked",
    "prefetch",
    "ranges",
    "rounded",
    "rows_by_name",
    "starts",
]
