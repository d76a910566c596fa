"""Files to documents, and results back to files. A format's library is loaded on first use."""

from keywright.formats.comments import attach_comments
from keywright.formats.fields import to_document
from keywright.formats.options import ReadOptions
from keywright.formats.reading import read, read_bytes, read_updates
from keywright.formats.report import ReadReport
from keywright.formats.vocabulary import read_vocabulary
from keywright.formats.writing import json_line, replacing, write_results
from keywright.records import as_record

__all__ = [
    "ReadOptions",
    "ReadReport",
    "as_record",
    "attach_comments",
    "json_line",
    "read",
    "read_bytes",
    "read_updates",
    "read_vocabulary",
    "replacing",
    "to_document",
    "write_results",
]
