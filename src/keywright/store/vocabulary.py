"""What each keyword is called at one revision: the imported concepts under the editors' edits."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache

from keywright.records import Concept, keyword_key
from keywright.store import concepts, history
from keywright.store.database import Database

_REMEMBERED = 2**17  # look-ups; a bulk run meets new phrases without end


class Vocabulary:
    """Documents keep their keywords as they were given, and are read through this.

    So a rename or merge is one row, whatever the size of the archive, and can be undone. The edits
    are few and held in memory; concepts may be many, and are looked up as they are needed.
    """

    def __init__(self, database: Database, revision: int) -> None:
        self._database = database
        self.revision = revision
        self.has_concepts = concepts.exist(database)
        self.key = lru_cache(_REMEMBERED)(keyword_key)
        self._find = lru_cache(_REMEMBERED)(self._look_up)
        self.blocked: dict[str, str] = {}
        """The labels that are never suggested, by key."""
        self.moves: list[tuple[int, history.Action, str, str]] = []
        """Each rename and merge: its revision, its action, the old label and the new."""
        self._labels: dict[str, str] = {}  # the key of a present or former label -> the label
        self._former: dict[str, list[str]] = {}  # the key of a label -> its former labels
        for made, edit in history.edits(database, revision):
            for keyword in edit.keywords:
                self._apply(made, edit.action, self.label(keyword), edit.target)

    def label(self, keyword: str) -> str:
        """The preferred label for a URI, a synonym or an old name; any other keyword as it is."""
        if self.has_concepts and (concept := self._find(keyword)):
            keyword = concept.label
        return self._labels.get(self.key(keyword), keyword) if self._labels else keyword

    def labels(self, keywords: Iterable[str]) -> dict[str, str]:
        """Preferred labels by key, in order, with no blank and none twice."""
        found: dict[str, str] = {}
        for keyword in keywords:
            label = self.label(keyword)
            if key := self.key(label):
                found.setdefault(key, label)
        return found

    def is_blocked(self, keyword: str) -> bool:
        return bool(self.blocked) and self.key(self.label(keyword)) in self.blocked

    def uri(self, label: str) -> str:
        """The imported URI of a preferred label, which it keeps through renames and merges."""
        imported = self._imported(label)
        return imported[0].uri if imported else ""

    def concept(self, keyword: str) -> Concept:
        """All that is known of a keyword, given by any of its names. Old names are synonyms."""
        label = self.label(keyword)
        imported = self._imported(label)
        names = [*self._former.get(self.key(label), ()), *(n for c in imported for n in c.synonyms)]
        synonyms = {self.key(name): name for name in names}
        synonyms.pop(self.key(label), None)
        main = imported[0] if imported else Concept(label)
        return replace(main, label=label, synonyms=tuple(synonyms.values()))

    @cached_property
    def concepts(self) -> dict[str, Concept]:
        """Every keyword that was imported, renamed or merged into, by key."""
        imported = concepts.read(self._database, self.revision).values()
        untouched = {key: c for c in imported if (key := self.key(c.label)) not in self._labels}
        return untouched | {key: self.concept(self._labels[key]) for key in self._former}

    @cached_property
    def blocked_names(self) -> tuple[str, ...]:
        """Every name of the blocked keywords, for `ranking.blocking`."""
        blocked = map(self.concept, self.blocked.values())
        return tuple(name for concept in blocked for name in (concept.label, *concept.synonyms))

    @cached_property
    def other_names(self) -> list[tuple[str, str]]:
        """The key of each synonym and translation, with the key of its keyword."""
        return [
            (keyword_key(name), key)
            for key, concept in self.concepts.items()
            for name in (*concept.synonyms, *concept.translations.values())
        ]

    def _look_up(self, name: str) -> Concept | None:
        return concepts.find(self._database, self.revision, name)

    def _imported(self, label: str) -> list[Concept]:
        if not self.has_concepts:
            return []
        found = map(self._find, (label, *self._former.get(self.key(label), ())))
        return [concept for concept in found if concept]

    def _apply(self, made: int, action: history.Action, label: str, target: str) -> None:
        if action == "block":
            self.blocked[self.key(label)] = label
        elif action == "unblock":
            self.blocked.pop(self.key(label), None)
        else:
            taken = self.label(target)
            # A keyword may be renamed to one of its own synonyms, or only be spelt anew.
            new = target if self.key(taken) == self.key(label) else taken
            self._move(label, new)
            self.moves.append((made, action, label, new))
            if self.blocked.pop(self.key(label), None) and action == "rename":
                self.blocked[self.key(new)] = new

    def _move(self, old: str, new: str) -> None:
        moved = [old, *self._former.pop(self.key(old), ())]
        self._former.setdefault(self.key(new), []).extend(moved)
        self._labels.update((self.key(name), new) for name in (new, *moved))
