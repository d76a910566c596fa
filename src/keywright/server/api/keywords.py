"""Looking through the vocabulary, and tidying it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Response

from keywright.model import Decision, Keyword, Proposal
from keywright.model.model import EditArguments
from keywright.records import Related
from keywright.server.api.shapes import PROJECT, Editor, Limit, Offset, Seen
from keywright.server.parameters import Changed, Named, router

routes = router(f"{PROJECT}/keywords", "Vocabulary")


@dataclass(frozen=True)
class NewName:
    """A keyword, and the name that it is to have."""

    keyword: str
    name: str


@dataclass(frozen=True)
class Merging:
    """Keywords that are to become synonyms of another."""

    keywords: list[str]
    into: str


@dataclass(frozen=True)
class Declining:
    """Two keywords that are to stay apart."""

    keyword: str
    into: str


@dataclass(frozen=True)
class Blocking:
    """Keywords to be blocked, or unblocked."""

    keywords: list[str]


def _name_revision(project: Named, response: Response) -> None:
    """In a header, since the answer is a bare list. An edit gives it back as `revision`."""
    response.headers["Keywright-Revision"] = str(project.model.revision())


async def _author(editor: Editor = "", revision: Seen = None) -> EditArguments:
    return {"editor": editor, "seen": revision}


Author = Annotated[EditArguments, Depends(_author)]


@routes.get("", dependencies=[Depends(_name_revision)])
def list_keywords(
    project: Named, search: str = "", blocked: bool = False, limit: Limit = 100
) -> list[Keyword]:
    """Those with `search` in a name or as URI, exact matches first and then the most used."""
    return project.model.keywords(search, limit, blocked=blocked, unpublished=project.unpublished)


@routes.get("/completions")
def complete_keyword(project: Named, typed: str, limit: Limit = 10) -> list[Keyword]:
    """The keywords that an editor may be typing."""
    return project.model.complete(typed, limit)


@routes.get("/documents")
def list_carriers(
    project: Named, keyword: str, limit: Limit = 100, offset: Offset = 0
) -> list[Related]:
    """The documents that carry a keyword."""
    return project.model.carrying(keyword, limit, offset, unpublished=project.unpublished)


@routes.get("/proposals", dependencies=[Depends(_name_revision)])
def propose_merges(project: Named) -> list[Proposal]:
    """Pairs of keywords that are probably one."""
    return project.proposals.current()


@routes.get("/declined")
def list_declined(project: Named) -> list[Decision]:
    """The merges that were declined. Undoing one restores its proposal."""
    return project.model.declined(unpublished=project.unpublished)


@routes.post("/rename")
def rename_keyword(project: Changed, edit: NewName, author: Author) -> Decision:
    """The old name stays as a synonym."""
    return project.model.rename(edit.keyword, edit.name, **author)


@routes.post("/merge")
def merge_keywords(project: Changed, edit: Merging, author: Author) -> Decision:
    """Make keywords synonyms of another, which takes over their documents."""
    return project.model.merge(*edit.keywords, into=edit.into, **author)


@routes.post("/decline")
def decline_merge(project: Changed, edit: Declining, author: Author) -> Decision:
    """Keep two keywords apart: their merge is proposed no more."""
    return project.model.decline(edit.keyword, edit.into, **author)


@routes.post("/block")
def block_keywords(project: Changed, edit: Blocking, author: Author) -> Decision:
    """Never suggest these keywords or phrases."""
    return project.model.block(*edit.keywords, **author)


@routes.post("/unblock")
def unblock_keywords(project: Changed, edit: Blocking, author: Author) -> Decision:
    """Let blocked keywords be suggested again."""
    return project.model.unblock(*edit.keywords, **author)
