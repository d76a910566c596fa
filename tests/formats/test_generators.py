"""The real Hugo and Jekyll build a site before and after it is tagged."""

import json
import subprocess
from pathlib import Path

import pytest

from keywright.formats import ReadOptions, read
from keywright.formats.writeback import save as save_all
from keywright.formats.writeback import taggable_files

NEW = ["solar panels", "R&D", "no", "1.10", "太阳能", "Paris, Texas"]

HUGO = {
    "hugo.toml": 'baseURL = "/"\ndisableKinds = ["RSS", "sitemap"]\n'
    '[permalinks]\nnews = "/:year/:month/:slug/"\n',
    "layouts/_default/single.html": "",
    "layouts/index.html": "{{ range site.RegularPages }}{{ $tags := slice }}"
    '{{ range .GetTerms "tags" }}{{ $tags = $tags | append .Title }}{{ end }}'
    '{{ dict "path" .File.Path "title" .Title "draft" .Draft "url" .RelPermalink "tags" $tags '
    '"text" .RawContent | jsonify }}\n{{ end }}',
    "archetypes/default.md": '---\ntitle: "{{ .Name }}"\ndate: {{ .Date }}\n---\n',
    "content/a/json.md": '{\n  "title": "Plan",\n  "draft": true,\n  "tags": ["wind"]\n}\n\nText',
    "content/a/json-untagged.md": '{"title": "J", "params": {"x": [1]}}\n\nText',
    "content/a/table.md": '+++\ntitle = """\n[T]"""\n[ menu.main ]\nweight = 1\n+++\nText',
    "content/a/string.md": "---\ntitle: S\nTags: wind, rain\nslug: Other\n---\nText",
    "content/a/merge.md": "---\nbase: &b\n  tags: [wind]\n<<: *b\ntitle: M\n---\nText",
    "content/a/future.md": "---\ntitle: F\npublishDate: 2999-01-01\n---\nText",
    "content/a/expired.md": "---\ntitle: E\nexpiryDate: 2001-01-01\n---\nText",
    "content/a/bundle/index.md": "---\ntitle: B\nslug: tied\n---\nText",
    "content/a/plain.md": "Text",
    "content/news/_index.md": "---\ntitle: News\ncascade:\n  tags: [news]\n---\nText",
    "content/news/heir.md": "---\ntitle: H\ndate: 2020-03-04\nslug: heir\n---\nText",
    "content/plans/_index.md": "---\ncascade:\n- draft: true\n  _target: {kind: page}\n---\n",
    "content/plans/secret.md": "---\ntitle: Secret\nurl: /s/\n---\nText",
}
JEKYLL = {
    "_config.yml": "permalink: pretty\ndefaults:\n"
    "- {scope: {path: news, type: posts}, values: {tags: [news]}}\n"
    "- {scope: {path: _posts/old}, values: {published: false}}\n",
    "index.json": "---\n---\n{% for p in site.posts %}"
    '{"path": {{ p.path | jsonify }}, "title": {{ p.title | jsonify }}, "url": "{{ p.url }}", '
    '"tags": {{ p.tags | jsonify }}, "text": {{ p.content | jsonify }}}\n{% endfor %}',
    "NOTES.md": "A file that Jekyll only copies.",
    "_posts/2020-01-01-singular.md": "---\ntitle: One\ntag: clean energy\n---\nText",
    "_posts/2020-01-02-spaced.md": "---\ntags: wind rain\nslug: other\n---\nText",
    "_posts/2020-01-03-commas.md": "---\ntags: wind, rain\npermalink: /:year/:title/\n---\nText",
    "_posts/2020-01-04-both.md": "---\ntags: [wind]\ntag: wind\n---\nText",
    "_posts/2020-01-05-merge.md": "---\nbase: &b\n  tags: wind rain\n<<: *b\n---\nText",
    "_posts/2020-01-06-plain.md": "Text",
    "_posts/2020-01-07-hidden.md": "---\npublished: false\n---\nText",
    "_posts/2999-01-01-future.md": "---\ntags:\n- wind # ours\n\n# end\n---\nText",
    "_posts/old/2001-01-01-gone.md": "---\ntitle: Gone\n---\nText",
    "news/_posts/2020-01-08-heir.md": "---\nslug: heir\ncategory: Sea\n---\nText",
    "_drafts/draft.md": "---\ntags: wind rain\n---\nText",
}
SITES = {
    "hugo": (HUGO, "content", "--quiet --noBuildLock", "-D -F -E", "index.html"),
    "jekyll": (JEKYLL, "", "build -q", "--drafts --future --unpublished", "index.json"),
}


@pytest.mark.parametrize("generator", SITES)
def test_a_tagged_site_is_the_same_site_with_more_tags(generator, program, save, tmp_path):
    files, content, always, everything, listing = SITES[generator]
    for name, text in files.items():
        save(f"site/{name}", text)
    site, builds = tmp_path / "site", iter(range(4))

    def built(options=""):
        output = tmp_path / f"output{next(builds)}"
        command = [program(generator), *always.split(), *options.split(), "-d", output]
        subprocess.run(command, cwd=site, check=True, timeout=120)
        lines = filter(str.strip, (output / listing).read_text(encoding="utf-8").splitlines())
        pages = {page["path"]: page for page in map(json.loads, lines)}
        return pages, {path.relative_to(output) for path in output.rglob("*")}

    (before, _), (public, made) = built(everything), built()
    ours = {
        Path(document.path).relative_to(site / content).as_posix(): document
        for document in read(site / content, on_bad=lambda error: None)
    }
    assert len(before) > 9
    assert {path for path in before if ours[path].published} == set(public)
    for path, page in before.items():
        assert {tag.rstrip(",") for tag in page["tags"]} == set(ours[path].keywords), path
        assert ours[path].url in ("", page["url"]), path

    def changes():
        found = taggable_files([str(site)], ReadOptions())
        return list(filter(None, (file.with_keywords([NEW]) for file in found)))

    save_all(changes())
    assert not changes()
    (after, _), (public_after, made_after) = built(everything), built()
    assert set(public_after) == set(public)
    assert {path for path in made_after ^ made if path.parts[0] != "tags"} == set()
    for path, page in before.items():
        assert sorted(after[path].pop("tags")) == sorted([*page.pop("tags"), *NEW]), path
    assert after == before
