"""The server's messages, as an editor gets them."""

import ast
import re
import tomllib
from pathlib import Path

import httpx
import pytest

import keywright
from keywright.errors import InputError
from keywright.server.wording import CATALOGUE, Wording, advice_in

ENTRIES = tomllib.loads(CATALOGUE.read_text("utf-8"))
MARCXML = """<record xmlns="http://www.loc.gov/MARC21/slim">
<leader>00000nam a2200000 a 4500</leader>
<controlfield tag="001">7</controlfield>
<datafield tag="245" ind1="0" ind2="0"><subfield code="a">茶</subfield></datafield>
<datafield tag="650" ind1=" " ind2="0"><subfield code="a">茶</subfield>
<subfield code="x">历史</subfield></datafield></record>"""
SOURCE = Path(keywright.__file__).parent
# What stands behind an editor's reviews, edits and refits.
MODULES = [
    "model/edits.py",
    "model/fitting.py",
    "model/undoing.py",
    "server/api/*.py",
    "server/jobs.py",
    "server/reviewing.py",
    "store/history.py",
    "store/importing.py",
    "store/reviews.py",
    "suggesting/*.py",
    "readers/site.py",
]


def texts(node):
    """A literal, with `{}` for its values."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)
        case ast.IfExp(_, one, other):
            yield from (*texts(one), *texts(other))


def messages(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(ast.Name("InputError" | "ConflictError" | "progress"), [said, *_], named):
                yield from texts(said)
                hints = (text for each in named if each.arg == "hint" for text in texts(each.value))
                yield from (sentence for hint in hints for sentence in advice_in(hint))
            case ast.Call(ast.Name("HTTPException"), [_, said]):
                yield from texts(said)
            case ast.Assign([ast.Name("problem" | "hint")], said):
                yield from texts(said)


def test_what_an_editor_can_be_told_has_its_chinese():
    paths = [path for pattern in MODULES for path in SOURCE.glob(pattern)]
    found = {message for path in paths for message in messages(path)}
    assert len(found) > 40
    lacking = [m for m in found if m.strip("{} ") and not any(map(same(m), ENTRIES))]
    assert lacking == []


def same(message):
    """A message may be the end of an entry, or have another message as its last value."""
    opening = message.removesuffix("{}")
    return lambda entry: (
        entry.endswith(message) or (opening != message and entry.startswith(opening))
    )


def test_every_translation_keeps_its_values():
    for english, chinese in ENTRIES.items():
        assert english.count("{}") == len(re.findall(r"\{\d?\}", chinese)), english


@pytest.mark.parametrize(
    ("hint", "left"),
    [
        ("Save it as UTF-8, or name its encoding with --encoding.", "Save it as UTF-8."),
        ("Save it as .docx. Name one with --input-format.", "Save it as .docx."),
        ("See `keywright keywords`.", ""),
        ("Split it, or save it as CSV.", "Split it, or save it as CSV."),
    ],
)
def test_no_hint_leads_to_the_command_line(hint, left):
    assert Wording().error(InputError("it fails", hint=hint)) == f"It fails. {left}".strip()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("空.txt", b" "),
        ("图.png", b"\x89PNG"),
        ("书.epub", b"PK"),
        ("文.pdf", b"%PDF-1.4"),
        ("文.docx", b"PK\x05\x06" + bytes(18)),
        ("表.xlsx", b"no workbook"),
        ("表.csv", "甲,乙\n1,2\n".encode()),
        ("表.csv", '正文,标题\n"甲,乙\n丙,丁\n'.encode()),
        ("表.csv", "正文,标题\n甲,乙,丙,丁\n".encode()),
        ("表.csv", "正文,状态,日期,备注\n甲,待定,不详,乙\n,,,丙\n".encode()),
        ("文.jsonl", b"{broken\n[1]\n"),
        ("文.md", b"---\ntitle: [\n---\n"),
        ("文.md", b"---\ntitle: a\n"),
        ("文.xml", b"<a><b></a>"),
        ("文.xml", b"<a/>"),
        ("目.mrc", b"00099nam  2200025   4500"),
        ("目.xml", MARCXML.encode()),
        ("幕.srt", b"nothing"),
    ],
)
def test_a_bad_file_is_explained_in_chinese(reader, name, content):
    url, headers = "/api/projects/site/files/preview", {"Accept-Language": "zh-CN"}
    preview = reader.post(url, params={"name": name}, content=content, headers=headers).json()
    said = [*preview["problems"], *(each["message"] for each in preview["left_out"])]
    assert said
    # What a parser itself said is kept in brackets.
    assert not re.search(r"[a-z]+ [a-z0-9]|--[a-z]|`", re.sub("（.*）", "", "\n".join(said))), said


@pytest.fixture(scope="module")
def reader(running, trained):
    with (
        running(trained, read_only=True) as url,
        httpx.Client(base_url=url, trust_env=False) as client,
    ):
        yield client
