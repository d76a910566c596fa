"""What a post's front matter says of it: its tags, its date, its address, and who may see it."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from keywright.formats.dates import iso_date
from keywright.formats.exclusions import is_excluded
from keywright.formats.field_names import layout_of, part_of
from keywright.formats.fields import as_keywords
from keywright.formats.front_matter import FrontMatter, front_matter
from keywright.formats.generators import (
    HUGO,
    JEKYLL,
    MKDOCS,
    OBSIDIAN,
    PELICAN,
    UNKNOWN,
    Page,
    named_by_date,
    page_at,
)
from keywright.formats.keyword_lists import distinct, split_keywords
from keywright.formats.options import ReadOptions
from keywright.formats.page_properties import split_properties
from keywright.formats.sources import Source
from keywright.formats.statuses import is_no, is_public

FieldPath = tuple[str, ...]
"""A field's name, after that of the table that holds it, if one does."""

# Zola keeps tags in the first of these, and Hugo allows them in the second.
_INNER_TABLES = ("taxonomies", "params")
_HIDING = (
    *("headless", "protected", "secret"),
    *("hide", "encrypt", "encrypted", "eleventyexcludefromcollections"),
)
_SHOWING = ("publish", "dg-publish", "permalink")
_MKDOCS_BADGES = ("new", "deprecated")
_PUBLISHED_ON = ("publishdate", "pubdate", "published", "publishedat", "published_at", "date")
_JEKYLL_STYLES = {
    "date": "/:categories/:year/:month/:day/:title.html",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title.html",
}


