"""Kinds of input on which keyword tools are known to fail, for `extract` and `suggest` alike."""

import gzip
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keywright import Document, Model, extract, extract_many, read
from keywright.records import keyword_key
from keywright.text import variant_keys

ARCHIVE = {
    "C": "Pointers in C make memory errors easy to write.",
    "end of life care": "Hospices give end of life care to the dying.",
    "USB接口": "这台打印机通过USB接口连接电脑。",
    "art": "The gallery shows modern art from Mexico.",
    "Java": "Java runs on a virtual machine.",
    "华为": "华为发布了新款手机。",
    "802.11": "Wireless routers follow the 802.11 standard.",
    "mobile phones": "Apple sells a new phone every autumn.",
    "Nasa": "Nasa launched a probe to Jupiter.",
    "climate change": "Climate change brings longer droughts to farms.",
    "机器学习": "机器学习需要大量的训练数据。",
    "rose gardens": "Roses need pruning in early spring.",
}
METALS = "Copper. Nickel. Cobalt. Lithium. Zinc. Silver."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with Model.open(tmp_path_factory.mktemp("hard") / "model", create=True) as model:
        model.train(
            Document(text, id=f"{keyword} {copy}", keywords=[keyword])
            for keyword, text in ARCHIVE.items()
            for copy in range(2)
        )
        yield model


@dataclass
class Job:
    one: callable
    many: callable

    def __call__(self, document, **options):
        """The result, after checking all that must hold for every input."""
        result = self.one(document, **options)
        text = document if isinstance(document, str) else document.text
        scores = [suggestion.score for suggestion in result]
        assert scores == sorted(scores, reverse=True)
        assert all(0 <= score <= 1 for score in scores)
        assert len({keyword_key(suggestion.keyword) for suggestion in result}) == len(result)
        for suggestion in result:
            assert all(0 <= start < end <= len(text) for start, end in suggestion.spans)
        return result

    def found(self, document, **options):
        """The keywords that stand in the text, each span checked to spell its keyword."""
        result = self(document, **options)
        text = document if isinstance(document, str) else document.text
        for suggestion in result:
            written = {text[start:end] for start, end in suggestion.spans}
            assert len(set(variant_keys([suggestion.keyword, *written]).tolist())) == 1
        return [suggestion.keyword for suggestion in result if suggestion.spans]

    def top(self, document, limit):
        return [suggestion.keyword for suggestion in self(document, limit=limit)]


@pytest.fixture(scope="module", params=["extract", "suggest"])
def job(request):
    if request.param == "extract":
        return Job(extract, extract_many)
    model = request.getfixturevalue("model")
    return Job(model.suggest, model.suggest_many)


def spans_of(model, text, keyword):
    result = model.suggest(text, limit=100)
    return [tuple(span) for found in result if found.keyword == keyword for span in found.spans]


@pytest.mark.parametrize(
    "text", ["", "... !!! ，。", "It is what it is, and so are they.", "的 了 和 是 在"]
)
def test_a_text_with_nothing_to_say_has_no_keywords_and_keeps_its_place(job, text):
    assert len(job(text)) == 0
    batch = [Document(METALS, id="a"), Document(text, id="b"), Document(METALS, id="c")]
    assert [(r.id, len(r) > 0) for r in job.many(batch)] == [("a", True), ("b", False), ("c", True)]


@pytest.mark.parametrize("comments", [[], ["", "+1"]])
@pytest.mark.parametrize("word", ["Photosynthesis", "光合作用"])
def test_one_word_is_its_own_keyphrase(job, word, comments):
    assert job.top(Document(word, comments=comments), 1) == [word]
    assert job.found(word) == [word]


def test_short_words_count(job):
    text = (
        "The UK and the EU disagree about AI rules. "
        "AI firms in the UK want 5G spectrum; the EU says 5G can wait."
    )
    assert {"UK", "EU", "AI", "5G"} <= set(" ".join(job.found(text)).split())


SYMBOLS = (
    "We moved the billing service from C++ to C# on .NET. "
    "C# compiles faster than C++, and .NET suits AT&T, our client."
)


def test_names_with_symbols_stay_whole_and_distinct(job):
    assert {"C++", "C#", ".NET", "AT&T"} <= set(job.found(SYMBOLS))


def test_c_is_not_found_in_c_plus_plus(model):
    assert spans_of(model, SYMBOLS, "C") == []


HYPHENS = (
    "End-of-life care needs planning. This guide covers end-of-life care for COVID-19 patients."
)


def test_hyphenated_compounds_stay_whole(job):
    found = [keyword.lower().replace("-", " ") for keyword in job.found(HYPHENS)]
    assert "end of life care" in found[:3]
    assert sum("life" in keyword for keyword in found) == 1
    assert {"covid 19" in keyword for keyword in found if "covid" in keyword} == {True}


