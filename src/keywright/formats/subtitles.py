"""Subtitles as a transcript: what is said, without times, speakers and sounds."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from keywright.formats.options import ReadOptions
from keywright.formats.reading import Found
from keywright.formats.sources import Source
from keywright.records import Document

_TIMING = re.compile(r"\s*[\d:]+[,.]?\d*\s*-->")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
# A whole line in brackets, or anything in square ones, tells of a sound.
_NOT_SPEECH = re.compile(
    r"\[[^\[\]]*\]|[♪♫]|^[-\s]*[(（【][^()（）]*[)）】]\s*$|^\s*(?:-|>>)\s*"
    r"|(?i:[(（](?:applause|laughter|laughs|music|掌声|笑声|音乐)[)）])"
)
_CHINESE = re.compile("[\u4e00-\u9fff]")


def read(source: Source, options: ReadOptions) -> Found:
    lines = list(source.lines(options.encoding))
    cues = [*_timed_cues(lines)] or [*_dialogue(lines)]
    if not cues:
        raise source.error("it has no timed lines", hint="Save it as SRT, WebVTT or ASS.")
    cues = [list(filter(None, map(_spoken, cue))) for cue in cues]
    yield Document("\n\n".join(map(_transcript, _by_language(cues))), id=source.id)


def _timed_cues(lines: list[str]) -> Iterator[list[str]]:
    """SRT and WebVTT. Notes, styles and cue ids are never directly under a timing line."""
    starts = [at for at, line in enumerate(lines) if _TIMING.match(line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        cue = "\n".join(lines[start + 1 : end])
        words, gap, _ = re.sub(r"\A\s*\n(?=.+\n\s*\n)", "", cue).partition("\n\n")
        if not gap and end < len(lines):  # With no blank line, the next number follows at once.
            words = re.sub(r"(?:^|\n)\s*\d+\s*$", "", words)
        yield [] if words.lstrip().startswith("NOTE ") else words.split("\n")


def _dialogue(lines: list[str]) -> Iterator[list[str]]:
    """SubStation Alpha, whose tenth field is the text."""
    for line in lines:
        if line.startswith("Dialogue:"):
            yield re.split(r"\\[Nn]", line.split(",", 9)[-1].replace("\\h", " "))


def _spoken(line: str) -> str:
    return " ".join(_NOT_SPEECH.sub("", html.unescape(_MARKUP.sub("", line))).split())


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
