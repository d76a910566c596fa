"""Named arrays in one file that opens by memory map.

The arrays come first, each aligned, then a JSON table of them, then the table's length and CRC.
"""

import mmap
import os
import struct
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import orjson

_ALIGNMENT = 64
_TRAILER = struct.Struct("<II")


def write(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """Write a new file, which is on disk when this returns."""
    places, checksum = {}, 0
    # An even second in the past, which every file system can keep and no later write can give.
    seal = int(time.time()) // 2 * 2 - 2
    with path.open("xb") as file:
        for name, array in arrays.items():
            places[name] = (array.dtype.str, array.shape, file.tell())
            data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
            for piece in (data, bytes(-len(data) % _ALIGNMENT)):
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
        table = orjson.dumps(
            {"name": path.name, "size": file.tell(), "crc": checksum, "seal": seal, "at": places}
        )
        file.write(table + _TRAILER.pack(len(table), zlib.crc32(table)))
        file.flush()
        os.fsync(file.fileno())
    _seal(path, seal)


def read(path: Path) -> dict[str, np.ndarray] | None:
    """The arrays, which may be changed without changing the file; None if it is lost or damaged.

    Checking the arrays would read them all, so that is done only when the file's modification
    time shows that it was written to or copied since it was last checked.
    """
    try:
        with path.open("rb") as file:
            modified = os.fstat(file.fileno()).st_mtime
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    except (OSError, ValueError):
        return None
    table = _table(mapped)
    if table is None or table["name"] != path.name:
        return None
    if modified != table["seal"]:
        if zlib.crc32(memoryview(mapped)[: table["size"]]) != table["crc"]:
            return None
        _seal(path, table["seal"])
    return {
        name: np.frombuffer(mapped, dtype, prod(shape), offset).reshape(shape)
        for name, (dtype, shape, offset) in table["at"].items()
    }


def _table(mapped: mmap.mmap) -> dict[str, Any] | None:
    end = len(mapped) - _TRAILER.size
    if end < 0:
        return None
    length, checksum = _TRAILER.unpack(mapped[end:])
    if not 0 < length <= end or zlib.crc32(mapped[end - length : end]) != checksum:
        return None
    table: dict[str, Any] = orjson.loads(mapped[end - length : end])
    return table if table["size"] == end - length else None


def _seal(path: Path, seal: int) -> None:
    with suppress(OSError):  # a file that cannot be sealed is checked each time it is opened
        os.utime(path, (seal, seal))
