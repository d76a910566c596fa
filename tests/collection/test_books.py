import random
import tarfile
from dataclasses import replace

import pytest

from keywright import Document, KeywrightError, Model, overview, read
from keywright.collection.outline import chapters_of
from keywright.collection.subjects import alphabetical


def names(entries):
    return [entry.keyword.lower() for entry in entries]


def test_the_whole_has_what_runs_through_it_and_a_chapter_what_sets_it_apart(book):
    found = overview(book)
    assert (found.kind, found[0].keyword, found[0].documents) == ("book", "vegetable garden", 9)
    assert [chapter.title for chapter in found.chapters] == ["Soil", "Water", "Pests"]
    assert set(names(found.chapters[2][:3])) == {"aphids", "slug pellets", "ladybirds"}
    aphids = next(subject for subject in found.chapters[2] if subject.keyword == "aphids")
    assert [(at.id, at.title) for at in aphids.references] == [("Pests/0", "Aphids")]


def test_front_and_back_matter_is_left_out_and_named(book):
    book[0] = replace(book[0], matter="front")
    found = overview(book, limit=50)
    assert not {"arts council", "compost heap"} & {*names(found), *names(found.index)}
    [note] = found.notes
    assert (note.cause, note.titles) == ("matter", ["Compost heap", "Acknowledgments"])


def test_the_index_is_alphabetical_and_leads_to_the_sections(book):
    index = overview(book).index
    assert names(index) == sorted(names(index))
    places = {entry.keyword: [at.id for at in entry.references] for entry in index}
    assert places["drip irrigation"] == ["Water/1"]


def test_chinese_terms_are_in_the_order_of_their_pinyin():
    terms = ["Élan", "“Fair use”", "zebra", "编译", "路由", "数据库"]
    assert sorted(set(terms), key=alphabetical) == terms


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_sections_does_not_matter(book, seed):
    shuffled = random.Random(seed).sample(book, len(book))
    scores = ({s.keyword: s.score for s in overview(each, limit=50)} for each in (book, shuffled))
    assert next(scores) == pytest.approx(next(scores), abs=1e-3)


@pytest.mark.parametrize(
    ("files", "sizes"),
    [
        (["01.0.md", "01.1.md", "02.0.md", "02.1.md", "10.1.md"], [2, 2, 1]),
        (["ch1-1.md", "ch1-2.md", "ch2-1.md"], [2, 1]),
        (["soil.md", "water.md"], [1, 1]),
        ([f"{folder}/{name}.md" for folder in "abc" for name in "xyz"], [3, 3, 3]),
    ],
)
def test_a_folder_has_chapters_by_number_file_or_subfolder(tmp_path, files, sizes):
    for name in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("# Gardens\n\nOn compost.")
    assert [len(chapter.sections) for chapter in chapters_of(list(read(tmp_path)))] == sizes


def test_a_chapter_inside_a_part_is_a_chapter():
    headings = [("Part I", "Chapter 1"), ("Part I", "Chapter 2"), ("下编", "第三章 路由")]
    chapters = chapters_of([Document("text", headings=own) for own in headings])
    assert [chapter.title for chapter in chapters] == ["Chapter 1", "Chapter 2", "第三章 路由"]


def test_with_a_model_the_subjects_are_the_houses_keywords(book, tmp_path):
    tagged = [replace(s, id=f"old {s.id}", keywords=[f"{s.headings[0]} care"]) for s in book[:9]]
    with Model.open(tmp_path, create=True) as model:
        model.train(tagged)
        model.block("Water care", "aphids")
        found = overview(book, model=model)
    assert set(names(found)) == {"soil care", "pests care"}
    assert found.chapters[0][0].keyword == "Soil care"
    assert "ladybirds" in names(found.index) and "aphids" not in names(found.index)


@pytest.mark.parametrize("given", [[], [""], ["the of and"]])
def test_nothing_to_go_on_is_said(given):
    found = overview(given)
    assert not found.keywords and found.notes[0].cause == "no_subjects"


@pytest.mark.parametrize("options", [{"kind": "magazine"}, {"limit": 0}, {"model": "folder"}])
def test_a_wrong_option_is_refused(book, options):
    with pytest.raises(KeywrightError):
        overview(book, **options)


def test_darwin(samples):
    sections = list(read(samples / "origin-of-species.epub"))
    found = overview(sections)
    assert {"natural selection", "species", "variation"} <= {
        name.removesuffix("s") if name == "variations" else name for name in names(found)
    }
    assert len({chapter[0].keyword for chapter in found.chapters}) >= 14
    assert len(set(names(found)) & set(names(overview(sections[::-1])))) >= 8


@pytest.mark.parametrize(("language", "web"), [("zh", "web编程"), ("en", "web application")])
def test_the_go_book(samples, tmp_path, language, web):
    with tarfile.open(samples / "go-web-book.tar.gz") as packed:
        packed.extractall(tmp_path, filter="data")
    found = overview(read(tmp_path / "go-web-markdown" / language))
    top = {name.replace(" 编", "编").removesuffix("s") for name in names(found)}
    assert web in top and top & {"go", "go语言"}
    assert len(found.chapters) == 14


def test_a_heading_over_the_whole_book_is_its_title_and_no_chapter(book):
    book[-1] = replace(book[-1], title="后　记", headings=["后　记"])
    found = overview([replace(each, headings=["Beds", *each.headings]) for each in book])
    assert found.title == "Beds" and found.notes[0].titles == ["后　记"]
    assert [chapter.title for chapter in found.chapters] == ["Soil", "Water", "Pests"]


def test_an_index_entry_is_scored_against_the_weightiest(book):
    assert max(entry.score for entry in overview(book).index) == 1
