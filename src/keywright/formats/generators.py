"""Static site generators: which one a file belongs to, and what that one makes of it."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from keywright.formats.sources import on_disk


@dataclass(frozen=True, slots=True)
class Generator:
    """The rules by which one program reads Markdown files."""

    name: str = ""
    marks: str = "(?!)"
    """Matches the names in a site's top folder, which are given in order, each after a slash."""
    syntaxes: tuple[str, ...] = ()
    """The kinds of header that it reads, the likeliest first."""
    split: Callable[[str], list[str]] | None = None
    """How it reads `tags` that are a string, where it has a rule of its own."""
    tag_fields: tuple[str, ...] = ("tags",)
    """Of those that a post has, the first is the one that counts."""
    beside_content: tuple[str, ...] = ()
    """Its folders of templates and output."""
    hides_underscored: bool = False
    """A file whose name starts with `_` is no page of the site."""


def _whole(tags: str) -> list[str]:
    return [tags]


def _at_commas(tags: str) -> list[str]:
    return tags.split(",")


def _as_pelican(tags: str) -> list[str]:
    return re.split("[;\n]" if ";" in tags else "[,\n]", tags)


UNKNOWN = Generator()
HUGO = Generator(
    "Hugo",
    r"/hugo\.(toml|ya?ml|json)/|/(config\.(toml|ya?ml|json)|archetypes)/(.*/)?content/",
    ("yaml", "toml", "json"),
    _whole,
    beside_content=(
        *("archetypes", "assets", "config", "data", "i18n", "layouts", "public"),
        *("resources", "static", "themes"),
    ),
)
HEXO = Generator(
    "Hexo",
    r"/_config\.yml/(?!(.*/)?gemfile/)(.*/)?(scaffolds|package\.json/(.*/)?source)/",
    ("yaml", "json"),
    _whole,
    ("tags", "tag"),
    ("public", "scaffolds", "themes"),
    hides_underscored=True,
)
JEKYLL = Generator(
    "Jekyll",
    r"/_config\.(ya?ml|toml)/",
    ("yaml",),
    str.split,
    ("tag", "tags"),
    ("_data",),
    hides_underscored=True,
)
ELEVENTY = Generator(
    "Eleventy", r"/(\.eleventy|eleventy\.config)\.[cm]?js/", ("yaml", "json", "toml"), _at_commas
)
PELICAN = Generator(
    "Pelican",
    r"/pelicanconf\.py/",
    ("meta", "yaml"),  # YAML takes a plug-in.
    _as_pelican,
    beside_content=("output", "theme", "themes"),
)
MKDOCS = Generator(
    "MkDocs", r"/mkdocs\.ya?ml/", ("yaml", "meta"), beside_content=("site", "overrides")
)
DOCUSAURUS = Generator(
    "Docusaurus",
    r"/docusaurus\.config\.[cm]?[jt]s/",
    ("yaml",),
    _whole,
    beside_content=("build", "static"),
    hides_underscored=True,
)
OBSIDIAN = Generator("Obsidian", r"/\.obsidian/", ("yaml",), re.compile(r"[,\s]+").split)
_GENERATORS = (DOCUSAURUS, MKDOCS, PELICAN, ELEVENTY, HEXO, JEKYLL, HUGO)
_BESIDE_CONTENT = {name for generator in _GENERATORS for name in generator.beside_content}

_NAMED_BY_DATE = re.compile(r"\d{4}-\d\d?-\d\d?-")
_BUNDLE_INDEX = re.compile(r"index(\.[a-z]{2,3}(-\w+)?)?\.(md|markdown)")
_SETTINGS = re.compile(r"(package(-lock)?|db|hugo|hugo_stats|\w*config|vercel|firebase)\.json")
_HUGO_SETTINGS = re.compile(r"(hugo|config)\.(toml|ya?ml|json)")


