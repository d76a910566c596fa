"""Markdown posts, read as their generators read them."""

import pytest

from keywright.errors import InputError
from keywright.formats import read, read_bytes
from keywright.formats.report import ReadReport

SITES = {
    "hugo": ("hugo.toml", "content/posts/a.md"),
    "jekyll": ("_config.yml", "_posts/2020-01-02-a.md"),
    "hexo": ("scaffolds/post.md", "source/_posts/a.md"),
    "eleventy": ("eleventy.config.js", "posts/a.md"),
    "pelican": ("pelicanconf.py", "content/a.md"),
    "mkdocs": ("mkdocs.yml", "docs/a.md"),
    "docusaurus": ("docusaurus.config.ts", "docs/a.md"),
    "obsidian": (".obsidian/app.json", "a.md"),
}


@pytest.fixture
def post(save, load):
    def post(header, site=None, settings=""):
        mark, name = SITES.get(site, ("other", "a.md"))
        save(mark, settings)
        if site == "hexo":
            save("_config.yml", "")
        [document] = load(name, f"---\n{header}\n---\nText")
        return document

    return post


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "header",
    [
        "---\ntitle: T\ntags: [a, b c]\ndraft: true\ndate: 2020-01-02\n---",
        "\n\n--- yaml\nbase: &b {tags: [a, b c], title: X}\n<<: *b\ntitle: T\ndraft: yes\n"
        "date: 2020-01-02 10:00:00 +0800\n...",
        '+++\ntitle="T"\ndraft=true\ndate=2020-01-02T10:00:00Z\n[params]\ntags=["a", "b c"]\n+++',
        '---toml\ntitle="T"\ndraft=true\ndate=2020-01-02\ntags=["a", "b c"]\n---',
        '{\n\t"title": "T", "tags": ["a", "b c"], "draft": true, "date": "2020-01-02"\n}',
        '---json\n{"title": "T", "tags": ["a", "b c"], "draft": true, "date": "2020-01-02"}\n---',
        ';;;\n"title": "T", "tags": ["a", "b c"], "published": false, "date": "2020/1/2"\n;;;',
        '"title": "T",\n"tags": ["a", "b c"], "published": false, "date": "2020/1/2"\n;;;',
        "title: T\ndate: 2020/1/2 10:00\n\ntags:\n\t- a\n\t- b c\npublished: false\n---",
        "Title: T\nDate: 2020-01-02 10:20\nTags: a, b c\nStatus: draft\n",
        "title:   T\nDATE: 2020-01-02\ntags: a,\n    b c\nstatus: hidden\n",
    ],
)
def test_every_form_of_header_gives_the_same_post(load, header, newline):
    [post] = load("a.md", f"\ufeff{header}\nText\n".replace("\n", newline))
    assert (post.title, post.keywords, post.text) == ("T", ["a", "b c"], "Text")
    assert (post.date, post.published) == ("2020-01-02", False)


@pytest.mark.parametrize(
    "text", ["Note: it rains.\n\nMore", "{{< x >}}Note\n\nMore", "---\nNote\n---\n\nMore"]
)
def test_prose_is_not_taken_for_a_header(load, text):
    [document] = load("a.md", text)
    assert "Note" in f"{document.title} {document.text}"


def test_a_rule_below_pelicans_header_does_not_end_it(load):
    [post] = load("a.md", "Title: Tea: a history\nTags: a\n\nOne\n\n---\n\nTwo")
    assert (post.title, post.text) == ("Tea: a history", "One\n\nTwo")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("---js\n{draft: true}\n---\n", "a program"),
        ("#+TITLE: T\n#+DRAFT: true\n", "Org mode"),
        ("<!-- Ours -->\n---\ndraft: true\n---\n", "comment"),
        ('{\n"draft": true,\n}\nText', "line 3"),
        ('+++\ndraft = true\ntitle = "\n+++\n', "line 3"),
        ("+++\ndraft = true\n\nText", "never closed"),
        (
            "---\na0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
            + "---\n",
            "values long",
        ),
    ],
)
def test_a_header_that_is_not_understood_is_refused(refusal, text, cause):
    assert cause in refusal("a.md", text)


