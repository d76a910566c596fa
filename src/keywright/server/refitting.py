"""A refit in a process of its own, so that it never competes for the server's interpreter."""

import multiprocessing
import signal
import threading
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Literal

from keywright.errors import KeywrightError
from keywright.model import Model
from keywright.server.reviewing import Reviews


@dataclass(frozen=True, slots=True)
class RefitStatus:
    """How far the latest refit that this server started has come."""

    state: Literal["idle", "running", "done", "failed"] = "idle"
    step: str = ""
    share: float = 0.0
    error: str = ""


class Refit:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self.status = RefitStatus()

    def start(self) -> RefitStatus:
        """Start one, unless one is running."""
        with self._lock:
            if self.status.state != "running":
                context = multiprocessing.get_context("spawn")
                reports, reporter = context.Pipe(duplex=False)
                process = context.Process(target=_refit, args=(self._folder, reporter), daemon=True)
                with reporter:
                    process.start()
                self._process, self.status = process, RefitStatus("running")
                threading.Thread(target=self._follow, args=(reports,), daemon=True).start()
            return self.status

    def stop(self) -> None:
        """A fit is put in place in one step, so one cut short leaves the model as it was."""
        if self._process:
            self._process.terminate()

    def _follow(self, reports: Connection) -> None:
        with reports, suppress(EOFError):
            while (status := reports.recv()).state == "running":
                self.status = status
            self.status = status
            return
        error = "The refit was stopped, perhaps for lack of memory. The model is as it was."
        self.status = replace(self.status, state="failed", error=error)


def _refit(folder: Path, reporter: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which stops this
    try:
        with Model.open(folder) as model, closing(Reviews(model)) as reviews:
            model.train(progress=lambda *now: reporter.send(RefitStatus("running", *now)))
            reviews.rank()
        reporter.send(RefitStatus("done", share=1.0))
    except KeywrightError as error:
        reporter.send(RefitStatus("failed", error=str(error)))
    except BrokenPipeError:
        pass  # the server was killed
