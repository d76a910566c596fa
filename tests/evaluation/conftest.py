import pytest

from keywright import Model, sample
from keywright.evaluation import hold_out


@pytest.fixture(scope="package")
def split():
    archive = sample.archive()
    return [d for n, d in enumerate(archive) if n % 4], archive[::4]


@pytest.fixture(scope="package")
def model(split, tmp_path_factory):
    with Model.open(tmp_path_factory.mktemp("evaluation") / "model", create=True) as model:
        model.train(split[0])
        yield model


@pytest.fixture(scope="package")
def evaluation(model, split):
    return hold_out(model, split[1])
