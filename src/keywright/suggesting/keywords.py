"""An archive's keywords, numbered, and where texts mention them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat

import numpy as np

from keywright.arrays import (
    F32,
    I32,
    U8,
    U64,
    Array,
    HashTable,
    Mask,
    Sparse,
    Stored,
    find,
    group,
    grown,
    kernel,
    owners,
    starts,
)
from keywright.caching import cached_property
from keywright.records import Concept, keyword_key
from keywright.suggesting.casing import Casing
from keywright.text import Gap, Tag, Tokens, analyse_labels, variant_keys
from keywright.text.keys import string_keys
from keywright.text.phrases import extended, running_keys

QUALIFIER = re.compile(r"(?<=\S)(?: \(.{1,80}\)| ?<.{1,80}>|（.{1,80}）)$")


@dataclass
class Names(Stored):
    """Keywords or categories, numbered in order of arrival, each in its commonest spelling."""

    table: HashTable = field(default_factory=HashTable)
    labels: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def _met(self) -> dict[str, int]:
        """The numbers of the spellings entered in this process."""
        return {"": -1}

    def enter(self, names: Iterable[str]) -> None:
        """Number the names not seen before."""
        counts = Counter(names)
        numbers = self.table.add(_keys(list(counts))).tolist()
        self._met.update(zip(counts, numbers, strict=True))
        commonest = sorted(counts, key=counts.__getitem__, reverse=True)
        spelling = {self._met[name]: name for name in reversed(commonest)}
        self.labels += [" ".join(spelling[n].split()) for n in range(len(self), self.table.size)]

    def numbers(self, lists: Sequence[Sequence[str]]) -> Sparse:
        """Each list's distinct names, but for any that were never entered."""
        names = list(chain.from_iterable(lists))
        items = np.fromiter(map(self._met.get, names, repeat(-2)), np.int32, len(names))
        unmet = np.flatnonzero(items == -2)
        if len(unmet):
            items[unmet] = self.table.find(_keys([names[at] for at in unmet]))
        sizes = np.fromiter(map(len, lists), np.int64, len(lists))
        every = Sparse(starts(sizes), items, np.ones(len(items), np.float32))
        return distinct_items(every.where(items >= 0))


def distinct_items(rows: Sparse) -> Sparse:
    """Each row with only the first entry for each item."""
    groups = group(rows.items.astype(np.uint64), rows.offsets)
    return Sparse(groups.offsets, rows.items[groups.first], rows.weights[groups.first])


def novelty(uses: Array, given: int) -> float:
    """The chance that the next keyword given is a new one, after Good and Turing."""
    return (int(np.count_nonzero(uses == 1)) + 1) / (given + 1)


def _keys(names: list[str]) -> U64:
    return string_keys([keyword_key(name) for name in names])


@dataclass(frozen=True)
class Mentions:
    """Runs of words that spell a keyword, in the order of the text."""

    start: I32
    end: I32
    keyword: I32

    def where(self, kept: Mask) -> "Mentions":
        """Only the `kept` mentions."""
        return Mentions(self.start[kept], self.end[kept], self.keyword[kept])

    def joined(self, other: "Mentions") -> "Mentions":
        """Both in the order of the text, and these first where two start together."""
        both = np.concatenate([[m.start, m.end, m.keyword] for m in (self, other)], axis=1)
        return Mentions(*both[:, both[0].argsort(kind="stable")].copy())


@kernel
def _mentions(
    tag: U8, gap: U8, lemma: U64, shift: U64, slots: I32, keys: U64, owner: I32, found: I32
) -> int:
    count = 0
    for start in range(len(tag)):
        key, at, meaningful = lemma[start], start, False
        while tag[at] != Tag.EXCLUDED.value:
            prefix = find(slots, keys, key)
            if prefix < 0:
                break
            # The keyword IT is not mentioned by the pronoun.
            meaningful |= tag[at] <= Tag.NUMBER.value
            at += 1
            if owner[prefix] >= 0 and (meaningful or at > start + 1):
                if count < found.shape[1]:
                    found[0, count], found[1, count], found[2, count] = start, at, owner[prefix]
                count += 1
            if at == len(tag) or gap[at] == Gap.FIELD.value:
                break
            key = extended(key, lemma, shift, gap, at)
    return count


def spelled(tokens: Tokens, prefixes: HashTable, owner: I32) -> I32:
    """(3, runs) the start, end and owner of every run of words that is a prefix with an owner."""
    words, room = (tokens.tag, tokens.gap, tokens.lemma, tokens.shift), len(tokens.tag)
    while True:
        found = np.empty((3, room), np.int32)
        count = _mentions(*words, prefixes.slots, prefixes.keys, owner, found)
        if count <= room:
            return found[:, :count]
        room = count


