"""Which files `tag` takes, and how it writes them."""

import errno
import os

import pytest

from keywright.errors import InputError
from keywright.formats import ReadOptions
from keywright.formats.report import ReadReport
from keywright.formats.writeback import save as save_all
from keywright.formats.writeback import saving, taggable_files

POST = b"---\ntitle: T\n---\nText"


def changes_in(*names, report=None):
    files = taggable_files(map(str, names), ReadOptions(), report)
    return [file.with_keywords([["x"]]) for file in files]


def test_what_is_no_page_is_left_alone_and_counted(save, tmp_path, monkeypatch):
    names = ["_partial.mdx", "vendor/gem/guide.md", "node_modules/a/a.md", "build/a.md"]
    for name in (*names, "docs/a.md", "../outside.md"):
        save(f"site/{name}", POST)
    save("site/docusaurus.config.js", "")
    save("site/README.zh-CN.md", "Text")
    save("site/pom.xml", "<project><name>x</name><description>Text</description></project>")
    monkeypatch.chdir(tmp_path / "site")
    (tmp_path / "site/link.md").symlink_to("../outside.md")
    report = ReadReport()
    assert [change.path.name for change in changes_in(".", report=report)] == ["a.md"]
    assert sum(e.count for e in report.left_out if e.kind in ("file", "folder")) == 6
    assert changes_in(*names, "pom.xml", "vendor") == []


@pytest.mark.parametrize("stop", [OSError(errno.ENOSPC, "Full"), KeyboardInterrupt()])
def test_a_failure_midway_puts_every_file_back(save, tmp_path, monkeypatch, stop):
    paths = [save(f"{name}.md", POST) for name in "abc"]
    os.link(paths[2], tmp_path / "c.other")
    overwrite = saving._overwrite

    def failing(path, content):
        if path.name == "c.md" and content != POST:
            overwrite(path, content[:3])
            raise stop
        overwrite(path, content)

    monkeypatch.setattr(saving, "_overwrite", failing)
    with pytest.raises(InputError if isinstance(stop, OSError) else KeyboardInterrupt):
        save_all(changes_in(tmp_path))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [POST] * 4


def test_one_read_only_file_leaves_all_alone(save, tmp_path):
    first, second = save("a.md", POST), save("b.md", POST)
    second.chmod(0o444)
    with pytest.raises(InputError, match=r"b\.md: it is read-only"):
        save_all(changes_in(tmp_path))
    assert first.read_bytes() == second.read_bytes() == POST


def test_hard_links_stay_one_file(save, tmp_path):
    os.link(save("a.md", POST), tmp_path / "b.md")
    save_all(changes_in(tmp_path))
    assert (tmp_path / "a.md").samefile(tmp_path / "b.md")
    assert (tmp_path / "b.md").read_bytes().count(b"[x]") == 1


def test_the_owner_rights_and_attributes_are_kept(save):
    path = save("a.md", POST)
    path.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(path, 1234, 1235)
    try:
        os.setxattr(path, "user.origin", b"desk")
    except (AttributeError, OSError):
        attributes = dict
    else:

        def attributes():
            return {name: os.getxattr(path, name) for name in os.listxattr(path)}

    def marks():
        status = path.stat()
        return status.st_uid, status.st_gid, status.st_mode, attributes()

    before = marks()
    save_all(changes_in(path))
    assert (marks(), b"[x]" in path.read_bytes()) == (before, True)