@pytest.mark.parametrize("hyphen", ["-", "\u2011"])
def test_an_archive_keyword_matches_with_hyphens(model, hyphen):
    assert spans_of(model, HYPHENS.replace("-", hyphen), "end of life care") == [(0, 16), (51, 67)]


def test_no_phrase_spans_punctuation(job):
    text = "The council approved the budget. Farmers protested in Leeds, Bristol and York."
    found = job.found(text, limit=50)
    assert {"Leeds", "Bristol", "York"} <= set(found)
    assert not [keyword for keyword in found if re.search("[.,]|budget F|Leeds B", keyword)]


@pytest.mark.parametrize(
    "document",
    [
        Document("Farmers protested in Leeds.", title="Council budget"),
        "Council budget\nFarmers protested in Leeds.",
        "# Council budget\r\n\r\nFarmers protested in Leeds.",
    ],
)
def test_no_phrase_runs_on_from_a_title(job, document):
    found = job.top(document, 50)
    assert "Council budget" in found
    assert not [keyword for keyword in found if re.search(r"budget\s+Farmers", keyword)]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Many homes now draw their power from solar\npanels on the roof.", "solar panels"),
        ("Many homes now draw their power from solar\r\npanels on the roof.", "solar panels"),
        (
            "许多学校在课堂上向学生详细讲解了植物的光合\n作用，这是生物课里最重要的一个部分，也是每\n年都考的。",
            "光合作用",
        ),
    ],
)
def test_a_wrapped_line_does_not_split_a_phrase(job, text, phrase):
    assert phrase in [suggestion.keyword for suggestion in job(text) if suggestion.spans]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "防火墙是网络安全的第一道防线。配置防火墙时，应先制定访问控制策略，再检查访问控制日志。",
            ("防火墙", "网络安全", "访问控制"),
        ),
        (
            "防火牆是網絡安全的第一道防線。配置防火牆時，應先制定訪問控制策略，再檢查訪問控制日誌。",
            ("防火牆", "網絡安全", "訪問控制"),
        ),
    ],
)
def test_chinese_needs_no_option_and_is_shown_as_written(job, text, wanted):
    found = job.found(text)
    assert {*wanted[:2]} <= set(found[:5])
    assert any(wanted[2] in keyword for keyword in found)
    assert all(keyword in text for keyword in job.found(text))


MIXED = (
    "本章介绍Visual Studio Code的调试功能。"
    "在Visual Studio Code中可以调试C++程序，也能连接Wi-Fi模块和ＵＳＢ接口。"
)


def test_an_english_name_in_chinese_stays_whole(job):
    assert "Visual Studio Code" in job.found(MIXED)[:3]


def test_an_archive_keyword_matches_in_full_width(model):
    assert [MIXED[a:b] for a, b in spans_of(model, MIXED, "USB接口")] == ["ＵＳＢ接口"]


def test_variants_are_one_entry_without_fragments(job):
    text = (
        "Solar panels are getting cheaper. A solar panel lasts decades. "
        "Most Solar Panels face south, and each solar-panel needs cleaning."
    )
    first, *rest = (suggestion for suggestion in job(text) if suggestion.spans)
    assert len(first.spans) == 4
    assert first.keyword.lower().startswith("solar panel")
    assert not [s.keyword for s in rest if re.search("solar|panel", s.keyword, re.IGNORECASE)]


def test_words_with_one_stem_stay_apart(job):
    text = "The universe is older than the university. The university studies the universe."
    assert {"universe", "university"} <= set(job.found(text))


NASA = "NASA engineers tested the iPhone in Houston. The iPhone survived, NASA said."


@pytest.mark.parametrize("case", [str, str.upper])
def test_keyphrases_are_shown_as_written(job, case):
    result = job(case(NASA))
    new = [suggestion.keyword for suggestion in result if not suggestion.known]
    assert {case("iPhone"), case("Houston")} <= set(new)
    assert all(keyword in case(NASA) for keyword in new)


def test_archive_keywords_keep_the_editors_spelling(model):
    assert spans_of(model, NASA, "Nasa") == [(0, 4), (66, 70)]


@pytest.mark.parametrize(
    "text",
    [
        "2023年营收为1234.56万元，增长12.5%。营收增长来自MP3播放器。",
        "Revenue in 2023 was 1,234.56 dollars, up 12.5%. In 2019-2020 the 2nd MP3 player sold 40.",
    ],
)
def test_no_keyword_is_a_bare_number(job, text):
    found = job.found(text, limit=50)
    assert any("MP3" in keyword for keyword in found)
    assert not [keyword for keyword in found if re.search(r"\d", keyword.replace("MP3", ""))]


