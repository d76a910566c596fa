"""`keywright history`: the decisions made in a model."""

from typing import Annotated

from cyclopts import Parameter

from keywright.cli.document_names import id_named
from keywright.cli.listing import Limit, show_list
from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.cli.result_table import heading
from keywright.cli.terminal import say
from keywright.model import Decision, Model
from keywright.store.history import Action


def history(
    *,
    model: ModelFolder,
    document: str | None = None,
    editor: str | None = None,
    action: Action | None = None,
    search: Annotated[str, Parameter(show_default=False)] = "",
    limit: Limit = None,
    output: Output = OUTPUT,
) -> None:
    """List the decisions made in a model, the newest first.

    Parameters
    ----------
    document
        Only those on the document with this id or file.
    editor
        Only those by this editor.
    action
        Only those of this kind.
    search
        Only those with these words in their title, source or keywords.
    """
    with Model.open(model) as opened:
        document = document and id_named(opened, document)
        decisions = opened.history(
            limit, document=document, editor=editor, action=action, search=search
        )
    rows = (
        {
            "number": decision.number,
            "time": f"{decision.time.astimezone():%Y-%m-%d %H:%M}",
            "editor": decision.editor,
            "state": "undone" * decision.undone,
            "decision": told(decision, decision.title),
        }
        for decision in decisions
    )
    show_list(decisions, rows, output, model)
    if not decisions:
        say("No decisions found.")


def told(decision: Decision, title: str = "") -> str:
    """What was decided, in a line. `title` is that of a reviewed document."""
    if decision.action == "review":
        verdicts = [f"+{keyword}" for keyword in decision.keywords]
        verdicts += [f"-{keyword}" for keyword in decision.rejected]
        verdicts += [f"category {decision.category}"] if decision.category else []
        verdicts += ["withdrawn"] * decision.withdrawn
        return f"{heading(decision.document or '', title)}: {', '.join(verdicts) or 'no keywords'}"
    if decision.action == "import":
        counts = (f"{count:,} {what.replace('_', ' ')}" for what, count in decision.counts.items())
        return f"{f'import {decision.source}'.strip()}: {', '.join(counts)}"
    if decision.action == "decline":
        return f"keep {', '.join(decision.keywords)} apart from {decision.target}"
    target = {"rename": f" to {decision.target}", "merge": f" into {decision.target}"}
    return f"{decision.action} {', '.join(decision.keywords)}{target.get(decision.action, '')}"
