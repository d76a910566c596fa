"""Keywords as an archive's editors would give them."""

from keywright.suggesting.options import METHODS, SuggestOptions
from keywright.suggesting.suggester import Suggester

__all__ = ["METHODS", "SuggestOptions", "Suggester"]
