import pytest

from keywright.errors import InputError
from keywright.formats import read_vocabulary
from keywright.records import Concept

URI = "http://e.org/1"
TEA = Concept("tea", ["chai"], URI, "7", {"en": "tea", "zh": "茶"}, "en")
TURTLE = f"""@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<{URI}> a s:Concept; s:prefLabel "茶"@zh, "tea"@en; s:altLabel "chai"@en; s:notation "7" .
<http://e.org/2> a s:Concept; s:prefLabel "old"@en; <http://www.w3.org/2002/07/owl#deprecated> true.
"""
RDF = f"""<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns="http://www.w3.org/2004/02/skos/core#"><Concept r:about="{URI}"><notation>7</notation>
<prefLabel xml:lang="zh">茶</prefLabel><prefLabel xml:lang="en">tea</prefLabel>
<hiddenLabel xml:lang="en">chai</hiddenLabel></Concept></r:RDF>"""
TABLE = f"uri,label_zh,label_en,notation,Synonyms\n{URI},茶,tea,7,chai\n"


@pytest.mark.parametrize(("name", "content"), [("v.ttl", TURTLE), ("v.rdf", RDF), ("v.csv", TABLE)])
def test_a_concept_in_each_format(save, name, content):
    assert read_vocabulary(save(name, content))[0] == TEA
    assert read_vocabulary(save(name, content), language="zh-CN")[0].label == "茶"


def test_lists_with_no_header(save):
    assert read_vocabulary(save("v.tsv", f"<{URI}>\tname\t7\n")) == [Concept("name", (), URI, "7")]
    concepts = read_vocabulary(save("v.txt", "Paris, Texas\n\nname\n"))
    assert [concept.label for concept in concepts] == ["Paris, Texas", "name"]


@pytest.mark.parametrize(("name", "content"), [("v.ttl", "oops"), ("v.txt", ""), ("v.pdf", "x")])
def test_a_bad_vocabulary_is_named(save, name, content):
    with pytest.raises(InputError, match=name):
        read_vocabulary(save(name, content))


def test_a_rule_is_no_concept_and_a_label_is_one_line(save):
    concepts = read_vocabulary(save("v.csv", 'label,code\n---,---\n"green\ntea",1\nC++,2\n'))
    assert [concept.label for concept in concepts] == ["green tea", "C++"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.csv", 'uri,descriptor\nurn:1,"""Doe, Jane"\nurn:2,b\n'),
        ("v.csv", 'No,Address,Wording\n1,urn:1,"""Doe, Jane"\n2,urn:2,b\n'),
        ("v.tsv", '<urn:1>\t"Doe, Jane\n<urn:2>\tb\n'),
        ("v.tsv", '# Our terms\n<urn:1>\t"Doe, Jane\n<urn:2>\tb\n'),
        ("v.tsv", '"<urn:1>";"""Doe, Jane"\n"<urn:2>";"b"\n'),
    ],
)
def test_a_header_is_no_concept_and_annifs_tsv_has_no_quoting(save, name, content):
    found = [(concept.uri, concept.label) for concept in read_vocabulary(save(name, content))]
    assert found == [("urn:1", '"Doe, Jane'), ("urn:2", "b")]


THESAURUS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:> .
@prefix o: <http://www.w3.org/2002/07/owl#> . @prefix d: <http://purl.org/dc/terms/> .
@prefix r: <http://www.w3.org/2000/01/rdf-schema#> .
:top a s:Concept; s:prefLabel "A.1 Tools"@en; s:notation "A.1"; s:narrower :net .
:net a s:Concept; s:prefLabel "network"@en, "网络"@zh-Hans, "網路"@zh-Hant; s:altLabel "Netz"@de .
:hub a s:Concept; r:label "hub"@en; s:related :net .
:web a s:Concept; s:prefLabel "web"@en; o:deprecated true; d:isReplacedBy :mesh .
:mesh r:label "mesh"@en; o:deprecated true; d:isReplacedBy :net .
:fax a s:Concept; s:prefLabel "fax"@en; o:deprecated true .
:bare a s:Concept .
"""


def test_a_thesaurus_keeps_its_structure(save, caplog):
    top, net, hub, fax = read_vocabulary(save("v.ttl", "\ufeff" + THESAURUS))
    assert [concept.assignable for concept in (top, net, hub, fax)] == [False, True, True, False]
    assert (net.broader, net.related, hub.label) == (("urn:top",), ("urn:hub",), "hub")
    assert (net.former_uris, net.synonyms) == (("urn:web", "urn:mesh"), ["web", "mesh"])
    assert net.foreign_synonyms == {"de": ["Netz"]}
    assert "1 concept left out as having no label: 'urn:bare'" in caplog.text


@pytest.mark.parametrize(
    ("tag", "label"), [("zh-TW", "網路"), ("ZH_hk", "網路"), ("zh", "网络"), ("zh-Hans", "网络")]
)
def test_a_chinese_tag_picks_its_script(save, tag, label):
    assert read_vocabulary(save("v.ttl", THESAURUS), language=tag)[1].label == label


def test_the_fence_around_a_pasted_list_is_no_concept(tmp_path):
    (path := tmp_path / "a.tsv").write_text("```tsv\n<http://example.org/1>\tTea\n```\n")
    assert [concept.label for concept in read_vocabulary(path)] == ["Tea"]
