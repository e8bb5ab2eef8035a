"""What the results of all batches share."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

if TYPE_CHECKING:
    import pandas

VERDICTS = np.array(["unique", "multiple", "unsolvable", "invalid", "undecided"])
UNIQUE, MULTIPLE, UNSOLVABLE, INVALID, UNDECIDED = range(len(VERDICTS))

Row = TypeVar("Row")


class Batch(Generic[Row]):
    """The results for a batch: arrays with a row for each puzzle, in the order given.

    `np.asarray(batch)` and `batch == value` use the main array, and `batch[i]` is one row's result.
    """

    _COLUMNS: ClassVar[tuple[str, ...]]
    """The names of the arrays, the main one first."""

    errors: dict[int, str]
    """Why some rows have no result, by row."""

    def __init__(self, length: int, errors: Iterable[tuple[int, str]] = ()) -> None:
        self._length = length
        self.errors = dict(sorted(errors))

    @cached_property
    def error(self) -> NDArray[np.object_]:
        """`errors` as an array, with `None` for the other rows."""
        column = np.full(len(self), None)
        column[list(self.errors)] = np.array(list(self.errors.values()), object)
        return column

    def to_pandas(self, index: Any = None) -> "pandas.DataFrame":
        """The arrays as a table. Pass the index of the table that the puzzles came from, to join the two."""
        import pandas

        columns = {name: getattr(self, name) for name in self._COLUMNS}
        return pandas.DataFrame({name: list(rows) if rows.ndim > 1 else rows for name, rows in columns.items()}, index)

    def _row(self, index: int) -> Row:
        raise NotImplementedError

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Row:
        if isinstance(index, slice | np.ndarray):
            raise TypeError(f"a batch gives one row at a time; slice an array of it, such as .{self._COLUMNS[0]}")
        return self._row(range(len(self))[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, range(len(self)))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        column = np.asarray(getattr(self, self._COLUMNS[0]), dtype)
        return column.copy() if copy else column

    def __eq__(self, other: object) -> Any:
        return np.asarray(self) == other

    def __ne__(self, other: object) -> Any:
        return np.asarray(self) != other

    def __bool__(self) -> bool:
        raise ValueError("a batch is neither true nor false; use len(), or .all() or .any() on one of its arrays")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} rows, with {', '.join(self._COLUMNS)}>"


class Judged(Batch[Row]):
    """A batch in which every row has a verdict."""

    def __init__(self, codes: NDArray[np.uint8], errors: Iterable[tuple[int, str]]) -> None:
        super().__init__(len(codes), errors)
        self._codes = codes

    @cached_property
    def verdict(self) -> NDArray[np.str_]:
        """`unique`, `multiple`, `unsolvable`, `invalid` or `undecided` for each row."""
        return VERDICTS.take(self._codes)

    @property
    def unique(self) -> NDArray[np.bool_]:
        """Whether each row has exactly one solution."""
        return np.asarray(self._codes == UNIQUE)

    @property
    def invalid(self) -> NDArray[np.bool_]:
        """Whether each row is not a board."""
        return np.asarray(self._codes == INVALID)

    @property
    def totals(self) -> dict[str, int]:
        """The number of rows and of each verdict, as `ninefold verify --summary` has them."""
        counts = {str(name): int(np.count_nonzero(self._codes == code)) for code, name in enumerate(VERDICTS)}
        return {"total": len(self), **counts}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(f'{count:,} {name}' for name, count in self.totals.items())}>"
