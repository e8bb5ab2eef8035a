"""Tells one puzzle from a batch, and brings either into a form that the native module takes."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._frames import cell_labels, cell_order, computed
from ._items import Document, Item, Known, Rows, Stated, is_printed
from ._values import CELL_COUNTS, SIZES, as_text, is_cell, is_missing, is_number, offers

_BLANKS = (None, "", ".", "0")


@dataclass(frozen=True)
class Input:
    """One puzzle or a batch, as rows."""

    rows: Rows
    is_batch: bool
    shape: tuple[int, ...] | None = None
    """The shape of each puzzle, if they came as numbers."""
    as_list: bool = False
    has_gaps: bool = False
    """The numbers may be a canvas, whose gaps hold values that a byte would turn into digits."""

    def row(self, index: int) -> "Input":
        return Input(self.rows[index : index + 1], is_batch=False, shape=self.shape)

    def snapshot(self) -> "Input":
        """A copy that later changes to the caller's array do not reach. Rows that are not boards lose their values."""
        if isinstance(self.rows, list):
            return self
        if self.has_gaps:
            return replace(self, rows=self.rows.copy())
        with np.errstate(invalid="ignore"):
            return Input(self.rows.astype(np.uint8), self.is_batch, self.shape)

    def grid(self, board: _native.Board) -> Any:
        """The board's cells in the kind that the puzzle came as."""
        if self.shape is None:
            return board.line()
        cells = np.frombuffer(board.cells(math.prod(self.shape)), np.uint8).reshape(self.shape)
        return cells.tolist() if self.as_list else cells.copy()

    def grids(self, column: NDArray[np.uint8] | list[str | None]) -> NDArray[Any]:
        """A grid for each row, in the kind that the batch came as."""
        if isinstance(column, list):
            return np.array(column, dtype=object)
        return column.reshape(len(self.rows), *(self.shape or ()))


def sort_out(given: Any, options: Mapping[str, Any] | None = None) -> Input:
    """Of the options, only `arrangement` changes what shape one puzzle has."""
    if isinstance(given, Known | _native.Board):
        return Input([given], is_batch=False)
    if isinstance(given, str | bytes | Stated | Mapping):
        return Input([_text_or_board(given)], is_batch=False)
    if isinstance(given, os.PathLike):
        os.stat(given)
        return Input([Document(os.path.abspath(os.fsdecode(given)))], is_batch=False)
    given = computed(given)
    if offers(given, "as_py"):
        return sort_out(given.as_py(), options)
    is_array = offers(given, "__array__") and not offers(given, "_keeps_rules")
    if options and options.get("arrangement") is not None and (is_array or isinstance(given, Iterable)):
        return _Overlapping(options["arrangement"]).sort_out(given if is_array else list(given))
    if is_array:
        return _from_array(given)
    if isinstance(given, Iterable):
        return _from_list(list(given))
    raise ValueError(_not_a_puzzle(given))


def only(given: object, options: Mapping[str, Any] | None = None) -> Input:
    """As `sort_out`, where a batch will not do."""
    one = sort_out(given, options)
    if one.is_batch:
        raise ValueError(f"this is a batch of {len(one.rows)}, expected one puzzle")
    return one


def _text_or_board(given: str | bytes | Stated | Mapping[Any, Any]) -> Item:
    if isinstance(given, Stated):
        return given._item()
    if isinstance(given, Mapping):
        return json.dumps(dict(given), default=_as_json)
    if isinstance(given, str):
        return given
    return Document(given) if is_printed(given) else given.decode(errors="replace")


def _as_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Set):
        return sorted(value)
    return value.decode(errors="replace") if isinstance(value, bytes) else repr(value)


def _not_a_puzzle(given: object) -> str:
    if is_missing(given):
        return "the value is missing"
    if is_number(type(given)):
        return "a number, expected a puzzle (read a column of digits as text, as with dtype=str)"
    return f"{type(given).__name__} is not a kind of puzzle, expected text, a list of cells or an array"


def as_array(given: Any) -> NDArray[Any]:
    """`np.asarray`, with a table's columns in the order of the cells that they name."""
    return _in_cell_order(_without_hidden_values(given), given)


