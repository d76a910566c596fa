"""Subtitles as a transcript: what is said, without times, speakers and sounds."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from keywright.formats.options import ReadOptions
from keywright.formats.radicals import without_radicals
from keywright.formats.sources import Found, Source
from keywright.records import Document

_TIMING = re.compile(r"\s*\d+:[\d:]+[,.]?\d*\s*-->")
# Ruby says how a word sounds, and its end tag may be left out.
_MARKUP = re.compile(r"<r[tp]\b[^<>]*>[^<]*|</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)\b")
# In SubStation Alpha: a shape's coordinates, up to where drawing ends, and remarks in braces.
_UNSPOKEN = re.compile(r"\{[^{}]*\\p[1-9][^{}]*\}[^{]*|\{[^{}]*\}")
# A whole line in brackets, or anything in square ones, tells of a sound.
_NOT_SPEECH = re.compile(
    r"\[[^\[\]]*\]|[♪♫]|^[-\s]*[(（【][^()（）]*[)）】]\s*$|^\s*(?:-|>>)\s*"
    r"|(?i:[(（](?:applause|laughter|laughs|music|掌声|笑声|音乐)[)）])"
)
_CHINESE = re.compile("[\u4e00-\u9fff]")


def read(source: Source, options: ReadOptions) -> Found:
    """The transcript, as one document."""
    lines = list(source.lines(options.encoding))
    cues = [*_timed_cues(lines)] or [*_dialogue(lines)]
    if not cues:
        raise source.error("it has no timed lines", hint="Save it as SRT, WebVTT or ASS.")
    cues = [list(filter(None, map(_spoken, cue))) for cue in cues]
    text = "\n\n".join(map(_transcript, _by_language(cues)))
    yield Document(without_radicals(text), id=source.id)


def _timed_cues(lines: list[str]) -> Iterator[list[str]]:
    """SRT, where only a number stands between cues, and WebVTT, which has notes and names too."""
    web = any(line.startswith("WEBVTT") for line in lines[:5])
    starts = [at for at, line in enumerate(lines) if _TIMING.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        cue = "\n".join(lines[start + 1 : end])
        if end < len(lines):
            named = r"|\n[ \t]*\n.+\Z" if web else ""
            cue = re.sub(rf"\n[ \t]*\d+[ \t]*\Z{named}", "", f"\n{cue}")[1:]
        first, *rest = re.split(r"(?:\A|\n)[ \t]*\n", cue)
        blocks = [first, *(block for block in rest if not _NOT_A_CUE.match(block.lstrip()))]
        yield "\n".join(blocks).split("\n")


def _dialogue(lines: list[str]) -> Iterator[list[str]]:
    """SubStation Alpha, whose last field is the text: the tenth, unless it says otherwise."""
    commas = 9
    for line in map(str.strip, lines):
        if line.startswith("Format:") and line.endswith("Text"):
            commas = line.count(",")
        elif line.startswith("Dialogue:"):
            text = _UNSPOKEN.sub("", line.split(",", commas)[-1])
            yield re.split(r"\\[Nn]", text.replace("\\h", " "))


def _spoken(line: str) -> str:
    return " ".join(
        _NOT_SPEECH.sub("", html.unescape(_MARKUP.sub("", line.replace("\0", "")))).split()
    )


def _by_language(cues: list[list[str]]) -> list[list[str]]:
    """Two transcripts where most cues give a line in Chinese and its translation."""
    lines = [line for cue in cues for line in cue]
    bilingual = sum(len({bool(_CHINESE.search(line)) for line in cue}) == 2 for cue in cues)
    if 2 * bilingual <= len(cues):
        return [lines]
    chinese = [line for line in lines if _CHINESE.search(line)]
    return [chinese, [line for line in lines if not _CHINESE.search(line)]]


def _transcript(lines: list[str]) -> str:
    """Rolling captions show each line twice, so a repeated one is given once."""
    return " ".join(line for line, _ in groupby(lines))
