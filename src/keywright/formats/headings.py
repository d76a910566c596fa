"""What a heading's own words say of its place in a book."""

import re

from keywright.records import keyword_key

# For formats that do not mark it, such as Markdown, Word and PDF.
_MATTER = re.compile(
    r"(?:(?:list of |table of )?(?:contents|figures|tables|illustrations|abbreviations)"
    r"|(?:preface|foreword)\b.*|dedication|epigraphs?|title ?page|half[ -]?title|copyright page"
    r"|acknowledge?ments?|contributors?(?: list)?|about (?:the authors?|this (?:book|edition))"
    r"|colophon|imprint|(?:subject |name |general )?index|(?:select(?:ed)? )?bibliography"
    r"|references|works cited|(?:end|foot)?notes|glossary|appendi(?:x|ces)\b.*|errata"
    r"|目[录錄]|前言|[自代]?序言?|推[荐薦]序.?|[译譯]者序|致[谢謝]|[后後][记記]|跋|版[权權](?:[页頁]|信息)"
    r"|[参參]考(?:文[献獻]|[资資]料)|索引|[术術][语語]表|附[录錄].*|作者[简簡]介|[内內]容[简簡]介)"
)
CHAPTER = re.compile(r"(?i)chap(?:ter|itre)\b|kapitel\b|cap[ií]tulo\b|第.{1,5}[章回]")
"""How a chapter's heading starts."""

_LONGEST_TYPED = 80
_NUMERAL = r"\s*[\d〇零一二两兩三四五六七八九十百千]+\s*"
# A sentence may start as a heading does, but it has a sentence's marks or goes on in lower case.
_TYPED_CHAPTER = re.compile(
    r"(?i:chap(?:ter|itre)|kapitel|cap[ií]tulo)\s+(?:\d+|[IVXLC]+|[A-Z][A-Za-z-]+)"
    rf"(?:[.:]|[.:]?\s+[^a-z\s].*[^.;:,])?|第{_NUMERAL}[章回](?:\s[^。；]*|[^。；，]*)(?<![：:])"
)
_TYPED_SECTION = re.compile(rf"第{_NUMERAL}[节節][^。；，]*(?<![：:])")
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u4e00-\u9fff])\s+(?=[\u4e00-\u9fff])")


def names_matter(heading: str) -> bool:
    """Whether it is that of front or back matter, also when spaced out as in `后　记`."""
    name = _SPACE_IN_CHINESE.sub("", keyword_key(heading)).strip("0123456789.:： ")
    return bool(_MATTER.fullmatch(name))


def is_typed_chapter(line: str) -> bool:
    """Whether a line is a numbered chapter's heading by its words alone."""
    return len(line) <= _LONGEST_TYPED and bool(_TYPED_CHAPTER.fullmatch(line))


def typed_level(line: str) -> int:
    """In a book whose headings are only typed: 1 beside the chapters, 2 within one, 0 for text."""
    if len(line) > _LONGEST_TYPED:
        return 0
    if is_typed_chapter(line) or (names_matter(line) and not line.endswith((".", "。"))):
        return 1
    return 2 if _TYPED_SECTION.fullmatch(line) else 0