def _without_hidden_values(given: Any) -> NDArray[Any]:
    if isinstance(given, np.ma.MaskedArray):
        return np.asarray(given.filled(0) if given.dtype.kind in "iuf" else given.tolist())
    # The nulls of a chunked dictionary column would come out as the text of other rows.
    if offers(given, "to_pylist", "null_count") and given.null_count:
        return np.fromiter(given.to_pylist(), object)
    array = np.asarray(given)
    # A null cell of a list is a blank, but would come out as NaN.
    to_list = getattr(type(given), "to_pylist", None) or getattr(type(given), "to_list", None)
    return np.fromiter(to_list(given), object) if to_list and _may_hide_nulls(array) else array


def _may_hide_nulls(column: NDArray[Any]) -> bool:
    if column.ndim > 1:
        return column.dtype.kind == "f" and bool(np.isnan(column).any())
    is_list = column.ndim == 1 and column.dtype.kind == "O" and len(column) > 0 and not isinstance(column[0], str)
    return is_list and any(isinstance(row, np.ndarray) and row.dtype.kind in "fO" for row in column)


def _from_array(given: Any) -> Input:
    array = as_array(given)
    if array.dtype.kind not in "iufOUST" or array.dtype.char == "g":
        raise ValueError(f"an array of {array.dtype}, expected integers, floats or text")
    if array.ndim == 0:
        return sort_out(array.item())
    if array.dtype.kind not in "iuf":
        return _from_objects(array, is_column=not isinstance(given, np.ndarray))
    if array.ndim == 1 and all(map(_is_lost, array)):
        return _batch(array.tolist())
    return _from_numbers(array, _is_batch_shape(array))


def _from_numbers(array: NDArray[Any], is_batch: bool) -> Input:
    shape = array.shape[1:] if is_batch else array.shape
    native = np.float32 if array.dtype.char == "e" else array.dtype.newbyteorder("=")
    rows = np.require(array, native, ["C_CONTIGUOUS", "ALIGNED"]).reshape(-1, math.prod(shape))
    return Input(rows, is_batch, shape)


def _in_cell_order(array: NDArray[Any], given: Any) -> NDArray[Any]:
    *height, width = array.shape or (0,)
    if width not in CELL_COUNTS or len(height) > 1 or (height == [width] and width in SIZES):
        return array
    order = cell_order(given) if height or _is_flat(array.tolist()) else None
    return array if order is None or order == sorted(order) else array[..., order]


def _from_objects(array: NDArray[Any], is_column: bool) -> Input:
    values = array.tolist()
    if array.ndim > 1:
        return _batch(values) if _is_batch_shape(array) else _from_cells(values)
    return _batch(values) if is_column and not _is_flat(values) else _from_list(values)


def _is_batch_shape(array: NDArray[Any]) -> bool:
    match array.shape:
        case (cells,) if cells in CELL_COUNTS:
            return False
        case (rows, columns) if rows == columns and rows in SIZES:
            _refuse_if_ambiguous(array.tolist())
            return False
        case (_, cells) if cells in CELL_COUNTS:
            return True
        case (_, rows, columns) if rows == columns and rows in SIZES:
            return True
    raise ValueError(
        f"an array of shape {array.shape}, expected (81,) or (9, 9) for one puzzle, (N, 81) or (N, 9, 9) for a batch, "
        "or the like for sizes from 4 to 25 (from a table, pass the column of puzzles alone; overlapping "
        "grids need arrangement=, and any other board a dict)"
    )


def _refuse_if_ambiguous(rows: list[Any]) -> None:
    """Sixteen rows of sixteen are one 16x16, unless they could as well be sixteen 4x4."""
    small = (*_BLANKS, *range(5), *"1234")
    if len(rows) == 16 and all(
        not is_missing(cell) and cell in small for row in rows for cell in row if cell is not None
    ):
        raise ValueError(
            "16 rows of 16 cells with no digit above 4 may be one 16x16 or sixteen 4x4: "
            "pass 256 cells in a row and box=(4, 4) for the one, and shape (16, 4, 4) or a list of Puzzle for the other"
        )


def _from_list(items: list[Any]) -> Input:
    if _is_flat(items):
        return _from_cells(items)
    if 0 < len(items) <= max(SIZES):
        rows = [item.tolist() if isinstance(item, np.ndarray) else item for item in items]
        if len(rows) in SIZES and all(isinstance(row, str) and len(row) == len(rows) for row in rows):
            _refuse_if_ambiguous(rows)
            return _from_cells([list(row) for row in rows])
        if all(isinstance(row, list | tuple) and all(map(is_cell, row)) for row in rows) and _are_rows(rows):
            return _from_cells(rows)
    return _batch(items)


def _is_lost(value: Any) -> bool:
    """Whether this is what is left of a whole puzzle in a column: a gap, or its digits read as one number."""
    return is_missing(value) or (bool(value > 1e4) if is_number(type(value)) else not value)


