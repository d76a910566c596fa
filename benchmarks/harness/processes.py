"""Running a command on one core, and measuring it. This needs Linux."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KEYWRIGHT = (sys.executable, "-m", "keywright")
BENCHMARKS = Path(__file__).resolve().parents[1]
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
# Where an installer left no bytecode and none may be written, each start would compile NumPy anew.
_KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}

Command = Sequence[str | Path | int]


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """Of the largest single process. It is never less than this one's, so keep this one small."""

    def costs(self) -> dict[str, float]:
        return {"seconds": self.seconds, "cpu_seconds": self.cpu_seconds, "peak_mb": self.peak_mb}


def start(
    command: Command, variables: Mapping[str, str] | None = None, cores: int = 1, **streams: Any
) -> subprocess.Popen[bytes]:
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    return subprocess.Popen(
        list(map(str, command)),
        cwd=BENCHMARKS,
        env={**os.environ, **_ONE_THREAD, **_KEEP_BYTECODE, **(variables or {})},
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        **streams,
    )


def run(
    command: Command,
    variables: Mapping[str, str] | None = None,
    cores: int = 1,
    stdin: Path = Path(os.devnull),
) -> Run:
    with (
        stdin.open("rb") as given,
        tempfile.TemporaryFile("w+", errors="replace") as output,
        tempfile.TemporaryFile("w+", errors="replace") as messages,
    ):
        began = time.perf_counter()
        process = start(command, variables, cores, stdin=given, stdout=output, stderr=messages)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            raise RuntimeError(f"{process.args} failed:\n{messages.read()[-2000:]}")
        return Run(output.read(), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6
