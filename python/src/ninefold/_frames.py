"""The tables of pandas, polars, Arrow, Dask, NumPy and Hugging Face, as named columns of text.

What each column means is for the library's reader to say. None of those packages but NumPy is imported.
"""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from . import _native
from ._values import SIZES, as_texts, is_cell, offers

# The reader gives the columns their roles by this many characters at the head of a table.
_HEAD = 64 << 10


class Frame(NamedTuple):
    """A table for the reader."""

    names: list[str]
    columns: list[list[str]]
    lead: int = 0
    """How many of the first rows are there only to give the columns their roles."""

    @property
    def height(self) -> int:
        return len(self.columns[0]) - self.lead if self.columns else 0

    def part(self, start: int, end: int) -> Self:
        """Some of the rows, which are read just as they are in the whole table."""
        head = characters = 0
        while head < self.height and characters <= _HEAD:
            characters += sum(len(column[head]) + 1 for column in self.columns)
            head += 1
        return self._replace(columns=[column[:head] + column[start:end] for column in self.columns], lead=head)


def computed(given: Any) -> Any:
    """What a lazy table, column or array of Dask or polars comes to. Anything else stays as it is."""
    if offers(given, "compute", "__dask_graph__"):
        return given.compute()
    return given.collect() if offers(given, "collect", "collect_schema") else given


def frame_of(given: Any) -> Frame | None:
    """`None` for what is no table, and for a table that is the square of one puzzle's cells."""
    if isinstance(given, Mapping) and offers(given, "column_names"):
        raise ValueError(f"these are several sets; pass one of them: {', '.join(map(repr, given))}")
    labels = _labels(given)
    if labels is None:
        return None
    is_square = len(labels) == len(given) and len(labels) in SIZES
    if is_square and all(all(map(is_cell, values)) for values in _values(given)):
        return None
    names, columns = list(map(_name, labels)), list(map(as_texts, _values(given)))
    if offers(given, "iloc"):
        return _with_index(Frame(names, columns), given.index)
    return Frame(names, columns)


def _labels(given: Any) -> list[Any] | None:
    if isinstance(given, np.ndarray):
        return list(given.dtype.names) if given.dtype.names and given.ndim == 1 else None
    if offers(given, "column_names", "__len__"):
        return list(given.column_names)
    return list(given.columns) if offers(given, "get_columns") or offers(given, "iloc", "columns") else None


def _name(label: Any) -> str:
    return " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)


def _values(table: Any) -> Iterator[list[Any]]:
    """Each column as a list."""
    if isinstance(table, np.ndarray):
        return (table[name].tolist() for name in table.dtype.names or ())
    if offers(table, "with_format"):
        return _dataset_values(table)
    if offers(table, "column_names"):
        return (column.to_pylist() for column in table.columns)
    if offers(table, "get_columns"):
        return (column.to_list() for column in table.get_columns())
    return (column.tolist() for _, column in table.items())


def _dataset_values(dataset: Any) -> Iterator[list[Any]]:
    """A Hugging Face `Dataset` keeps its order apart from its table, and its class labels as numbers."""
    table = dataset.with_format("arrow")[:]
    for name in dataset.column_names:
        values, feature = table[name].to_pylist(), dataset.features[name]
        if offers(feature, "int2str"):
            values = list(map(dict(enumerate(feature.names)).get, values))
        yield values


def _with_index(frame: Frame, index: Any) -> Frame:
    """The named levels of a pandas index go first, as in a CSV file. Labels with no name may still speak of rules."""
    levels = [index.get_level_values(number) for number in range(index.nlevels)]
    named = [level for level in levels if level.name is not None and _name(level.name) not in frame.names]
    unnamed = [level for level in levels if level.name is None and level.dtype.kind in "OUT"]
    first, last = ([as_texts(level.tolist()) for level in some] for some in (named, unnamed))
    names = [*(_name(level.name) for level in named), *frame.names, *[""] * len(unnamed)]
    return Frame(names, [*first, *frame.columns, *last])


def cell_labels(given: Any) -> list[Any] | None:
    """The names of a table's columns or of a row's values, unless they only count from 0."""
    is_row = offers(given, "iloc", "name") and all(isinstance(label, str) for label in given.index)
    labels = list(given.index) if is_row else _labels(given)
    return None if labels is None or labels == list(range(len(labels))) else labels


def cell_order(given: Any) -> list[int] | None:
    """For a table with a column for each cell, or a row of one, the column of each cell in row order.

    The reader is shown the names over two grids, which hold each column's own row and column.
    """
    if (labels := cell_labels(given)) is None:
        return None
    size = math.isqrt(len(labels))
    places = [[str(at // size + 1), str(at % size + 1)] for at in range(len(labels))]
    rows, columns = _native.cells_of(Frame(list(map(_name, labels)), places))
    return [(row - 1) * size + column - 1 for row, column in zip(rows, columns, strict=True)]
