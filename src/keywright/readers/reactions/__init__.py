"""Predicting how readers react to an article."""