def test_a_number_that_the_archive_uses_is_found(model):
    assert spans_of(model, "Old routers speak only 802.11.", "802.11") == [(23, 29)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Solar panels last decades.\nWind farms do too.\n"),
        ("a.jsonl", '{"id": "1", "text": "Solar panels"}\n{"id": "2", "text": "光合作用"}\n'),
        ("a.csv", "id,text\n1,Solar panels\n2,光合作用\n"),
    ],
)
def test_a_byte_order_mark_crlf_and_gzip_change_nothing(job, tmp_path, name, content):
    saved = ("\ufeff" + content.replace("\n", "\r\n")).encode()
    (tmp_path / name).write_bytes(content.encode())
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(saved))
    clean, packed = (
        [result.keywords for result in job.many(read(tmp_path / file))]
        for file in (name, f"{name}.gz")
    )
    assert all(clean)
    assert packed == clean


@pytest.mark.parametrize(
    ("early", "late", "topics"),
    [
        (
            "Coral reefs are dying as the water warms around them. " * 19,
            "Electric cars are spreading as their batteries improve. " * 18,
            ("coral reefs", "electric cars"),
        ),
        (
            "珊瑚礁正在因为海水变暖而死亡" * 72,
            "电动汽车正在随着电池进步而普及" * 67,
            ("珊瑚礁", "电动汽车"),
        ),
    ],
    ids=["English", "Chinese without punctuation"],
)
def test_a_long_text_is_read_to_its_end(job, early, late, topics):
    text = early * 300 + late * 900
    assert len(text) > 1_200_000
    result = job(text)
    first, second = ([s for s in result if topic in s.keyword.lower()] for topic in topics)
    assert first[0].spans[0][0] < 100
    assert second[0].spans[-1][1] > len(text) - 100


def test_a_result_is_the_same_anywhere_in_a_batch(job):
    alone = job(METALS, limit=3)
    assert len(alone) == 3
    batch = list(job.many([METALS, MIXED, "", METALS, HYPHENS, METALS, "(NASA)"], limit=3))
    assert batch[0] == batch[3] == batch[5] == alone


def test_a_result_is_the_same_in_other_processes(model):
    """They have another hash seed, open the model anew and use two jobs."""
    program = f"""
import json, keywright
if __name__ == "__main__":
    for many in keywright.extract_many, keywright.Model.open({str(model.path)!r}).suggest_many:
        print(json.dumps([[s.keyword, s.score] for s in next(many([{METALS!r}], limit=3, jobs=2))]))
"""
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    here = [
        [[s.keyword, s.score] for s in one(METALS, limit=3)] for one in (extract, model.suggest)
    ]
    assert list(map(json.loads, output.splitlines())) == here


@pytest.mark.parametrize(
    ("text", "keyword", "spans"),
    [
        ("The party started a JavaScript programme.", "art", []),
        ("The party started a JavaScript programme.", "Java", []),
        ("他以才华为荣。", "华为", []),
        ("用Java编写程序", "Java", [(1, 5)]),
    ],
)
def test_a_keyword_is_not_found_inside_another_word(model, text, keyword, spans):
    assert spans_of(model, text, keyword) == spans


def test_markup_leaves_no_debris(job):
    text = (
        '<div class="story"><p>Coral reefs&nbsp;are dying.</p></div> (Applause) Read about coral '
        "reefs at https://example.org/ocean/archive?page=2 or write to marine.desk@example.org. "
        "(Laughter) It hums. (Drilling noise)\n"
        "```python\nimport plotlib\nplotlib.draw(reef_data)\n```"
    )
    found = " ".join(job.top(text, 50)).lower()
    assert "coral reefs" in found
    debris = "div class story nbsp applause https example ocean desk laughter drilling plotlib"
    assert [word for word in debris.split() if word in found] == []


PIECES = [*"aZé9-'’./&+#_ \n\r\t。，（<>@\u00ad\u200d\u0301\ud800", "solar", "panels", "NET", "'s"]
PIECES += [
    "防火墙",
    "網絡",
    "的",
    "年",
    "ＵＳＢ",
    "ﬁ",
    "İ",
    "ß",
    "🙂",
    "𠀀",
    "Ⅳ",
    "㎏",
    "قمر",
    "の",
]
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(st.lists(st.builds(Document, text=TEXTS, title=TEXTS), min_size=1, max_size=4))
def test_any_text_has_true_spans_and_the_same_result_in_a_batch(job, documents):
    alone = [job(document) for document in documents]
    assert list(job.many(documents)) == alone
    plain = partial(re.sub, r"[\s\xad\u2060\ufeff]", "")
    for document, result in zip(documents, alone, strict=True):
        for suggestion in (suggestion for suggestion in result if not suggestion.known):
            written = [plain(document.text[start:end]) for start, end in suggestion.spans]
            assert plain(suggestion.keyword) in written or plain(suggestion.keyword) in plain(
                document.title
            )