@dataclass
class Keywords(Stored):
    """Keywords that differ only in number or hyphens share a form, and the first owns it."""

    language: str
    names: Names = field(default_factory=Names)
    form: U64 = field(default_factory=lambda: np.zeros(0, np.uint64))  # the key of its wording
    key: U64 = field(default_factory=lambda: np.zeros(0, np.uint64))  # the same with a qualifier
    uses: F32 = field(default_factory=lambda: np.zeros(0, np.float32))  # documents that carry it
    public: F32 = field(default_factory=lambda: np.zeros(0, np.float32))  # those that are published
    listed: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))  # a concept: needs no use
    unassignable: I32 = field(default_factory=lambda: np.zeros(0, np.int32))  # grouping nodes
    prefixes: HashTable = field(default_factory=HashTable)  # every wording, and every start of one
    owner: I32 = field(default_factory=lambda: np.zeros(0, np.int32))  # by prefix; -1 for a start
    casing: Casing = field(default_factory=Casing)
    given: int = 0  # the sum of all the uses

    def __len__(self) -> int:
        return len(self.names)

    @property
    def known(self) -> Mask:
        """Which keywords may be suggested: concepts, and those of published documents."""
        known = ((self.public > 0) | self.listed)[: len(self)]
        known[self.unassignable] = False
        return known

    def per_document(self, tagged: int) -> float:
        """How many keywords the `tagged` documents carry on average; 5 while there are none."""
        return (self.given + 5) / (tagged + 1)

    def enter(self, keywords: Iterable[str]) -> None:
        """Number the keywords not seen before."""
        before = len(self)
        self.names.enter(keywords)
        new = self.names.labels[before:]
        if new:
            numbers = np.arange(before, len(self))
            for name in ("form", "key", "uses", "public", "listed"):
                setattr(self, name, grown(getattr(self, name), len(self)))
            plain = [QUALIFIER.sub("", label) for label in new]
            self.form[numbers] = self.key[numbers] = variant_keys(plain, self.language)
            if qualified := [at for at, label in enumerate(new) if label != plain[at]]:
                self.key[numbers[qualified]] = variant_keys(
                    [new[at] for at in qualified], self.language
                )
            self._enter_wordings(plain, numbers.tolist(), labels=True)

    def count(self, keywords: I32, published: Mask, sign: int) -> None:
        """Count uses in or out. A keyword in use takes its form from a variant that is not."""
        self.given += sign * len(keywords)
        np.add.at(self.uses, keywords, np.float32(sign))
        np.add.at(self.public, keywords[published], np.float32(sign))
        prefix = self.prefixes.find(self.form[keywords])
        keywords, prefix = keywords[prefix >= 0], prefix[prefix >= 0]
        owner = self.owner[prefix]
        idle = (self.public[owner] <= 0) & ~self.listed[owner] & (self.public[keywords] > 0)
        self.owner[prefix[idle]] = keywords[idle]

    def list_concepts(self, concepts: Sequence[Concept]) -> None:
        """Let entered keywords be suggested with no use, and be found by their synonyms."""
        numbers = self.names.numbers([[concept.label] for concept in concepts]).items
        self.listed[numbers] = True
        self.unassignable = numbers[[not concept.assignable for concept in concepts] or slice(0)]
        pairs = zip(concepts, numbers.tolist(), strict=True)
        synonyms = [(name, number) for c, number in pairs if c.assignable for name in c.synonyms]
        self._enter_wordings([name for name, _ in synonyms], [number for _, number in synonyms])

    def by_form(self, forms: U64) -> I32:
        """The keyword that owns each form, or -1."""
        return np.append(self.owner, np.int32(-1))[self.prefixes.find(forms)]

    def mentions(self, tokens: Tokens) -> Mentions:
        """Every place where the texts spell a keyword or a synonym of one."""
        return Mentions(*spelled(tokens, self.prefixes, self.owner))

    def _enter_wordings(
        self, wordings: list[str], numbers: list[int], labels: bool = False
    ) -> None:
        tokens = analyse_labels(wordings, self.language)
        keywords = np.array(numbers, np.int32)
        if self.language == "en":
            self.casing.enter(tokens, keywords, labels)
        prefix = self.prefixes.add(running_keys(tokens))
        self.owner = grown(self.owner, self.prefixes.size, -1)
        last = np.flatnonzero(np.diff(owners(tokens.offsets), append=-1))[::-1]
        last = last[self.owner[prefix[last]] < 0]
        self.owner[prefix[last]] = keywords[tokens.document[last]]
