"""The model folder: one SQLite file of what cannot be recomputed, and arrays derived from it.

Every change is stamped with a *revision*, the next tick of the folder's clock, and overwrites
nothing. So the archive can be read as it stood at an earlier revision, which is how an open model
knows exactly what to unlearn.
"""
