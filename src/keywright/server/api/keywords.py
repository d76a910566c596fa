"""Looking through the vocabulary, and tidying it."""

from dataclasses import dataclass

from keywright.model import Decision, Keyword, Proposal
from keywright.server.api.shapes import PROJECT, Editor, Limit
from keywright.server.parameters import Changed, Named, router

routes = router(f"{PROJECT}/keywords", "Vocabulary")


@dataclass(frozen=True)
class Renaming:
    keyword: str
    name: str


@dataclass(frozen=True)
class Merging:
    keywords: list[str]
    into: str


@dataclass(frozen=True)
class Blocking:
    keywords: list[str]


@routes.get("")
def list_keywords(
    project: Named, search: str = "", blocked: bool = False, limit: Limit = 100
) -> list[Keyword]:
    """The most used first: those with `search` in a name, and with `blocked` only blocked ones."""
    if blocked:
        return [keyword for keyword in project.model.keywords(search) if keyword.blocked][:limit]
    return project.model.keywords(search, limit)


@routes.get("/completions")
def complete_keyword(project: Named, typed: str, limit: Limit = 10) -> list[Keyword]:
    """The keywords that an editor may be typing."""
    return project.model.complete(typed, limit)


@routes.get("/proposals")
def propose_merges(project: Named) -> list[Proposal]:
    """Pairs of keywords that are probably one."""
    return project.model.propose_merges()


@routes.post("/rename")
def rename_keyword(project: Changed, edit: Renaming, editor: Editor = "") -> Decision:
    """The old name stays as a synonym."""
    return project.model.rename(edit.keyword, edit.name, editor=editor)


@routes.post("/merge")
def merge_keywords(project: Changed, edit: Merging, editor: Editor = "") -> Decision:
    """Make keywords synonyms of another, which takes over their documents."""
    return project.model.merge(*edit.keywords, into=edit.into, editor=editor)


@routes.post("/block")
def block_keywords(project: Changed, edit: Blocking, editor: Editor = "") -> Decision:
    """Never suggest these keywords or phrases."""
    return project.model.block(*edit.keywords, editor=editor)


@routes.post("/unblock")
def unblock_keywords(project: Changed, edit: Blocking, editor: Editor = "") -> Decision:
    return project.model.unblock(*edit.keywords, editor=editor)
