"""Long work in a process of its own, so that it never competes for the server's interpreter."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Literal

from keywright.errors import KeywrightError, ModelError
from keywright.model import Model
from keywright.records import Progress
from keywright.server.reviewing import Reviews
from keywright.server.wording import Wording

Work = Callable[[Model, Progress], None]


def rank(model: Model, progress: Progress) -> None:
    """Work out anew how certain the model is of each waiting item."""
    with closing(Reviews(model)) as reviews:
        reviews.rank()


def refit(model: Model, progress: Progress) -> None:
    """Fit the model anew, and rank its queue by the new fit."""
    model.train(progress=progress)
    rank(model, progress)


@dataclass(frozen=True, slots=True)
class JobStatus:
    """How far the latest run that this server started has come."""

    state: Literal["idle", "running", "done", "failed"] = "idle"
    step: str = ""
    share: float = 0.0
    error: str = ""
    run: int = 0
    """Counts the runs since the server started."""


class Job:
    """Does one kind of work on a model's folder, one run at a time."""

    def __init__(self, work: Work, folder: Path) -> None:
        self._arguments = (work, folder)
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self._status = JobStatus()
        self._failure: KeywrightError | None = None
        self._again = False

    def start(self, *, again: bool = False) -> None:
        """Start a run unless one is under way; with `again`, another then follows that one."""
        with self._lock:
            if self._status.state == "running":
                self._again |= again
            else:
                self._spawn()

    def status(self, wording: Wording) -> JobStatus:
        """The latest run's state, in the client's language."""
        status, failure = self._status, self._failure
        error = wording.error(failure, named=False) if failure else ""
        return replace(status, step=wording.say(status.step), error=error)

    def stop(self) -> None:
        """Work is put in place in one step, so a run cut short leaves the model as it was."""
        with self._lock:
            self._again = False
            if self._process:
                self._process.terminate()

    def _spawn(self) -> None:
        context = multiprocessing.get_context("spawn")
        reports, reporter = context.Pipe(duplex=False)
        process = context.Process(target=_run, args=(*self._arguments, reporter), daemon=True)
        with reporter:
            process.start()
        self._process, self._failure, self._again = process, None, False
        self._status = JobStatus("running", run=self._status.run + 1)
        threading.Thread(target=self._follow, args=(reports,), daemon=True).start()

    def _follow(self, reports: Connection) -> None:
        """The process sends steps with their shares, and at its end None or an error."""
        failure = ModelError(
            "the work was stopped, perhaps for lack of memory", hint="The model is as it was."
        )
        with reports, suppress(EOFError):
            while isinstance(report := reports.recv(), tuple):
                self._status = replace(self._status, step=report[0], share=report[1])
            failure = report
        with self._lock:
            if self._again:
                self._spawn()
            elif failure:
                self._failure, self._status = failure, replace(self._status, state="failed")
            else:
                self._status = JobStatus("done", share=1.0, run=self._status.run)


def _run(work: Work, folder: Path, reporter: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which stops this
    with suppress(BrokenPipeError):  # the server was killed
        try:
            with Model.open(folder) as model:
                work(model, lambda step, share: reporter.send((step, share)))
            reporter.send(None)
        except KeywrightError as error:
            reporter.send(error)
