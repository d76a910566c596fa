from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from keywright import Document, KeywrightError
from keywright.text import LANGUAGES, Gap, Shape, Tag, analysis, glossary, variant_keys
from keywright.text import analyse as analyse_documents


def analyse(text, **options):
    return analyse_documents([Document(text)], **options)


def words(tokens):
    every = np.arange(len(tokens.tag))
    return tokens.written(every, every + 1)


def tags(text):
    tokens = analyse(text)
    return dict(zip(words(tokens), map(Tag, tokens.tag), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and .NET suit AT&T.", "C++ C# and .NET suit AT&T"),
        ("R&D on Node.js in the U.S. uses 802.11", "R&D on Node.js in the U.S. uses 802.11"),
        ("It ended.Then a+b began", "It ended Then a b began"),
        ("I/O in C/C++ and/or snake_case", "I/O in C C++ and or snake_case"),
        ("NASA's rover doesn’t call O'Brien", "NASA rover doesn’t call O'Brien"),
        ("l'énergie qu'on trouve dell'arte", "l énergie qu on trouve dell arte"),
        ("cafe\u0301 hy\u00adphen", "cafe\u0301 hy\u00adphen"),
        ("用café写2023年营收", "用 café 写 2023 年 营收"),
    ],
)
def test_words_are_cut_as_people_see_them(text, expected):
    assert words(analyse(text)) == expected.split()


def test_gaps_tell_what_stands_between_words():
    tokens = analyse("well-known cat's toy, ball. USB接口 1990-1995")
    assert [Gap(gap).name for gap in tokens.gap] == (
        ["FIELD", "HYPHEN", "SPACE", "SPACE", "PAUSE", "SENTENCE", "NONE", "SPACE", "PAUSE"]
    )


def test_shapes():
    tokens = analyse("cat Cat iPhone 3d NASA 1990s 12.5 猫 ねこ")
    assert [Shape(shape).name for shape in tokens.shape] == (
        ["LOWER", "CAPITAL", "MIXED", "MIXED", "UPPER", "NUMBER", "NUMBER", "HAN", "UNSEGMENTED"]
    )


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("They plan to build a bridge.", "plan", Tag.VERB),
        ("The plan failed.", "plan", Tag.NOUN),
        ("The council needs funding.", "needs", Tag.VERB),
        ("They sell zorbalistic widgets.", "zorbalistic", Tag.ADJECTIVE),
        ("The US buys oil.", "US", Tag.NAME),
        ("They told us about oil.", "us", Tag.PRONOUN),
        ("THE COUNCIL APPROVED THE BUDGET", "THE", Tag.DETERMINER),
        ("Google Buys a Paper Mill", "Buys", Tag.VERB),
        ("这个接口很简单。", "接口", Tag.NOUN),
        ("Die Regierung fördert den Ausbau der Bahn.", "fördert", Tag.VERB),
        ("La planta produce la energía de la ciudad.", "planta", Tag.NOUN),
        ("El agricultor planta los árboles en el campo.", "planta", Tag.VERB),
    ],
)
def test_tags_follow_the_context(text, word, tag):
    assert tags(text)[word] == tag


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Solar panels", "en"),
        ("Die Regierung fördert den Ausbau der Bahn.", "de"),
        ("Le gouvernement soutient les énergies renouvelables.", "fr"),
        ("El gobierno apoya las energías renovables y el ahorro.", "es"),
        ("O governo não apoia as energias renováveis em São Paulo.", "pt"),
        ("Правительство не поддерживает это решение.", "ru"),
        ("我们在这里使用 die und der 这几个德语单词作为例子。", "en"),
    ],
)
def test_the_language_is_detected(text, code):
    assert LANGUAGES[analyse(text).language[0]].code == code


def test_a_given_language_overrules_detection():
    assert LANGUAGES[analyse("The cat", language="de-CH").language[0]].code == "de"
    with pytest.raises(KeywrightError, match=r"unknown language 'xx'.*Use one of"):
        analyse("The cat", language="xx")


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("Solar-Panels", "solar panel", "en"),
        ("policies", "policy", "en"),
        ("boxes", "box", "en"),
        ("Moore's law", "Moore law", "en"),
        ("網絡安全", "网络安全", "zh"),
        ("ＵＳＢ接口", "usb 接口", "zh"),
        ("journaux", "journal", "fr"),
        ("naciones", "nación", "es"),
        ("eleições", "eleição", "pt"),
        ("Straße", "STRASSE", "de"),
    ],
)
def test_variants_share_a_key(one, other, language):
    assert len(set(variant_keys([one, other], language))) == 1


def test_different_keywords_do_not():
    keywords = ["universe", "university", "news", "new", "HTTPS", "HTTP", "a part", "apart"]
    keywords += ["C", "C++", "C#", "+", "-"]
    assert len(set(variant_keys(keywords))) == len(keywords)


def test_an_archive_language_reduces_the_words_of_any_text():
    text = "The houses are in the gardens."
    assert analyse(text, stemming="de").stem.tolist() == analyse(text, language="de").stem.tolist()
    assert analyse(text, stemming="de").stem.tolist() != analyse(text).stem.tolist()


def test_comments_are_further_fields():
    document = Document("two words", title="one", comments=["", "three"])
    assert analyse_documents([document]).field.tolist() == [0, 1, 1]
    assert analyse_documents([document], comments=True).field.tolist() == [0, 1, 1, 3]


def test_a_script_that_cannot_be_cut_still_gives_words_to_compare():
    tokens = analyse("ภาษาไทย, and, ภาษาไทย")
    assert tokens.content.tolist() == [True, False, True]
    assert tokens.stem[0] == tokens.stem[2]


def test_an_overlong_document_is_refused(monkeypatch):
    monkeypatch.setattr(analysis, "LONGEST_DOCUMENT", 10)
    with pytest.raises(KeywrightError, match="over 10 characters"):
        analyse("eleven long")


def test_threads_share_a_glossary_that_starts_afresh_when_full(monkeypatch):
    texts = [f"The word{number} follows word{number + 1}s." for number in range(40)]
    expected = [analyse(text).lemma.tolist() for text in texts]
    monkeypatch.setattr(glossary, "_MOST_WORDS", 10)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: analyse(text).lemma.tolist(), texts)) == expected
