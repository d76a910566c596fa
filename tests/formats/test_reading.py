import gzip
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright.errors import InputError
from keywright.formats import limits, read, read_bytes
from keywright.formats.reading import READERS

FILES = {"10.txt": "ten", "2.txt": "two", "b/a.md": "deep", ".git/a.txt": "no", "a.png": "no"}


def test_folders_and_archives_are_read_in_order(save, tmp_path):
    for name, text in FILES.items():
        save(f"site/{name}", text)
    with tarfile.open(tmp_path / "site.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "site", "./site")
    for path in (tmp_path / "site", tmp_path / "site.tar.gz", save("a.zip", FILES)):
        assert [document.text for document in read(path)] == ["two", "ten", "deep"]


def test_a_file_has_one_id_and_shares_it_with_no_other(save, load, tmp_path):
    [first], [second] = load("a/x/index.md", "Same"), load("b/x/index.md", "Same")
    assert first.id != second.id
    save("a/x/index.md", "Edited")
    assert [document.id for document in read(tmp_path / "a")] == [first.id]
    assert tmp_path.name not in first.id


def test_an_upload_never_opens_the_path_that_it_names(save):
    path = save("private.txt", "private")
    [one], [other] = read_bytes(b"sent", str(path)), read_bytes(b"more", str(path))
    assert one.text == "sent"
    assert one.id.startswith("private.txt@")
    assert one.id != other.id


@pytest.mark.parametrize(
    "content", ['{"text": "x"}\n', "x", "<item><text>x</text></item>", "<p>x</p>", "---\n---\nx"]
)
def test_with_no_ending_the_format_is_told_from_the_start(load, content):
    assert load("input", content)[0].text == "x"


def test_unknown_and_damaged_files(refusal, load, tmp_path):
    assert "--input-format" in refusal("a.xyz", "x")
    assert load("a.xyz", "text\nx", input_format="csv")[0].text == "x"
    assert ".docx" in refusal("a.zip", {"old.doc": "x"})
    assert "no file that can be read" in refusal("a.zip", {"a.png": "x"})
    assert "damaged" in refusal("a.txt.gz", gzip.compress(b"words" * 99)[:-9])
    assert "damaged" in refusal("a.tar", "words")
    with pytest.raises(InputError, match="no such file"):
        list(read(tmp_path / "absent"))


def test_what_unpacks_too_far_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MB", 1000)
    assert "unpacks" in refusal("a.txt.gz", gzip.compress(b" " * 10**6))
    assert "unpacks" in refusal("a.zip", {"a.txt": " " * 10**6})
    assert "unpacks" in refusal("a.docx", {"word/document.xml": " " * 10**6})
    # Each file is within the limit, but not all of them together.
    many = {f"{number}.txt.gz": gzip.compress(b" " * 190_000) for number in range(99)}
    assert "unpacks" in refusal("a.zip", many)


PIECES = b'<a> </a> text " { [ , \xff \0 PK : \n ---\n'.split(b" ")
ONE_ENDING_EACH = {module: ending for ending, module in READERS.items()}.values()


@pytest.mark.parametrize("ending", ONE_ENDING_EACH)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_bytes_give_documents_or_a_message(ending, pieces):
    bad = []
    documents = list(read_bytes(b"".join(pieces), f"a.{ending}", on_bad=bad.append))
    assert all(document.id for document in documents)
    assert all(error.file == f"a.{ending}" for error in bad)
