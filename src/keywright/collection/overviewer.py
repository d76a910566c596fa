"""The steps from a collection's documents to its overview."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar, get_args

import numpy as np

from keywright.collection import outline
from keywright.collection.discussion import Discussion
from keywright.collection.gaps import FEWEST_THREADS, GapFinder
from keywright.collection.house import house_keywords
from keywright.collection.keyphrases import Keyphrases
from keywright.collection.results import Cause, Kind, Note, Overview
from keywright.collection.subjects import SubjectFinder
from keywright.collection.survey import Survey, summed
from keywright.collection.trends import Timeline
from keywright.collection.warnings import each_warning_once
from keywright.errors import A_COUNT, A_SHARE, AN_OPEN_MODEL, InputError, check, one_of
from keywright.extraction.extractor import Extractor
from keywright.model import Model
from keywright.model.thesaurus import check_language
from keywright.parallel import map_batches
from keywright.records import Document, Progress, Suggestion, quiet
from keywright.text import main_language

Entry = TypeVar("Entry", bound=Suggestion)

_NAMED = 12
"""Sections that a note names, of those that were left out."""


@dataclass(frozen=True, kw_only=True)
class Overviewer:
    """Gives a collection's `Overview`. `OverviewArguments` explains the fields."""

    model: Model | None = None
    kind: Kind | None = None
    title: str = ""
    limit: int = 10
    threshold: float = 0.0
    language: str | None = None
    label_language: str | None = None
    stop_words: Sequence[str] = ()
    terms: Sequence[str] = ()
    jobs: int = 1
    scheduler: str | None = None
    progress: Progress = quiet

    def __post_init__(self) -> None:
        check(self, limit=A_COUNT, threshold=A_SHARE, model=AN_OPEN_MODEL)
        if self.kind is not None:
            check(self, kind=one_of(get_args(Kind)))
        if self.label_language and not self.model:
            raise InputError("only a model's keywords have a label language", hint="Give a model.")
        if self.label_language and self.model:
            check_language(self.model.vocabulary(), self.label_language)

    def __call__(self, documents: Sequence[Document], unpublished: int) -> Overview:
        """`unpublished` is how many documents were held back from those given."""
        kind = self.kind or (outline.kind_of(documents) if documents else "site")
        named = ""
        if kind == "book":
            heading, documents = outline.below_title(documents)
            named = heading or outline.book_title(documents)
        found = Overview("overview", [], title=named or self.title, kind=kind)
        note = partial(_note, found)
        note("unpublished", unpublished, count=unpublished)
        if kind == "book":
            documents = self._body(documents, found)
        found.documents = len(documents)
        if not documents:
            note("no_subjects", True)
            return found
        survey = replace(self._survey(documents, named), indexed=kind == "book")
        own = Keyphrases.of_keywords([document.keywords for document in documents], survey.language)
        with each_warning_once():
            subjects, terms, discussion = self._counted(documents, own, survey, kind)
        chapters = outline.chapters_of(documents) if kind == "book" else []
        finder = SubjectFinder(documents, subjects, chapters if len(chapters) > 1 else ())
        found.keywords = self._kept(finder.whole(self.limit, survey.sought))
        note("no_house_keywords" if self.model else "no_subjects", not len(subjects.key))
        if kind == "book":
            self._add_chapters(found, finder)
            found.index = replace(finder, keyphrases=terms).index()
        else:
            lists = survey.extractor.word_lists
            gaps = GapFinder(documents, discussion, own.key, survey.language, lists)
            self._add_readers(found, gaps)
            self._add_trends(found, documents, subjects)
        return found

    def _kept(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.score >= self.threshold]

    def _body(self, sections: Sequence[Document], found: Overview) -> Sequence[Document]:
        """A book without its front and back matter, unless that is all there is."""
        matter = outline.matter(sections)
        if all(matter):
            return sections
        titles = [outline.title_of(s) for s, out in zip(sections, matter, strict=True) if out]
        _note(found, "matter", titles, count=len(titles), titles=titles[:_NAMED])
        return [section for section, out in zip(sections, matter, strict=True) if not out]

    def _counted(
        self, documents: Sequence[Document], own: Keyphrases, survey: Survey, kind: Kind
    ) -> tuple[Keyphrases, Keyphrases, Discussion]:
        """The rows for subjects, those for an index, and the comments' phrases."""
        if self.model:
            languages = survey.language, self.label_language
            own = house_keywords(self.model, documents, *languages, self.jobs, self.scheduler)
            if kind == "site" and not survey.discussed:
                return own, own, Discussion()
        batches = map_batches(survey, documents, jobs=self.jobs, scheduler=self.scheduler)
        phrases, discussion = summed(batches, len(documents), self.progress)
        both = Keyphrases.stack([own.take(own.treated), phrases], [0, 0])
        return own if self.model else both, both, discussion

    def _survey(self, documents: Sequence[Document], title: str) -> Survey:
        """It looks out for a book's title. One word of it, like `Introduction`, says little."""
        extractor = Extractor(
            language=self.language, stop_words=self.stop_words, terms=self.terms, model=self.model
        )
        named = extractor.extracted([Document(title=title)]).phrases
        return Survey(
            extractor,
            self.language or main_language(documents),
            any(document.comments for document in documents),
            self.model.vocabulary().blocked_names if self.model else (),
            named.key[named.first_end - named.first_start > 1],
        )

    def _add_chapters(self, found: Overview, finder: SubjectFinder) -> None:
        _note(found, "one_chapter", not finder.chapters)
        found.chapters = [finder.of_chapter(chapter, self.limit) for chapter in finder.chapters]
        for chapter in found.chapters:
            chapter.keywords = self._kept(chapter.keywords)

    def _add_readers(self, found: Overview, finder: GapFinder) -> None:
        found.threads = finder.discussion.threads
        found.comments = sum(len(document.comments) for document in finder.documents)
        if found.threads < FEWEST_THREADS:
            _note(found, "few_threads", True, count=found.threads)
            return
        found.raised, found.gaps = finder.raised(self.limit), self._kept(finder.gaps(self.limit))
        _note(found, "no_gaps", not found.gaps)

    def _add_trends(self, found: Overview, documents: Sequence[Document], rows: Keyphrases) -> None:
        timeline = Timeline.of(documents)
        if timeline is None:
            _note(found, "few_dates", True, count=sum(bool(d.date) for d in documents))
            return
        undated = int(np.count_nonzero(timeline.period < 0))
        _note(found, "undated", undated, count=undated)
        found.recent, found.periods = timeline.recent_from, timeline.periods
        found.rising, found.fading = map(self._kept, timeline.trends(rows, self.limit))
        _note(found, "no_trends", not (found.rising or found.fading))


def _note(
    found: Overview, cause: Cause, applies: object, count: int = 0, titles: Sequence[str] = ()
) -> None:
    if applies:
        found.notes = [*found.notes, Note(cause, count, titles)]