@pytest.mark.parametrize(
    ("site", "header", "tags"),
    [
        ("jekyll", "tags: green tea", ["green", "tea"]),
        ("jekyll", "tags: tea, milk", ["tea", "milk"]),
        ("jekyll", "tag: green tea", ["green tea"]),
        ("jekyll", "keywords: green tea, milk", ["green tea", "milk"]),
        ("hugo", "tags: Paris, Texas", ["Paris, Texas"]),
        ("hexo", "tags: green tea", ["green tea"]),
        ("eleventy", "tags: green tea,milk", ["green tea", "milk"]),
        ("pelican", "Title: a: b\nTags: Paris, Texas; milk", ["Paris, Texas", "milk"]),
        ("docusaurus", "tags: [{label: Tea, permalink: /t}, milk]", ["Tea", "milk"]),
        ("obsidian", 'tags: "#tea food/milk"\ncreated: {{date}}', ["tea", "food/milk"]),
        (None, "tags: green tea, milk", ["green tea", "milk"]),
    ],
)
def test_a_string_of_tags_is_split_as_the_site_splits_it(post, site, header, tags):
    assert post(header, site).keywords == tags


@pytest.mark.parametrize(
    "header",
    [
        *(f"{name}: true" for name in ("draft", "Private", "unlisted", "hidden", "headless")),
        *(f"{name}: false" for name in ("published", "publish", "permalink")),
        *(f"{name}: 2999-01-01" for name in ("date", "publishDate", "pubDate", "published")),
        "date: 2001-01-01\npublishDate: 2999-01-01T10:00:00+08:00",
        "date: {created: 2999-01-01}",
        "expiryDate: 2001-01-01",
        "password: 0",
        "status: in review",
        "visibility: members",
        "_build: {render: never}",
        "eleventyExcludeFromCollections: true",
    ],
)
def test_what_is_not_known_to_be_public_is_unpublished(post, header):
    assert post(header).published is False


@pytest.mark.parametrize(
    "header",
    [
        "title: It was a draft once",
        "draft: false\npassword:\nstatus: Published\nhidden: no",
        "published: 2001-01-01",
        "date: 2999-01-01\npublishDate: 2001-01-01\nexpiryDate: 2999-01-02",
    ],
)
def test_other_posts_are_published(post, header):
    assert post(header).published is True


def test_the_site_has_a_say_in_what_is_published(post, save, load):
    assert post("status: new", "mkdocs").published
    assert not load("blog/_drafts/a.md", "Text")[0].published
    assert not load("blog/_posts/2999-01-01-a.md", "---\n---\nText")[0].published
    save("11ty/.eleventy.js", "")
    save("11ty/notes/notes.json", '{"draft": true, "tags": "note"}')
    [note] = load("11ty/notes/a.md", "---\ntags: a\n---\nText")
    assert (note.published, note.keywords) == (False, ["a"])


def test_an_upload_learns_nothing_from_the_disk(save, monkeypatch):
    monkeypatch.chdir(save("_config.yml", "defaults: [{values: {tags: [secret]}}]").parent)
    assert not next(read_bytes(b"---\n---\nText", "a.md")).keywords


def test_the_description_leads_the_text_unless_it_repeats_it(post):
    assert post("description: A <b>trip</b> by *kayak*").text == "A trip by kayak\n\nText"
    assert post("excerpt: Te…").text == "Text"


@pytest.mark.parametrize(
    ("site", "header", "address"),
    [
        (None, "permalink: /trip/\nslug: x", "/trip/"),
        (None, "url: https://example.org/a:b", "https://example.org/a:b"),
        (None, "slug: trip", "trip"),
        (None, "title: T", ""),
        ("hugo", "slug: Trip", "/posts/trip/"),
        ("jekyll", "slug: trip\ncategories: Sea", "/sea/2020/01/02/trip.html"),
        ("jekyll", "permalink: /:year/:title/", "/2020/a/"),
        ("eleventy", "permalink: '/{{ title | slugify }}/'", ""),
    ],
)
def test_the_address(post, site, header, address):
    assert post(header, site).url == address


def test_templates_output_and_packages_are_left_out_aloud(save, tmp_path):
    for name in ("archetypes/a.md", "public/a.html", "vendor/x/a.md", "content/vendor/a.md"):
        save(name, name)
    save("hugo.toml", "")
    report = ReadReport()
    assert [document.text for document in read(tmp_path, report=report)] == ["content/vendor/a.md"]
    assert (report.left_out[0].kind, report.left_out[0].count) == ("folder", 3)


