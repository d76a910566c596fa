from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def shared(name):
    if not (SHARED / name).is_dir():
        pytest.skip(f"needs the reference data in ../shared/{name}")
    return SHARED / name


@pytest.fixture(scope="session")
def corpora():
    return shared("corpora")


@pytest.fixture(scope="session")
def samples():
    return shared("samples")
