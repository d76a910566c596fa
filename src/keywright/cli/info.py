"""`keywright info`: a model in figures."""

from collections.abc import Iterator

from keywright.cli.listing import show_list
from keywright.cli.model_options import ModelFolder
from keywright.cli.output import OUTPUT, Output
from keywright.cli.terminal import first_few
from keywright.model import Info, Model

_CATEGORIES = 5


def info(*, model: ModelFolder, output: Output = OUTPUT) -> None:
    """Describe a model and its archive, and say whether a refit is worth it."""
    with Model.open(model) as opened:
        figures = opened.info()
    rows = ({"model": name, str(model): value} for name, value in _lines(figures) if value)
    show_list([figures], rows, output, model)


def _lines(figures: Info) -> Iterator[tuple[str, str]]:
    sizes = [f"{name} ({count:,})" for name, count in figures.categories.items()]
    yield "documents", f"{figures.documents:,}, of which {figures.tagged:,} have keywords"
    yield "keywords", f"{figures.keywords:,}"
    yield "blocked", f"{figures.blocked:,}" if figures.blocked else ""
    yield "terms", f"{figures.terms:,}" if figures.terms else ""
    yield "stop words", f"{figures.stop_words:,}" if figures.stop_words else ""
    yield "categories", f"{len(sizes):,}: {first_few(sizes, _CATEGORIES)}" if sizes else ""
    yield "decisions", f"{figures.decisions:,}"
    yield "fitted", f"{figures.fitted.astimezone():%Y-%m-%d %H:%M}" if figures.fitted else "not yet"
    yield "refit", figures.refit_advice and f"{figures.refit_advice} Run `keywright train`."
    yield "size", f"{figures.size / 1e6:,.1f} MB"