def _is_flat(items: list[Any]) -> bool:
    """Whether the items are the cells of one puzzle."""
    if not all(map(is_cell, items)) or all(map(_is_lost, items)):
        return False
    return len(items) >= min(CELL_COUNTS) or not any(isinstance(item, str | bytes) for item in items)


def _are_rows(lists: list[Any]) -> bool:
    """Whether lists of cells are the rows of one puzzle, however ragged, and not whole puzzles."""
    lengths = [len(row) for row in lists]
    usual = max(lengths, key=lengths.count)
    if usual == 16 == len(lists):
        _refuse_if_ambiguous(lists)
        return True
    return usual != 16 and usual <= max(SIZES)


def _from_cells(given: list[Any]) -> Input:
    """One puzzle from a flat or nested list."""
    cells, shape = given, [len(given)]
    if isinstance(given[0], list | tuple):
        for number, row in enumerate(given, 1):
            if len(row) != len(given):
                raise ValueError(f"row {number} has {len(row)} cells, but there are {len(given)} rows")
        cells, shape = [cell for row in given for cell in row], shape * 2
    if not all(map(is_number, set(map(type, cells)))):
        return Input([json.dumps({"puzzle": given}, default=_as_json)], is_batch=False)
    if any(isinstance(cell, int) and cell.bit_length() > 63 for cell in cells):
        raise ValueError(_not_a_puzzle(0))
    return Input(np.array([cells], np.float64), is_batch=False, shape=tuple(shape), as_list=True)


def _batch(values: list[Any]) -> Input:
    return Input([value if isinstance(value, str) else _item(value) for value in values], is_batch=True)


def _item(value: object) -> Item:
    try:
        rows = only(value).rows
        return rows[0] if isinstance(rows, list) else _native.digits(rows)
    except (ValueError, OSError) as error:
        return ValueError(str(error))


class _Overlapping:
    """Sorts out the lists and arrays of one arrangement, whose puzzle is a canvas or the cells that exist."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._rows, self._columns, count = _native.canvas(name)
        self._shapes = ((self._rows, self._columns), (count,), (self._rows * self._columns,))

    def sort_out(self, given: Any) -> Input:
        if isinstance(given, list):
            return self._from_list([item.tolist() if isinstance(item, np.ndarray) else item for item in given])
        array = as_array(given)
        if array.ndim and array.shape[-1] > max(self._columns, *SIZES) and array.shape[-1] not in CELL_COUNTS:
            self._refuse_names(given, array)
        if array.dtype.kind not in "iuf" or array.dtype.char == "g" or array.shape == (0,):
            return self._from_list(np.atleast_1d(array).tolist())
        if array.shape not in self._shapes and array.shape[1:] not in self._shapes:
            one = "{} or {}".format(*self._shapes)
            raise ValueError(
                f"an array of shape {array.shape}, expected {one} for one {self._name}, or a batch of those"
            )
        return replace(_from_numbers(array, is_batch=array.shape not in self._shapes), has_gaps=True)

    def _refuse_names(self, given: Any, array: NDArray[Any]) -> None:
        if (array.ndim > 1 or _is_flat(array.tolist())) and cell_labels(given):
            raise ValueError(
                f"names cannot order the cells of a {self._name}; pass an array that has them in row order"
            )

    def _from_list(self, items: list[Any]) -> Input:
        is_canvas = len(items) == self._rows and all(map(self._is_row, items))
        if not is_canvas and not _is_flat(items):
            return Input([value if isinstance(value, str) else self._item(value) for value in items], is_batch=True)
        if is_canvas and isinstance(items[0], str):
            return Input(["\n".join(map(str, items))], is_batch=False)
        cells = np.array(items, object)
        if cells.shape in self._shapes and all(is_number(type(cell)) and abs(cell) < 2**53 for cell in cells.flat):
            return replace(_from_numbers(cells.astype(np.float64), is_batch=False), as_list=True)
        return Input([as_text({"puzzle": items})], is_batch=False)

    def _is_row(self, row: object) -> bool:
        return isinstance(row, str | list | tuple) and 0 < len(row) <= self._columns and all(map(is_cell, row))

    def _item(self, value: object) -> Item:
        try:
            rows = only(value, {"arrangement": self._name}).rows
            return rows[0] if isinstance(rows, list) else as_text({"puzzle": rows[0]})
        except (ValueError, OSError) as error:
            return ValueError(str(error))
