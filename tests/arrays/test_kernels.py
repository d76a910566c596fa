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
