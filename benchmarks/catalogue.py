"""Time and peak memory of `keywright convert` on a large catalogue, and pymarc's time to parse it.

python benchmarks/catalogue.py FILE [RECORDS...]

FILE is MARC in ISO 2709 or MARCXML, whose records are repeated until there are enough.
"""

import re
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from large_export import convert

PYMARC = """import pymarc, sys, time
with open(sys.argv[1], "rb") as file:
    if sys.argv[1].endswith(".xml"):
        pymarc.map_xml(lambda record: record.subjects, file)
    else:
        for record in pymarc.MARCReader(file, hide_utf8_warnings=True):
            record.subjects
print(time.process_time())"""


def write_catalogue(sample, path, count):
    content = sample.read_bytes()
    pattern = rb"(?s)<(\w*:?record)\b.*?</\1>" if sample.suffix == ".xml" else rb"[^\x1d]+\x1d"
    records = list(re.finditer(pattern, content))
    with path.open("wb") as file:
        file.write(content[: records[0].start()])
        file.writelines(record[0] for record in islice(cycle(records), count))
        file.write(content[records[-1].end() :])


def main(sample, *counts):
    print(
        "| Records | MB | CPU seconds | Peak memory, MB | pymarc's CPU seconds |\n"
        + "|---" * 5
        + "|"
    )
    for count in map(int, counts or (10_000, 100_000)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, Path(sample).name)
            write_catalogue(Path(sample), path, count)
            read, seconds, peak = convert(path)
            peer = float(subprocess.check_output([sys.executable, "-c", PYMARC, path]))
            size = path.stat().st_size / 1e6
        if read != count:
            sys.exit(f"{read} records were read of {count}")
        print(f"| {count:,} | {size:.0f} | {seconds:.1f} | {peak:.0f} | {peer:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
