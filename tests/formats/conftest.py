import io
import zipfile

import pytest

from keywright.errors import InputError
from keywright.formats import read


@pytest.fixture
def save(tmp_path):
    """Writes text, bytes, or a zip archive given as a dict, and gives the path."""

    def save(name, content):
        if isinstance(content, dict):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
            content = packed.getvalue()
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    return lambda name, content, **options: list(read(save(name, content), **options))


@pytest.fixture
def refusal(load):
    """The message with which a file is refused. It always names the file."""

    def refusal(name, content, **options):
        with pytest.raises(InputError) as caught:
            load(name, content, **options)
        assert name in str(caught.value)
        return str(caught.value)

    return refusal
