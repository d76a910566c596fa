"""Annif with a SKOS vocabulary: its ensemble, or with no examples its YAKE backend.

`python -m contenders.annif_thesaurus FOLDER LANGUAGE` reads vocabulary.rdf, archive.jsonl and
questions.jsonl there, and writes a file into answers/ for each setting.
"""

import sys
from pathlib import Path
from typing import Any

from contenders import LIMIT, annif_ensemble, records, whole_text, write_predictions


def main(folder: Path, language: str) -> None:
    examples = list(records(folder / "archive.jsonl"))
    questions = list(records(folder / "questions.jsonl"))
    with (folder / "corpus.tsv").open("w", encoding="utf-8") as corpus:
        for example in examples:
            uris = " ".join(f"<{uri}>" for uri in example["uris"])
            corpus.write(f"{' '.join(whole_text(example).split())}\t{uris}\n")
    annif_ensemble.fit(folder, language, "vocabulary.rdf", len(examples))

    def labels(project: Any, batch: Any) -> list[list[str]]:
        subjects = project.subjects
        return [[subjects[h.subject_id].labels[language] for h in hs] for hs in batch.filter(LIMIT)]

    if examples:
        ranked = annif_ensemble.settings(folder, language, questions, labels)
    else:
        ranked = {"yake": annif_ensemble.answering(folder, "yake", language, labels)(questions)}
    for setting, keywords in ranked.items():
        write_predictions(folder / "answers" / f"{setting}.jsonl", questions, keywords)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
