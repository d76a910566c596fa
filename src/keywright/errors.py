"""Errors that a user can act on: each names the file, the place and the cure where it can."""


class KeywrightError(Exception):
    """A fault in what Keywright was given, never a fault in Keywright."""

    def __init__(self, problem: str, *, file: str = "", place: str = "", cure: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.file = file
        self.place = place
        self.cure = cure

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.file, self.place)))
        message = f"{where}: {self.problem}" if where else self.problem
        return f"{message}. {self.cure}" if self.cure else message


class InputError(KeywrightError, ValueError):
    """A file, a document or an option that cannot be used."""


class ModelError(KeywrightError):
    """A model folder that cannot be opened or changed."""
