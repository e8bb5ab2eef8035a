"""Solutions step by step."""

import html
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Unpack

from . import _native
from ._options import Options, names, settings
from ._shapes import only

_REMARKS = {
    "unique": "The puzzle has exactly one solution.",
    "multiple": "The puzzle has several solutions, so logic alone cannot finish it.",
    "undecided": "No step relies on uniqueness, which is undecided.",
}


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

    verdict: str
    steps: list[Step] = field(repr=False)
    ending: str
    """`solved`, `stuck`, `contradiction`, `step-limit` or `timed-out`."""
    summary: str
    """The outcome in one sentence."""
    grid: Any
    """The digits filled in by the end, in the kind that the puzzle came as."""
    _steps: _native.Explanation = field(repr=False)

    def to_html(self, title: str = "Sudoku, step by step") -> str:
        """One self-contained page with a picture for each step."""
        return self._steps.html(title, _REMARKS[self.verdict])

    def __str__(self) -> str:
        numbered = (f"{number:3}. {step.text}".replace("\n", "\n     ") for number, step in enumerate(self.steps, 1))
        return "\n".join([_REMARKS[self.verdict], *numbered, self.summary])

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
    guesses. `techniques` limits the ladder to names such as `x-wing` or groups such as `singles`. `max_steps=1` gives
    a hint. Steps that rely on uniqueness are used only once the puzzle is verified unique.

    >>> explain("1..4..1..3..4..3").ending
    'solved'
    """
    if method not in ("ladder", "crook"):
        raise ValueError(f"method must be 'ladder' or 'crook', not {method!r}")
    if method == "crook" and techniques is not None:
        raise ValueError("techniques cannot be chosen for Crook's algorithm, which has rules of its own")
    if max_steps is not None and max_steps < 0:
        raise ValueError("max_steps must be 0 or more")
    given, chosen = only(puzzle), settings(options, Options)
    listed = None if techniques is None else ",".join(names(techniques))
    found = _native.Explanation(_native.Board(given.rows, chosen), chosen, method == "crook", listed, max_steps)
    steps = [Step(**fields, _draw=partial(found.svg, at)) for at, fields in enumerate(found.steps())]
    return Explanation(found.verdict, steps, found.ending(), found.summary(), given.grid(found.grid), found)
