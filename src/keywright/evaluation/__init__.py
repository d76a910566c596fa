"""How good suggestions are, measured against the keywords that editors gave."""

from keywright.evaluation.designs import cross_validate, hold_out
from keywright.evaluation.results import Evaluation
from keywright.evaluation.trial import EvaluationOptions

__all__ = ["Evaluation", "EvaluationOptions", "cross_validate", "hold_out"]
