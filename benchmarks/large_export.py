"""Time and peak memory of `keywright convert` on a large export of each streamed format.

python benchmarks/large_export.py [MEGABYTES] [FORMAT...]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

WORDS = ["firewall", "network", "the", "of", "solar", "panel", "editor", "防火墙", "网络安全", "的"]
WORDPRESS = """<rss xmlns:wp="http://wordpress.org/export/1.2/"
xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><link>http://example.org</link>"""


def post(number, text):
    return f"""<item><title>Post {number}</title><wp:post_id>{number}</wp:post_id>
<content:encoded><![CDATA[<p>{text} <a href="/">more</a></p>]]></content:encoded>
<wp:status>publish</wp:status><category domain="post_tag">firewall</category><wp:comment>
<wp:comment_content>Thanks.</wp:comment_content><wp:comment_approved>1</wp:comment_approved>
</wp:comment></item>\n"""


def item(number, text):
    return f'<item id="{number}"><content>{text}</content><keywords>a;b</keywords></item>\n'


def record(number, text):
    return json.dumps({"id": number, "text": text, "keywords": ["a", "b"]}, ensure_ascii=False)


# A file's opening, each of its records, and its ending.
EXPORTS = {
    "wxr": (WORDPRESS, post, "</channel></rss>"),
    "xml": ("<items>", item, "</items>"),
    "jsonl": ("", lambda number, text: record(number, text) + "\n", ""),
    "json": ("[", lambda number, text: ("," if number else "") + record(number, text), "]"),
    "csv": ("id,text,tags\n", lambda number, text: f'{number},"{text}",a;b\n', ""),
}


def write_export(path, megabytes):
    opening, entry, ending = EXPORTS[path.suffix[1:]]
    chooser = random.Random(0)
    texts = [" ".join(chooser.choices(WORDS, k=400)) for _ in range(100)]
    count = 0
    with path.open("wb") as export:
        export.write(opening.encode())
        while export.tell() < megabytes * 1e6:
            export.write(entry(count, texts[count % len(texts)]).encode())
            count += 1
        export.write(ending.encode())
    return count


def convert(path):
    """The documents read, the CPU seconds, and the peak memory in megabytes."""
    command = [sys.executable, "-m", "keywright", "convert", path]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    count = sum(1 for _ in process.stdout)
    _, _, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return count, usage.ru_utime + usage.ru_stime, peak / 1e6


def main(megabytes="500", *endings):
    print("| Format | MB | Documents | CPU seconds | Peak memory, MB |\n|---|---|---|---|---|")
    for ending in endings or EXPORTS:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"export.{ending}")
            written = write_export(path, int(megabytes))
            count, seconds, peak = convert(path)
        if count != written:
            sys.exit(f"{ending}: {count} documents were read of {written}")
        print(f"| {ending} | {megabytes} | {count:,} | {seconds:.1f} | {peak:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
