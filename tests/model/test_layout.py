from hashlib import sha256
from importlib.resources import files

from keywright.model.parts import PARTS


def test_stored_models_are_rebuilt_when_the_shipped_data_changes():
    """A model's arrays are only right beside the word lists and weights that they were made with.

    If this fails, raise `LAYOUT` in each part, and then note the new values here.
    """
    data = files("keywright") / "data"
    shipped = [file for name in ("lexicons", "rankers") for file in (data / name).iterdir()]
    shipped.sort(key=lambda file: file.name)
    digest = sha256(b"".join(file.read_bytes() for file in shipped)).hexdigest()[:12]
    layouts = {name: home.load().LAYOUT for name, home in PARTS.items()}
    assert (digest, layouts) == ("1249c13fb0b1", {"suggester": 1, "readers": 3})
