"""The derived parts that one process has open, each kept in step with the folder."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from keywright.errors import ModelError
from keywright.model import fitting
from keywright.model.parts import PARTS, Part, layout
from keywright.model.replay import Replay
from keywright.records import quiet
from keywright.store import fits
from keywright.store.database import Database
from keywright.store.vocabulary import Vocabulary

_log = logging.getLogger(__name__)


@dataclass
class OpenPart:
    """A part in memory, with what keeps it current."""

    part: Any
    fit: fits.Fit | None
    """The stored fit that the part is, or stands in for where it could not be saved."""
    replay: Replay
    vocabulary: Vocabulary
    checked: int = -1
    """The last revision at which it was found to be up to date."""


class PartCache:
    """Each part has a lock of its own. A refit takes none, so it stalls no suggestion."""

    def __init__(self, database: Database, vocabulary: Callable[[], Vocabulary]) -> None:
        self._database = database
        self._vocabulary = vocabulary
        self._open: dict[str, OpenPart] = {}
        self._locks: dict[str, threading.RLock] = {}

    def clear(self) -> None:
        """Let go of every part, and so of its file."""
        self._open.clear()

    @contextmanager
    def lend(self, name: str) -> Iterator[OpenPart]:
        """A part's latest fit, taught every decision since, and this thread's for the block."""
        with self._locks.setdefault(name, threading.RLock()):
            held = self._open.get(name)
            if held is None or held.checked != self._database.revision():
                self._open.pop(name, None)  # one that fails while it learns is opened afresh
                held = self._open[name] = self._refreshed(name, held)
            yield held

    def _refreshed(self, name: str, held: OpenPart | None) -> OpenPart:
        kind = PARTS[name].load()
        while True:
            with self._database.reading() as revision:
                fit = fits.find(self._database, name)
                if held is None or held.fit != fit:
                    held = self._opened(kind, fit)
                if held is not None:
                    held.vocabulary = self._vocabulary()
                    removed, added = held.replay.until(revision, held.vocabulary)
                    break
            held = self._rebuilt(name, fit)
        if removed or added:
            held.part.learn(removed, added)
        held.checked = revision
        return held

    def _opened(self, kind: type[Part], fit: fits.Fit | None) -> OpenPart | None:
        from keywright.store import arrayfile  # NumPy, which recording a decision can do without

        if fit is None or fit.layout != layout(kind):
            return None
        arrays = arrayfile.read(fits.path(self._database, fit))
        return None if arrays is None else self._held(kind.from_arrays(arrays), fit, fit.revision)

    def _rebuilt(self, name: str, fit: fits.Fit | None) -> OpenPart | None:
        """A part in place of one that is unusable; None if another process got there first."""
        folder, fitted = self._database.folder, None
        if fit is not None:
            _log.warning("%s: rebuilding %s, which is lost, damaged or outdated", folder, fit.file)
        elif self._database.revision("imported"):
            _log.warning("%s: fitting the %s first, as no training has finished it", folder, name)
        try:
            with fits.fitting(self._database):
                if fits.find(self._database, name) != fit:
                    return None
                fitted = fitting.fit(self._database, [name], quiet)
                [fit] = fitting.publish(self._database, fitted)
        except ModelError as error:
            fitted = fitted or fitting.fit(self._database, [name], quiet)
            _log.warning("%s: %s, so it was fitted in memory only", folder, error.problem)
        return self._held(fitted.parts[name], fit, fitted.revision)

    def _held(self, part: Part, fit: fits.Fit | None, revision: int) -> OpenPart:
        vocabulary = self._vocabulary()
        return OpenPart(part, fit, Replay(self._database, revision, vocabulary), vocabulary)
