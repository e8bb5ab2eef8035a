"""Books to print."""

from dataclasses import dataclass, field
from typing import Unpack

from . import _native
from ._explain import framed
from ._options import BookOptions, settings
from ._read import warn
from ._sets import pieces

_MOST_ON_A_PAGE = 12


@dataclass(frozen=True)
class Book:
    """Puzzles with their verified solutions at the back. A notebook shows the pages."""

    flaws: list[str]
    """The records that are not fit to print, each with its place and the reason. They draw warnings too."""
    _html: str = field(repr=False)

    def to_html(self) -> str:
        """One self-contained page, which a browser prints as the book."""
        return self._html

    def _repr_html_(self) -> str:
        return framed(self._html)


def book(
    puzzles: object,
    *,
    title: str = "Sudoku",
    grades: str | None = None,
    sections: bool = False,
    trim: str | None = None,
    gutter: str | None = None,
    per_page: int | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """Makes a book of any set that `audit` takes, as `ninefold convert --to html` does.

    `grades` is the name of a column, `rating` or `none`; by default they are the set's own difficulty labels.
    `sections` sorts the puzzles into a section for each grade. `trim` is a page size such as `6x9in` or `a5`, and
    `gutter` the room for the binding, such as `10mm`. A puzzle that is not verified within `timeout` is a flaw.

    >>> "Small ones" in book(["1..4..1..3..4..3"], title="Small ones", trim="6x9in").to_html()
    True
    """
    if per_page is not None and not 1 <= per_page <= _MOST_ON_A_PAGE:
        raise ValueError(f"per_page must be from 1 to {_MOST_ON_A_PAGE}")
    chosen, given = settings(options, BookOptions), pieces(puzzles, "<puzzles>", options)
    if not given:
        raise ValueError("there is no puzzle to make a book of")
    design = {
        "title": title,
        "grades": grades,
        "sections": sections,
        "trim": trim,
        "gutter": gutter,
        "per_page": per_page,
    }
    html, flaws = _native.book(given, design, chosen)
    warn(flaws)
    return Book(flaws, html)
