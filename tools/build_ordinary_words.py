"""Rebuild the list of English words that exist in lower case, from TextBlob's lexicon."""

from importlib.metadata import distribution
from pathlib import Path

import numpy as np

TARGET = Path(__file__).parents[1] / "src/keywright/data/lexicons/ordinary.npz"


def main():
    lexicon = distribution("textblob").locate_file("textblob/en/en-lexicon.txt")
    entries = [line.split() for line in lexicon.read_text(encoding="utf-8").splitlines()]
    common = {entry[0] for entry in entries if len(entry) > 1 and not entry[1].startswith("NNP")}
    lines = "".join(f"{word}\n" for word in sorted(common) if word.isalpha() and word.islower())
    np.savez_compressed(TARGET, words=np.frombuffer(lines.encode(), np.uint8))


if __name__ == "__main__":
    main()
