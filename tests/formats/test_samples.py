"""Real files, with counts taken from their sources by other means."""

import gzip
import html
import re
import tarfile
import zipfile

import pytest

from keywright.formats import read, read_vocabulary
from keywright.records import keyword_key


def members(path):
    with tarfile.open(path) as archive:
        return [archive.extractfile(entry).read().decode() for entry in archive if entry.isfile()]


def keys(keywords):
    return {keyword_key(html.unescape(re.sub("<[^>]*>", "", keyword))) for keyword in keywords}


def all_keywords(documents):
    return {keyword_key(keyword) for document in documents for keyword in document.keywords}


def test_wordpress(samples):
    posts = list(read(samples / "cc-labs.wxr.xml"))
    assert len({post.id for post in posts}) == 219 + 5
    assert sum(bool(post.keywords) for post in posts) == 87
    assert sum(len(post.comments) for post in posts) == 119


def test_disqus(samples):
    source = (samples / "blog-zh.disqus.xml").read_text("utf-8")
    comments = [text for thread in read(samples / "blog-zh.disqus.xml") for text in thread.comments]
    assert "前来围观 真正的沙发" in comments
    assert 0.99 * source.count("<post ") < len(comments) <= source.count("<post ")


def test_feed(samples):
    source = (samples / "corfield.rss.xml").read_text("utf-8")
    assert len(list(read(samples / "corfield.rss.xml"))) == source.count("<item>")


def test_jekyll_posts(samples):
    posts = list(read(samples / "haacked-jekyll-posts.tar.gz"))
    assert len({post.id for post in posts if post.title and post.keywords}) == 2032


def test_go_book(samples):
    sections = list(read(samples / "go-web-book.tar.gz", depth=0))
    assert len(sections) == len(members(samples / "go-web-book.tar.gz"))
    assert "2.1 你好，Go" in [section.title for section in sections]


def test_docbook(samples):
    path = samples / "free-culture.docbook.xml"
    source = re.sub(r"(?s)<!--.*?-->", "", path.read_text("utf-8"))
    marked = re.findall(r"(?s)<(primary|subjectterm)\b[^>]*>(.*?)</\1>", source)
    expected = keys(re.sub("<quote>(.*?)</quote>", r"“\1”", term) for _, term in marked)
    assert all_keywords(read(path)) == expected
    sections = re.findall(r"<(?:book|preface|partintro|chapter|section)\b", source)
    assert len(list(read(path, depth=9))) == len(sections)


def test_epub(samples):
    with zipfile.ZipFile(samples / "origin-of-species.epub") as book:
        source = "".join(book.read(name).decode() for name in book.namelist() if "/text/" in name)
    sections = list(read(samples / "origin-of-species.epub", depth=9))
    assert sum(len(section.headings) > 1 for section in sections) == source.count("subchapter")
    assert sections[3].headings == ["I: Variation Under Domestication", "Causes of Variability"]


@pytest.mark.parametrize("name", ["elife00007.jats.xml", "elife00013.jats.xml"])
def test_jats(samples, name):
    marked = re.findall("<kwd>(.*?)</kwd>", (samples / name).read_text("utf-8"))
    assert all_keywords(read(samples / name)) == keys(marked)


def test_bits(samples):
    parts = list(read(samples / "bits-samples.tar.gz"))
    sources = members(samples / "bits-samples.tar.gz")
    assert len({part.id.partition("#")[0] for part in parts}) == len(sources)
    assert keys(re.findall("<kwd>(.*?)</kwd>", "".join(sources))) <= all_keywords(parts)
    assert any("All’s well that ends well" in part.text for part in parts)


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("transfer-learning.en.srt", "What is transfer learning? The idea"),
        ("transfer-learning.zh.srt", "什么是转移学习？ 转移学习的思想"),
        ("w3c-ai-bias.vtt", "My name is Jutta Treviranus and the title"),
    ],
)
def test_subtitles(samples, name, opening):
    [transcript] = read(samples / name)
    assert transcript.text.startswith(opening)
    assert not re.search("-->|slide-", transcript.text)


def test_thesaurus(samples):
    source = gzip.decompress((samples / "stw-skos.ttl.gz").read_bytes()).decode()
    concepts = read_vocabulary(samples / "stw-skos.ttl.gz")
    entries = [entry for entry in source.split("\n\n") if " a skos:Concept," in entry]
    assert len(concepts) == len(entries)
    used = [entry for entry in entries if "owl:deprecated" not in entry and "Thsys" not in entry]
    assert sum(concept.assignable for concept in concepts) == len(used)
