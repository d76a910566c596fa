"""The recommendation methods of Li, Feng and Zhang."""
