"""Vocabularies: SKOS, a table, or a plain list of keywords."""

import os
import re
from dataclasses import replace

from keywright.formats.concept_tables import URI, concepts_in, header_score, is_headed
from keywright.formats.options import ReadOptions
from keywright.formats.reading import READERS, explained, opened, unpacked
from keywright.formats.report import ReadReport, reporting
from keywright.formats.rows import Table
from keywright.formats.sources import Source
from keywright.records import Concept

SKOS_ENDINGS = ("ttl", "n3", "nt", "nq", "trig", "rdf", "xml", "owl", "skos", "jsonld")


def read_vocabulary(
    path: str | os.PathLike[str],
    *,
    language: str | None = None,
    encoding: str | None = None,
    report: ReadReport | None = None,
) -> list[Concept]:
    """The concepts of a vocabulary, labelled in `language` where they have such a label.

    With no language given it is English, or else the one with most labels. What is left out is
    counted in `report`, as by `read`.
    """
    with reporting(report) as report, opened(path) as packed, explained(packed):
        source = replace(unpacked(packed), report=report)
        if source.ending in SKOS_ENDINGS:
            from keywright.formats import skos

            concepts = skos.concepts(source, language)
        else:
            concepts = list(concepts_in(_table(source, ReadOptions(encoding=encoding)), language))
        if not concepts:
            hint = (
                "Give SKOS, a table with a 'label' column, or a list with a keyword on each line."
            )
            raise source.error("it holds no concepts", hint=hint)
    return concepts


def _table(source: Source, options: ReadOptions) -> Table:
    from keywright.formats import delimited

    reader = READERS.get(source.ending or "txt")
    if reader == "workbook":
        from keywright.formats import workbook

        return workbook.first_table(source, options, header_score)
    if reader == "delimited" and not _has_only_tabs(delimited.top_lines(source, options), source):
        return delimited.table(
            source, options, lambda row: header_score(row) or any(map(URI.fullmatch, row))
        )
    lines = enumerate(source.lines(options.encoding) if reader in ("plain", "delimited") else (), 1)
    return Table(source, "line", ((n, line.split("\t")) for n, line in lines if line.strip()))


def _has_only_tabs(top: list[str], source: Source) -> bool:
    """Annif's TSV, like any TSV with no header, has no other separator and no quoting."""
    rows = [[cell.strip('" ') for cell in re.split(r"[\t,;|]", line)] for line in top]
    if is_headed(rows):
        return False
    if any(URI.fullmatch(cell) for cells in rows for cell in cells):
        return any("\t" in line and any(map(URI.fullmatch, line.split("\t"))) for line in top)
    return source.ending != "csv"
