"""Whether `suggest` offers new subjects, and holds back on texts from another field.

    python benchmarks/restraint.py CORPORA POSTS

POSTS is a Jekyll blog's posts, as a folder or an archive. A model of the first four fifths by date
suggests for the rest, whose tags count if the model lacks them and they stand in the text.
"""

import argparse
import re
import tempfile
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from contenders import Record
from harness.summary import table

from keywright import Document, Model, Result, read, sample
from keywright.records import keyword_key

BILLS, QUESTIONS, SURE = 200, 100, 0.5


def suggested(archive: Iterable[Document], documents: Sequence[Document]) -> list[Result]:
    with tempfile.TemporaryDirectory() as folder, Model.open(folder, create=True) as model:
        model.train(archive)
        return list(model.suggest_many(Document(d.text, d.title) for d in documents))


def stands_in(key: str, document: Document) -> bool:
    text = keyword_key(f"{document.title} {document.text}")
    return bool(re.search(rf"(?<!\w){re.escape(key)}(?!\w)", text))


def new_subjects(posts: Path) -> Record:
    dated = sorted(read(posts), key=lambda post: (post.date, post.id))
    earlier, later = dated[: 4 * len(dated) // 5], dated[4 * len(dated) // 5 :]
    known = {keyword_key(keyword) for post in earlier for keyword in post.keywords}
    offered = [
        key in {keyword_key(suggestion.keyword) for suggestion in result}
        for post, result in zip(later, suggested(earlier, later), strict=True)
        for key in map(keyword_key, post.keywords)
        if key not in known and stands_in(key, post)
    ]
    return {
        "uses of new tags": str(len(offered)),
        "in the top ten": str(sum(offered)),
        "share": sum(offered) / len(offered),
    }


def strangers(name: str, archive: Iterable[Document], bills: Sequence[Document]) -> Record:
    results = suggested(archive, bills)
    sure = [any(s.known and s.score >= SURE for s in result) for result in results]
    placed = [bool(result.category) for result in results]
    return {
        "archive": name,
        "bills": str(len(bills)),
        f"known keyword at {SURE}": str(sum(sure)),
        "category": str(sum(placed)),
        "either": str(sum(map(max, sure, placed))),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, help="holds NAME/{train,test}.jsonl.gz")
    parser.add_argument("posts", type=Path)
    given = parser.parse_args()
    print(table([new_subjects(given.posts)]))
    bills = list(islice(read(given.corpora / "bills-en/test.jsonl.gz"), BILLS))
    archives = {
        "demo": read(sample.FOLDER / "archive.jsonl"),
        "stackexchange-en": islice(
            read(given.corpora / "stackexchange-en/train.jsonl.gz"), QUESTIONS
        ),
    }
    print(table([strangers(name, archive, bills) for name, archive in archives.items()]))


if __name__ == "__main__":
    main()
