"""`keywright demo`: a short tour on the sample archive."""

import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from keywright import sample
from keywright.cli.progress import progress_bar
from keywright.cli.terminal import padded, say
from keywright.model import Model
from keywright.records import Document, Result, Suggestion

_WIDTH = 100
_KEYWORDS = 5
_COMMANDS = (
    "demo --save .   # writes the sample files used below",
    "train archive.jsonl --model my-model",
    "suggest new.jsonl --model my-model --explain",
    "extract article.txt",
    "interests article.txt --comments comments.txt",
    "evaluate --model my-model --output report.html",
    "serve --model my-model",
)


def demo(*, save: Path | None = None, serve: bool = False, port: int = 8000) -> None:
    """See Keywright work on a small sample archive in Chinese and English.

    Parameters
    ----------
    save
        Write the sample's files into this folder, to try the other commands on.
    serve
        Serve the sample to a browser. Decisions on it last until the service stops.
    port
        The port to serve on; 0 takes a free one.
    """
    if save:
        sample.save(save)
        say(f"Saved {', '.join(sample.FILES)} in {save}")
    if serve:
        _serve(port)
    elif not save:
        with _trained() as model:
            _Tour(model).give()


def _serve(port: int) -> None:
    from keywright.cli.serve import serve
    from keywright.server.reviewing import Reviews

    # Being terminated would otherwise skip the removal of the temporary folder.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    with _trained() as model:
        with closing(Reviews(model)) as reviews:
            reviews.add(list(sample.new_documents()), "new.jsonl")
        serve(model=[model.path], port=port)


@contextmanager
def _trained() -> Iterator[Model]:
    with (
        tempfile.TemporaryDirectory(prefix="keywright-demo-") as folder,
        Model.open(Path(folder) / "sample", create=True) as model,
    ):
        with progress_bar() as progress:
            model.train(sample.archive(), progress=progress)
        yield model


class _Tour:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.new = {document.id: document for document in sample.new_documents()}
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.console.width = min(self.console.width, _WIDTH)

    def give(self) -> None:
        info = self.model.info()
        self.console.print(
            f"Trained on a sample of {info.documents} tagged documents in Chinese and English."
        )
        steps = {
            "Suggest keywords as the archive's editors would": self.suggest,
            "Learn at once from an editor's decision": self.learn,
            "Extract keyphrases, with no archive": self.extract,
            "Find what readers care about, from an article and its comments": self.interests,
            "Do the same on your own files": self.own_files,
        }
        for number, (heading, step) in enumerate(steps.items(), 1):
            self.console.print(f"\n{number}. {heading}", style="bold")
            step()

    def suggest(self) -> None:
        self.line("A score is the chance that an editor accepts the keyword.", "dim")
        for document in (self.new["kimchi"], self.new["zh-venus"]):
            result = self.model.suggest(document, limit=_KEYWORDS, explain=True)
            self.console.print()
            self.line(Text.assemble((document.title, "bold"), f"  (category: {result.category})"))
            self.line(document.text, "dim")
            for suggestion in result:
                self.line(_explained(suggestion))

    def learn(self) -> None:
        reviewed, following = self.new["passkeys"], self.new["lost-phone"]
        accepted, rejected = ("cybersecurity", "authentication", "passwordless"), ("passwords",)
        before = self.model.suggest(following, limit=3)
        self.model.learn(replace(reviewed, keywords=accepted, rejected=rejected))
        self.line(
            f"On “{reviewed.title}” an editor rejects “{rejected[0]}” and types in "
            f"“{accepted[-1]}”. With no retraining, the next item, “{following.title}”, gets:"
        )
        self.line(_listed("before", before))
        self.line(_listed("after", self.model.suggest(following, limit=3)))

    def extract(self) -> None:
        from keywright.extraction import extract

        for document in (self.new["saturn"], self.new["zh-lead-type"]):
            self.titled(document, extract(document, limit=_KEYWORDS))

    def interests(self) -> None:
        from keywright.readers import interests

        for document in (self.new["kimchi"], self.new["zh-oolong"]):
            self.titled(document, interests(document, model=self.model, limit=_KEYWORDS))

    def own_files(self) -> None:
        for command in _COMMANDS:
            self.console.print(f"   keywright {command}", soft_wrap=True)

    def titled(self, document: Document, result: Result) -> None:
        keywords = ", ".join(suggestion.keyword for suggestion in result)
        self.line(Text.assemble((f"{document.title}: ", "bold"), (keywords, "cyan")))

    def line(self, text: Text | str, style: str = "") -> None:
        self.console.print(Padding(text, (0, 0, 0, 3), expand=False), style=style)


def _explained(suggestion: Suggestion) -> Text:
    kind = "known, in the text" if suggestion.spans else "known, not in the text"
    words = ", ".join(suggestion.why.words[:3]) if suggestion.known and suggestion.why else ""
    return Text.assemble(
        f"{suggestion.score:.2f}  ",
        (padded(suggestion.keyword, 14), "cyan"),
        f" {kind if suggestion.known else 'new to the archive':23}",
        (f" why: {words}" if words else "", "dim"),
    )


def _listed(label: str, result: Result) -> Text:
    scored = (Text.assemble((s.keyword, "cyan"), f" {s.score:.2f}") for s in result)
    return Text(f"{label:8}") + Text(", ").join(scored)
