"""`keywright related`: each document's related posts, also as a data file for a static site."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from keywright.cli.inputs import READING, Inputs, Reading, read_inputs
from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.cli.progress import tracked
from keywright.cli.ranking import FROM_0_TO_1, FROM_1, Ranking
from keywright.cli.result_table import heading
from keywright.cli.running import show_job
from keywright.cli.terminal import counted, first_few, one_line, say
from keywright.formats.site_data import write_site_data
from keywright.model import Model
from keywright.readers.related.posts import related_many
from keywright.readers.results import RelatedPosts
from keywright.store.relocation import vanished


@Parameter(name="*", group="Ranking")
@dataclass(frozen=True, kw_only=True)
class PostRanking(Ranking):
    """How many posts to give, and where the work runs."""

    limit: Annotated[int, FROM_1] = 5
    """The most posts to give for a document."""
    threshold: Annotated[float, FROM_0_TO_1] = 0.0
    """Leave out posts whose cosine is below this, from 0 to 1."""


_RANKING = PostRanking()


def related(
    inputs: Inputs,
    /,
    *,
    model: ModelFolder,
    ranking: PostRanking = _RANKING,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """List each document's related posts in the model's archive.

    An output file that ends in .json is a data file for a Hugo or Jekyll template.
    """
    documents = read_inputs(inputs, reading)
    with Model.open(model) as opened:
        gone: list[str] = []
        if folders := list(filter(Path.is_dir, map(Path, inputs))):
            posts = list(documents)
            documents, gone = iter(posts), vanished(opened.documents(), folders, posts)
        if gone:
            say(f"Left out {counted(len(gone), 'post')} whose file is gone: {first_few(gone)}.")
        job = partial(
            related_many,
            model=opened,
            limit=ranking.limit,
            threshold=ranking.threshold,
            without=gone,
        )
        if output.format or not output.file or output.file.suffix.lower() != ".json":
            show_job(job, documents, ranking, output, [*inputs, model], _table)
            return
        results = job(documents, jobs=ranking.jobs, scheduler=ranking.scheduler)
        with output.stream([*inputs, model]) as stream:
            write_site_data(tracked(results, "Documents"), stream)


def _table(result: RelatedPosts, title: str) -> str:
    lines = [heading(result.path or result.id, title)]
    for post in result.related:
        lines.append(f"  {post.score:.2f}  {heading(post.path or post.id, post.title)}")
        lines += [f"          {one_line(post.url)}"] * (post.url not in ("", post.id))
    return "\n".join(lines if result.related else [*lines, "  (nothing related)"]) + "\n"