def test_a_file_in_a_hugo_leaf_bundle_is_no_page(save, tmp_path):
    save("hugo.toml", "")
    pages = ["index.md", "posts/a.md", "posts/b/index.md", "posts/b/index.zh.md"]
    resources = ["posts/b/notes.md", "posts/b/old/index.md"]
    for name in pages + resources:
        save(f"content/{name}", f"---\ntitle: {name}\n---\nText")
    assert sorted(d.title for d in read(tmp_path / "content") if not d.published) == resources


JEKYLL_SETTINGS = """exclude: [notes, "*.tmp.md"]
include: [_pages]
collections: {talks: {output: true}, ideas: {output: false}}"""


@pytest.mark.parametrize(
    ("files", "public", "hidden"),
    [
        (
            {"_config.yml": JEKYLL_SETTINGS, "_data/people.csv": "title\nEditor"},
            "a.md _pages/a.md _talks/a.md _posts/2020-01-02-a.html",
            "notes/a.md a.tmp.md _ideas/a.md _other/a.md _drafts/a.html _drafts/a.txt",
        ),
        (
            {"hugo.toml": 'ignoreFiles = ["/own/"]', "data/related.json": '{"a.md": []}'},
            "content/a.md content/b/a.md",
            "content/own/a.md",
        ),
        (
            {"hugo.toml": "", "content/b/_index.md": "---\ndraft: true\n---"},
            "content/a.md",
            "content/b/_index.md content/b/c/a.md",
        ),
        (
            {"_config.yml": "", "scaffolds/a.md": "", "package.json": '{"name": "a"}'},
            "source/_posts/b/a.md",
            "source/_posts/_b/a.md",
        ),
        ({"docusaurus.config.js": ""}, "docs/a.md", "docs/_b/a.md"),
        (
            {"mkdocs.yml": "a: !ENV A\ndraft_docs: |\n  wip/ # new\n  /top.md\n  !wip/done.md"},
            "docs/a.md docs/b/top.md docs/wip/done.md",
            "docs/top.md docs/b/wip/a.md",
        ),
        (
            {".obsidian/templates.json": '{"folder": "Forms"}'},
            "a.md",
            "Forms/a.md a.excalidraw.md",
        ),
    ],
)
def test_what_a_site_does_not_build_is_unpublished(save, tmp_path, files, public, hidden):
    wanted = dict.fromkeys(public.split(), True) | dict.fromkeys(hidden.split(), False)
    for name, text in (dict.fromkeys(wanted, "---\ntitle: T\n---\nText") | files).items():
        save(name, text)
    found = {d.path.removeprefix(f"{tmp_path}/"): bool(d.published) for d in read(tmp_path)}
    assert found == wanted


def test_an_html_file_with_front_matter_is_a_post(load):
    body = "    <p>Tea {{ site.x }}grows.</p>{% comment %}Ask Ann.{% endcomment %}"
    [post] = load("_posts/a.html", f"---\ntitle: T\ntags: a b\npublished: false\n---\n{body}")
    assert (post.title, post.text, post.keywords) == ("T", "Tea grows.", ["a", "b"])
    assert not post.published


def test_a_hexo_post_may_have_several_paths_of_categories(post):
    assert post("categories:\n- [Food, Tea]\n- [Travel]", "hexo").category == "Food/Tea"


def test_hide_is_a_switch_only_where_it_lists_no_parts_of_the_page(post):
    assert post("hide: [toc]").published and not post("hide: true").published


def test_a_note_reads_as_obsidian_shows_it(save, load):
    save(".obsidian/app.json", "{}")
    [note] = load("a.md", "> [!tip] See [[Tea|green tea]],![[a.png]] [[Soil]].%% my\n\nnote %% ^a")
    assert note.text == "See green tea, Soil."


@pytest.mark.parametrize(
    "header",
    ["---\ndraft：true\n---", "---\ndraft:true\n---", "—\ndraft: 1\n—", "\u200b---\ndraft: 1\n---"],
)
def test_a_mistyped_header_is_not_taken_for_the_text_of_a_public_post(load, header):
    with pytest.raises(InputError, match="line 1: its front matter is mistyped"):
        load("a.md", f"{header}\nText")
