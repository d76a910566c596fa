"""Keywright with its default settings. It is not told the language."""

from pathlib import Path

from contenders import Answer, Record


def train(name: str, archive: Path, model: Path, language: str) -> None:
    from keywright.cli import main

    main(["train", str(archive), "--model", str(model)])


def load(name: str, model: Path, language: str) -> Answer:
    """With no model, it extracts."""
    import keywright

    many = keywright.Model.open(model).suggest_many if model.exists() else keywright.extract_many

    def answer(documents: list[Record]) -> list[list[str]]:
        results = many(keywright.Document(**document) for document in documents)
        return [[suggestion.keyword for suggestion in result] for result in results]

    return answer
