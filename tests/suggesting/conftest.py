from importlib.resources import files

import pytest

from keywright import read
from keywright.suggesting import Suggester


@pytest.fixture(scope="session")
def archive():
    return list(read(str(files("keywright") / "data/sample/archive.jsonl")))


@pytest.fixture(scope="session")
def fitted(archive):
    return Suggester.fit(archive).to_arrays()


@pytest.fixture
def reopen(fitted):
    return lambda: Suggester.from_arrays({name: array.copy() for name, array in fitted.items()})


@pytest.fixture
def suggester(reopen):
    return reopen()