@dataclass(frozen=True, slots=True)
class Page:
    """Where a file stands in its site."""

    path: PurePath
    generator: Generator = UNKNOWN
    root: Path | None = None
    """The site's top folder. None where there is only the file's own path to go by."""
    vault: Path | None = None
    """The Obsidian vault that it is in, though another program may build a site from it too."""

    @property
    def parts(self) -> tuple[str, ...]:
        """Its path within the site."""
        return self.path.relative_to(self.root).parts if self.root else self.path.parts

    @property
    def is_post(self) -> bool:
        """Whether Jekyll or Hexo takes it for a post by its folder."""
        return not {"_posts", "_drafts"}.isdisjoint(self.parts)

    @property
    def is_resource(self) -> bool:
        """Whether it lies in a Hugo leaf bundle beside or below the index, and so is no page."""
        if self.generator is not HUGO or self.parts[0] != "content":
            return False
        own = bool(_BUNDLE_INDEX.fullmatch(self.path.name.lower()))
        # A folder right under `content` may be the top of one language's pages.
        folders = self.folders()[2 : -1 if own else None]
        return any(_is_bundle(folder, _version(folder)) for folder in folders)

    def folders(self) -> list[Path]:
        """Those that it lies in below the site's top, from the outermost down."""
        return list(Path(self.path).parents[: len(self.parts) - 1])[::-1] if self.root else []

    def settings(self) -> dict[str, Any]:
        """The site's settings, where they are data and no program."""
        if self.root is None:
            return {}
        if self.generator is JEKYLL:
            files = [self.root / f"_config.{ending}" for ending in ("yml", "yaml", "toml")]
        elif self.generator is MKDOCS:
            files = [self.root / f"mkdocs.{ending}" for ending in ("yml", "yaml")]
        elif self.generator is HUGO:
            folders = (self.root, self.root / "config" / "_default")
            files = [
                folder / name
                for folder in folders
                for name in reversed(_names_in(folder))
                if _HUGO_SETTINGS.fullmatch(name)
            ]
        else:
            return {}
        return next(filter(None, map(data_in, files)), {})

    def inherited(self) -> dict[str, Any]:
        """The fields that the site gives it unless it has its own."""
        fields: dict[str, Any] = {}
        if self.root and (layers := _INHERITANCE.get(self.generator.name)):
            for layer in layers(self):
                fields |= layer
        return fields


def page_at(path: PurePath) -> Page:
    """What the folders around a file tell of it. An upload or an archive's file has only a path."""
    page = Page(path)
    if path.is_absolute() and os.path.lexists(path):
        for folder in Path(path).parents:
            generator, vault = _marked(_names_in(folder))
            if generator and not page.root:
                page = replace(page, generator=generator, root=folder)
            page = replace(page, vault=page.vault or folder) if vault else page
    if page.root:
        return page
    if page.vault:
        return replace(page, generator=OBSIDIAN)
    if page.is_post:
        return replace(page, generator=HEXO if "source" in path.parts else JEKYLL)
    return page


def is_beside_content(folder: Path) -> bool:
    """Whether this is where a site's generator keeps its templates or its output."""
    if folder.name not in _BESIDE_CONTENT:
        return False
    generator, _ = _marked(_names_in(folder.parent))
    return generator is not None and folder.name in generator.beside_content


def is_site_settings(file: Path) -> bool:
    """Whether it is a tool's JSON in a site's top folder, such as `package.json`."""
    return bool(_SETTINGS.fullmatch(file.name)) and _marked(_names_in(file.parent))[0] is not None


def named_by_date(path: PurePath) -> str:
    """The date that opens the name of a Jekyll post, with its last hyphen; or nothing."""
    found = _NAMED_BY_DATE.match(path.name)
    return found[0] if found else ""


