"""Storing documents as their source gives them, and taking such an import back."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence

from keywright.errors import InputError
from keywright.records import Document
from keywright.store import archive, identity, links
from keywright.store.bodies import Body, pack, unpack
from keywright.store.database import Database
from keywright.store.identity import Arrival, Placement
from keywright.store.layers import ORIGINS, UPDATE, WHOLE, Layer, differ, fold
from keywright.store.relocation import Relocation
from keywright.store.vocabulary import Vocabulary

_IN_A_HEADER = ("title", "keywords", "rejected", "category", "url", "date")


def arrivals(documents: Iterable[Document]) -> list[Arrival]:
    """The documents, ready to be stored. One text that comes twice with no id pools its tags."""
    found: list[Arrival] = []
    nameless: dict[str, bytes] = {}
    for document in documents:
        id, body = Arrival.of(document)
        if not document.id:
            if id in nameless:
                said = unpack(body)
                pooled = (*unpack(nameless[id]).get("keywords", ()), *said.get("keywords", ()))
                body = pack(said | {"keywords": list(dict.fromkeys(pooled))}) if pooled else body
            nameless[id] = body
        found.append(Arrival(id, body))
    return found


def put(
    database: Database,
    vocabulary: Vocabulary,
    revision: int,
    given: Sequence[Arrival],
    *,
    replace: bool,
) -> tuple[Counter[str], tuple[str, ...]]:
    """Store what is new. Gives counts by the fields of `Training`, and the new twins' ids."""
    counts: Counter[str] = Counter()
    by_id: defaultdict[str, list[tuple[Placement, bytes]]] = defaultdict(list)
    places = identity.place(database, revision, given, replace=replace)
    for place, arrival in zip(places, given, strict=True):
        by_id[place.id].append((place, arrival.body))
    stacks, rows, hidden, twins = archive.stacks(database, revision, by_id), [], [], []
    moves: list[tuple[str, str]] = []
    for id, bodies in by_id.items():
        outcome, layers = _change(stacks.get(id, []), bodies, vocabulary, revision)
        counts[outcome] += 1
        counts["repeated"] += len(bodies) - 1
        if outcome == "added" and bodies[0][0].kept_apart:
            twins.append(id)
        rows += [(id, revision, None, layer.body) for layer in layers]
        if layers and id in stacks and (path := layers[-1].said.get("path")):
            moves.append((fold(stacks[id], revision).body.get("path") or path, path))
        if b'"published":false' in bodies[-1][1]:
            hidden.append(id)
    rows += [
        (id, revision, None, body) for id, body in _left_behind(database, revision, moves, by_id)
    ]
    archive.insert(database, rows)
    archive.unpublish_queued(database, hidden)
    links.collect(database, revision, revision)
    if counts["added"] or counts["updated"] or counts["withdrawn"]:
        database.stamp("imported", revision)
    counts["kept_apart"] = len(twins)
    return counts, tuple(twins)


def _left_behind(
    database: Database, revision: int, moves: list[tuple[str, str]], given: Container[str]
) -> Iterator[tuple[str, bytes]]:
    """Layers by which the other files of a folder follow it, so that a deleted one is missed."""
    moves = [(old, new) for old, new in moves if old != new]
    if not moves:
        return
    stacks = archive.stacks(database, revision, archive.held_where(database, "{id} LIKE '%@%'"))
    paths = {id: fold(stack, revision).body.get("path", "") for id, stack in stacks.items()}
    relocation = Relocation(moves, set(paths.values()))
    for id, old in paths.items():
        if id not in given and (new := relocation.path(old)) != old:
            yield id, pack({"path": new, UPDATE: True})


def _change(
    stack: list[Layer], given: list[tuple[Placement, bytes]], vocabulary: Vocabulary, revision: int
) -> tuple[str, list[Layer]]:
    """What the arrivals for one id do to its document, and the layers that it takes."""
    body = given[0][1]
    if len(given) == 1 and not vocabulary.has_aliases and b'"withdrawn":' not in body:
        if not stack:
            return "added", [Layer(revision, None, False, body)]
        if len(stack) == 1 and stack[0][1:3] == (None, False) and stack[0].says(body):
            return "unchanged", []
    before = fold(stack, revision)
    new = [
        Layer(revision, None, False, pack(_with_removals(said, stack, revision)))
        for said in _layers(given, before.present, vocabulary)
    ]
    after = fold(stack + new, revision)
    if not after.present:
        return ("withdrawn", new) if before.present else ("unchanged", [])
    if not before.present:
        return "added", new + _shown_again(stack, new, revision)
    # A document that only a review holds must not vanish when that review is undone.
    imports = [layer for layer in stack if not layer.is_review]
    beneath = fold(imports, revision).body, fold(imports + new, revision).body
    if differ(before.body, after.body) or differ(*beneath):
        return "updated", new
    origins = {name: after.body[name] for name in ORIGINS if name in after.body}
    if not origins.items() <= before.body.items():
        return "unchanged", [Layer(revision, None, False, pack(origins | {UPDATE: True}))]
    return "unchanged", []


def _shown_again(stack: list[Layer], new: list[Layer], revision: int) -> list[Layer]:
    """A file with no header cannot say that it is back, so it is as public as before it went."""
    if not stack or "path" not in new[-1].said or any("published" in each.said for each in new):
        return []
    before = fold([layer for layer in stack if "withdrawn" not in layer.said], revision)
    shown = before.present and before.body.get("published", True)
    return [Layer(revision, None, False, pack({"published": True, UPDATE: True}))] if shown else []


def _with_removals(said: Body, stack: list[Layer], revision: int) -> Body:
    """A post's header is the whole truth about what it gave before, but not about other sources."""
    if "path" not in said or "published" not in said:
        return said
    own: dict[str, bool] = {}
    for earlier in (each.said for each in stack if each.stands(revision) and not each.is_review):
        own |= dict.fromkeys(earlier.get("cleared", ()), False)
        own |= dict.fromkeys(earlier, "path" in earlier)
    removed = [name for name in _IN_A_HEADER if own.get(name) and name not in said]
    return said | {"cleared": [*said.get("cleared", ()), *removed]} if removed else said


def _layers(
    given: list[tuple[Placement, bytes]], present: bool, vocabulary: Vocabulary
) -> Iterator[Body]:
    for place, packed in given:
        said = unpack(packed)
        if "withdrawn" in said:
            yield {"withdrawn": True, "published": False, UPDATE: True}
            present = False
            continue
        for name in said.keys() & {"keywords", "rejected"}:
            said[name] = vocabulary.references(said[name], said.get("uris"))
        yield said | ({WHOLE: True} if place.replaces else {UPDATE: True} if present else {})
        present = True


def undo(database: Database, revision: int, number: int, made: int) -> None:
    """Take back the import that has this number in the history, and was `made` at that revision.

    A text that it replaced is not brought back beneath what was since decided on the other.
    """
    database.run("UPDATE documents SET undone = ? WHERE since = ?", revision, made)
    replaced = (
        "SELECT id FROM documents WHERE since = ?1"
        f""" AND instr(CAST(body AS TEXT), '"{WHOLE}":true')"""
    )
    later = database.run(
        "SELECT max(number) FROM history WHERE revision > ?1 AND undone IS NULL"
        f" AND (document IN ({replaced}) OR action = 'import'"
        f" AND revision IN (SELECT since FROM documents WHERE id IN ({replaced})))",
        made,
    )[0][0]
    if later:
        problem = f"decision {later} is about a text that import {number} brought"
        raise InputError(problem, hint=f"Undo {later} first.")
