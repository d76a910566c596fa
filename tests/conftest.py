import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def program():
    """Gives the path of an outside program or file. Only away from CI may one be missing."""

    def program(name):
        found = name if Path(name).is_absolute() and Path(name).exists() else shutil.which(name)
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}: see .ci/run")
        return found

    return program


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