def _version(path: Path) -> tuple[int, ...]:
    """What changes when a file or a folder does; nothing if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size, status.st_nlink


def _names_in(folder: Path) -> tuple[str, ...]:
    return _listed(folder, _version(folder))


@lru_cache(maxsize=256)
def _listed(folder: Path, version: tuple[int, ...]) -> tuple[str, ...]:
    """Less the posts themselves, which may be thousands."""
    with suppress(OSError):
        names = (entry.name.lower() for entry in folder.iterdir())
        return tuple(sorted(name for name in names if not name.endswith((".md", ".markdown"))))
    return ()


@lru_cache(maxsize=256)
def _is_bundle(folder: Path, version: tuple[int, ...]) -> bool:
    return any(_BUNDLE_INDEX.fullmatch(file.name) for file in folder.glob("index.*"))


@lru_cache(maxsize=256)
def _marked(names: tuple[str, ...]) -> tuple[Generator | None, bool]:
    listing = f"/{'/'.join(names)}/"
    found = next((each for each in _GENERATORS if re.search(each.marks, listing)), None)
    return found, bool(re.search(OBSIDIAN.marks, listing))


def data_in(path: Path) -> dict[str, Any]:
    """A file of settings, or the front matter of a section's page. Nothing if it is not there."""
    version = _version(path)
    return _loaded(path, version) if version else {}


@lru_cache(maxsize=256)
def _loaded(path: Path, version: tuple[int, ...]) -> dict[str, Any]:
    # Imported here, as listing a folder should not load YAML.
    from keywright.formats.front_matter import front_matter, parsed

    source = on_disk(path)
    text = source.text(None)
    if source.ending == "md":
        matter = front_matter(text, source)
        return matter.fields if matter else {}
    data, _ = parsed(text, source.ending.replace("yml", "yaml"), source)
    return data if isinstance(data, dict) else {}


def _tables(value: Any) -> list[dict[str, Any]]:
    listed = value if isinstance(value, list) else [value]
    return [table for table in listed if isinstance(table, dict)]


def _jekyll_defaults(page: Page) -> Iterator[dict[str, Any]]:
    """A default for a longer path wins, and then one for a type of page."""
    where = "/".join(page.parts)
    collection = next((part[1:] for part in page.parts[:-1] if part[0] == "_"), "pages")
    types = ("", collection, "posts") if page.is_post else ("", collection)
    found = []
    for default in _tables(page.settings().get("defaults")):
        [scope] = _tables(default.get("scope"))[:1] or [{}]
        path, kind = str(scope.get("path", "")).strip("/"), scope.get("type", "")
        if kind in types and fnmatchcase(where, f"{path}*"):
            found += [((len(path), bool(kind)), table) for table in _tables(default.get("values"))]
    return (values for _, values in sorted(found, key=lambda pair: pair[0]))


def _hugo_cascade(page: Page) -> Iterator[dict[str, Any]]:
    """The nearest section's cascade wins, and of one section's the first."""
    where = "/" + "/".join(page.parts[1:]).lower()
    for data in (page.settings(), *(data_in(folder / "_index.md") for folder in page.folders())):
        for cascade in reversed(_tables(data.get("cascade"))):
            [target] = _tables(cascade.get("_target") or cascade.get("target"))[:1] or [{}]
            path, kind = str(target.get("path", "*")).lower(), str(target.get("kind", "page"))
            matches = any(fnmatchcase(own, path) for own in (where, where.rpartition(".")[0]))
            if matches and ("page" in kind or "*" in kind):
                yield from (*_tables(cascade.get("params")), cascade)


def _eleventy_directory_data(page: Page) -> Iterator[dict[str, Any]]:
    """Its `tags` name the collection, and a post's own are added to them."""
    for folder in page.folders():
        for ending in ("json", "11tydata.json"):
            data = data_in(folder / f"{folder.name}.{ending}")
            yield {name: value for name, value in data.items() if name != "tags"}


_INHERITANCE = {
    JEKYLL.name: _jekyll_defaults,
    HUGO.name: _hugo_cascade,
    ELEVENTY.name: _eleventy_directory_data,
}
