import numpy as np
import pytest

from keywright import Document, overview
from keywright.collection.definitions import defined
from keywright.text import analyse, find_phrases
from keywright.text.display import wordings


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("A shoot that grows from the root is called a “root sucker”.", ["root sucker"]),
        ("We rely on integrated pest management (IPM) here.", ["integrated pest management"]),
        ("cold frame: A box with a glass lid.", ["cold frame"]),
        ("这种做法称为嫁接。", ["嫁接"]),
        ("扦插是指剪下枝条，让它生根。", ["扦插"]),
        ("本章讨论光合作用（Photosynthesis）。", ["光合作用"]),
        ("The garden (which is small) has a shed: it leaks.", []),
    ],
)
def test_what_a_text_defines(text, terms):
    tokens = analyse([Document(text)])
    phrases = find_phrases(tokens)
    found = wordings(tokens, phrases, defined(tokens, phrases, np.ones(len(phrases.key))))
    assert len(found) == len(terms)
    assert all(map(str.endswith, found, terms))


def test_a_term_that_is_defined_once_in_passing_is_indexed_there(book):
    text = f"{book[4].text} The hard layer below is called a plough pan."
    book[4] = Document(text, book[4].title, book[4].id, headings=book[4].headings)
    index = {entry.keyword: entry for entry in overview(book).index}
    assert [place.id for place in index["plough pan"].references] == [book[4].id]
