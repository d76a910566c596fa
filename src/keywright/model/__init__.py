"""`Model`, and the records that its methods give back."""

from keywright.model.audit import Finding
from keywright.model.model import Model
from keywright.model.proposals import Proposal
from keywright.model.reports import Info, Training
from keywright.model.thesaurus import Entry
from keywright.model.usage import Keyword
from keywright.store.history import Acceptance, Decision

__all__ = [
    "Acceptance",
    "Decision",
    "Entry",
    "Finding",
    "Info",
    "Keyword",
    "Model",
    "Proposal",
    "Training",
]
