import pytest

from keywright import Model, sample


@pytest.fixture(scope="session")
def archive():
    return sample.archive()


@pytest.fixture(scope="session")
def trained(archive, tmp_path_factory):
    with Model.open(tmp_path_factory.mktemp("python") / "model", create=True) as model:
        model.train(archive)
        yield model
