"""`keywright keywords`: list and tidy a model's vocabulary."""

from typing import Annotated

from cyclopts import App, Parameter

from keywright.cli.history import told
from keywright.cli.listing import Limit, show_list
from keywright.cli.model_options import Editor, ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.cli.terminal import one_line, say
from keywright.model import Decision, Model
from keywright.model.thesaurus import translated

keywords = App(name="keywords", help="List and tidy the archive's keywords.")

KeywordNames = Annotated[
    list[str], Parameter(name="KEYWORD...", help="One or more, each by any name.")
]


@keywords.default
@keywords.command(name="list")
def list_keywords(
    *,
    model: ModelFolder,
    search: Annotated[str, Parameter(show_default=False)] = "",
    blocked: bool = False,
    label_language: str | None = None,
    limit: Limit = None,
    output: Output = OUTPUT,
) -> None:
    """List the keywords with their counts, the most used first.

    Parameters
    ----------
    search
        Only those with this text in a name, or with this URI. Exact matches come first.
    blocked
        Only the blocked ones.
    label_language
        Give the keywords in this language, where the vocabulary has a label in it.
    """
    with Model.open(model) as opened:
        found = opened.keywords(search, limit, blocked=blocked)
        if label_language:
            found = translated(opened.vocabulary(), found, label_language)
    rows = (
        {
            "documents": keyword.documents,
            "rejected": keyword.rejections,
            "keyword": keyword.label,
            "state": "blocked" * keyword.blocked,
            "matched": keyword.matched,
            "synonyms": "; ".join(keyword.synonyms),
        }
        for keyword in found
    )
    show_list(found, rows, output, model)
    if not found:
        say("No keywords found.")


@keywords.command
def documents(
    keyword: str, /, *, model: ModelFolder, limit: Limit = None, output: Output = OUTPUT
) -> None:
    """List the documents that carry a keyword.

    Parameters
    ----------
    keyword
        By any of its names.
    """
    with Model.open(model) as opened:
        found = opened.carrying(keyword, limit)
    show_list(found, ({"id": each.id, "title": each.title} for each in found), output, model)
    if not found:
        say("No document carries that keyword.")


@keywords.command
def propose(*, model: ModelFolder, output: Output = OUTPUT) -> None:
    """Propose merges: plurals, spellings, scripts, abbreviations, and keywords used alike."""
    with Model.open(model) as opened:
        proposals = opened.propose_merges()
    rows = (
        {
            "merge": f"{proposal.keyword} ({proposal.documents:,})",
            "into": f"{proposal.into} ({proposal.into_documents:,})",
            "cause": proposal.cause,
        }
        for proposal in proposals
    )
    show_list(proposals, rows, output, model)
    if not proposals:
        say("No keywords look like the same one.")


@keywords.command
def rename(keyword: str, name: str, /, *, model: ModelFolder, editor: Editor = "") -> None:
    """Give a keyword another name. The old one stays as a synonym.

    Parameters
    ----------
    keyword
        The keyword as it is now.
    name
        Its new name.
    """
    with Model.open(model) as opened:
        _confirm(opened.rename(keyword, name, editor=editor))


@keywords.command
def merge(sources: KeywordNames, /, *, into: str, model: ModelFolder, editor: Editor = "") -> None:
    """Merge keywords into another. Their names stay as its synonyms.

    Parameters
    ----------
    into
        The keyword that stays.
    """
    with Model.open(model) as opened:
        _confirm(opened.merge(*sources, into=into, editor=editor))


@keywords.command
def decline(keyword: str, /, *, into: str, model: ModelFolder, editor: Editor = "") -> None:
    """Keep two keywords apart, so that their merge is proposed no more.

    Parameters
    ----------
    keyword
        The keyword that was proposed for merging.
    into
        The one that it would have gone into.
    """
    with Model.open(model) as opened:
        _confirm(opened.decline(keyword, into, editor=editor))


@keywords.command
def block(unwanted: KeywordNames, /, *, model: ModelFolder, editor: Editor = "") -> None:
    """Never suggest these keywords or phrases."""
    with Model.open(model) as opened:
        _confirm(opened.block(*unwanted, editor=editor))


@keywords.command
def unblock(wanted: KeywordNames, /, *, model: ModelFolder, editor: Editor = "") -> None:
    """Let blocked keywords be suggested again."""
    with Model.open(model) as opened:
        _confirm(opened.unblock(*wanted, editor=editor))


def _confirm(decision: Decision) -> None:
    say(f"Saved decision {decision.number}: {one_line(told(decision))}.")
