"""Training again on files that have moved, and on copies."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from keywright import Document, read
from keywright.formats import read_bytes
from keywright.store.queue import Queue

TEA = "Green tea is steeped in water that is well below the boil, for two or three minutes."
BOOK = "# 一\n\n绿茶要用八十度左右的水冲泡，不宜久焖。\n\n# 二\n\n红茶是全发酵茶，可以用沸水。"


def post(text, tag="tea"):
    return f"---\ntags: [{tag}]\n---\n{text}"


def counts(training):
    return training.added, training.updated, training.unchanged


@pytest.fixture
def site(tmp_path, empty):
    (folder := tmp_path / "site").mkdir()
    (folder / "tea.md").write_text(post(TEA))
    (folder / "index.md").write_text(post("Welcome to the tea house."))
    (folder / "book.md").write_text(BOOK, "utf-8")
    assert counts(empty.train(read(folder))) == (4, 0, 0)
    return folder


def test_a_moved_folder_is_the_same_documents(empty, site):
    before = list(empty.documents())
    moved = site.rename(site.with_name("renamed"))
    assert counts(empty.train(read(moved))) == (0, 0, 4)
    assert list(empty.documents()) == before


def test_files_edited_after_a_move_are_updates_and_keep_their_decisions(empty, site):
    [tea] = read(site / "tea.md")
    moved = site.rename(site.with_name("moved"))
    empty.learn(replace(*read(moved / "tea.md"), keywords=["brewing"]))
    (moved / "tea.md").write_text(post(f"{TEA} Then pour."))
    assert counts(empty.train(read(moved))) == (0, 1, 3)
    (moved / "tea.md").write_text(post("Rewritten from scratch."))
    assert counts(empty.train(read(moved))) == (0, 1, 3)
    stored = empty.document(tea.id)
    assert (stored.keywords, stored.path) == (("tea", "brewing"), str(moved / "tea.md"))


def test_a_renamed_file_is_held_once_and_its_old_name_is_free(empty, site):
    (site / "book.md").rename(site / "茶书.md")
    (site / "tea.md").rename(site / "green.md")
    assert counts(empty.train(read(site))) == (0, 0, 4)
    (site / "tea.md").write_text(post("Black tea takes boiling water."))
    assert counts(empty.train(read(site))) == (1, 0, 4)
    assert counts(empty.train(read(site))) == (0, 0, 5)
    assert TEA in [document.text for document in empty.documents()]


def test_a_file_whose_old_path_is_still_there_has_not_moved(empty, site):
    copy = shutil.copytree(site, site.parent / "2024" / site.name)
    (copy / "tea.md").write_text(post(f"{TEA} Then pour."))
    assert counts(empty.train(read(copy))) == (4, 0, 0)


def test_a_copy_of_a_queued_book_is_queued_once(empty):
    def queued(text, name):
        sections = list(read_bytes(text.encode(), name))
        return queue.add(sections, [0.0] * len(sections), name)

    with closing(Queue(empty.connect())) as queue:
        assert queued(BOOK, "book.md") == [1, 2]
        assert queued(BOOK, "book (1).md") == queued(f"{BOOK}\n", "copy.md") == [None, None]
        assert queued(f"{BOOK}也可以煮。", "book.md") == [None, 2]
        assert queued("# 一\n\n地铁涨价。\n\n# 二\n\n公园开放。", "book.md") == [3, 4]


def test_a_namesake_that_says_something_else_is_another_document(empty, site):
    (other := site.parent / "other" / "site").mkdir(parents=True)
    (other / "index.md").write_text(post("All about firewalls.", "security"))
    assert counts(empty.train(read(other))) == (1, 0, 0)


def test_a_copy_given_beside_its_original_stays_apart(empty, site):
    copy = shutil.copytree(site, site.with_name("copy"))
    assert counts(empty.train([*read(site), *read(copy)])) == (4, 0, 4)


def chapters(file, *sections):
    """Write a book of (heading, subject, and perhaps more words), and read its sections."""
    texts = (
        f"# {heading}\n\n{' '.join(f'{subject}{n}' for n in range(30))} {' '.join(more)}\n\n"
        for heading, subject, *more in sections
    )
    file.write_text("".join(texts))
    return list(read(file, depth=1))


@pytest.mark.parametrize("name", ["book.md", "moved/book.md"])
def test_a_sections_decisions_follow_its_text_when_the_book_is_revised(empty, tmp_path, name):
    book = tmp_path / "book.md"
    first = chapters(book, ("Notes", "ant"), ("Notes", "bee"), ("Notes", "cat"), ("End", "dog"))
    empty.train(first)
    empty.learn(Document(id=each.id, keywords=[each.text[:3]]) for each in first)
    book.unlink()
    (tmp_path / "moved").mkdir()
    for _ in range(2):
        revised = [("Notes", "elk"), ("Notes", "ant"), ("Notes", "bee"), ("Notes", "cat")]
        empty.train(chapters(tmp_path / name, *revised, ("End", "dog")))
    revised[2] = ("Notes", "bee", "edited")
    empty.train(chapters(tmp_path / name, ("Notes", "fox"), *revised, ("Farewell", "dog", "too")))
    found = sorted((each.text[:3], *each.keywords) for each in empty.documents())
    tagged = [(subject, subject) for subject in ("ant", "bee", "cat", "dog")]
    assert found == [*tagged, ("elk",), ("fox",)]
    assert empty.document(first[1].id).text.endswith("edited")
    assert empty.document(first[3].id).title == "Farewell"


def test_a_section_that_is_rewritten_in_its_place_is_an_update(empty, tmp_path):
    empty.train(chapters(tmp_path / "book.md", ("One", "ant"), ("Two", "bee")))
    training = empty.train(chapters(tmp_path / "book.md", ("One", "ant"), ("Two", "cat")))
    assert (training.added, training.updated, training.unchanged) == (0, 1, 1)


def test_one_shared_page_does_not_make_two_sites_one(empty, site):
    (other := site.with_name("other")).mkdir()
    shutil.copy(site / "index.md", other)
    (other / "tea.md").write_text(post("All about firewalls."))
    assert counts(empty.train(read(other))) == (2, 0, 0)
