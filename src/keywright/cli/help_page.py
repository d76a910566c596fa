"""Help pages, and the messages for a command that was typed wrongly."""

from typing import Any

from cyclopts import CycloptsError, MissingArgumentError


class HelpPage:
    """The usual layout less what says nothing. It is loaded only when help is asked for."""

    def __call__(self, console: Any, options: Any, panel: Any) -> None:
        from cyclopts.help import DefaultFormatter

        entries = [
            entry.copy(default=None) if entry.default in ("False", "[]") else entry
            for entry in panel.entries
        ]
        DefaultFormatter()(console, options, panel.copy(entries=entries))

    def render_usage(self, console: Any, options: Any, usage: Any) -> None:
        """Print the usage line, with the arguments under the names that the manual gives them."""
        line = str(usage).removeprefix("Usage: ")
        line = line.replace("[ARGS]", "[INPUT...]").replace("[ARGS...]", "[NUMBER...]")
        console.print(f"Usage: {line}", markup=False, highlight=False)


def complaint(error: CycloptsError) -> str:
    """What to tell the user of a command line that could not be parsed."""
    problem = str(error)
    if isinstance(error, MissingArgumentError) and error.argument:
        name = error.argument.name.removesuffix("...")
        problem = f"{name} needs a value." if error.keyword else f"{name} is missing."
    command = " ".join(["keywright", *(error.command_chain or ()), "--help"])
    return f"{problem} See `{command}`."
