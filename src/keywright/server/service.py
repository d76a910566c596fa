"""What is being served: the open models, and who may do what with them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from keywright.errors import InputError
from keywright.model import Model
from keywright.server.gathering import Gathering
from keywright.server.jobs import Job, rank, refit
from keywright.server.presence import Presence
from keywright.server.proposing import Proposals
from keywright.server.reviewing import Reviews
from keywright.server.wordpress import SiteQueue


class Project:
    """One model under the name of its folder, with its queue, its editors and its long jobs."""

    def __init__(self, model: Model, unpublished: bool = False) -> None:
        self.name = model.path.name
        self.model = model
        self.unpublished = unpublished
        """Whether the owner lets clients see the archive's unpublished documents."""
        self.reviews = Reviews(model)
        self.proposals = Proposals(model, self.reviews.database, unpublished)
        self.refit = Job(refit, model.path)
        self.ranking = Job(rank, model.path)
        self.presence = Presence()
        self.gathering = Gathering(self)
        self.site: SiteQueue | None = None
        self._trained = False

    def is_trained(self) -> bool:
        """Whether the model knows any keyword. It is not asked again once it does."""
        self._trained = self._trained or bool(self.model.keywords(limit=1))
        return self._trained

    def close(self) -> None:
        """Stop its work in the background, and close its queue."""
        self.refit.stop()
        self.ranking.stop()
        self.reviews.close()


@dataclass(frozen=True)
class Service:
    """The models that one server has open, by name, and what it allows."""

    projects: dict[str, Project]
    external: Model | None = None
    """The outside collection, for readers' interests."""
    token: str = ""
    read_only: bool = False

    @classmethod
    @contextmanager
    def open(
        cls,
        folders: Sequence[Path],
        *,
        external: Path | None = None,
        site: str = "",
        token: str = "",
        read_only: bool = False,
        unpublished: bool = False,
        create: bool = False,
    ) -> Iterator[Self]:
        """The service for these model folders, for the length of a block."""
        if site and len(folders) > 1:
            raise InputError("a site goes with one model", hint="Start a server for each.")
        with ExitStack() as opened:
            projects: dict[str, Project] = {}
            for folder in folders:
                model = opened.enter_context(Model.open(folder, create))
                if model.path.name in projects:
                    problem = f"two models are called {model.path.name!r}"
                    raise InputError(problem, hint="Give their folders different names.")
                project = opened.enter_context(closing(Project(model, unpublished)))
                project.site = SiteQueue(site, project.reviews, unpublished) if site else None
                projects[project.name] = project
            outside = opened.enter_context(Model.open(external)) if external else None
            yield cls(projects, outside, token, read_only)

    def warm_up(self) -> None:
        """Load what a first request would otherwise wait for."""
        for project in self.projects.values():
            project.model.suggest("Keywords for a first text, 第一篇文章的关键词")
            project.is_trained()
