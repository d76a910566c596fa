"""Tags set on a site's posts. Each is read just before it is written, so nobody's tag is lost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from keywright.errors import InputError
from keywright.formats.html_text import unescaped
from keywright.formats.keyword_lists import distinct
from keywright.formats.wordpress.connection import SIGN_IN, Refusal
from keywright.formats.wordpress.site import POSTS, TAGS, WordPressSite, id_lists
from keywright.formats.writeback.changes import Retagged, documents_diff, retagged
from keywright.formats.writeback.edits import Retagging
from keywright.formats.writeback.proof import CurrentName, retagging
from keywright.records import Document, Suggestion, keyword_key

# WordPress takes markup and percent codes out of a tag's name, and has room for 200 characters.
_UNFIT = re.compile(r"<|%[0-9a-fA-F]{2}|&#?\w+;|^.{181}")
# Any save cleans a post's HTML, unless the user may publish it unfiltered.
_FILTERED = re.compile(
    r"(?i)<(?:script|style|iframe|embed|object|form|input|select|svg|math|canvas|source|link|meta"
    r"|picture|noscript|\w+-\w+)\b|<[^<>]*\s(?:on\w+|style|srcset)\s*="
)
_UNFILTERED = "wp:action-unfiltered-html"
_ANY_STATUS = "publish,future,draft,pending,private"


@dataclass(frozen=True, slots=True)
class SiteChange:
    """What would become of the tags of a site's posts."""

    site: WordPressSite
    posts: dict[int, tuple[Retagging, Retagged]]
    """By number, what is to be done to each, and what that would make of the tags that it had."""

    @property
    def documents(self) -> list[Retagged]:
        """The posts whose tags would change."""
        return [outcome for _, outcome in self.posts.values()]

    def diff(self) -> Iterator[str]:
        """A line for each tag of each such post."""
        return documents_diff(self.site.connection.address, self.documents)

    def allowed(self) -> tuple["SiteChange", list[int]]:
        """The part that can be written with no harm, and the posts that the user may not edit."""
        connection, kept, found = self.site.connection, {}, set()
        query = {"context": "edit", "status": _ANY_STATUS, "_fields": "id,content.raw,_links"}
        with connection.expecting_wordpress():
            for batch in id_lists(self.posts):
                for post in connection.pages(POSTS, include=batch, **query):
                    number = post["id"]
                    found.add(number)
                    if _UNFILTERED in post["_links"] or not _FILTERED.search(
                        post["content"]["raw"]
                    ):
                        kept[number] = self.posts[number]
                    else:
                        why = "holding HTML that WordPress would strip on saving"
                        hint = "Sign in as a user who may publish unfiltered HTML."
                        self.site.report.leave_out("post", why, self.site.id_of(number), hint)
        return SiteChange(self.site, kept), sorted(self.posts.keys() - found)

    def write(self) -> Iterator[tuple[int, Retagged | None]]:
        """Sets the tags, and gives each post as it is done: with None if it needed no change."""
        with self.site.connection.expecting_wordpress():
            tags = _Tags(self.site)
            for number, (change, planned) in self.posts.items():
                yield number, _Post(tags, number, change, planned.name).write()


def check_editor(site: WordPressSite) -> None:
    """Refuse a visitor, or a user who may edit no post, before any work is done."""
    if "edit_posts" not in site.rights:
        connection = site.connection
        if connection.user:
            raise connection.error(
                f"{connection.user!r} may not edit posts", "Sign in as an editor."
            )
        raise connection.error("changing it needs a user and a password", SIGN_IN)


def forbidden(site: WordPressSite, numbers: Sequence[int]) -> InputError:
    """The error for the posts that `SiteChange.allowed` found the user may not edit."""
    more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
    problem = f"{site.connection.user!r} may not edit post {numbers[0]}{more}"
    return site.connection.error(problem, "Sign in as an editor, or go on without with --skip-bad.")


