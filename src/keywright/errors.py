"""Errors that a user can act on: each names the file, the place and the hint where it can."""

from collections.abc import Callable, Collection
from operator import index
from os import PathLike
from typing import Any


class KeywrightError(Exception):
    """A fault in what Keywright was given, never a fault in Keywright."""

    def __init__(self, problem: str, *, file: str = "", place: str = "", hint: str = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.file = file
        self.place = place
        self.hint = hint

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.file, self.place)))
        message = f"{where}: {self.problem}" if where else self.problem
        return f"{message}. {self.hint}" if self.hint else message


class InputError(KeywrightError, ValueError):
    """A file, a document or an option that cannot be used."""


class ConflictError(InputError):
    """A change whose author had not seen another that touches the same document or keyword."""


class ModelError(KeywrightError):
    """A model folder that cannot be opened or changed."""


def check(options: object, **rules: tuple[Callable[[Any], bool], str]) -> None:
    """Refuse the first of the options' fields that fails its rule: a test, and the hint."""
    for name, (test, hint) in rules.items():
        value = getattr(options, name)
        try:
            if test(value):
                continue
        except TypeError:
            pass
        raise InputError(f"{name} cannot be {value!r}", hint=hint)


A_COUNT = (lambda count: index(count) >= 1, "Give a whole number from 1 up.")
A_SHARE = (lambda share: 0 <= share <= 1, "Give a number from 0 to 1.")
A_LIST = (lambda words: not isinstance(words, str), "Give a list.")
AN_OPEN_MODEL = (lambda model: not isinstance(model, str | PathLike), "Give Model.open(folder).")


def one_of(choices: Collection[str]) -> tuple[Callable[[Any], bool], str]:
    """The rule for `check` that a value is one of these."""
    return choices.__contains__, f"Use one of {', '.join(choices)}."
