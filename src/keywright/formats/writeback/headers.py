"""Tags into a Markdown post's front matter, in the style that it already has."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from keywright.formats import markdown
from keywright.formats.exclusions import is_vault_tool
from keywright.formats.front_matter import FrontMatter, opens_like_a_header
from keywright.formats.generators import JEKYLL, PELICAN
from keywright.formats.header_syntax import Spot
from keywright.formats.options import ReadOptions
from keywright.formats.posts import FieldPath, Post
from keywright.formats.sources import Source
from keywright.formats.writeback.edits import (
    Edit,
    Editable,
    LeftAlone,
    Place,
    Retagging,
    WrittenKeyword,
    exact_text,
    insertion,
    line_ending,
    list_ending,
    listed_entries,
    renamings,
)
from keywright.records import keyword_key

_BARE = re.compile(r"[^\W\d_][\w .+#&/'-]*(?<! )")
_NOT_TEXT = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
# What would end or break a string, or what it would need escapes for.
_UNFIT = re.compile(r"""["'\\]|: |:$|(^| )#""")
_LINE_END = re.compile(r"[\r\n]|\Z")


def opened(source: Source, options: ReadOptions) -> Editable:
    """A Markdown file's text, and the place for its tags."""
    text, encoding = exact_text(source.content(), options.encoding, source)
    post = Post.read(text, source, replace(options, depth=0))
    page, matter = post.page, post.matter
    if page.is_resource or is_vault_tool(page):
        raise LeftAlone("a template, a drawing or a page's resource")
    if page.path.name.startswith("_") and not page.vault:
        raise LeftAlone("a partial or a section's page")
    needs_one = page.generator is PELICAN or (page.generator is JEKYLL and not page.is_post)
    if not matter and needs_one:
        raise LeftAlone("no page of the site, for lack of a header")
    if not matter and opens_like_a_header(text):
        hint = "Give it YAML, TOML or JSON front matter, or go on without it with --skip-bad."
        raise source.error("it opens like a header, but with none that is known", "line 1", hint)
    if matter and matter.syntax not in (page.generator.syntaxes or matter.syntax):
        hint = "Rewrite it as YAML, or go on without the file with --skip-bad."
        raise source.error(f"{page.generator.name} does not read such a header", "line 1", hint)
    if any(map(post.is_off, post.tag_fields().values())):
        raise LeftAlone("set to have no tags")
    [document] = markdown.documents(post, source)
    header = _Header(post, text)
    # Gaining a header is no news of whether it is published.
    document = replace(document, published=bool(document.published))
    return Editable(text, encoding, [Place(document, header.edits, header.spelling, header.rest())])


