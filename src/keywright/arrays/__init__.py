"""The few array structures that everything learned is made of."""

from keywright.arrays.groups import Groups, best_of_each, group, owners, ranges, starts
from keywright.arrays.kernels import F32, I32, I64, U8, U64, Array, Mask, inline, kernel
from keywright.arrays.lists import Lists
from keywright.arrays.storage import Stored, grown
from keywright.arrays.table import Table, find, mix

__all__ = [
    "F32",
    "I32",
    "I64",
    "U8",
    "U64",
    "Array",
    "Groups",
    "Lists",
    "Mask",
    "Stored",
    "Table",
    "best_of_each",
    "find",
    "group",
    "grown",
    "inline",
    "kernel",
    "mix",
    "owners",
    "ranges",
    "starts",
]
