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