class _Header:
    def __init__(self, post: Post, text: str) -> None:
        self.post, self.text, self.newline = post, text, line_ending(text)
        self.matter = post.matter or FrontMatter({}, "yaml", "", Spot(0, 0, entries={}), 0, 0)
        self.syntax, self.block = self.matter.syntax, self.matter.block
        self.tags = post.tag_fields()

    def rest(self) -> object:
        """The other fields and the text, exactly."""
        fields = [(path, value) for path, value in self.post.named() if path not in self.tags]
        # Compared as text, since TOML's `nan` does not equal itself.
        return repr(sorted(fields, key=str)), self.text[self.matter.body :].removeprefix("\ufeff")

    def spelling(self, keyword: str) -> str:
        """Obsidian's tags have only letters, digits, `_`, `-` and `/`, and not digits alone."""
        if self.post.page.vault:
            own = " ".join(self.post.keywords())
            words = re.split(r"[\s.]+", re.sub("['’]", "", keyword).strip(". "))
            keyword = ("_" if own.count("_") > own.count("-") else "-").join(words)
            keyword = keyword.lower() if own.islower() else keyword
            return keyword if re.fullmatch(r"(?!\d+$)[\w/-]+", keyword) else ""
        return self.post.keyword(keyword)

    def edits(self, retagging: Retagging) -> Iterator[Edit]:
        home = self._home()
        for path in dict.fromkeys([*self.tags, home]):
            change = retagging if path == home else replace(retagging, added=())
            for edit in self._field_edits(path, change) if change else ():
                yield self._in_text(edit)

    def _in_text(self, edit: Edit) -> Edit:
        if self.post.matter:
            origin = self.matter.origin
            return replace(edit, start=origin + edit.start, end=origin + edit.end)
        fence = f"---{self.newline}"
        return insertion(self.text.startswith("\ufeff"), fence + edit.text + fence)

    def _home(self) -> FieldPath:
        """The field that new tags go into: the one that the generator would read."""
        given = self.post.options.named_fields().get("keywords")
        names = given[:1] if given else self.post.page.generator.tag_fields
        usual = [path for name in names for path in self.tags if path[-1].lower() == name.lower()]
        filled = [path for path in usual if self.tags[path] != ""]
        if found := [*filled, *usual, *self.tags]:
            return found[0]
        name = given[0] if given else "Tags" if self.syntax == "meta" else "tags"
        return ("taxonomies", name) if self._spot(("taxonomies",), table=True) else (name,)

    def _spot(self, path: FieldPath, table: bool = False) -> Spot | None:
        """None where the post has no such field of its own."""
        spot: Spot | None = self.matter.outline
        for name in path:
            spot = spot and (spot.entries or {}).get(name)
        return None if table and spot and spot.entries is None else spot

    def _field_edits(self, path: FieldPath, change: Retagging) -> Iterator[Edit]:
        value, spot = self.tags.get(path, ""), self._spot(path)
        if spot is None:
            # A field of its own hides the one that it inherits, so it must repeat that one's tags.
            if change.added:
                yield self._new_field(path, self._rewritten(path, value, change))
        elif spot.items:
            yield from self._list_edits(spot, value, change)
        elif self._stays_a_string(path, spot, value, change):
            yield from self._string_edits(path[-1], spot, value, change)
        elif (tags := self._rewritten(path, value, change)) != self._rewritten(path, value):
            gap = " " * (self.block[spot.start - 1] == ":")
            yield Edit(spot.start, spot.end, gap + self._list(tags))

    def _rewritten(self, path: FieldPath, value: Any, change: Retagging | None = None) -> list[Any]:
        """The field's tags as its generator has them, once they are changed."""
        change = change or Retagging()
        old = value if isinstance(value, list) else self._split(path[-1], str(value))
        new = [
            change.renamed.get(keyword_key(self.post.keyword(tag)), tag)
            if isinstance(tag, str)
            else tag
            for tag in old
        ]
        return list({str(tag): tag for tag in [*new, *change.added]}.values())

    def _split(self, name: str, tags: str) -> list[str]:
        return [tag.strip() for tag in self.post.split(name, tags) if tag.strip()]

    def _word(self, tag: Any, quote: str = "") -> str:
        if self.syntax == "yaml" and isinstance(tag, str):
            if quote == "'":
                return "'" + tag.replace("'", "''") + "'"
            if not quote and _BARE.fullmatch(tag) and " #" not in tag:
                return f'"{tag}"' if tag.lower() in _NOT_TEXT else tag
        return json.dumps(tag, ensure_ascii=False)

    def _list(self, tags: Sequence[Any]) -> str:
        return f"[{', '.join(map(self._word, tags))}]"

    def _line_end(self, at: int) -> int:
        found = _LINE_END.search(self.block, at)
        return found.start() if found else at

    def _line_before(self, at: int) -> str:
        return re.split(r"[\r\n]", self.block[:at])[-1]

    def _gap(self, previous_end: int, last_start: int) -> str:
        """What stands between things in brackets: a comma, and a space or a new line."""
        line = self._line_before(last_start)
        if not line.strip():
            return f",{self.newline}{line}"
        return "," if self.block[previous_end:last_start] == "," else ", "

    def _new_field(self, path: FieldPath, tags: list[Any]) -> Edit:
        if self.syntax == "meta":
            listing, left_out = self._ending(path[-1], "", tags)
            line = f"{self.newline}{path[-1]}: {listing}" if listing else ""
            return insertion(self._line_end(self.matter.outline.end), line, left_out)
        table = self._spot(path[:-1], table=True) or self.matter.outline
        spots = sorted((table.entries or {}).values(), key=lambda spot: spot.key)
        bare = self.syntax == "toml" and re.fullmatch(r"[\w-]+", path[-1], re.ASCII)
        name = path[-1] if bare else self._word(path[-1])
        sign = " = " if self.syntax == "toml" else ": "
        entry = f"{table.prefix}{name}{sign}{self._list(tags)}"
        if table.bracketed and not spots:
            return insertion(table.start + 1, entry)
        if table.bracketed:
            first = self.block[table.start + 1 : spots[0].key]  # Hexo's opens with no line break.
            gap = (
                self._gap(0, spots[-1].key)
                if first or self.syntax != "json"
                else f",{self.newline}"
            )
            return insertion(max(spot.end for spot in spots), gap + entry)
        indent = re.sub(r"\S.*", "", self._line_before(spots[-1].key)) if spots else ""
        if self.post.page.vault and self.syntax == "yaml":  # As Obsidian itself writes lists.
            entry = f"{name}:" + "".join(f"{self.newline}{indent}  - {self._word(t)}" for t in tags)
        if self.syntax == "yaml" and table is self.matter.outline:
            return insertion(len(self.block), indent + entry + self.newline)
        if not table.end:
            return insertion(0, entry + self.newline)
        return insertion(self._line_end(table.end), self.newline + indent + entry)

    def _list_edits(self, spot: Spot, values: list[Any], change: Retagging) -> Iterator[Edit]:
        items = spot.items or []
        quotes = {self.block[item.start : item.start + 1] for item in items}
        quote = quotes.pop() if quotes in ({'"'}, {"'"}) else ""
        entries = [
            WrittenKeyword(
                self.post.keyword(value), item.start, item.end, self._removal(spot, before, item)
            )
            for before, item, value in zip([spot, *items], items, values, strict=False)
            if isinstance(value, str)
        ]
        yield from renamings(entries, change.renamed, lambda tag: self._word(tag, quote))
        last = items[-1]
        if spot.bracketed:
            at, gap = last.end, self._gap(items[-2:][0].end, last.start)
        else:
            dash = re.fullmatch(r"\s*- +", self._line_before(last.start))
            lead = dash[0] if dash else re.sub(r"\S", " ", self._line_before(spot.start)) + "- "
            at, gap = self._line_end(last.end), self.newline + lead
        if change.added:
            yield insertion(at, "".join(gap + self._word(tag, quote) for tag in change.added))

    def _removal(self, listing: Spot, before: Spot, item: Spot) -> Edit:
        """Takes an item out with the sign before it, and keeps any comment that stands there."""
        gap = self.block[before.end : item.start]
        if "#" not in gap:
            return Edit(before.end, item.end, "")
        kept = gap.replace(",", "", 1) if listing.bracketed else re.sub(r"\s*-\s*\Z", "", gap)
        return Edit(before.end, item.end, kept)

    def _stays_a_string(self, path: FieldPath, spot: Spot, value: Any, change: Retagging) -> bool:
        """A theme may need `tags: a, b` as it is, but Jekyll's `tags: a b` can become a list."""
        if self.syntax == "meta":
            return True
        written = self.block[spot.start : spot.end]
        if not isinstance(value, str) or written not in (value, f'"{value}"', f"'{value}'"):
            return False
        tags = self._split(path[-1], value)
        if len(tags) < 2 or self.post.page.vault:
            return False
        new = [*change.added, *change.renamed.values()]
        return not self._is_spaced(path[-1], value) or (
            "," not in value and all(re.fullmatch(r"\w[\w.+#-]*", tag) for tag in new)
        )

    def _is_spaced(self, name: str, tags: str) -> bool:
        return len(words := tags.split()) > 1 and self._split(name, tags) == words

    def _ending(self, name: str, listing: str, tags: Sequence[str]) -> tuple[str, list[str]]:
        fit = [tag for tag in tags if self._fits(tag)]
        separator = " " if self._is_spaced(name, listing) else self.post.options.separator
        ending, left_out = list_ending(
            listing, fit, separator, ", ", lambda text: self._split(name, text)
        )
        return ending, [*left_out, *(tag for tag in tags if tag not in fit)]

    def _fits(self, tag: str) -> bool:
        return self.syntax == "meta" or not _UNFIT.search(tag)

    def _string_edits(self, name: str, spot: Spot, value: str, change: Retagging) -> Iterator[Edit]:
        quoted = self.syntax != "meta" and self.block[spot.start] != value[0]
        start, end = spot.start + quoted, spot.end - quoted
        listing = self.block[start:end]

        def written(tag: str) -> str | None:
            first = self.syntax != "yaml" or quoted or _BARE.match(tag)
            return tag if first and self._fits(tag) and self._split(name, tag) == [tag] else None

        words = {tag: self.post.keyword(tag) for tag in self._split(name, listing)}
        yield from renamings(listed_entries(self.block, start, end, words), change.renamed, written)
        if change.added:
            ending, left_out = self._ending(name, listing, change.added)
            gap = " " * (bool(ending) and self.block[end - 1] == ":" and not listing)
            yield insertion(end, gap + ending, left_out)
