import pytest

from keywright import Document
from keywright.text import analyse, variant_keys

SAME = """colours color, behavioural behavioral, odour odor, organisation organizations,
analyse analyze, centres center, catalogue catalog, modelling modeling, defence defense,
paediatrics pediatrics, haemoglobin hemoglobin, oestrogen estrogen, programme program,
tyres tire, sulphur sulfur, neighbourhood neighborhood, archaeology archeology"""
OTHER = "four for, tour tor, timbre timber, prise prize, filling filing, poet pet, acre acer"


@pytest.mark.parametrize(("pairs", "same"), [(SAME, True), (OTHER, False)])
def test_british_and_american_spellings_are_one_word(pairs, same):
    for pair in pairs.split(","):
        british, american = variant_keys(pair.split())
        assert (british == american) == same, pair


@pytest.mark.parametrize("words", ["supervise supervision", "precise precisely", "spelling spell"])
def test_respelling_parts_no_word_from_its_stem(words):
    assert len(set(analyse([Document(words)]).stem)) == 1
