"""Archives of many kinds and sizes, drawn from the train splits in a folder of corpora."""

from collections import defaultdict
from functools import cache
from itertools import islice

from keywright import Document, read

BROAD = "broad"
FIELDS = {
    "bangumi-zh": "anime",
    "bills-en": "law",
    "coolshell-zh": "computing",
    "csl-zh": "science",
    "finna-en": BROAD,
    "haacked-en": "computing",
    "inspec": "computing",
    "kdd": "computing",
    "selnews-en": "news",
    "stackexchange-en": "computing",
    "ted-en": BROAD,
    "threads-en": "computing",
    "tibsid-de": BROAD,
    "uat-en": "astronomy",
}
"""Texts of one field are strangers to an archive of another. Nothing is strange to a broad one."""


@cache
def tagged(corpora, name):
    """The first documents with keywords of a corpus's train split."""
    return [d for d in islice(read(corpora / name / "train.jsonl.gz"), 12_000) if d.keywords]


def drawn(documents, count, random):
    return [documents[at] for at in random.permutation(len(documents))[:count]]


def excerpt(document, random):
    """A sentence or a few, as users try first."""
    size = int(random.integers(80, 400)) // (1 if document.text[:50].isascii() else 3)
    return Document(f"{document.title}. {document.text}"[:size])


def strangers(corpora, names, count, random):
    """Texts in the scripts of the named corpora, of other fields or in everyday words."""
    fields, scripts = {FIELDS[name] for name in names}, {name.endswith("-zh") for name in names}
    if BROAD in fields:
        return []
    others = [
        o for o in FIELDS if FIELDS[o] not in {*fields, BROAD} and o.endswith("-zh") in scripts
    ]
    texts = [d for o in others for d in drawn(tagged(corpora, o), count, random)]
    talks = drawn(tagged(corpora, "ted-en"), count // 5 * (False in scripts), random)
    everyday = [Document(d.text[500 : 500 + int(random.integers(80, 400))]) for d in talks]
    return [
        Document(d.text, d.title) for d in drawn(texts, count - len(everyday), random)
    ] + everyday


@cache
def _subjects(corpora, name):
    documents, carriers = tagged(corpora, name), defaultdict(list)
    for document in documents:
        for keyword in document.keywords:
            carriers[keyword].append(document)
    return [own for own in carriers.values() if 20 <= len(own) <= max(60, len(documents) // 30)]


def small_site(corpora, random):
    """A few documents on each of a few subjects: (their corpora, the archive, more like them)."""
    narrow = [name for name in FIELDS if FIELDS[name] != BROAD and _subjects(corpora, name)]
    names, each = drawn(narrow, random.integers(1, 4), random), random.choice([4, 6, 12])
    archive, later = {}, {}
    for _ in range(random.integers(3, 12)):
        [subject] = drawn(_subjects(corpora, random.choice(names)), 1, random)
        documents = drawn(subject, each + 8, random)
        archive |= {id(document): document for document in documents[:each]}
        later |= {id(document): document for document in documents[each:]}
    return names, list(archive.values()), [d for key, d in later.items() if key not in archive]
