"""The WordPress site that the server was started with: its posts in, and their tags out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Body, HTTPException, Query

from keywright.formats.report import ReadReport
from keywright.server.api.shapes import PROJECT
from keywright.server.parameters import Changed, Named, Worded, router
from keywright.server.service import Project
from keywright.server.wordpress import MOST_POSTS, Fetched, Sent, SiteQueue
from keywright.store.listing import QueueSelection

routes = router(f"{PROJECT}/site", "WordPress")


@dataclass(frozen=True)
class ReviewedPost:
    """An item whose keywords have not been sent."""

    number: int
    title: str
    keywords: Sequence[str]


@dataclass(frozen=True)
class SiteState:
    """The site's posts in the queue."""

    site: str
    waiting: int
    reviewed: int
    unsent: list[ReviewedPost]
    """The first 500 of the reviewed ones."""
    revision: int


@dataclass(frozen=True)
class FetchOutcome:
    """What was fetched from the site, and what was left out."""

    fetched: Fetched
    left_out: list[str]


@dataclass(frozen=True)
class SendOutcome:
    """What was sent to the site, and what was left out."""

    sent: Sent
    left_out: list[str]


def _site(project: Project) -> SiteQueue:
    if project.site is None:
        raise HTTPException(404, "This server was started with no site.")
    return project.site


@routes.get("")
def describe_site(project: Named) -> SiteState:
    """This asks nothing of the site itself."""
    site, listing, revision = _site(project), project.reviews.listing, project.model.revision()
    unsent = [ReviewedPost(i.number, i.caption, d.keywords) for i, d in site.unsent(revision)]
    waiting = listing.count(QueueSelection("waiting", source=site.name))
    reviewed = listing.count(QueueSelection("reviewed", source=site.name))
    return SiteState(site.name, waiting, reviewed, unsent, revision)


@routes.post("/fetch")
def fetch_posts(project: Changed, wording: Worded) -> FetchOutcome:
    """Queue the site's untagged posts, the newest 500 that the queue lacks."""
    report = ReadReport()
    fetched = _site(project).fetch(report)
    return FetchOutcome(fetched, list(map(wording.left_out, report.left_out)))


@routes.post("/send")
def send_tags(
    project: Changed,
    wording: Worded,
    items: Annotated[list[int], Body(max_length=MOST_POSTS)],
    revision: Annotated[int, Query(ge=0, lt=2**63, description="The revision that was seen.")],
) -> SendOutcome:
    """Add the keywords of these reviewed items to their posts, and clear the items.

    One that changed after `revision` is spared. Ask again for those that are `remaining`.
    """
    report = ReadReport()
    sent = _site(project).send(items, revision, report)
    return SendOutcome(sent, list(map(wording.left_out, report.left_out)))
