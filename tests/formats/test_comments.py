import json

import pytest

from keywright.errors import InputError
from keywright.formats import attach_comments, read
from keywright.records import Document

ARTICLES = [Document("x", "Tea", "a1", url="https://new.example/2020/tea/"), Document("y", id="a2")]


def post(text, time, name="Guest", thread=1, spam="false"):
    return f"""<post><message><![CDATA[{text}]]></message><createdAt>2020-01-0{time}</createdAt>
    <isSpam>{spam}</isSpam><author><name>{name}</name></author><thread d:id="{thread}"/></post>"""


DISQUS = f"""<disqus xmlns="http://disqus.com" xmlns:d="http://disqus.com/disqus-internals">
<thread d:id="1"><link>http://old.example/2020/tea.html</link><title>Old</title></thread>
<thread d:id="2"><link>https://new.example/2020/tea/</link><title>New</title></thread>
{post("<blockquote>first</blockquote>second", 2, "Ann")}{post("<p>first</p>", 1)}
{post("<p>first</p>", 1, thread=2)}{post("third", 3, thread=2)}{post("buy", 4, spam="true")}
</disqus>"""


def comments(documents, path):
    return [document.comments for document in attach_comments(documents, path)]


def test_disqus_threads_follow_an_article_that_moved(save):
    assert comments(ARTICLES, save("d.xml", DISQUS)) == [["first", "second", "third"], []]


def test_disqus_threads_find_a_post_by_its_file_name(save):
    posts = read(save("2020-01-01-tea.md", "Text"))
    assert comments(posts, save("d.xml", DISQUS)) == [["first", "second", "third"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.csv", "id,post_id,author,comment,status\n1,a2,A,x,\n2,a1,B,y,\n3,a1,C,z,spam\n"),
        ("c.tsv", "文章\t评论\na2\tx\nTea\ty\n"),
        ("c.jsonl", '{"id": "a2", "comments": ["x"]}\n{"url": "/2020/tea", "text": "y"}'),
    ],
)
def test_tables_of_comments(save, name, content):
    assert comments(ARTICLES, save(name, content)) == [["y"], ["x"]]


def test_a_reader_counts_once(save):
    table = save("c.csv", "name,comment\nAnn,a\nGuest,b\nAnn,a\nGuest,b\nAnn,c\n")
    assert comments(ARTICLES[:1], table) == [["a\n\nc", "b", "b"]]


def test_a_text_file_has_a_comment_on_each_line_or_in_each_paragraph(save):
    assert comments(ARTICLES[:1], save("c.txt", "a\nb\n\nc\n")) == [["a", "b", "c"]]
    assert comments(ARTICLES[:1], save("c.txt", "a\nb\n\nc\n\nd")) == [["a\nb", "c", "d"]]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("c.txt", "a", "which article"),
        ("c.csv", "post,comment\nzz,a", "no comment belongs"),
        ("c.csv", "post,stars\na1,5", "no comment among"),
        ("c.xml", "<rss/>", "not a Disqus"),
    ],
)
def test_comments_are_never_lost_in_silence(save, name, content, words):
    with pytest.raises(InputError, match=words):
        comments(ARTICLES, save(name, content))


def test_a_comment_goes_to_the_one_article_that_it_names_best(save, caplog):
    posts = [
        Document("x", "Notes", f"p{year}", url=f"https://e.org/{year}/notes")
        for year in (2020, 2023)
    ]
    rows = ["https://e.org/2023/notes,,a", "p2020,Notes,b", ",Notes,c", "/2019/notes,,d", "p9,,e"]
    table = save("c.csv", "\n".join(["post,title,comment", *rows]))
    assert comments(posts, table) == [["b"], ["a"]]
    assert "1 comment left out as fitting several articles" in caplog.text
    assert "2 comments left out as belonging to no article" in caplog.text


def test_comments_within_a_record_are_read_like_any_others(load, caplog):
    said = [
        {"author": {"name": "Ann Lee"}, "text": "One", "replies": [{"text": "Ann Lee is right"}]},
        {"author": "Ann Lee", "text": "Two."},
        {"author": "Bo", "text": "Held", "status": "pending"},
        "Best casino bonus, click here http://spam.example",
    ]
    [post] = load("a.jsonl", json.dumps({"text": "x", "comments": said}))
    assert post.comments == ["One\n\nTwo.", "[…] is right"]
    assert caplog.text.count("1 comment left out") == 2
