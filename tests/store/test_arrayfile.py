import os

import numpy as np
import pytest

from keywright.arrays import rounded
from keywright.store import arrayfile

ARRAYS = {
    "index.terms.slots": np.arange(5, dtype=np.uint64),
    "odd": np.arange(3, dtype=np.uint8),
    "transposed": np.arange(6, dtype=np.float32).reshape(2, 3).T,
    "empty": np.zeros((0, 4), np.int32),
    "scalar": np.array(1.5),
    "mask": np.array([True, False]),
    "last and empty": np.zeros(0),
}


@pytest.fixture
def file(tmp_path):
    arrayfile.write(tmp_path / "part.arrays", ARRAYS)
    return tmp_path / "part.arrays"


def test_arrays_come_back_ready_for_compiled_code(file):
    arrays = arrayfile.read(file)
    assert list(arrays) == list(ARRAYS)
    for name, array in arrays.items():
        np.testing.assert_array_equal(array, ARRAYS[name], strict=True)
        assert type(array) is np.ndarray
        assert array.flags.writeable and array.flags.aligned and array.flags.c_contiguous


def test_changing_an_array_does_not_change_the_file(file):
    arrayfile.read(file)["odd"][0] = 9
    assert arrayfile.read(file)["odd"][0] == 0


def test_a_changed_byte_or_a_cut_is_noticed_anywhere(file):
    whole = file.read_bytes()
    for at in range(0, len(whole), 3):
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]):
            file.write_bytes(spoilt)
            assert arrayfile.read(file) is None


def test_another_fits_file_is_not_taken_for_this_one(file):
    assert arrayfile.read(file.rename(file.with_name("other.arrays"))) is None


def test_damage_is_noticed_though_the_modification_time_is_kept(file):
    before = file.stat()
    file.write_bytes(b"\1" + file.read_bytes()[1:])
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert arrayfile.read(file) is None


def test_small_numbers_and_rounded_weights_take_a_third_of_their_room(tmp_path, monkeypatch):
    monkeypatch.setattr(arrayfile, "_PIECE", 30_000)
    chance = np.random.default_rng(0)
    weights = chance.uniform(0.01, 1, 100_000).astype(np.float32)
    arrays = {"items": chance.integers(0, 2000, 100_000, np.int32), "weights": rounded(weights)}
    arrayfile.write(tmp_path / "part.arrays", arrays)
    np.testing.assert_equal(arrayfile.read(tmp_path / "part.arrays"), arrays)
    np.testing.assert_allclose(arrays["weights"], weights, rtol=0.02)
    assert (tmp_path / "part.arrays").stat().st_size < 800_000 / 2.8
