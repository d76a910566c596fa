import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MultiLabelBinarizer
from sklearn.utils import estimator_checks

from keywright import KeywrightError, extract
from keywright.estimators import KeyphraseVectorizer, KeywordSuggester

HALVES = KFold(2, shuffle=True, random_state=0)
KIMCHI = "Salt a cabbage and let it ferment in brine, as lactic acid bacteria multiply."


@pytest.fixture(scope="module")
def frame(archive):
    rows = [(d.title, d.text, list(d.keywords), d.category.partition("/")[0]) for d in archive]
    return pd.DataFrame(rows, columns=["title", "text", "tags", "category"])


@pytest.fixture(scope="module")
def fitted(frame):
    return KeywordSuggester().fit(frame.text, frame.tags)


@pytest.mark.parametrize("estimator", [KeywordSuggester(), KeyphraseVectorizer()], ids=repr)
@pytest.mark.parametrize(
    "check",
    [
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_get_params_invariance",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_set_params",
        "check_valid_tag_types",
    ],
)
def test_the_checks_that_need_no_numbers(estimator, check):
    getattr(estimator_checks, check)(type(estimator).__name__, estimator)


@pytest.mark.parametrize(
    ("estimator", "method"),
    [(KeywordSuggester(), "predict_proba"), (KeyphraseVectorizer(), "transform")],
)
def test_the_other_checks_with_texts_for_numbers(frame, estimator, method):
    def answer(estimator, texts):
        return sparse.csr_array(getattr(estimator, method)(texts)).toarray()

    texts, tags, parameters = list(frame.text[:20]), list(frame.tags[:20]), estimator.get_params()
    with pytest.warns(match="Can't test"):
        estimator_checks.check_estimator(estimator)
    with pytest.raises(NotFittedError):
        answer(estimator, texts)
    assert estimator.fit(texts, tags) is estimator
    assert estimator.get_params() == parameters
    whole = answer(estimator, texts)
    assert whole.any(axis=1).all()
    assert (answer(estimator, texts[::-3]) == whole[::-3]).all()
    assert (answer(pickle.loads(pickle.dumps(estimator)), texts) == whole).all()
    assert (answer(estimator.fit(texts, tags), texts) == whole).all()
    assert answer(estimator, []).shape == (0, whole.shape[1])
    with pytest.raises(ValueError, match="limit"):
        clone(estimator).set_params(limit=0).fit(texts, tags)


def test_predictions_are_the_editors_keywords(fitted):
    kimchi, nothing = fitted.predict([KIMCHI, None])
    assert (kimchi[0], nothing) == ("fermentation", [])
    assert fitted.classes_[fitted.predict_proba([KIMCHI]).argmax()] == "fermentation"


def test_every_way_to_give_keywords_fits_the_same(frame, fitted):
    for X, y in [
        (frame[["text", "tags"]], None),
        (frame.text, pl.Series(frame.tags.str.join(";"))),
    ]:
        assert KeywordSuggester().fit(X, y).suggest([KIMCHI]) == fitted.suggest([KIMCHI])


def test_a_pipeline_is_cross_validated_on_lists(frame):
    pipeline = make_pipeline(
        FunctionTransformer(lambda t: t[["title", "text"]]), KeywordSuggester()
    )
    assert cross_val_score(pipeline, frame, list(frame.tags), cv=HALVES).mean() > 0.2
    assert len(cross_val_predict(pipeline, frame, frame.tags, cv=2)) == len(frame)


def test_a_matrix_of_keywords_is_predicted_as_one(frame):
    y = MultiLabelBinarizer().fit_transform(frame.tags)
    search = GridSearchCV(KeywordSuggester(), {"limit": [3]}, scoring="f1_micro", cv=HALVES)
    predicted = search.fit(frame.text, y).predict(frame.text)
    assert (predicted.shape, search.best_score_ > 0.2) == (y.shape, True)
    own = search.best_estimator_.score(frame.text, sparse.csr_matrix(y))
    assert own == pytest.approx(f1_score(y, predicted, average="samples"))


@pytest.mark.parametrize(
    ("y", "said"),
    [
        ([1, 2], "list or a text"),
        (["a"], "y has 1"),
        (pd.DataFrame([["a", "b"]] * 2), "one column"),
        (None, "no document"),
        (2 * np.eye(2), "ones"),
    ],
)
def test_wrong_keywords_are_refused(y, said):
    with pytest.raises(KeywrightError, match=said):
        KeywordSuggester().fit(["x", "y"], y)


def test_keyphrases_as_features(frame):
    texts = ["Solar panels are cheap.", "I bought a solar panel.", "Tea grows."]
    vectorizer = KeyphraseVectorizer(min_df=2)
    scores = vectorizer.fit_transform(texts).toarray()
    assert list(vectorizer.get_feature_names_out()) == ["Solar panels"]
    assert scores[:, 0].tolist() == [extract(texts[0])[0].score, extract(texts[1])[0].score, 0]
    columns = make_column_transformer((KeyphraseVectorizer(), ["title", "text"]))
    pipeline = make_pipeline(columns, LogisticRegression(C=100))
    assert pipeline.fit(frame, frame.category).score(frame[::-1], frame.category[::-1]) > 0.9
