import json
import math
import subprocess
import sys
from importlib.util import find_spec

import pytest

from keywright import Document, KeywrightError, Result, Suggestion, interests_many, read
from keywright.evaluation.interests import (
    Judgement,
    by_annotator,
    by_later_comments,
    first_halves,
    read_judgements,
)


def result(id, *keywords):
    return Result(id, [Suggestion(keyword, 0.5) for keyword in keywords])


def test_ndcg_is_worked_out_for_each_annotator():
    ranked = [result("1", "cats", "dog", *(f"filler{n}" for n in range(8)), "bird")]
    judgements = [
        Judgement("1", "A", "Cat"),
        Judgement("1", "B", "dog", 2),
        Judgement("1", "B", "bird"),
        Judgement("1", "B", "cat", 0),
    ]
    a, b = by_annotator(ranked, judgements)
    assert (a.annotator, a.ndcg_at_10, a.ndcg_at_50) == ("A", 1, 1)
    ideal = 2 + 1 / math.log2(3)
    assert b.ndcg_at_10 == pytest.approx(2 / math.log2(3) / ideal)
    assert b.ndcg_at_20 == pytest.approx((2 / math.log2(3) + 1 / math.log2(12)) / ideal)


def test_a_judgement_of_an_unknown_article_is_refused():
    with pytest.raises(KeywrightError, match="no article has the id '2'"):
        by_annotator([result("1", "cat")], [Judgement("2", "A", "cat")])


def test_later_comments_pay_for_each_word_once():
    early = ["It is."] * 4
    later = ["A walrus.", "The walrus.", "My walrus and a clam.", "No clam, no website."]
    others = [Document("x", id=str(n), comments=["The website."] * 2) for n in range(12)]
    documents = [Document("x", id="t", comments=early + later), *others]
    walrus, clam = (n * math.log(n / 4 * 32) for n in (3, 2))
    ideal = walrus + clam / math.log2(3)

    def score(*keywords):
        return by_later_comments(documents, [result("t", *keywords)]).ndcg_at_10

    assert [list(d.comments) for d in first_halves(documents)] == [early]
    assert score("walrus", "clams") == pytest.approx(1)
    assert score("website") == 0
    assert score("fat walrus", "walrus") == pytest.approx(walrus / 2 / ideal)


def test_too_few_threads_are_refused():
    with pytest.raises(KeywrightError, match="too few comments"):
        by_later_comments([Document("x", comments=["A walrus."] * 8)], [result("", "walrus")])


@pytest.mark.skipif(not find_spec("textblob"), reason="the scorer needs TextBlob")
@pytest.mark.parametrize("name", ["threads-en", "coolshell-zh"])
def test_the_measure_agrees_with_the_independent_scorer(corpora, tmp_path, name):
    path, listed = corpora / name / "train.jsonl.gz", tmp_path / "lists.jsonl"
    documents = list(read(path))
    results = list(interests_many(first_halves(documents)))
    rows = ({"id": r.id, "keywords": [{"keyword": s.keyword} for s in r]} for r in results)
    listed.write_text("\n".join(map(json.dumps, rows)))
    command = [sys.executable, corpora.parent / "tools" / "score.py", "interest", path, listed]
    theirs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert by_later_comments(documents, results).ndcg_at_10 == pytest.approx(
        theirs["ndcg@10"], abs=0.002
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,annotator,keyword,relevance\n1,A,热泵,1\n1,A,noise,0\n"),
        (
            "a.csv",
            "\ufeffOur judgements\r\n\r\nArticle ID;Annotator;Term;Relevant\r\n"
            "1;A;热泵;Yes\r\n;;;\r\n1;A;noise;\r\n",
        ),
        (
            "a.jsonl",
            '{"id": 1, "annotator": "A", "keywords": ["热泵"]}\n'
            '{"id": 1, "annotator": "A", "keyword": "noise", "relevance": false}\n',
        ),
    ],
)
def test_judgements_are_read_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    expected = [Judgement("1", "A", "热泵"), Judgement("1", "A", "noise", 0)]
    assert read_judgements(tmp_path / name) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no judgements"),
        ("id,keyword\n1,cat\n", "line 2: the annotator is missing"),
        ("id,annotator,keyword,grade\n1,A,cat,high\n", "line 2: the relevance is 'high'"),
        ("id,annotator,keyword\n1,A,cat,dog\n", "line 2: the row has 4 cells"),
    ],
)
def test_bad_judgements_are_placed(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(KeywrightError, match=message):
        read_judgements(tmp_path / "a.csv")
