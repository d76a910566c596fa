"""Named arrays in one file that opens by memory map.

The arrays come first, each aligned, then a JSON table of them, then the table's length and a CRC
of the file's name and all the rest.
"""

import mmap
import os
import struct
import zlib
from collections.abc import Mapping
from math import prod
from pathlib import Path

import numpy as np
import orjson

_ALIGNMENT = 64
_TRAILER = struct.Struct("<II")


def write(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """Write a new file, which is on disk when this returns."""
    places, checksum = {}, zlib.crc32(path.name.encode())
    with path.open("xb") as file:
        for name, array in arrays.items():
            places[name] = (array.dtype.str, array.shape, file.tell())
            data = np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
            for piece in (data, bytes(-len(data) % _ALIGNMENT)):
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
        table = orjson.dumps(places)
        file.write(table + _TRAILER.pack(len(table), zlib.crc32(table, checksum)))
        file.flush()
        os.fsync(file.fileno())


def read(path: Path) -> dict[str, np.ndarray] | None:
    """The arrays, which may be changed without changing the file; None if it is lost or damaged."""
    try:
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        content = memoryview(mapped)[: -_TRAILER.size]
        length, checksum = _TRAILER.unpack(mapped[len(content) :])
        if zlib.crc32(content, zlib.crc32(path.name.encode())) != checksum:
            return None
        places = orjson.loads(content[-length:])
    except (OSError, ValueError, struct.error):
        return None
    return {
        name: np.frombuffer(mapped, dtype, prod(shape), offset).reshape(shape)
        for name, (dtype, shape, offset) in places.items()
    }
