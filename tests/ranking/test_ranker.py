import numpy as np
import pytest

from keywright.ranking import Ranker, fit_ranker, probability


def examples(seed, size=20_000):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, size))
    chance = probability(2 * np.abs(a) - 2 + b)
    return (
        {"a": 50 + 10 * a, "b": b, "constant": np.ones(size)},
        random.random(size) < chance,
        chance,
    )


@pytest.fixture(scope="module")
def ranker():
    features, labels, _ = examples(0)
    return fit_ranker(features, labels, layers=(16, 8), steps=800)


def test_scores_are_the_true_probabilities(ranker):
    features, _, chance = examples(1)
    assert np.abs(probability(ranker.log_odds(features)) - chance).mean() < 0.03


def test_a_row_scores_exactly_the_same_alone_and_after_storing(ranker):
    features, _, _ = examples(2, 300)
    stored = Ranker.from_arrays(ranker.to_arrays())
    alone = [
        stored.log_odds({n: c[at : at + 1] for n, c in features.items()})[0] for at in range(300)
    ]
    assert alone == ranker.log_odds(features).tolist()


def test_weights_make_a_sample_stand_for_the_whole():
    features, labels, chance = examples(3, 60_000)
    kept = labels | (np.arange(len(labels)) % 4 == 0)
    sample = {name: column[kept] for name, column in features.items()}
    fitted = fit_ranker(
        sample, labels[kept], np.where(labels, 1, 4)[kept], layers=(16, 8), steps=800
    )
    assert probability(fitted.log_odds(features)).mean() == pytest.approx(chance.mean(), abs=0.02)


def test_a_few_steps_stay_near_the_start_and_many_leave_it(ranker):
    features, labels, chance = examples(4)
    near, far = (
        probability(fit_ranker(features, ~labels, start=ranker, steps=steps).log_odds(features))
        for steps in (2, 1500)
    )
    assert np.abs(near - chance).mean() < 0.05
    assert np.abs(far - (1 - chance)).mean() < 0.05


def test_a_feature_that_the_start_lacks_begins_at_no_weight_and_is_learned(ranker):
    features, _, _ = examples(4)
    labels = np.arange(20_000) % 2
    features |= {f"new {n}": 300.0 + 40 * labels for n in range(7)}
    assert (
        ranker.widened(features).log_odds(features).tolist() == ranker.log_odds(features).tolist()
    )
    tuned = fit_ranker(features, labels, start=ranker, steps=400)
    assert ((tuned.log_odds(features) > 0) == labels).mean() > 0.99


def test_log_odds_are_those_of_the_plain_matrix_products(ranker):
    features, _, _ = examples(5, 37)
    rows = np.stack([features[name] for name in ranker.names], 1)
    one = np.maximum(rows @ ranker.w1[:, :3].T + ranker.b1, 0)
    plain = np.maximum(one @ ranker.w2.T + ranker.b2, 0) @ ranker.w3 + ranker.b3
    assert ranker.log_odds(features) == pytest.approx(plain, abs=1e-3)


def test_a_feature_that_is_left_out_counts_at_its_fixed_value(ranker):
    features, _, _ = examples(5, 37)
    fixed = ranker.log_odds(features | {"a": np.full(37, 60)})
    del features["a"]
    assert ranker.without({"a": 60}).log_odds(features) == pytest.approx(fixed, abs=1e-3)
