"""The table of commands, and what happens around any one of them."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Group, Parameter

from keywright import __version__
from keywright.cli.help_page import HelpPage, complaint
from keywright.cli.terminal import Sayer, say
from keywright.errors import KeywrightError

# Command `x` is `x` in `keywright.cli.x`, which is imported only when it is run.
COMMANDS = {
    "Find keywords": {
        "demo": "See it work on a small sample archive.",
        "extract": "Find the keyphrases of texts, with no archive.",
        "train": "Add tagged documents to a model's archive, and learn from them.",
        "suggest": "Suggest keywords as the archive's editors would give them.",
        "interests": "Find what an article's readers care about.",
        "related": "List each document's related posts.",
        "overview": "Tell what a whole book or site is about, and what its readers want.",
        "learn": "Teach a model which keywords editors accepted and rejected.",
        "evaluate": "Measure how good the suggestions are.",
    },
    "Files and the service": {
        "convert": "Show how files are understood, as JSON Lines.",
        "tag": "Write suggested keywords into files or a WordPress site.",
        "serve": "Serve a model to editors and to other programs.",
    },
    "Look after a model": {
        "info": "Describe a model and its archive.",
        "keywords": "List and tidy the archive's keywords.",
        "audit": "Find keywords in the archive that look missing or wrong.",
        "history": "List the changes made to a model.",
        "undo": "Take back a change.",
        "remove": "Remove documents from the archive.",
        "export": "Write out the archive.",
    },
}


def build_app(chosen: Sequence[str] = ()) -> App:
    """A `chosen` command has its docstring for help, and the others need not be imported."""
    app = App(
        name="keywright",
        help="Keywords as your editors would give them, in Chinese and English.",
        version=f"keywright {__version__}",
        default_parameter=Parameter(negative=()),
        help_formatter=HelpPage(),
        exit_on_error=False,
        print_error=False,
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for position, (heading, commands) in enumerate(COMMANDS.items()):
        group = Group(heading, sort_key=position)
        for rank, (name, summary) in enumerate(commands.items()):
            target = f"keywright.cli.{name}:{name}"
            brief = None if name in chosen else summary
            app.command(target, name=name, help=brief, group=group, sort_key=rank)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. It returns if all went well, and exits with a status if not."""
    # Documents and results are many and hold no cycles, and looking for some is slow.
    # Starting makes over 100,000 objects, none of which is worth a look either.
    gc.set_threshold(300_000, 20, 100)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.lastResort = Sayer(logging.WARNING)
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        status = build_app(arguments[:1])(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    except CycloptsError as error:
        say(f"Error: {complaint(error)}")
        status = 1
    except KeywrightError as error:
        say(f"Error: {error}")
        status = 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(f"Error: {where}{error.strerror or error}")
        status = 1
    if isinstance(status, int) and status:
        raise SystemExit(status)
