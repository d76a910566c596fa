"""Training again on files that have moved, and on copies that say less."""

import shutil

import pytest

from keywright import Document, KeywrightError, read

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


def test_files_edited_in_a_new_clone_are_updates_and_keep_their_decisions(empty, site):
    clone = shutil.copytree(site, site.with_name("clone"))
    empty.learn(empty.recognise([*read(clone / "tea.md")]))
    [tea] = read(site / "tea.md")
    empty.learn(Document(id=tea.id, keywords=["brewing"]))
    (clone / "tea.md").write_text(post(f"{TEA} Then pour."))
    assert counts(empty.train(read(clone))) == (0, 1, 3)
    assert empty.document(tea.id).text.endswith("pour.")
    assert empty.document(tea.id).keywords == ("tea", "brewing")


def test_a_namesake_that_says_something_else_is_another_document(empty, site):
    (other := site.parent / "other" / "site").mkdir(parents=True)
    (other / "index.md").write_text(post("All about firewalls.", "security"))
    assert counts(empty.train(read(other))) == (1, 0, 0)


def test_a_copy_given_beside_its_original_stays_apart(empty, site):
    copy = shutil.copytree(site, site.with_name("copy"))
    assert counts(empty.train([*read(site), *read(copy)])) == (4, 0, 4)


def test_an_untagged_copy_erases_no_keywords(model):
    assert counts(model.train([Document("oven cake", "Cakes", "b", category="Food")])) == (0, 0, 1)
    model.train([Document("oven bread, revised", "Loaves", "a"), Document("stars", "Sky", "c")])
    assert model.document("a").keywords == ("baking", "bread")
    assert model.document("c").keywords == ()
    model.train([Document("rye", id="d", keywords=["rye"]), Document("rye", id="d")])
    assert model.document("d").keywords == ("rye",)


def test_two_tables_that_both_number_their_rows_are_refused(empty):
    first, second = (
        [Document(f"{topic} {n}", f"On {topic} {n}", str(n)) for n in range(3)]
        for topic in ("tea", "stars")
    )
    with pytest.raises(KeywrightError, match="0 is both 'On tea 0' and 'On stars 0'"):
        empty.train(first + second)
    empty.train(first)
    with pytest.raises(KeywrightError, match="--id-field"):
        empty.train(second)
    assert [document.text for document in empty.documents()] == ["tea 0", "tea 1", "tea 2"]
    assert empty.train([*first[:2], second[2]]).updated == 1
    assert empty.train(Document("new", d.title, d.id) for d in empty.documents()).updated == 3
