import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keywright import Document, Model
from keywright.formats.comment_cleaning import cleaned, without_names

PRIVATE = {
    "Ring +44 555 0100 777 or (555) 010.": "Ring […] or (555) 010.",
    "Ring 415.555.0134 or 555-0134 today": "Ring […] or […] today",
    "电话13800001111，微信：zed_88": "电话[…]，微信：[…]",
    "Write to zed@quux.example, at 12 Old Mill Road.": "Write to […], at […].",
    "Thanks Zed, as @quux said.": "Thanks […], as […] said.",
    "It broke.\n\nBest regards,\nZed": "It broke.\n\n[…]",
}
HARMLESS = [
    "On 2020-01-02 10:30 it cost 1,000,000,000, up 100-1000 times since 2019 2020 2021.",
    "See ISBN 978-0-306-40615-7 and https://e.org/status/1234567890123 on 127.0.0.1",
    "Version 10.0.19041 gives 3.14159265358979",
]


@pytest.mark.parametrize(("comment", "kept"), [*PRIVATE.items(), *((c, c) for c in HARMLESS)])
def test_what_tells_who_wrote_is_taken_out_and_no_more(comment, kept):
    assert cleaned([comment]) == [kept]


def test_a_name_that_is_also_a_word_goes_only_as_a_mention():
    names = {"Mark", "Ann Lee", "张伟", "程序员"}
    assert (
        without_names("@Mark Mark it. Ann Lee, Ann Leeds", names) == "[…] Mark it. […], Ann Leeds"
    )
    assert without_names("@程序员你好，张伟是程序员", names) == "[…]你好，[…]是程序员"


PIECES = [*PRIVATE, *HARMLESS, "\n", "Zed Quux", " - ", "Hi ", "> ", "Tea", "@"]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join), max_size=3))
def test_cleaning_again_changes_nothing(comments):
    once = list(map(str, cleaned(comments)))
    assert cleaned(once) == once


def test_a_document_given_to_a_model_is_stored_clean(tmp_path):
    with Model.open(tmp_path / "m", create=True) as model:
        model.learn(Document("Tea.", id="a", keywords=["tea"], comments=["Ring 13800001111 now"]))
        assert list(model.document("a").comments) == ["Ring […] now"]
