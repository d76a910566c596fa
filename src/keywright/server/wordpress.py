"""A WordPress site as a source of the review queue, and as the place where reviews go.

The site is named when the server starts. Nothing in a request can name another.
"""

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from keywright.errors import ConflictError, InputError
from keywright.formats.addresses import is_site
from keywright.formats.report import ReadReport
from keywright.formats.wordpress.connection import SIGN_IN
from keywright.formats.wordpress.site import WordPressSite
from keywright.formats.wordpress.tagging import SiteChange, TaggableSite, check_editor
from keywright.records import Document
from keywright.server.reviewing import Reviews
from keywright.store.listing import Item, QueueSelection

MOST_POSTS = 500
"""For one fetch, and for one sending."""
_TURN = 15.0
"""Seconds of writing after which a sending answers, lest a proxy cut it off."""


@dataclass(frozen=True, slots=True)
class Fetched:
    """What a look at the site did to the queue."""

    queued: int
    """How many posts are new in it, or have changed."""
    dropped: int
    """How many waiting ones have since been tagged, unpublished or deleted."""
    remaining: int
    """How many older untagged posts are left for the next fetch."""


@dataclass(frozen=True, slots=True)
class Sent:
    """What became of the reviews that were to be sent."""

    posts: int
    """How many posts now have their reviewed tags."""
    remaining: list[int]
    """The items that there was no time for."""


class SiteQueue:
    """The items that came from one site. Those whose tags have been sent are cleared."""

    def __init__(self, address: str, reviews: Reviews, unpublished: bool) -> None:
        if not is_site(address):
            raise InputError("a site's address starts with https://", hint=SIGN_IN)
        with WordPressSite.open(address) as site:
            if site.connection.user:
                check_editor(site)
            self.name = site.name
            """The `source` of its items."""
        self._address, self._reviews, self._unpublished = address, reviews, unpublished
        self._lock = threading.Lock()

    @contextmanager
    def _opened(self, report: ReadReport) -> Iterator[WordPressSite]:
        if not self._lock.acquire(blocking=False):
            raise ConflictError("a colleague is at work on the site", hint="Try again in a moment.")
        try:
            with (
                WordPressSite.open(self._address, report) as site,
                site.connection.expecting_wordpress(),
            ):
                yield site
        finally:
            self._lock.release()

    def fetch(self, report: ReadReport) -> Fetched:
        """Queue the untagged posts, the newest first, and bring the waiting ones up to date."""
        listing, queue = self._reviews.listing, self._reviews.queue
        with self._opened(report) as site:
            posts = {
                site.id_of(post.number): post
                for post in reversed(site.listing(etags=True))
                if not post.tagged and (post.published or self._unpublished)
            }
            waiting = queue.find_all(listing.numbers(QueueSelection(source=self.name)))
            dropped = [item for item, _ in waiting if item.id not in posts]
            etags = {item.id: document.etag for item, document in waiting}
            done = listing.numbers(QueueSelection("reviewed")) + listing.numbers(
                QueueSelection("cleared")
            )
            for item in listing.items(done):
                posts.pop(item.id, None)
            wanted = [
                post for id, post in posts.items() if not post.etag or etags.get(id) != post.etag
            ]
            documents = list(site.documents(wanted[:MOST_POSTS]))
            documents.sort(key=lambda document: document.date, reverse=True)
            numbers = self._reviews.add(documents, self.name)
            for item in dropped:
                queue.discard(item.number)
        return Fetched(len(numbers) - numbers.count(None), len(dropped), len(wanted[MOST_POSTS:]))

    def unsent(
        self, seen: int | None = None, among: Collection[int] | None = None
    ) -> list[tuple[Item, Document]]:
        """The first of its reviewed items, as they stand, less any that changed after `seen`."""
        numbers = self._reviews.listing.numbers(
            QueueSelection("reviewed", source=self.name, seen=seen)
        )
        numbers = [number for number in numbers if among is None or number in among]
        found = self._reviews.queue.find_all(numbers[:MOST_POSTS])
        return list(
            zip((item for item, _ in found), self._reviews.as_they_stand(found), strict=True)
        )

    def send(self, numbers: Collection[int], seen: int, report: ReadReport) -> Sent:
        """Add these items' keywords to their posts. An item that cannot be sent stays reviewed."""
        with self._opened(report) as site:
            check_editor(site)
            found = self.unsent(seen, set(numbers))
            items = {site.number_of(item.id): item.number for item, _ in found}
            change = _change(site, [document for _, document in found])
            untagged = [item.number for item, document in found if not document.keywords]
            sent, deadline = list[int](), time.monotonic() + _TURN
            try:
                for post, _ in change.write():
                    sent.append(items[post])
                    if time.monotonic() > deadline:
                        break
            finally:
                self._reviews.listing.clear(
                    QueueSelection("reviewed", seen=seen), [*untagged, *sent]
                )
        return Sent(len(sent), [items[post] for post in change.posts][len(sent) :])


def _change(site: WordPressSite, reviewed: list[Document]) -> SiteChange:
    """What may be written. Which tags a post has by now is seen only as it is written."""
    posts = TaggableSite(site, [replace(each, keywords=()) for each in reviewed], reviewed=True)
    change = posts.with_keywords(each.keywords for each in reviewed) or SiteChange(site, {})
    change, refused = change.allowed()
    for number in refused:
        site.report.leave_out("post", "deleted, or closed to this user", site.id_of(number))
    return change
