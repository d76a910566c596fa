"""What has changed on a site since an archive last took its posts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from keywright.formats.report import ReadReport
from keywright.formats.wordpress.site import POSTS, WordPressSite, id_lists
from keywright.records import Document


def updates(address: str, archive: Iterable[Document], report: ReadReport) -> Iterator[Document]:
    """Drafts and private posts are not taken, since a model is often copied to where it is used."""
    with WordPressSite.open(address, report) as site, site.connection.expecting_wordpress():
        held = {
            number: each.etag
            for each in archive
            if each.published and (number := site.number_of(each.id))
        }
        listed = site.listing(etags=True)
        public = [post for post in listed if post.published]
        if hidden := len(listed) - len(public):
            report.leave_out("post", "not public", site.connection.address, count=hidden)
        changed = [post for post in public if not post.etag or held.get(post.number) != post.etag]
        for document in site.documents(changed):
            told = ["title", "text", "keywords", "category", *["comments"] * site.shows_comments]
            yield replace(document, cleared=[name for name in told if not getattr(document, name)])
        for post in public:
            held.pop(post.number, None)
        for number in _gone(site, held):
            yield Document(id=site.id_of(number), published=False, withdrawn=True)


def _gone(site: WordPressSite, unlisted: Mapping[int, str]) -> list[int]:
    """Those of the archive's documents, given with their etags, that visitors can read no more.

    A post slips between two pages of the list when another is deleted. And one with no etag may be
    a page or a product, which came from an export.
    """
    connection, there, locked = site.connection, set[int](), set[int]()
    for batch in id_lists(unlisted):
        for post in connection.pages(POSTS, include=batch, _fields="id,content.protected"):
            (locked if post["content"]["protected"] else there).add(post["id"])
    missed = sorted(unlisted.keys() - there)
    return [n for n in missed if n in locked or unlisted[n] or not connection.shows(n)]
