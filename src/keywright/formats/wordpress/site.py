"""A site's posts as documents, with the ids that its export gives them."""

import datetime
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

from keywright.caching import cached_property
from keywright.formats.dates import iso_date
from keywright.formats.html_text import html_text, unescaped
from keywright.formats.keyword_lists import distinct
from keywright.formats.report import ReadReport
from keywright.formats.sections import paragraph
from keywright.formats.sources import without_file
from keywright.formats.threads import Comment, thread, with_clean_comments
from keywright.formats.wordpress.connection import PAGE, Connection, Refusal
from keywright.formats.xml.wordpress import NO_CATEGORY
from keywright.records import Document

POSTS = "/wp/v2/posts"
TAGS = "/wp/v2/tags"
BY_ID = {"orderby": "id", "order": "asc"}
"""An order that an edit does not change, so that paging passes over nothing."""

_LISTED = "id,modified_gmt,status,link,tags,categories,content.protected"
_WHOLE = "id,modified_gmt,status,link,tags,categories,date,title,content"
_UNPUBLISHED = {"status": "future,draft,pending,private", "context": "edit"}
_SETTLED = datetime.timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Listed:
    """What a site's list says of a post, without its text."""

    number: int
    published: bool
    tagged: bool
    etag: str
    """Changes when the post, its terms or its comments do. Empty while that cannot be told."""


def id_lists(numbers: Iterable[int]) -> Iterator[str]:
    """The numbers as lists that one request can ask for."""
    listed = list(map(str, numbers))
    return (",".join(listed[at : at + PAGE]) for at in range(0, len(listed), PAGE))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


