"""What each keyword is called at one revision: the imported concepts under the editors' edits.

A keyword gets a number when a decision first has to refer to it, and keeps it for good. Its labels,
old names and URI all lead to that number, and it is the number that a rename, merge or block names.
So any edit can be undone and leave the others, and all reviews, meaning what they meant.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import chain

from keywright.caching import cached_property
from keywright.records import Concept, Document, keyword_key
from keywright.store import history, links, word_lists
from keywright.store.bodies import Body
from keywright.store.concepts import ImportedConcepts
from keywright.store.database import Database

Name = str | int
"""A keyword as it is stored: by its own name as that was given, or else by its number."""

_REMEMBERED = 2**17  # keys; a bulk run meets new phrases without end


@dataclass(eq=False)
class Group:
    """A keyword that an edit names, with those that were merged into it."""

    label: str
    members: dict[int, str]
    """By number, the labels that they have of their own. The one that stayed comes first."""
    names: list[str]
    """Every label that it has had."""
    edited: bool = False
    """Whether it was renamed or merged into. Until then documents keep their spelling of it."""
    blocked: bool = False
    owner: int = field(init=False)

    def __post_init__(self) -> None:
        self.owner = next(iter(self.members))


class Vocabulary:
    """Documents keep their keywords as they were given, and are read through this.

    So a rename or merge is one row, whatever the size of the archive. The edits are few and held in
    memory. `imported` may be that of another revision at which the concepts were the same.
    """

    def __init__(
        self, database: Database, revision: int, imported: ImportedConcepts | None = None
    ) -> None:
        self._database = database
        self.revision = revision
        self.imported = imported or ImportedConcepts(database, revision)
        self.has_concepts = self.imported.exist
        self.has_uris = self.has_concepts or links.exist(database)
        self.key = lru_cache(_REMEMBERED)(keyword_key)
        self.groups: dict[str, Group] = {}
        """By the key of each name that leads to one."""
        self.unsound: dict[int, str] = {}
        """The decisions that could not be made as things now stand, each with the reason."""
        self._aliases: dict[str, int] = {}  # the key of a name given by a rename -> the keyword
        self._declined: list[tuple[int, int]] = []
        self._first_name = cache(self._registered)
        self._link = lru_cache(_REMEMBERED)(partial(links.find, database))
        for number, action, body in history.edits(database, revision):
            self.apply(number, action, body)

    # Names

    def label(self, keyword: Name) -> str:
        """The preferred label for a URI, a synonym or an old name; any other keyword as it is."""
        if not self.groups:
            return self.own_label(keyword)
        group = self.group(keyword)
        return group.label if group and group.edited else self.own_label(keyword)

    def key_of(self, keyword: Name) -> str:
        """The key of the preferred label."""
        return self.key(self.label(keyword))

    def labels(
        self, keywords: Iterable[Name], uris: Mapping[str, str] | None = None
    ) -> dict[str, str]:
        """Preferred labels by key, in order, with no blank and none twice. A known URI wins."""
        found: dict[str, str] = {}
        for keyword in keywords:
            label = self.label(self._linked(keyword, uris) or keyword if uris else keyword)
            if key := self.key(label):
                found.setdefault(key, label)
        return found

    def own_label(self, keyword: Name) -> str:
        """The label that a keyword has with no edit; empty for a number that was removed."""
        name = self._first_name(keyword) if isinstance(keyword, int) else keyword
        concept = self.has_concepts and name and self.imported.find(name)
        return concept.label if concept else name

    def first_name(self, keyword: str) -> str:
        """What a keyword was called before any rename."""
        group = self.group(keyword)
        return group.members[group.owner] if group else self.own_label(keyword)

    def new_name(self, keyword: str) -> str:
        """What editors have renamed a keyword to, or merged it into; empty if they have not."""
        label = self.label(keyword)
        respelt = self.key(label) in self._aliases and label != keyword
        return label if respelt or self.key(label) != self.key(self.own_label(keyword)) else ""

    def group(self, keyword: Name) -> Group | None:
        """None for a keyword that no edit names."""
        if isinstance(keyword, str) and (key := self.key(keyword)) in self._aliases:
            return self.groups[key]
        return self.groups.get(self.key(self.own_label(keyword)))

    def is_blocked(self, keyword: str) -> bool:
        """Whether the keyword with this name is never suggested."""
        group = self.group(keyword)
        return bool(group and group.blocked)

    def uri(self, label: str) -> str:
        """A keyword's imported URI, or else the one it came with, through renames and merges."""
        imported = (concept.uri for concept in self._imported(label))
        group = self.group(label)
        linked = map(self._link, group.members.values() if group else (label,))
        return next(filter(None, chain(imported, linked)), "") if self.has_uris else ""

    def concept(self, keyword: str) -> Concept:
        """All that is known of a keyword, given by any of its names. Old names are synonyms."""
        group = self.group(keyword)
        if not (group and group.edited):
            return self.imported.find(keyword) or Concept(keyword)
        whole = Concept(group.label)
        for at, concept in enumerate(self._imported(keyword)):
            whole = _joined(whole, concept) if at else concept
        synonyms = {self.key(name): name for name in (*group.names, *whole.synonyms)}
        synonyms.pop(self.key(group.label), None)
        return replace(whole, label=group.label, synonyms=tuple(synonyms.values()))

    def narrower(self, keyword: str) -> list[str]:
        """The labels of the concepts just below a keyword in the imported vocabulary."""
        below = (c.label for each in self._imported(keyword) for c in self.imported.narrower(each))
        return list(self.labels(below).values())

    # The whole

    @cached_property
    def blocked(self) -> dict[str, str]:
        """The labels that are never suggested, by key."""
        return {self.key(g.label): g.label for g in self.groups.values() if g.blocked}

    @cached_property
    def blocked_names(self) -> tuple[str, ...]:
        """Every name of the blocked keywords, for `ranking.blocking`."""
        blocked = map(self.concept, self.blocked.values())
        return tuple(name for concept in blocked for name in (concept.label, *concept.synonyms))

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The house's own terms."""
        return word_lists.read(self._database, "terms")

    @cached_property
    def stop_words(self) -> tuple[str, ...]:
        """The house's own stop words."""
        return word_lists.read(self._database, "stop_words")

    @cached_property
    def edited(self) -> dict[str, Concept]:
        """The keywords that were renamed or merged into, by key."""
        labels = dict.fromkeys(group.label for group in self.groups.values() if group.edited)
        return {self.key(label): self.concept(label) for label in labels}

    @cached_property
    def concepts(self) -> dict[str, Concept]:
        """Every keyword that was imported, renamed or merged into, by key."""
        concepts = dict(self.imported.by_key)
        for key, group in self.groups.items():
            if group.edited:
                concepts.pop(key, None)
        return concepts | self.edited

    def listed(self, documents: Iterable[Document]) -> list[Concept]:
        """The concepts for a fit: those imported, and edited ones that a published text has."""
        unproven = {key for key, c in self.edited.items() if not self._imported(c.label)}
        for document in documents if unproven else ():
            if document.published:
                unproven.difference_update(map(self.key, document.keywords))
        return [concept for key, concept in self.concepts.items() if key not in unproven]

    def is_imported(self, keyword: str) -> bool:
        """Whether a keyword is, or has taken in, a concept of the imported vocabulary."""
        return bool(self._imported(keyword))

    @cached_property
    def declined(self) -> set[frozenset[str]]:
        """The pairs of keys that editors have said are not one keyword."""
        return {frozenset(map(self.key_of, pair)) for pair in self._declined}

    def changed_in(self, later: "Vocabulary") -> set[str]:
        """The keys, in this vocabulary, of the keywords that another names or merges otherwise."""

        def naming(vocabulary: Vocabulary, key: str) -> object:
            group = vocabulary.groups.get(key)
            return (group.label, *group.members) if group and group.edited else None

        keys = self.groups.keys() | later.groups.keys()
        changed = (key for key in keys if naming(self, key) != naming(later, key))
        return {self.key(self.groups[key].label) if key in self.groups else key for key in changed}

    # Writing

    @property
    def has_aliases(self) -> bool:
        """Whether any name means a keyword only for as long as a rename stands."""
        return bool(self._aliases)

    def references(
        self, names: Iterable[str], uris: Mapping[str, str] | None = None, own: Sequence[Name] = ()
    ) -> tuple[Name, ...]:
        """The names as they are to be stored, so that undoing an edit cannot change their sense.

        A name given by a rename becomes the keyword's number. The label of a merged keyword stands
        for those of its members that are among the document's `own`, if any are.
        """
        found: list[Name] = []
        for name in names:
            group = None if uris and self._linked(name, uris) else self.group(name)
            if not (group and group.edited):
                found.append(name)
                continue
            owned = {self.key(self.own_label(each)) for each in own}
            members = [n for n, label in group.members.items() if self.key(label) in owned]
            if members and len(group.members) > 1 and self.key(name) == self.key(group.label):
                found += members
            else:
                found.append(self._aliases.get(self.key(name), name))
        return tuple(found)

    def number(self, name: str) -> int:
        """The number of the keyword with this name, which is given one if need be. In `writing`."""
        if (key := self.key(name)) in self._aliases:
            return self._aliases[key]
        concept = self.imported.find(name) or Concept(name)
        own = self.key(concept.label)
        members = self.groups[own].members.items() if own in self.groups else ()
        key = concept.uri or own
        known = [number for number, label in members if self.key(label) == own] or [
            number
            for (number,) in self._database.run(
                "SELECT number FROM keywords WHERE key = ? AND removed IS NULL", key
            )
        ]
        insert = "INSERT INTO keywords VALUES (NULL, ?, ?, NULL)"
        return (
            known[0] if known else self._database.insert(insert, key, concept.uri or concept.label)
        )

    def apply(self, decision: int, action: history.Action, body: Body) -> None:
        """Take in the next edit. Only what builds a vocabulary may call this."""
        numbers = [number for number in body["keywords"] if self.own_label(number)]
        into = body["into"] if "into" in body and self.own_label(body["into"]) else None
        for number in numbers:
            if action in ("block", "unblock"):
                self._group(number).blocked = action == "block"
            elif action == "rename":
                self._rename(decision, number, body["shown"]["target"], into)
            elif action == "merge" and into:
                self._merge(decision, self._group(number), self._group(into))
            elif into:
                self._declined.append((number, into))

    def _rename(self, decision: int, number: int, name: str, lender: int | None) -> None:
        """`lender` is the keyword that had the name, and had been merged into this one."""
        group, key = self._group(number), self.key(name)
        parted = lender and self._group(lender) is not group
        if parted or self.groups.get(key, group) is not group:
            self.unsound[decision] = f"gives {name!r} to one keyword while another has that name"
        group.label, group.edited = name, True
        group.names.append(name)
        self.groups[key], self._aliases[key] = group, number

    def _merge(self, decision: int, source: Group, target: Group) -> None:
        if source is target:
            return
        if source.blocked != target.blocked:
            self.unsound[decision] = (
                f"merges {source.label!r} and {target.label!r}, one of them blocked"
            )
        target.edited = True
        target.members |= source.members
        target.names += source.names
        self.groups.update((self.key(name), target) for name in source.names)

    def _group(self, number: int) -> Group:
        label = self.own_label(number)
        group = self.groups.setdefault(self.key(label), Group(label, {number: label}, [label]))
        group.members.setdefault(number, label)
        return group

    def _registered(self, number: int) -> str:
        rows = self._database.run(
            "SELECT name FROM keywords WHERE number = ? AND (removed IS NULL OR removed > ?)",
            number,
            self.revision,
        )
        return str(rows[0][0]) if rows else ""

    def _linked(self, keyword: Name, uris: Mapping[str, str]) -> str:
        uri = uris.get(keyword, "") if isinstance(keyword, str) else ""
        return uri if uri and self.imported.find(uri) else ""

    def _imported(self, keyword: str) -> list[Concept]:
        if not self.has_concepts:
            return []
        group = self.group(keyword)
        names = (*group.members.values(), *group.names) if group else (keyword,)
        return list({c.label: c for c in map(self.imported.find, names) if c}.values())


def _joined(kept: Concept, merged: Concept) -> Concept:
    """A concept with all the names of one that was merged into it."""
    foreign = {code: list(names) for code, names in kept.foreign_synonyms.items()}
    for code, names in merged.foreign_synonyms.items():
        foreign.setdefault(code, []).extend(names)
    for code, name in merged.translations.items():
        if kept.translations.get(code, name) != name:
            foreign.setdefault(code, []).append(name)
    return replace(
        kept,
        synonyms=(*kept.synonyms, *merged.synonyms),
        translations={**merged.translations, **kept.translations},
        foreign_synonyms=foreign,
        broader=(*kept.broader, *merged.broader),
        related=(*kept.related, *merged.related),
        former_uris=tuple(filter(None, (*kept.former_uris, merged.uri, *merged.former_uris))),
    )
