"""Recording an editor's decision on a document."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from keywright.errors import ConflictError, InputError
from keywright.records import Document
from keywright.store import archive, history, identity, links
from keywright.store.bodies import Body, caption, chapter, check_length, unpack
from keywright.store.database import Database
from keywright.store.identity import Arrival, Placement
from keywright.store.layers import FIRST, VERDICTS, WHOLE, Folded, fold, overlaid
from keywright.store.vocabulary import Vocabulary

KeywordsById = Collection[str] | Mapping[str, Collection[str]]
"""The same keywords for every document, or each one's by its id."""


@dataclass(frozen=True, slots=True)
class Occasion:
    """What is known of some reviews beyond their documents. See `Model.learn`."""

    editor: str
    source: str | Mapping[str, str]
    added: KeywordsById
    given: KeywordsById
    seen: int | None
    replace: bool


def record(
    database: Database,
    vocabulary: Vocabulary,
    revision: int,
    documents: Sequence[Document],
    occasion: Occasion,
) -> list[history.Decision]:
    """A decision for each document, bar a withdrawn one that the archive does not hold.

    `vocabulary` is the one that the editor saw, so that a name means what it meant to them.
    """
    arrivals = list(map(Arrival.of, documents))
    places = identity.place(database, revision, arrivals, replace=occasion.replace)
    made = []
    for document, arrival, place in zip(documents, arrivals, places, strict=True):
        said, stored = unpack(arrival.body), _stored(database, revision, place, occasion.seen)
        if place.id != arrival.id:
            archive.requeue(database, arrival.id, arrival.body, place.id)
        if said.get("published") is False:
            archive.unpublish_queued(database, [place.id])
        if "withdrawn" in said and not stored.present:
            continue
        if not (stored.present or "text" in said or "title" in said):
            raise InputError(
                f"the archive has no document {place.id!r}"
                if document.id
                else "a document is empty",
                hint="Give its title or text with the decision.",
            )
        body = _news(said, stored, place) | _verdicts(
            said, stored, arrival.id, vocabulary, occasion
        )
        whole = overlaid(stored.body, said)
        title, text = whole.get("title", ""), whole.get("text", "")
        check_length(Document(text, title, place.id, comments=whole.get("comments", ())))
        sources = occasion.source
        source = sources if isinstance(sources, str) else sources.get(arrival.id, "")
        about = {"title": caption(title, text), "source": source, "chapter": chapter(whole)}
        body["shown"] |= {name: value for name, value in about.items() if value}
        made.append(history.record(database, revision, "review", place.id, body, occasion.editor))
    links.collect(database, revision, revision)
    return made


def _stored(database: Database, revision: int, place: Placement, seen: int | None) -> Folded:
    """The document that a review adds to, which must be as its editor saw it."""
    stack = archive.stacks(database, revision, [place.id]).get(place.id, [])
    if seen is not None and any(
        seen < made < revision and not undone for made, undone, *_ in stack
    ):
        problem = f"document {place.id!r} was changed by someone else meanwhile"
        raise ConflictError(problem, hint="Look at it again before you decide.")
    return fold([] if place.replaces else stack, revision)


def _news(said: Body, stored: Folded, place: Placement) -> Body:
    """What a review says of the document itself that is not stored yet."""
    if "withdrawn" in said:
        return {"withdrawn": True, "published": False}
    known = {"published": True} | stored.body if stored.present else {}
    news = {n: value for n, value in said.items() if n not in VERDICTS and value != known.get(n)}
    marks = {FIRST: not stored.present, WHOLE: place.replaces}
    return news | {mark: True for mark, holds in marks.items() if holds}


def _verdicts(
    said: Body, stored: Folded, id: str, vocabulary: Vocabulary, occasion: Occasion
) -> Body:
    """The keywords by reference, with the names that the editor used and which are no news."""
    uris = said.get("uris")
    names = {name: said[name] for name in ("keywords", "rejected") if name in said}
    accepted, rejected = (
        vocabulary.labels(said.get(n, ()), uris) for n in ("keywords", "rejected")
    )
    if both := accepted.keys() & rejected.keys():
        raise InputError(f"{accepted[min(both)]!r} is both accepted and rejected for {id!r}")
    given, added = (
        each.get(id, ()) if isinstance(each, Mapping) else each
        for each in (occasion.given, occasion.added)
    )
    own = [*stored.accepted(), *vocabulary.references(given)]
    body: Body = {name: vocabulary.references(names[name], uris, own) for name in names}
    shown = {name: names[name] for name in names if names[name] != body[name]}
    held = stored.document(id, vocabulary)
    had = {
        "keywords": vocabulary.labels([*held.keywords, *given]),
        "rejected": vocabulary.labels([*held.keywords, *held.rejected, *given]),
    }
    old = [k for name in names for k in names[name] if vocabulary.key_of(k) in had[name]]
    typed = [k for k in names.get("keywords", ()) if k in added and k not in old]
    notes = {"given": old, "added": typed, "uris": uris}
    if "category" in said or "category" in said.get("cleared", ()):
        body["category"] = said.get("category", "")
    return body | {name: value for name, value in notes.items() if value} | {"shown": shown}
