"""An overview reads its documents more than once, but warns of each only once."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident


@contextmanager
def each_warning_once() -> Iterator[None]:
    """Drop a warning that this thread has already logged within the block."""
    logger, thread, seen = logging.getLogger("keywright"), get_ident(), set[str]()

    def is_new(record: logging.LogRecord) -> bool:
        if get_ident() != thread:
            return True
        new = record.getMessage() not in seen
        seen.add(record.getMessage())
        return new

    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)
