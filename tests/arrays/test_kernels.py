import subprocess
import sys

# Numba has no place for the code of a function that is in no file, as when no folder is writable.
UNKEPT = """
from keywright.arrays import kernel
__name__ = "keywright.unkept"
print(kernel(lambda n: n + 1)(1))
"""


def test_with_nowhere_to_keep_the_code_the_notice_says_so():
    done = subprocess.run([sys.executable, "-c", UNKEPT], capture_output=True, text=True)
    assert done.stdout == "2\n"
    assert "every run, until NUMBA_CACHE_DIR" in done.stderr


KEPT = """
from keywright.arrays import kernel, rows_by_name
row = rows_by_name(["once", "in title"])

@kernel
def title(n):
    return n + row("in title")

@kernel
def twice(n):
    return 2 * title(n)
"""


def test_a_kept_kernel_runs_and_can_be_compiled_into_another(tmp_path):
    (tmp_path / "kept.py").write_text(KEPT)
    for name, answer in ("title", "5"), ("twice", "10"), ("twice", "10"), ("title", "5"):
        line = f"import sys; sys.path += sys.argv[1:]; import kept; print(kept.{name}(4))"
        done = subprocess.run(
            [sys.executable, "-c", line, tmp_path], capture_output=True, text=True
        )
        assert done.stdout.strip() == answer, done.stderr
