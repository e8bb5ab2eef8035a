"""Books to print."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Unpack

from . import _native
from ._explain import framed
from ._options import BookOptions, names, settings
from ._sets import pieces
from ._warn import warn

_MOST_ON_A_PAGE = 12


class _Press:
    """Makes the PDF when it is asked for. A pickle holds the outcome."""

    def __init__(self, book: _native.Book) -> None:
        self._book = book

    @cached_property
    def pdf(self) -> bytes | str:
        """The file, or why there can be none."""
        try:
            return self._book.pdf()
        except ValueError as error:
            return str(error)

    def __getstate__(self) -> dict[str, Any]:
        return {"pdf": self.pdf}


@dataclass(frozen=True)
class Book:
    """Puzzles with their verified solutions at the back. A notebook shows the pages."""

    flaws: list[str]
    """The records that are not fit to print, each with its place and the reason. With any, there is no PDF."""
    _html: str = field(repr=False)
    _press: _Press = field(repr=False, compare=False)

    def to_html(self) -> str:
        """One self-contained page, which a browser prints as the book. With `flaws` it is a proof, to look at."""
        return self._html

    def to_pdf(self) -> bytes:
        """The same pages with their fonts embedded, ready for a printer.

        Raises `ValueError` if the book has `flaws`, for a character that the font lacks, and for type too small to
        print.
        """
        if self.flaws:
            more = f" There are {len(self.flaws)} flaws in all." if len(self.flaws) > 1 else ""
            raise ValueError(f"the book is not fit to print. {self.flaws[0]}{more}")
        if isinstance(pdf := self._press.pdf, str):
            raise ValueError(pdf)
        return pdf

    def _repr_html_(self) -> str:
        return framed(self._html)


def book(
    puzzles: object,
    *,
    title: str = "Sudoku",
    grades: str | None = None,
    sections: bool | str | Iterable[str] = False,
    order: str | Iterable[str] = (),
    trim: str | None = None,
    gutter: str | None = None,
    per_page: int | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """Makes a book of any set that `audit` takes, as `ninefold convert --to pdf` and `--to html` do.

    `grades` is the name of a column, `rating` or `none`; by default they are the set's own difficulty labels.
    `sections` is `"kind"`, `"grade"` or both, as in `"kind,grade"`; `True` is `"grade"`. `order` names the kinds and
    grades whose sections come first, as in `["6x6", "killer"]`. The other kinds follow as in the set, and the other
    grades from easy to hard.

    `trim` is a page size such as `6x9in` or `a5`, and `gutter` the room for the binding, such as `10mm`. A puzzle that
    is not verified within `timeout` is a flaw.

    >>> "Small ones" in book(["1..4..1..3..4..3"], title="Small ones", trim="6x9in").to_html()
    True
    """
    if per_page is not None and not 1 <= per_page <= _MOST_ON_A_PAGE:
        raise ValueError(f"per_page must be from 1 to {_MOST_ON_A_PAGE}")
    keys = names(sections) if isinstance(sections, Iterable) else ["grade"] if sections else []
    first = names(order)
    if first and not keys:
        raise ValueError("order= is that of the sections, so it needs sections=")
    chosen, given = settings(options, BookOptions), pieces(puzzles, "<puzzles>", options)
    if not given:
        raise ValueError("there is no puzzle to make a book of")
    design = {
        "title": title,
        "grades": grades,
        "sections": keys,
        "order": first,
        "trim": trim,
        "gutter": gutter,
        "per_page": per_page,
    }
    made = _native.Book(given, design, chosen)
    html = made.html()
    warn(made.flaws)
    return Book(made.flaws, html, _Press(made))
