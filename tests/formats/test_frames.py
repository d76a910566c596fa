import pytest

from keywright import read

pd = pytest.importorskip("pandas")


def test_each_level_of_an_index_is_a_column():
    frame = pd.DataFrame({"status": ["draft", "published"], "id": ["a", "b"], "text": ["A", "B"]})
    found = read(frame.set_index(["status", "id"]))
    assert [(each.id, each.published) for each in found] == [("a", False), ("b", True)]
