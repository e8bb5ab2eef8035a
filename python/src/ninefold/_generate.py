"""New puzzles."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._options import Options, names, settings
from ._puzzle import Puzzle
from ._table import Columns, texts

Number = TypeVar("Number", int, float)


class _Rules(NamedTuple):
    board: _native.Board
    """An empty one that has them."""
    columns: dict[str, str]
    """How a table states them, so that it reads back as the same puzzles."""


class Generated(Batch[Puzzle]):
    """New puzzles with their solutions. `batch[i]` is a `Puzzle`, and the whole is a batch for any function here."""

    _COLUMNS = ("givens", "solution")
    # Its array alone would lose the box shape and the other rules.
    _keeps_rules = True

    givens: NDArray[np.uint8]
    """Of shape (N, 9, 9), with 0 for a blank."""
    solution: NDArray[np.uint8]
    """Of the same shape."""
    seed: int
    """The seed that makes these puzzles again."""

    def __init__(self, givens: NDArray[np.uint8], solution: NDArray[np.uint8], seed: int, rules: _Rules) -> None:
        super().__init__(len(givens))
        self.givens, self.solution, self.seed, self._rules = givens, solution, seed, rules

    def _row(self, index: int) -> Puzzle:
        return Puzzle._of(self._rules.board.with_cells(self.givens[index].tobytes()))

    def _columns(self) -> Columns:
        stated = {name: texts([text] * len(self)) for name, text in self._rules.columns.items() if text}
        return {**super()._columns(), **stated}


def _span(wanted: Number | tuple[Number, Number]) -> tuple[Number, Number]:
    low, high = wanted if isinstance(wanted, tuple | list) else (wanted, wanted)
    if low < 0 or high < 0:
        raise ValueError(f"{wanted} is below 0")
    return low, high


def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    level: str | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    clues: int | tuple[int, int] | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    size: int | None = None,
    box: tuple[int, int] | None = None,
    rule: str | Iterable[str] | None = None,
    diagonals: bool = False,
    engines: str | Iterable[str] | None = None,
    timeout: float = 60,
    threads: int = 0,
) -> Generated:
    """Makes `count` different puzzles, each cross-checked to have exactly one solution.

    The keywords are those of `ninefold generate`, and the same seed makes the same puzzles there and on any machine.
    `rating` and `clues` are one value or a pair `(low, high)` that includes both ends. Raises `ValueError` for a
    request that nothing can meet, and `TimeoutError` when half of `timeout` passes without a new puzzle.

    >>> generate(2, seed=7, level="easy").givens.shape
    (2, 9, 9)
    """
    seed = secrets.randbits(48) if seed is None else seed
    size = (box[0] * box[1] if box else 9) if size is None else size
    if count < 0 or size < 0 or not 0 <= seed < 2**64:
        raise ValueError("count, size and seed must be 0 or more, and seed less than 2**64")
    wishes = {
        "seed": seed,
        "size": size,
        "level": level,
        "rating": None if rating is None else tuple(f"{end:g}" for end in _span(rating)),
        "clues": None if clues is None else _span(clues),
        "technique": technique,
        "symmetry": symmetry,
        "minimal": minimal,
    }
    named = [*names(rule or ()), *(["diagonals"] if diagonals else [])]
    chosen = settings({"box": box, "rule": named, "engines": engines, "timeout": timeout, "threads": threads}, Options)
    givens, solutions, board = _native.generate(count, wishes, chosen)
    rules = _Rules(board, {"box_shape": f"{box[0]}x{box[1]}" if box else "", "extra_rules": " + ".join(named)})
    return Generated(givens.reshape(count, size, size), solutions.reshape(count, size, size), seed, rules)
