"""Keyphrases from a text alone."""
