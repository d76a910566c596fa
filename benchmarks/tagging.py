"""How the time of `keywright tag` grows with the items of one XML file, with and without the diff.

python benchmarks/tagging.py [ITEMS...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ITEM = """  <item id="{0}">
    <title>Roof {0}</title>
    <text>Solar panels are getting cheaper. A solar panel lasts decades.</text>
    <keywords>
      <keyword>energy</keyword>
    </keywords>
  </item>
"""


def cpu_seconds(items, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "items.xml")
        path.write_text(f"<items>\n{''.join(map(ITEM.format, range(items)))}</items>\n")
        command = [sys.executable, "-m", "keywright", "tag", path, "--threshold", "0", *options]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        said = process.stderr.read().decode()
        _, _, usage = os.wait4(process.pid, 0)
    if f"to {items:,} document" not in said:
        sys.exit(said)
    return usage.ru_utime + usage.ru_stime


def main(*sizes):
    cpu_seconds(1)  # Compiles what has to be compiled.
    print("| Items | CPU seconds with the diff | With `--write` |\n|---|---|---|")
    for items in map(int, sizes or (1, 5_000, 50_000)):
        print(f"| {items:,} | {cpu_seconds(items):.1f} | {cpu_seconds(items, '--write'):.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
