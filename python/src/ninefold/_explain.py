"""Solutions step by step."""

import html
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, TypeAlias, Unpack

from . import _native
from ._batch import VerdictName
from ._options import Options, lasting, names, settings
from ._shapes import only

Ending: TypeAlias = Literal["solved", "stuck", "contradiction", "step-limit", "timed-out"]


class _Pictures:
    """Draws an explanation when it is asked to. A pickle holds the question, and the steps are taken again."""

    def __init__(
        self, board: _native.Board, options: dict[str, Any], crook: bool, techniques: str | None, max_steps: int | None
    ) -> None:
        self._question = board, options, crook, techniques, max_steps

    @cached_property
    def found(self) -> _native.Explanation:
        board, options, crook, techniques, max_steps = self._question
        return _native.Explanation(board, settings(options, Options), crook, techniques, max_steps)

    def svg(self, step: int) -> str:
        return self.found.svg(step)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._question


@dataclass(frozen=True)
class Step:
    """One step towards a solution. It prints as `text`, and a notebook draws it on the grid."""

    technique: str
    rating: float | None
    """On Sudoku Explainer's scale, for a classic 9x9."""
    text: str
    cells: list[str]
    """The cells of its pattern."""
    placements: list[tuple[str, int]]
    """The digits that it fills in, as in `("r1c2", 5)`."""
    eliminations: list[tuple[str, int]]
    """The candidates that it removes."""
    _draw: Callable[[], str] = field(repr=False, compare=False)

    def to_svg(self) -> str:
        """The grid with its candidates just before the step, and the step marked on it."""
        return self._draw()

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<p style="white-space:pre-line">{html.escape(self.text)}</p>{self.to_svg()}'


@dataclass(frozen=True, eq=False)
class Explanation:
    """The steps taken on one puzzle. It prints as a numbered list, and a notebook shows it with pictures."""

    verdict: VerdictName
    steps: list[Step] = field(repr=False)
    ending: Ending
    summary: str
    """The outcome in a sentence or two."""
    grid: Any
    """The digits filled in by the end, in the kind that the puzzle came as."""
    _pictures: _Pictures = field(repr=False)
    _remark: str = field(repr=False)
    unread: tuple[str, ...] = ()
    """What may be a rule, but was left out."""

    def to_html(self, title: str = "Sudoku, step by step") -> str:
        """One self-contained page with a picture for each step."""
        return self._pictures.found.html(title)

    def __str__(self) -> str:
        numbered = (f"{number:3}. {step.text}".replace("\n", "\n     ") for number, step in enumerate(self.steps, 1))
        return "\n".join([self._remark, *(f"unread: {what}" for what in self.unread), *numbered, self.summary])

    def _repr_html_(self) -> str:
        return framed(self.to_html())


def framed(page: str) -> str:
    """A whole page for a notebook, in a frame that keeps its styles to itself."""
    return f'<iframe sandbox srcdoc="{html.escape(page)}" style="width:100%;height:40em;border:0"></iframe>'


def explain(
    puzzle: object,
    *,
    method: Literal["ladder", "crook"] = "ladder",
    techniques: str | Iterable[str] | None = None,
    max_steps: int | None = None,
    **options: Unpack[Options],
) -> Explanation:
    """The steps that a person would take on one puzzle. Raises `ValueError` if it has no solution.

    `ladder` takes each step from the simplest technique that has one, and `crook` follows Crook's algorithm with its
    guesses. `techniques` limits the ladder to names such as `x-wing` or groups such as `singles`. Steps that rely on
    uniqueness are used only once the puzzle is verified unique. The techniques need square grids, which may overlap,
    with the digits 1 to n and no extra cells; any other board raises `ValueError` too.

    >>> explain("1..4..1..3..4..3").ending
    'solved'
    """
    if method not in ("ladder", "crook"):
        raise ValueError(f"method must be 'ladder' or 'crook', not {method!r}")
    if method == "crook" and techniques is not None:
        raise ValueError("techniques cannot be chosen for Crook's algorithm, which has rules of its own")
    if max_steps is not None and max_steps < 0:
        raise ValueError("max_steps must be 0 or more")
    given, keywords = only(puzzle, options), lasting(options)
    board = _native.Board(given.rows, settings(keywords, Options))
    listed = None if techniques is None else ",".join(names(techniques))
    pictures = _Pictures(board, keywords, method == "crook", listed, max_steps)
    found = pictures.found
    steps = [Step(**fields, _draw=partial(pictures.svg, at)) for at, fields in enumerate(found.steps())]
    grid, unread = given.grid(found.grid), tuple(board.unread)
    return Explanation(found.verdict, steps, found.ending(), found.summary, grid, pictures, found.remark, unread)
