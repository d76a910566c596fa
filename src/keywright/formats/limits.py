"""How much a file may ask of us. Each limit is far above what real files need."""

from keywright.errors import InputError

MB = 1_000_000

LARGEST_PIECE = 256 * MB
"""For what must be held in memory at once: a line, or a file that is not streamed."""
DEEPEST_HTML = 4096
"""Old pages leave hundreds of tags unclosed. Other formats' parsers have limits of their own."""
DEEPEST_JSON = 1024
MOST_CELLS = 100_000_000
"""For the rectangle that a sheet's cells span."""
SPARE_CELLS = 5_000_000
"""For the blanks in that rectangle, beyond twenty for each cell that is filled."""
MOST_MEMBERS = 1_000_000
"""For the files in an archive."""


def allowance(packed: int) -> int:
    """How far a file may unpack: to 200 MB or 100 times its size, which no prose needs."""
    return max(200 * MB, 100 * packed)


def check_unpacked(unpacked: int, allowed: int, file: str) -> None:
    """Refuse a file that has unpacked to more bytes than it is allowed."""
    if unpacked > allowed:
        raise InputError(
            f"it unpacks to more than {allowed / MB:,.0f} MB",
            file=file,
            hint="If you trust it, unpack it yourself and give the unpacked files.",
        )


def check_piece(size: int, file: str) -> None:
    """Refuse a file of which more than `LARGEST_PIECE` bytes would be held at once."""
    if size > LARGEST_PIECE:
        raise InputError(
            f"more than {LARGEST_PIECE // MB} MB would have to be read in one piece",
            file=file,
            hint="Split it, or save it as JSON Lines, CSV or XML, which may be of any size.",
        )


def too_deep(file: str, place: str = "") -> InputError:
    """The error for a file that is nested deeper than can be read."""
    return InputError(
        "it is nested too many levels deep",
        file=file,
        place=place,
        hint="Flatten it, or export it again.",
    )
