"""What the results of all batches share."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, get_args

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._items import Reading
from ._table import Columns, Tabular, sparse_texts

VerdictName: TypeAlias = Literal["unique", "multiple", "unsolvable", "invalid", "undecided"]
VERDICTS = np.array(get_args(VerdictName))
UNIQUE, MULTIPLE, UNSOLVABLE, INVALID, UNDECIDED = range(len(VERDICTS))

Row = TypeVar("Row")


class Batch(Tabular, Generic[Row]):
    """The results for a batch: arrays with a row for each puzzle, in the order given.

    `np.asarray(batch)` and `batch == value` use the main array, and `batch[i]` is one row's result.
    `to_pandas`, `to_polars` and `to_dict` give all the arrays as a table.
    """

    _COLUMNS: ClassVar[tuple[str, ...]]
    """The names of the arrays, the main one first."""

    errors: dict[int, str]
    """Why some rows have no result, by row."""
    unread: Mapping[int, tuple[str, ...]] = {}
    """What stood beside some rows' puzzles and may be a rule, but was not read, by row."""
    _as_read: Mapping[int, VerdictName] = {}
    _readings: Mapping[int, Reading] = {}

    def __init__(self, length: int, remarks: Mapping[str, Any] | None = None) -> None:
        self._length = length
        self.errors = dict(remarks["errors"]) if remarks else {}
        self.unread = {row: tuple(unread) for row, unread in remarks["unread"]} if remarks else {}
        self._as_read = dict(remarks["verdicts_as_read"]) if remarks else {}
        self._readings = dict(remarks["readings"]) if remarks else {}

    @cached_property
    def verdict_as_read(self) -> NDArray[np.object_]:
        """For a row that is invalid only for what is `unread`, the verdict under the rules that were read."""
        return sparse_texts(len(self), self._as_read)

    @cached_property
    def puzzle_as_read(self) -> NDArray[np.object_]:
        """For a row from a picture, the digits that were read there; the best reading if the row is invalid."""
        return sparse_texts(len(self), {row: digits for row, (digits, _) in self._readings.items()})

    @property
    def doubtful(self) -> dict[int, tuple[str, ...]]:
        """The cells of `puzzle_as_read` to look at, by row. These rows are invalid."""
        return {row: tuple(cells) for row, (_, cells) in sorted(self._readings.items()) if cells}

    def _reading(self, index: int) -> str | None:
        return self._readings[index][0] if index in self._readings else None

    @cached_property
    def error(self) -> NDArray[np.object_]:
        """`errors` as an array, with `None` for the other rows."""
        return sparse_texts(len(self), self.errors)

    def _columns(self) -> Columns:
        columns = {name: getattr(self, name) for name in self._COLUMNS}
        if self.unread:
            columns["unread"] = sparse_texts(len(self), {row: "; ".join(some) for row, some in self.unread.items()})
        if self._as_read:
            columns["verdict_as_read"] = self.verdict_as_read
        if self._readings:
            columns["puzzle_as_read"] = self.puzzle_as_read
        if doubtful := self.doubtful:
            columns["doubtful"] = sparse_texts(len(self), {row: " ".join(cells) for row, cells in doubtful.items()})
        return columns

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

    def __eq__(self, other: object) -> NDArray[np.bool_]:  # type: ignore[override]
        return np.asarray(np.asarray(self) == other)

    def __ne__(self, other: object) -> NDArray[np.bool_]:  # type: ignore[override]
        return ~(self == other)

    def __bool__(self) -> bool:
        raise ValueError("a batch is neither true nor false; use len(), or .all() or .any() on one of its arrays")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} rows, with {', '.join(self._COLUMNS)}>"


class Judged(Batch[Row]):
    """A batch in which every row has a verdict."""

    def __init__(self, codes: NDArray[np.uint8], remarks: Mapping[str, Any]) -> None:
        super().__init__(len(codes), remarks)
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
