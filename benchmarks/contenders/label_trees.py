"""napkinXC and Omikuji with their default settings, behind scikit-learn's TF-IDF.

`napkinxc-dense` is the same model with its weights loaded as dense arrays: its fastest form, which
takes memory for every pair of keyword and word.
"""

import json
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from contenders import LIMIT, Answer, Record, records, spaced_text


def _vectorizer(language: str, **options: Any) -> TfidfVectorizer:
    words = r"\w+" if language == "zh" else r"\w\w+"
    return TfidfVectorizer(token_pattern=words, sublinear_tf=True, dtype=np.float32, **options)


def train(name: str, archive: Path, model: Path, language: str) -> None:
    from sklearn.preprocessing import MultiLabelBinarizer

    model.mkdir(parents=True)
    vectorizer, binarizer = _vectorizer(language, min_df=2), MultiLabelBinarizer(sparse_output=True)
    vectors = vectorizer.fit_transform(spaced_text(d, language) for d in records(archive))
    labels = binarizer.fit_transform([d["keywords"] for d in records(archive)])
    # napkinXC crashes on anything but sorted CSR matrices of float32.
    _TRAINERS[name](vectors.sorted_indices(), labels.astype(np.float32).sorted_indices(), model)
    names = {"words": list(vectorizer.get_feature_names_out()), "labels": list(binarizer.classes_)}
    (model / "names.json").write_text(json.dumps(names))
    np.save(model / "idf.npy", vectorizer.idf_)


def load(name: str, model: Path, language: str) -> Answer:
    names = json.loads((model / "names.json").read_text())
    vectorizer, labels = _vectorizer(language, vocabulary=names["words"]), names["labels"]
    vectorizer.idf_ = np.load(model / "idf.npy")
    predict = _LOADERS[name](model)

    def answer(documents: list[Record]) -> list[list[str]]:
        vectors = vectorizer.transform([spaced_text(d, language) for d in documents])
        return [[labels[label] for label in row] for row in predict(vectors.sorted_indices())]

    return answer


def _napkinxc(model: Path, **options: str) -> Any:
    from napkinxc.models import PLT

    return PLT(str(model / "trees"), threads=1, seed=0, **options)


def _load_napkinxc(model: Path, **options: str) -> Any:
    trees = _napkinxc(model, **options)
    trees.load()
    return lambda vectors: trees.predict(vectors, top_k=LIMIT)


def _pairs(row: int, matrix: Any) -> list[tuple[int, float]]:
    entries = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return list(zip(matrix.indices[entries].tolist(), matrix.data[entries].tolist(), strict=True))


def _train_omikuji(vectors: Any, labels: Any, model: Path) -> None:
    from omikuji import Model

    rows = np.flatnonzero(np.diff(vectors.indptr) * np.diff(labels.indptr))
    with (data := model / "train.txt").open("w") as lines:
        print(len(rows), vectors.shape[1], labels.shape[1], file=lines)
        for row in rows:
            features = (f"{word}:{weight:.5f}" for word, weight in _pairs(row, vectors))
            print(",".join(str(label) for label, _ in _pairs(row, labels)), *features, file=lines)
    Model.train_on_data(str(data), Model.default_hyper_param(), 1).save(str(model / "trees"))
    data.unlink()


def _load_omikuji(model: Path) -> Any:
    from omikuji import Model

    trees = Model.load(str(model / "trees"))
    trees.densify_weights(0.05)  # its own way to predict faster
    trees.init_prediction_thread_pool(1)
    return lambda vectors: [
        [label for label, _ in trees.predict(_pairs(row, vectors), top_k=LIMIT)]
        for row in range(vectors.shape[0])
    ]


_TRAINERS = {
    "napkinxc": lambda vectors, labels, model: _napkinxc(model).fit(vectors, labels),
    "omikuji": _train_omikuji,
}
_LOADERS = {
    "napkinxc": _load_napkinxc,
    "napkinxc-dense": partial(_load_napkinxc, load_as="dense"),
    "omikuji": _load_omikuji,
}