@dataclass(frozen=True, slots=True)
class TaggableSite:
    """A site, and those of its posts that are to be given keywords."""

    site: WordPressSite
    documents: list[Document]
    reviewed: bool = False
    """An editor chose the keywords, so even those of a draft may become new tags."""

    @classmethod
    def fetch(cls, site: WordPressSite, *, untagged: bool = False) -> Self:
        """Its posts without their comments; with `untagged`, only those that have no tags."""
        with site.connection.expecting_wordpress():
            listed = [post for post in site.listing() if not (untagged and post.tagged)]
            return cls(site, list(site.documents(listed, comments=False)))

    def with_keywords(
        self, keywords: Iterable[Iterable[Suggestion | str] | None], current: CurrentName = str
    ) -> SiteChange | None:
        """As for a file: the change that gives each post those of its keywords that it lacks."""
        posts, listed = {}, set(map(keyword_key, self.site.tags.values()))
        for document, words in zip(self.documents, keywords, strict=True):
            if words is None or not (number := self.site.number_of(document.id)):
                continue
            change, unwritable = retagging(document, words, current, _spelling)
            for keyword in unwritable:
                self.site.report.leave_out("keyword", "no name for a tag", repr(keyword))
            if not (document.published or self.reviewed):
                change = self._without_new_tags(change, listed, document)
            if change:
                before = document.keywords
                names = [change.renamed.get(keyword_key(name), name) for name in before]
                name = f"{document.title} ({document.id})".lstrip()
                after = distinct([*names, *change.added])
                posts[number] = change, retagged(name, before, after, change)
        return SiteChange(self.site, posts) if posts else None

    def _without_new_tags(self, change: Retagging, listed: set[str], post: Document) -> Retagging:
        """Anyone can list a site's tags, so a new one would tell what a draft is about."""
        kept = [name for name in change.added if keyword_key(name) in listed]
        if new := len(change.added) - len(kept):
            why = "new tags that would give away an unpublished post"
            self.site.report.leave_out("keyword", why, post.id, count=new)
        return replace(change, added=kept)


def _spelling(keyword: str) -> str:
    return "" if _UNFIT.search(keyword) else keyword


class _Tags:
    """A site's tags by name. One is made only if the site has none of that name."""

    def __init__(self, site: WordPressSite) -> None:
        self.site = site
        self.numbers = {keyword_key(name): n for n, name in reversed(site.tags.items())}

    def number(self, name: str, respell: bool = False) -> int:
        """With `respell`, a tag whose name differs only in case takes this one."""
        number = self.numbers.get(keyword_key(name))
        if number is None:
            number = self.numbers[keyword_key(name)] = self._saved(TAGS, name)
        elif respell and self.site.tags.get(number, name) != name:
            self._saved(f"{TAGS}/{number}", name)
        return number

    def _saved(self, route: str, name: str) -> int:
        connection = self.site.connection
        try:
            tag = connection.patiently(
                lambda: connection.send("POST", route, {"_fields": "id,name"}, {"name": name})
            )
        except Refusal as refusal:
            if refusal.code != "term_exists":  # As it does after an answer that was lost.
                raise
            return int(refusal.details["term_id"])
        self.site.tags[tag["id"]] = unescaped(tag["name"])
        return int(tag["id"])


@dataclass(slots=True)
class _Post:
    tags: _Tags
    number: int
    change: Retagging
    name: str
    first: Sequence[int] | None = None
    """Its tags at the first attempt, as a later one may find that one's work done."""

    def write(self) -> Retagged | None:
        site, renamed = self.tags.site, self.change.renamed
        added = [self.tags.number(name) for name in self.change.added]
        targets = {
            key: self.tags.number(name, respell=keyword_key(name) == key)
            for key, name in renamed.items()
        }
        try:
            now = site.connection.patiently(lambda: self._attempt(added, targets))
        except Refusal as refusal:
            if refusal.code != "rest_post_invalid_id":
                raise
            now = None
        if now is None:
            site.report.leave_out("post", "deleted meanwhile", site.id_of(self.number))
            return None
        first, after = self.first or (), site.tag_names(now)
        before = site.tag_names(first)
        new = sum(tag not in first for tag in set(added))
        # A tag that was only respelt has its old number.
        moved = sum(keyword_key(name) in renamed for name in before)
        return Retagged(self.name, before, after, new, moved) if new or moved else None

    def _attempt(self, added: list[int], targets: dict[str, int]) -> list[int] | None:
        """WordPress replaces the whole list, so a wait must be followed by a new reading of it."""
        site, route = self.tags.site, f"{POSTS}/{self.number}"
        query = {"context": "edit", "_fields": "tags,status,title.raw,content.raw"}
        post = site.connection.send("GET", route, query)
        if post["status"] == "trash":
            return None
        had: list[int] = post["tags"]
        self.first = had if self.first is None else self.first
        # A tag made since the site's were read is no old name, and asking for it would take time.
        kept = [targets.get(keyword_key(site.tags.get(tag, "")), tag) for tag in had]
        wanted = list(dict.fromkeys([*kept, *added]))
        if set(wanted) == set(had):
            return had
        saved = site.connection.send("POST", route, query, {"tags": wanted})
        now: list[int] = saved["tags"]
        if not set(wanted) <= set(now) or _rest(saved) != _rest(post):
            problem = f"post {self.number} did not read back with its tags and all else as before"
            raise site.connection.error(problem, "See its revisions, and check the plug-ins.")
        return now


def _rest(post: dict[str, Any]) -> tuple[str, ...]:
    """Saving may write `&` as `&amp;`, which changes nothing that a reader sees."""
    return post["status"], unescaped(post["title"]["raw"]), unescaped(post["content"]["raw"])
