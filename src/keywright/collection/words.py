"""What an overview says, in English and in Chinese."""

import re
from dataclasses import dataclass
from typing import Literal

from keywright.collection.results import Note, Overview, Raised, Subject, Trend

ReportLanguage = Literal["en", "zh"]

_HAN = re.compile("[\u3400-\u9fff]")

# In English, `one|many` follows the first value.
_WORDS = {
    "book": ("Overview of a book", "全书概览"),
    "site": ("Overview of a site", "全站概览"),
    "sections": ("section|sections", "节"),
    "articles": ("article|articles", "篇文章"),
    "chapter count": ("chapter|chapters", "章"),
    "index count": ("index entry|index entries", "个索引条目"),
    "thread count": ("article with comments|articles with comments", "篇文章有评论"),
    "comment count": ("comment|comments", "条评论"),
    "subjects": ("Subjects", "主题"),
    "subjects lead": (
        "What it is about, with the places that make most of each subject.",
        "整体涉及的主题，以及着墨最多之处。",
    ),
    "spread": ("Where the subjects are treated", "主题在各章的分布"),
    "spread lead": (
        "The darker the square, the more that chapter makes of the subject.",
        "颜色越深，该章对这一主题的论述越多。",
    ),
    "chapter": ("Chapters", "各章"),
    "chapter lead": (
        "What sets each chapter apart from the others.",
        "每一章区别于其他各章的主题。",
    ),
    "index": ("Draft index", "索引草稿"),
    "index lead": (
        "Terms that the text dwells on, with their sections, for an indexer to revise.",
        "正文着重论述的术语及其所在章节，供索引编者修订。",
    ),
    "raised": ("What readers raise", "读者在谈什么"),
    "raised lead": (
        "Counted by the articles under which it comes up, so that one busy post counts once.",
        "按提到该话题的文章数统计，一篇热门文章只算一次。",
    ),
    "gaps": ("Gaps", "内容空白"),
    "gaps lead": (
        "Readers keep raising these or asking about them, and no article covers them.",
        "读者反复提起或询问，但还没有文章专门讨论的话题。",
    ),
    "rising": ("Rising", "升温的主题"),
    "rising lead": (
        "Treated clearly more often since {0} than before.",
        "自 {0} 起，涉及这些主题的文章比例明显上升。",
    ),
    "fading": ("Fading", "降温的主题"),
    "fading lead": (
        "Treated clearly less often since {0} than before.",
        "自 {0} 起，涉及这些主题的文章比例明显下降。",
    ),
    "in sections": ("{0:,} section|{0:,} sections", "{0:,} 节"),
    "in articles": ("{0:,} article|{0:,} articles", "{0:,} 篇"),
    "in threads": ("under {0:,} article|under {0:,} articles", "{0:,} 篇文章的评论提到"),
    "asked": ("asked about under {0:,}", "{0:,} 篇下有人提问"),
    "change": ("from {0:.0%} of articles to {1:.0%}", "文章占比从 {0:.0%} 到 {1:.0%}"),
    "of": ("{0}: {1:,} of {2:,} articles", "{0}：{2:,} 篇中的 {1:,} 篇"),
    "nearest": ("Nearest articles: ", "最相近的文章："),
    "notes": ("Notes", "说明"),
    "comma": (", ", "，"),
    "unpublished": (
        "{0:,} unpublished document is left out.|{0:,} unpublished documents are left out.",
        "未发布的 {0:,} 篇文档不计入。",
    ),
    "matter": (
        "{0:,} section of front or back matter is left out: {1}"
        "|{0:,} sections of front or back matter are left out: {1}",
        "前言、附录等辅文共 {0:,} 节不计入：{1}",
    ),
    "no_subjects": ("There is too little text to find subjects in.", "文字太少，无法归纳主题。"),
    "no_house_keywords": (
        "None of the model's keywords fits this collection.",
        "模型中没有适合这批文档的关键词。",
    ),
    "one_chapter": ("No chapters were found to compare.", "没有找到可以比较的章。"),
    "few_threads": (
        "Too few articles have comments to tell what readers want: {0:,}.",
        "有评论的文章太少（{0:,} 篇），无法判断读者的需求。",
    ),
    "no_gaps": (
        "No subject that the articles lack comes up often enough to count as a gap.",
        "文章未涉及的话题中，没有哪个被读者提到的次数足以算作内容空白。",
    ),
    "few_dates": (
        "There are too few dates to tell what is rising or fading.",
        "日期信息太少，无法判断主题的升降。",
    ),
    "undated": (
        "{0:,} article has no date, and is left out of the trends."
        "|{0:,} articles have no date, and are left out of the trends.",
        "{0:,} 篇文章没有日期，不计入趋势。",
    ),
    "no_trends": (
        "No subject has risen or faded by more than chance would explain.",
        "没有哪个主题的升降超出偶然波动的范围。",
    ),
}


@dataclass(frozen=True)
class Phrasebook:
    """Gives a message by its name, with values filled in."""

    language: ReportLanguage

    @classmethod
    def of(cls, found: Overview, language: ReportLanguage | None = None) -> "Phrasebook":
        """In the given language, else in Chinese if most of the collection's titles are."""
        names = [found.title, *(s.keyword for s in found)]
        names += [reference.title for subject in found.keywords for reference in subject.references]
        chinese = 2 * sum(bool(_HAN.search(name)) for name in names) > len(names)
        return cls(language or ("zh" if chinese else "en"))

    def __call__(self, name: str, *values: object) -> str:
        forms = _WORDS[name][self.language == "zh"].split("|")
        return forms[0 if values[:1] == (1,) else -1].format(*values)

    def note(self, note: Note) -> str:
        """A note as a sentence."""
        titles = [*note.titles, "…"][: note.count]
        return self(note.cause, note.count, " · ".join(titles))

    def figures(self, found: Overview) -> list[tuple[int, str]]:
        """The collection's size, as numbers with their units."""
        counts = {
            "chapter count": len(found.chapters),
            "sections" if found.kind == "book" else "articles": found.documents,
            "index count": len(found.index),
            "thread count": found.threads,
            "comment count": found.comments,
        }
        return [(count, self(name, count)) for name, count in counts.items() if count]

    def extent(self, found: Overview, entry: object) -> str:
        """How widely an entry of any of the lists is treated or raised."""
        match entry:
            case Raised(threads=threads, questions=questions):
                asked = [self("asked", questions)] * bool(questions)
                return self("comma").join([self("in threads", threads), *asked])
            case Trend(earlier=earlier, recent=recent):
                return self("change", earlier, recent)
            case Subject(documents=documents):
                return self("in sections" if found.kind == "book" else "in articles", documents)
        return ""
