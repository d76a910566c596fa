"""`keywright serve`: the review desk and the HTTP service."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from keywright.cli.model_options import MODEL
from keywright.cli.terminal import say


def serve(
    *,
    model: Annotated[list[Path], MODEL],
    host: str = "127.0.0.1",
    port: int = 8000,
    token: Annotated[str, Parameter(env_var="KEYWRIGHT_TOKEN", show_default=False)] = "",
    external: Path | None = None,
    site: str = "",
    read_only: bool = False,
    unpublished: bool = False,
    create: bool = False,
    browser: bool = False,
) -> None:
    """Serve models to editors in a browser, and to other programs over HTTP.

    Parameters
    ----------
    model
        A model's folder. Repeat it to serve several, each under its folder's name.
    host
        The address to listen on. Any but loopback needs a token.
    port
        The port to listen on; 0 takes a free one.
    token
        A secret that every client must send.
    external
        A model that serves as the outside collection for readers' interests.
    site
        A WordPress site, as https://USER@example.org, whose untagged posts the desk can review.
    read_only
        Refuse every request that would change a model.
    unpublished
        Let clients see the archive's drafts and private posts, and their keywords.
    create
        Start an empty model where the folder is missing.
    browser
        Open the desk in a browser.
    """
    from keywright.server import Service, create_app, listening

    listening.check_exposure(host, token)
    with (
        listening.listen(host, port) as listener,
        Service.open(
            model,
            external=external,
            site=site,
            token=token,
            read_only=read_only,
            unpublished=unpublished,
            create=create,
        ) as service,
    ):
        service.warm_up()
        server, url = listening.server_for(create_app(service)), listening.address(listener)
        say(f"Serving {', '.join(service.projects)}. Press Ctrl-C to stop.")
        say(f"  The desk     {url}\n  API docs     {url}docs\n  Annif's API  {url}v1/")
        if browser:
            _open_browser(url)
        server.run([listener])


def _open_browser(url: str) -> None:
    """From a thread, since a browser in the terminal holds its caller until it quits."""
    import threading
    import webbrowser

    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