class WordPressSite:
    """A WordPress site for the length of one job: its terms are fetched once."""

    def __init__(self, connection: Connection, report: ReadReport) -> None:
        self.connection, self.report = connection, report
        index = connection.sign_in()
        own = [re.sub(r"^https?://", "", index[key]).rstrip("/") for key in ("home", "url")]
        self.name = own[0]
        """What the ids of its posts start with."""
        named = connection.address.partition("://")[2]
        # WordPress answers below its own address too, and one post is not to be taken for all.
        if named not in own and named.startswith(f"{self.name}/"):
            raise connection.error("that is a page of a site", f"Name the site, {self.name}.")
        self.shows_comments = True
        """False once it has refused to list them."""
        self.rights: set[str] = set()
        """What the signed-in user may do, such as `edit_posts`."""
        if connection.user:
            me = connection.get("/wp/v2/users/me", context="edit", _fields="capabilities")
            self.rights = {name for name, held in dict(me["capabilities"]).items() if held}

    @classmethod
    @contextmanager
    def open(cls, address: str, report: ReadReport | None = None) -> Iterator[Self]:
        """The site at an address, which may name a user as in `https://ann@example.org`."""
        with closing(Connection(address)) as connection:
            with connection.expecting_wordpress():
                site = cls(connection, report or ReadReport())
            yield site

    def id_of(self, number: int) -> str:
        """A post's id as a document."""
        return f"{self.name}/?p={number}"

    def number_of(self, id: str) -> int | None:
        """The number of the post with this id; None for a document from elsewhere."""
        name, _, number = id.rpartition("/?p=")
        return int(number) if name == self.name and re.fullmatch("[0-9]{1,18}", number) else None

    def _terms(self, route: str) -> dict[int, str]:
        terms = self.connection.pages(route, _fields="id,name", **BY_ID)
        return {term["id"]: unescaped(term["name"]) for term in terms}

    @cached_property
    def tags(self) -> dict[int, str]:
        """The names of its tags, by number."""
        return self._terms(TAGS)

    @cached_property
    def _categories(self) -> dict[int, str]:
        return self._terms("/wp/v2/categories")

    def tag_names(self, numbers: Sequence[int]) -> list[str]:
        """The names of these tags, some of which may have been made since the others were read."""
        for batch in id_lists(number for number in numbers if number not in self.tags):
            made = self.connection.pages(TAGS, include=batch, _fields="id,name")
            self.tags.update((term["id"], unescaped(term["name"])) for term in made)
        return [self.tags[number] for number in numbers if number in self.tags]

    def _category(self, post: dict[str, Any]) -> str:
        names = (self._categories.get(number, "") for number in post.get("categories", ()))
        return next((name for name in names if name and name.lower() not in NO_CATEGORY), "")

    def _comments(self, **query: object) -> dict[int, list[dict[str, Any]]]:
        """Approved comments by post. Many sites have turned comments off."""
        if not self.shows_comments:
            return {}
        found = defaultdict(list)
        try:
            for comment in self.connection.pages("/wp/v2/comments", **query, **BY_ID):
                found[comment["post"]].append(comment)
        except Refusal as refusal:
            if refusal.status not in (401, 403, 404):
                raise
            self.shows_comments = False
            self.report.leave_out("comment list", "closed to the API", self.connection.address)
        return found

    def listing(self, *, etags: bool = False) -> list[Listed]:
        """Its posts, with the drafts and private ones that the user may edit. None is protected."""
        # Times are kept to the second, so a post from this very moment may yet change unseen.
        settled = (self.connection.clock - _SETTLED).replace(tzinfo=None).isoformat()
        posts = list(self.connection.pages(POSTS, _fields=_LISTED, **BY_ID))
        if "edit_posts" in self.rights:
            posts += self.connection.pages(POSTS, _fields=_LISTED, **BY_ID, **_UNPUBLISHED)
        discussed = self._comments(_fields="id,post") if etags else {}
        found = {}
        for post in posts:
            number, tags = post["id"], self.tag_names(post.get("tags", ()))
            if post["content"]["protected"]:
                self.report.leave_out("post", "protected by a password", self.id_of(number))
                continue
            marks = (post["modified_gmt"], post["link"], tags, self._category(post))
            etag = _digest(*marks, [comment["id"] for comment in discussed.get(number, ())])
            etag = etag if etags and (post["modified_gmt"] or "") < settled else ""
            found[number] = Listed(number, post["status"] == "publish", bool(tags), etag)
        return list(found.values())

    def documents(self, listed: Sequence[Listed], *, comments: bool = True) -> Iterator[Document]:
        """These posts in full, a hundred at a time."""
        etags = {post.number: post.etag for post in listed}
        source = without_file(self.connection.address, self.report)
        for published in (True, False):
            for batch in id_lists(post.number for post in listed if post.published == published):
                query = {"include": batch, **BY_ID, **({} if published else _UNPUBLISHED)}
                found = self.connection.pages(POSTS, _fields=_WHOLE, **query)
                posts = [post for post in found if not post["content"]["protected"]]
                numbers = ",".join(str(post["id"]) for post in posts if comments and published)
                fields = "id,post,author_name,date_gmt,content"
                discussed = self._comments(post=numbers, _fields=fields) if numbers else {}
                for post in posts:
                    document = self._document(post, discussed.get(post["id"], []))
                    yield replace(with_clean_comments(document, source), etag=etags[post["id"]])

    def _document(self, post: dict[str, Any], comments: list[dict[str, Any]]) -> Document:
        # The title as it is shown may start with "Private:".
        title = post["title"].get("raw") or html_text(post["title"]["rendered"])
        said = (
            Comment(
                html_text(comment["content"]["rendered"], without="blockquote"),
                (comment["author_name"],),
                comment["date_gmt"],
            )
            for comment in comments
        )
        return Document(
            id=self.id_of(post["id"]),
            title=paragraph(unescaped(title)),
            text=html_text(post["content"]["rendered"]),
            keywords=distinct(self.tag_names(post.get("tags", ()))),
            category=self._category(post),
            comments=thread(said),
            url=post["link"],
            published=post["status"] == "publish",
            date=iso_date(post["date"] or ""),
        )


def read_site(address: str, report: ReadReport) -> Iterator[Document]:
    """Every post of a site that the user may read."""
    with WordPressSite.open(address, report) as site, site.connection.expecting_wordpress():
        yield from site.documents(site.listing())