@dataclass(frozen=True, slots=True)
class Post:
    """A Markdown file's header, read by the rules of the site that it is in."""

    page: Page
    matter: FrontMatter | None
    fields: dict[str, Any]
    """Its own fields, over those that its site or the lines below its title give it."""
    options: ReadOptions
    body: str
    """What is left of its text without them."""

    @classmethod
    def read(cls, text: str, source: Source, options: ReadOptions) -> "Post":
        """The post in a file's text, with what its site's generator adds to its front matter."""
        page = page_at(source.path)
        matter = front_matter(text, source, page.generator.syntaxes)
        own = matter.fields if matter else {}
        taken = {name.lower() for name in own}
        body, given = text[matter.body if matter else 0 :].removeprefix("\ufeff"), page.inherited()
        if page.generator in (UNKNOWN, OBSIDIAN):  # A generator would publish such lines as text.
            given, body = split_properties(body)
        given = {name: value for name, value in given.items() if name.lower() not in taken}
        return cls(page, matter, own | given, options, body)

    def named(self) -> Iterator[tuple[FieldPath, Any]]:
        """Each field, with those of the inner tables that stand for fields of its own."""
        for name, value in self.fields.items():
            if name.lower() in _INNER_TABLES and isinstance(value, dict):
                yield from (((name, inner), entry) for inner, entry in value.items())
            else:
                yield (name,), value

    def flat(self) -> dict[str, Any]:
        """The fields by their names in lower case."""
        inner_first = sorted(self.named(), key=lambda pair: -len(pair[0]))
        return {path[-1].lower(): value for path, value in inner_first}

    def tag_fields(self) -> dict[FieldPath, Any]:
        """The fields that hold its keywords, with their values."""
        # A post's `subject` or `terms` is seldom its tags.
        passed = () if self.options.keywords_field else ("subject", "terms")
        named = [(path, value) for path, value in self.named() if path[-1] not in passed]
        layout = layout_of([path[-1] for path, _ in named], self.options)
        return dict(named[at] for at in layout.get("keywords", ()))

    def split(self, name: str, tags: str) -> list[str]:
        """The tags that the site's generator finds in a string, exactly as it has them."""
        plain = self.matter and self.matter.syntax == "meta"
        generator, name = PELICAN if plain else self.page.generator, name.lower()
        if self.options.separator or name not in generator.tag_fields:
            return split_keywords(tags, self.options.separator)
        if generator.split:
            return [tag.strip() for tag in (generator.split(tags) if name == "tags" else [tags])]
        found = split_keywords(tags)
        return tags.split() if found == [tags] and named_by_date(self.page.path) else found

    def keyword(self, tag: str) -> str:
        """A tag less Obsidian's `#`, and the comma that Jekyll leaves on it in `tags: a, b`."""
        tag = tag.strip().rstrip(",，") if self.page.generator is JEKYLL else tag.strip()
        return tag.removeprefix("#") if self.page.vault else tag

    def is_off(self, tags: Any) -> bool:
        """Whether a field says `tags: false`. YAML's values come as text, and Pelican's are so."""
        typed = self.matter is not None and self.matter.syntax == "yaml"
        return tags is False or (typed and tags in ("false", "False", "FALSE"))

    def keywords(self) -> list[str]:
        """Raises TypeError if a field of tags holds anything else."""
        tags = []
        for path, value in self.tag_fields().items():
            if self.is_off(value):
                continue
            plain = isinstance(value, str)
            tags += self.split(path[-1], value) if plain else as_keywords(_flattened(value))
        return distinct(map(self.keyword, tags))

    def date(self) -> str:
        """The day on which it was published, or is to be."""
        return iso_date(self._published_on(self.flat()))

    def _published_on(self, fields: dict[str, Any]) -> Any:
        given = (fields.get(name) for name in _PUBLISHED_ON)
        # Material for MkDocs has `date: {created: …, updated: …}`.
        dates = (value.get("created") if isinstance(value, dict) else value for value in given)
        return next(filter(iso_date, dates), named_by_date(self.page.path).rstrip("-"))

    def is_published(self, source: Source) -> bool:
        """Whether anyone may find it on the site today. A status that is not known hides it."""
        fields, page = self.flat(), self.page
        blank = (None, "", *(_MKDOCS_BADGES if page.generator is MKDOCS else ()))
        parts = [(part_of(name), value) for name, value in fields.items() if value not in blank]
        build = fields.get("build") or fields.get("_build")
        building = [build.get("render"), build.get("list")] if isinstance(build, dict) else []
        expiry = fields.get("expirydate") or fields.get("unpublishdate")
        statuses = [
            is_public(part, status, self.options.public, source)
            for part, value in parts
            if part == "status"
            for status in _flattened(value)
        ]
        return not (
            is_excluded(page)
            or any(_is_on(fields.get(name)) for name in _HIDING)
            or any(is_no(fields.get(name)) for name in _SHOWING)
            or fields.get("password") not in (None, "")
            or any(_is_on(value) for part, value in parts if part in ("draft", "private"))
            or any(is_no(value) for part, value in parts if part == "published")
            or not all(statuses)
            or any(value in ("never", "link") or is_no(value) for value in building)
            or _is_to_come(self._published_on(fields))
            or (iso_date(expiry) and not _is_to_come(expiry))
        )

    def address(self) -> str:
        """From its `permalink` or `url`, or else as its generator makes one of its `slug`."""
        fields = self.flat()
        permalink, url, link, slug = (
            value.strip() if isinstance(value, str) and not is_no(value) else ""
            for value in map(fields.get, ("permalink", "url", "link", "slug"))
        )
        if not (permalink or url or slug):
            return link
        pattern = permalink or url or self._pattern()
        if "{{" in pattern or "{%" in pattern:  # Only Eleventy can fill in its template.
            return slug
        if "://" in pattern or not self.page.generator.name:
            return pattern or slug
        names = self._placeholders(fields, slug)
        try:
            path = re.sub(r":([a-z_]+)", lambda found: names[found[1]], pattern)
        except KeyError:
            return slug
        return re.sub("/+", "/", f"/{path}") if path else slug

    def _pattern(self) -> str:
        """The site's rule for addresses, where it can be known."""
        page, settings = self.page, self.page.settings()
        if page.generator is JEKYLL and page.is_post and page.root:
            style = str(settings.get("permalink", "date"))
            return _JEKYLL_STYLES.get(style, style if ":" in style else "")
        if page.generator is not HUGO or page.parts[0] != "content" or "languages" in settings:
            return ""
        rules = settings.get("permalinks")
        rules = rules.get("page", rules) if isinstance(rules, dict) else {}
        return str(rules.get(page.parts[1], "/:sections/:slug/"))

    def _placeholders(self, fields: dict[str, Any], slug: str) -> dict[str, str]:
        path, parts = self.page.path, self.page.parts
        names = dict(zip(("year", "month", "day"), self.date().split("-"), strict=False))
        if self.page.generator is HUGO:
            folders = parts[1 : -2 if path.stem == "index" else -1]
            names |= {"sections": "/".join(folders).lower(), "section": "".join(folders[:1])}
            return names | {"slug": "-".join(slug.lower().split())}
        given = fields.get("category") or fields.get("categories") or []
        above = parts[: parts.index("_posts")] if "_posts" in parts and self.page.root else ()
        categories = [*above, *(given.split() if isinstance(given, str) else _flattened(given))]
        slug = slug or path.stem.removeprefix(named_by_date(path))
        names |= {"categories": "/".join(map(str, categories)).lower(), "output_ext": ".html"}
        return names | {"slug": slug, "title": slug}


def _flattened(value: Any) -> list[Any]:
    if not isinstance(value, list):
        return [value]
    return [item for entry in value for item in _flattened(entry)]


def _is_on(value: Any) -> bool:
    """A list is no switch: MkDocs has `hide: [toc]`."""
    return bool(value) and not isinstance(value, list) and not is_no(value)


def _is_to_come(value: Any) -> bool:
    """A time with no zone is taken for this machine's, as the generators take it."""
    with suppress(ValueError, OverflowError, OSError):
        moment = datetime.datetime.fromisoformat(re.sub(r" (?=[+-]\d)", "", str(value)))
        return moment.astimezone() > datetime.datetime.now().astimezone()
    return iso_date(value) > datetime.date.today().isoformat()
