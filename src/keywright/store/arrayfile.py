"""Named arrays in one compressed file.

The arrays come first, then a JSON table of them, then the table's length and a CRC of the file's
name and all the rest. Blosc sorts each array's bits by their place in a row before it compresses
them, so the high bits of small numbers and the low bits of rounded weights take no room.
"""

import mmap
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import blosc
import numpy as np
import orjson

_TRAILER = struct.Struct("<II")
_PIECE = 1 << 22  # items compressed at once
_NARROW = 8  # columns; each column of such a table holds another kind of number


def write(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """Write a new file, which is on disk when this returns."""
    places, checksum = {}, zlib.crc32(path.name.encode())
    with path.open("xb") as file, _on_this_thread():
        for name, array in arrays.items():
            bounds = [file.tell()]
            for piece in _compressed(array):
                bounds.append(bounds[-1] + file.write(piece))
                checksum = zlib.crc32(piece, checksum)
            places[name] = (array.dtype.str, array.shape, bounds)
        table = orjson.dumps(places)
        file.write(table + _TRAILER.pack(len(table), zlib.crc32(table, checksum)))
        file.flush()
        os.fsync(file.fileno())


def _compressed(array: np.ndarray) -> Iterator[bytes]:
    columns = array.shape[1] if array.ndim == 2 and 0 < array.shape[1] <= _NARROW else 1
    rows = np.ascontiguousarray(array).reshape(-1, columns).view(np.uint8)
    for first in range(0, len(rows), _PIECE):
        piece = rows[first : first + _PIECE].reshape(-1).data
        yield blosc.compress(piece, rows.shape[1], 5, blosc.BITSHUFFLE, "lz4")


def read(path: Path) -> dict[str, np.ndarray] | None:
    """The arrays, which are the caller's own; None if the file is lost or damaged."""
    try:
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        content = memoryview(mapped)[: -_TRAILER.size]
        length, checksum = _TRAILER.unpack(mapped[len(content) :])
        if zlib.crc32(content, zlib.crc32(path.name.encode())) != checksum:
            return None
        with _on_this_thread():
            return {
                name: _filled(np.empty(shape, dtype), [content[a:b] for a, b in pairwise(bounds)])
                for name, (dtype, shape, bounds) in orjson.loads(content[-length:]).items()
            }
    except (OSError, TypeError, ValueError, struct.error):
        return None


def _filled(array: np.ndarray, pieces: list[memoryview]) -> np.ndarray:
    # Blosc writes to a bare address, so the pieces must be known to fit before it does.
    heads = [bytes(piece[:32]) for piece in pieces]
    if sum(blosc.get_cbuffer_sizes(head)[0] for head in heads) != array.nbytes:
        raise ValueError("the pieces do not make up the array")
    address = array.ctypes.data
    for piece in pieces:
        address += blosc.decompress_ptr(piece, address)
    return array


@contextmanager
def _on_this_thread() -> Iterator[None]:
    """Blosc's threads gain nothing on so little, and their number is set for the whole process."""
    threads = blosc.set_nthreads(1)
    try:
        yield
    finally:
        blosc.set_nthreads(threads)
