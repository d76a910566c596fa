"""The files that a site's generator keeps off the site, whatever their own front matter says."""

import re
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from keywright.formats.generators import DOCUSAURUS, HEXO, HUGO, JEKYLL, MKDOCS, Page, data_in
from keywright.formats.statuses import is_no

# Where Obsidian's own plug-in and Templater name their folders.
_TEMPLATE_SETTINGS = {
    "templates.json": "folder",
    "plugins/templater-obsidian/data.json": "templates_folder",
}


def is_excluded(page: Page) -> bool:
    """Whether its place, or a setting of its site, keeps it from being published."""
    if "_drafts" in page.parts or page.is_resource or is_vault_tool(page):
        return True
    if page.generator.hides_underscored and page.path.name.startswith("_"):
        return True
    rule = _RULES.get(page.generator.name)
    return bool(page.root and rule and rule(page))


def is_vault_tool(page: Page) -> bool:
    """Whether Obsidian keeps it as a drawing, or as a template, whose tags new notes would get."""
    if page.vault is None:
        return False
    settings = page.vault / ".obsidian"
    folders = (data_in(settings / file).get(name) for file, name in _TEMPLATE_SETTINGS.items())
    named = (str(folder or "").strip("/") for folder in folders)
    is_template = any(name and page.path.is_relative_to(page.vault / name) for name in named)
    return is_template or page.path.name.endswith(".excalidraw.md")


def _texts(value: Any) -> list[str]:
    listed = value if isinstance(value, list) else [value]
    return [entry for entry in listed if entry and isinstance(entry, str)]


def _is_on(value: Any) -> bool:
    return bool(value) and not is_no(value)


def _underscored(page: Page) -> set[str]:
    return {folder for folder in page.parts[:-1] if folder.startswith("_")} - {"_posts"}


def _by_jekyll(page: Page) -> bool:
    """`exclude`, and a folder with `_` that is neither included nor a collection with pages."""
    settings = page.settings()
    source = str(settings.get("source", "")).strip("./")
    where = "/".join(page.parts).removeprefix(f"{source}/")
    included, collections = _texts(settings.get("include")), settings.get("collections")
    built = {*f"{source}/{settings.get('collections_dir', '')}/{'/'.join(included)}".split("/")}
    for name, options in collections.items() if isinstance(collections, dict) else ():
        if isinstance(options, dict) and _is_on(options.get("output")):
            built.add(f"_{name}")

    def among(patterns: list[str]) -> bool:
        return any(fnmatchcase(where, f"{pattern.lstrip('/')}*") for pattern in patterns)

    hidden = bool(_underscored(page) - built) or among(_texts(settings.get("exclude")))
    return hidden and where not in included


def _by_hugo(page: Page) -> bool:
    """`ignoreFiles`, and a section that is a draft, of which Hugo long built no page."""
    settings = {name.lower(): value for name, value in page.settings().items()}
    for pattern in _texts(settings.get("ignorefiles")):
        with suppress(re.error):  # Go's syntax is not quite Python's.
            if re.search(pattern, page.path.as_posix()):
                return True
    sections = page.folders()[1:]
    return any(_is_on(data_in(folder / "_index.md").get("draft")) for folder in sections)


def _by_mkdocs(page: Page) -> bool:
    """`draft_docs` and `exclude_docs`, which are written as a `.gitignore` is."""
    settings = page.settings()
    top = f"{str(settings.get('docs_dir', 'docs')).strip('./')}/"
    where = "/" + "/".join(page.parts).removeprefix(top)
    return any(_ignores(settings.get(name), where) for name in ("draft_docs", "exclude_docs"))


def _ignores(patterns: Any, where: str) -> bool:
    """The last line that matches decides. One with a slash before its end counts from the top."""
    ignored = False
    for line in "\n".join(_texts(patterns)).splitlines():
        rule = re.sub(r"(^|\s)#.*", "", line).strip()
        name = rule.removeprefix("!").removeprefix("**/").rstrip("/")
        pattern = f"/{name.lstrip('/')}" if "/" in name and "**/" not in rule else f"*/{name}"
        if name and (fnmatchcase(where, pattern) or fnmatchcase(where, f"{pattern}/*")):
            ignored = not rule.startswith("!")
    return ignored


_RULES: dict[str, Callable[[Page], object]] = {
    JEKYLL.name: _by_jekyll,
    HUGO.name: _by_hugo,
    MKDOCS.name: _by_mkdocs,
    HEXO.name: _underscored,
    DOCUSAURUS.name: _underscored,
}
