"""The way between the names that a part was fitted with and those that keywords have now."""

from dataclasses import replace

from keywright.caching import cached_property
from keywright.records import Document, keyword_key
from keywright.store.vocabulary import Vocabulary


class Renaming:
    """Lets every edit and undo of the vocabulary take effect with no refit.

    A fitted name stands for the keyword that had it at the fit, whatever that is called now.
    """

    def __init__(self, fitted: Vocabulary, present: Vocabulary) -> None:
        self.vocabulary = present
        self.split: set[str] = set()
        """The keys of keywords that the fit had merged into another, and that are apart again."""
        self._labels: dict[str, str] = {}  # the key of a fitted name -> the present label
        self._names: dict[str, list[str]] = {}  # the key of a present label -> its fitted names
        groups = dict.fromkeys((*present.groups.values(), *fitted.groups.values()))
        for own in (label for group in groups if group.edited for label in group.members.values()):
            self._link(fitted.label(own), present.label(fitted.first_name(own)))
            if present.key_of(own) != present.key_of(fitted.first_name(own)):
                self.split.add(present.key_of(own))
        self.spare = sum(len(names) - 1 for names in self._names.values())
        """How many of the part's suggestions can turn out to be one with another."""
        for key, label in list(self._labels.items()):
            # A name that was given up may since have gone to a new keyword, which needs another.
            if key not in self._names and present.key_of(key) != keyword_key(label):
                self._link(f"{key} (2)", present.label(_spelt(key, fitted)))

    def _link(self, name: str, label: str) -> None:
        if keyword_key(name) not in self._labels:
            self._labels[keyword_key(name)] = label
            self._names.setdefault(keyword_key(label), []).append(name)

    def label(self, name: str) -> str:
        """The present label of a keyword that the part knows by this name."""
        return self._labels.get(keyword_key(name)) or self.vocabulary.label(name)

    @cached_property
    def blocked(self) -> tuple[str, ...]:
        """The names under which the part must not suggest anything."""
        vocabulary = self.vocabulary
        fitted = (name for key in vocabulary.blocked for name in self._names.get(key, ()))
        names = dict.fromkeys((*vocabulary.blocked_names, *fitted))
        return tuple(name for name in names if vocabulary.is_blocked(self.label(name)))

    def as_fitted(self, document: Document) -> Document:
        """A document under the names that the part knows.

        Rejecting a merged keyword has to lower each of the keywords that went into it.
        """
        if not self._names:
            return document
        keywords, rejected = (
            [self._names.get(keyword_key(label), [label]) for label in labels]
            for labels in (document.keywords, document.rejected)
        )
        return replace(
            document,
            keywords=tuple(names[0] for names in keywords),
            rejected=tuple(name for names in rejected for name in names),
        )


def _spelt(key: str, vocabulary: Vocabulary) -> str:
    return vocabulary.groups[key].label if key in vocabulary.groups else key
