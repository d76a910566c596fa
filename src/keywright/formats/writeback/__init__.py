"""Keywords written back into the files that the documents came from."""

from keywright.formats.writeback.changes import Change, Taggable
from keywright.formats.writeback.finding import taggable_files
from keywright.formats.writeback.saving import check_writable, save

__all__ = ["Change", "Taggable", "check_writable", "save", "taggable_files"]
