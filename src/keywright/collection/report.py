"""An overview as one HTML page, which needs no script, font or other file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files

from keywright.collection.results import Overview, Quote, Raised, Subject, Trend
from keywright.collection.words import Phrasebook
from keywright.records import Related, Suggestion

_LONGEST_TITLE = 60
_CITED = 3
_MOST_COLUMNS = 60
"""Chapters that a heat map has room for."""


def stylesheet() -> str:
    """The report's CSS. It is scoped to `article`, so that the desk can show the same."""
    return files(__package__).joinpath("report.css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class OverviewReport:
    """Lays out an overview in one language."""

    found: Overview
    say: Phrasebook

    def page(self) -> str:
        """The whole page."""
        return (
            f'<!doctype html>\n<html lang="{self.say.language}">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.found.title or self.say(self.found.kind))}</title>\n"
            f"<style>\n{stylesheet()}</style>\n{self.article()}\n</html>\n"
        )

    def article(self) -> str:
        """The report itself, as one element."""
        found, say = self.found, self.say
        figures = (f"<li><b>{n:,}</b> {unit}</li>" for n, unit in say.figures(found))
        parts = [
            f'<article lang="{say.language}"><header><p>{say(found.kind)}</p>',
            f'<h1>{escape(found.title)}</h1><ul class="figures">{"".join(figures)}</ul></header>',
            self._section("subjects", "bars", map(self._subject, found.keywords)),
            self._section("spread", "scrolled", self._heat_map()),
            self._section("chapter", "cards", self._chapters()),
            self._section("index", "index", map(self._entry, found.index)),
            self._section("gaps", "cards", map(self._gap, found.gaps)),
            self._section("raised", "bars", map(self._raised, found.raised)),
            self._section("rising", "cards small", map(self._trend, found.rising)),
            self._section("fading", "cards small fading", map(self._trend, found.fading)),
        ]
        if found.notes:
            notes = "".join(f"<p>{escape(say.note(note))}</p>" for note in found.notes)
            parts.append(f"<footer><h2>{say('notes')}</h2>{notes}</footer>")
        return "\n".join([*filter(None, parts), "</article>"])

    def _section(self, name: str, layout: str, items: Iterable[str]) -> str:
        inside = "\n".join(items)
        heading = (
            f"<h2>{self.say(name)}</h2><p>{self.say(f'{name} lead', escape(self.found.recent))}</p>"
        )
        return inside and f'<section>{heading}<ul class="{layout}">\n{inside}</ul></section>'

    def _bar(self, entry: Suggestion, share: float, detail: str) -> str:
        bar = f'<svg aria-hidden="true"><rect width="{share:.1%}" height="100%" rx="2"/></svg>'
        extent = self.say.extent(self.found, entry)
        return f"<li><b>{escape(entry.keyword)}</b>{bar}<span>{extent}</span><p>{detail}</p></li>"

    def _subject(self, subject: Subject) -> str:
        return self._bar(subject, subject.score, self._cited(subject.references[:_CITED]))

    def _raised(self, raised: Raised) -> str:
        quoted = "".join(f"<q>{escape(quote.text)}</q>" for quote in raised.quotes[:1])
        return self._bar(raised, raised.threads / self.found.raised[0].threads, quoted)

    def _heat_map(self) -> Iterator[str]:
        chapters = self.found.chapters
        if not (0 < len(chapters) <= _MOST_COLUMNS and self.found.keywords):
            return
        header = "".join(
            f'<th scope="col" title="{escape(chapter.title)}">{number}</th>'
            for number, chapter in enumerate(chapters, 1)
        )
        yield f"<li><table><tr><td></td>{header}</tr>"
        for subject in self.found.keywords:
            cells = "".join(
                f'<td><svg role="img" aria-label="{share:.0%}"><rect width="100%" height="100%"'
                f' fill-opacity="{share**0.7:.2f}"/></svg></td>'
                for share in subject.by_chapter
            )
            yield f'<tr><th scope="row">{escape(subject.keyword)}</th>{cells}</tr>'
        yield "</table></li>"

    def _chapters(self) -> Iterator[str]:
        for number, chapter in enumerate(self.found.chapters, 1):
            rows = "".join(
                f"<dt>{escape(subject.keyword)}</dt><dd>{self._cited(subject.references[:2])}</dd>"
                for subject in chapter.keywords
                if isinstance(subject, Subject)
            )
            yield f"<li><h3><i>{number}</i> {escape(chapter.title)}</h3><dl>{rows}</dl></li>"

    def _entry(self, entry: Subject) -> str:
        return f"<li><b>{escape(entry.keyword)}</b> {self._cited(entry.references)}</li>"

    def _gap(self, gap: Raised) -> str:
        quotes = "".join(
            f"<blockquote><q>{escape(quote.text)}</q> <cite>{_link(quote)}</cite></blockquote>"
            for quote in gap.quotes
        )
        nearest = f"<p>{self.say('nearest')}{self._cited(gap.nearest)}</p>" * bool(gap.nearest)
        heading = f"<h3>{escape(gap.keyword)}</h3><p>{self.say.extent(self.found, gap)}</p>"
        return f"<li>{heading}{quotes}{nearest}</li>"

    def _trend(self, trend: Trend) -> str:
        """A column for each period: the share of its articles that treat the subject."""
        periods = self.found.periods
        shares = [n / max(p.documents, 1) for n, p in zip(trend.counts, periods, strict=True)]
        columns = "".join(
            f'<rect x="{at + 0.1}" y="{1 - share / max(shares):.3f}" width="0.8" height="1">'
            f"<title>{self.say('of', period.name, count, period.documents)}</title></rect>"
            for at, (share, count, period) in enumerate(
                zip(shares, trend.counts, periods, strict=True)
            )
        )
        return (
            f"<li><h3>{escape(trend.keyword)}</h3><p>{self.say.extent(self.found, trend)}</p>"
            f'<svg viewBox="0 0 {len(periods)} 1" preserveAspectRatio="none">{columns}</svg>'
            f'<p class="axis"><span>{periods[0].name}</span><span>{periods[-1].name}</span></p>'
            "</li>"
        )

    def _cited(self, references: Sequence[Related]) -> str:
        return " · ".join(map(_link, references))


def _link(document: Related | Quote) -> str:
    """Its title, which leads to its address if that is on the web."""
    title = document.title or document.id
    shown = escape(title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…")
    if document.url.lower().startswith(("http://", "https://")):
        return f'<a href="{escape(document.url)}" target="_blank" rel="noreferrer">{shown}</a>'
    return shown
