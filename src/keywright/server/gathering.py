"""Requests that arrive while others are being answered are answered together, as one batch.

A document costs several times less in a batch and gets the same result. None waits for others.
"""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from fastapi.concurrency import run_in_threadpool

from keywright.records import Document

Subject = TypeVar("Subject")
Options = TypeVar("Options", bound=Hashable)
Outcome = TypeVar("Outcome")
_Waiting = list[tuple[Document, asyncio.Future[Any]]]

_LONG = 100_000
"""Characters. A longer document goes alone: it gains nothing, and it may be refused."""


class Gathering(Generic[Subject]):
    """Work is a function of the subject, some documents and their options."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._waiting: dict[tuple[Callable[..., Sequence[Any]], Hashable], _Waiting] = {}
        self._answering: asyncio.Task[None] | None = None

    async def ask(
        self,
        work: Callable[[Subject, list[Document], Options], Sequence[Outcome]],
        document: Document,
        options: Options,
    ) -> Outcome:
        """One document's outcome. It may share a call with others of equal work and options."""
        if len(document.title) + len(document.text) > _LONG:
            return (await run_in_threadpool(work, self._subject, [document], options))[0]
        answer: asyncio.Future[Outcome] = asyncio.Future()
        self._waiting.setdefault((work, options), []).append((document, answer))
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_all())
        # A request that is given up must not cancel what its batch is about to fill in.
        return await asyncio.shield(answer)

    async def _answer_all(self) -> None:
        while self._waiting:
            work, options = oldest = next(iter(self._waiting))
            documents, answers = zip(*self._waiting.pop(oldest), strict=True)
            try:
                outcomes = await run_in_threadpool(work, self._subject, list(documents), options)
            except Exception as error:
                for answer in answers:
                    answer.set_exception(error)
            else:
                for answer, outcome in zip(answers, outcomes, strict=True):
                    answer.set_result(outcome)
