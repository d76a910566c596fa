"""Which editor has which item open, so that the others can be led past it.

This is advice and no lock: it lives in memory, and anyone may open any item.
"""

import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

_LASTS = 90.0  # seconds; a browser wakes a hidden tab only once a minute


@dataclass(frozen=True, slots=True)
class Seat:
    """An item that is open at a desk."""

    item: int
    editor: str


class Presence:
    """The seats of one project. A desk is one tab of a browser, known by an id that it chose."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._seats: dict[str, tuple[Seat, float]] = {}

    def sit(self, desk: str, editor: str, item: int | None) -> list[Seat]:
        """Note which item a desk has open, if any. Gives the seats of the others."""
        with self._lock:
            now = time.monotonic()
            self._seats = {
                other: (seat, until)
                for other, (seat, until) in self._seats.items()
                if other != desk and until > now
            }
            others = [seat for seat, _ in self._seats.values()]
            if item:
                self._seats[desk] = (Seat(item, editor), now + _LASTS)
            return sorted(others, key=lambda seat: (seat.item, seat.editor))

    def taken(self, desk: str) -> set[int]:
        """The items that other desks have open."""
        with self._lock:
            now, seats = time.monotonic(), self._seats.items()
            return {seat.item for other, (seat, until) in seats if other != desk and until > now}

    def lead(
        self, desk: str, editor: str, choose: Callable[[Collection[int]], int | None]
    ) -> int | None:
        """Seat a desk at the item that `choose` picks, which is told the items that are taken."""
        with self._lock:
            item = choose(self.taken(desk))
            self.sit(desk, editor, item)
            return item
