"""Install the lowest declared version of each dependency, and run the demo and every format."""

import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Between them these read and write a file of each format, and stem each language.
TESTS = [
    *(f"formats/test_{name}.py" for name in ("tables", "books", "xml", "vocabulary", "writing")),
    "formats/test_plain_items.py",
    "formats/catalogues",
    "text/test_words.py",
]


def lowest_versions():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [re.sub(r">=([^,]+).*", r"==\1", requirement) for requirement in declared]


def main():
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder)
        python = Path(folder, "bin/python")
        pip = [
            sys.executable,
            "-m",
            "pip",
            "--quiet",
            "--python",
            python,
            "install",
            "--no-compile",
        ]
        subprocess.run([*pip, ROOT, *lowest_versions(), "pytest", "hypothesis"], check=True)
        isolated = [python, "-I", "-m"]
        subprocess.run([*isolated, "keywright", "demo"], check=True, stdout=subprocess.PIPE)
        subprocess.run([python, "-I", "-c", "import keywright.server.app"], check=True)
        tests = [ROOT / "tests" / name for name in TESTS]
        # The tests that validate ONIX need a package that only the main environment has.
        choice = ["-q", "-p", "no:cacheprovider", "-k", "not valid"]
        subprocess.run([*isolated, "pytest", *choice, *tests], check=True)
    print("The lowest declared versions install and run.")


if __name__ == "__main__":
    main()
