"""Someone's answers to a set, marked."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._files import Piece
from ._frames import Frame, computed, frame_of
from ._items import Document, Item, Known, reading_of
from ._options import AuditOptions, settings
from ._sets import listed, pieces
from ._shapes import as_array, sort_out
from ._table import texts
from ._values import as_text, offers

Mark: TypeAlias = Literal["correct", "wrong", "missing", "unmarked"]
Mistake: TypeAlias = Literal["empty", "malformed", "changed_given", "clash", "incomplete", "broken_rule"]


@dataclass(frozen=True)
class Score:
    """One answer's mark. It is true only for `correct`."""

    mark: Mark
    """`missing` is for an empty answer, and `unmarked` for a puzzle that is not a board."""
    mistake: Mistake | None
    reason: str | None
    """The mistake in words, with its place."""
    blank_cells: int
    """The cells that the puzzle leaves blank."""
    correct_cells: int
    """How many of those the answer has right."""
    level: str | None

    def __bool__(self) -> bool:
        return self.mark == "correct"


class Scores(Batch[Score]):
    """The marks of a set: the fields of `Score` as arrays, with each record's place. It prints as a summary."""

    _COLUMNS = ("mark", "mistake", "reason", "blank_cells", "correct_cells", "level", "source", "line", "id", "error")

    totals: dict[str, Any]
    """The object that `ninefold score --summary --format jsonl` prints, with `cell_accuracy` and `levels`."""
    mark: NDArray[np.str_]
    mistake: NDArray[np.object_]
    reason: NDArray[np.object_]
    blank_cells: NDArray[np.int64]
    correct_cells: NDArray[np.int64]
    level: NDArray[np.object_]
    source: NDArray[np.object_]
    line: NDArray[np.int64]
    id: NDArray[np.object_]

    def __init__(self, totals: str, summary: str, columns: dict[str, Any], remarks: dict[str, Any]) -> None:
        super().__init__(len(columns["mark"]), remarks)
        self.totals, self._summary = json.loads(totals), summary
        self.mark = np.array(columns["mark"], str)
        for name in ("mistake", "reason", "level", "source", "id"):
            setattr(self, name, texts(columns[name]))
        for name in ("blank_cells", "correct_cells", "line"):
            setattr(self, name, np.array(columns[name], np.int64))

    @property
    def correct(self) -> NDArray[np.bool_]:
        """Whether each answer is a valid completion."""
        return np.asarray(self.mark == "correct")

    def _row(self, index: int) -> Score:
        cells = int(self.blank_cells[index]), int(self.correct_cells[index])
        return Score(self.mark[index].item(), self.mistake[index], self.reason[index], *cells, self.level[index])

    def __str__(self) -> str:
        return self._summary

    def __repr__(self) -> str:
        return f"<Scores: {self._summary.splitlines()[0]}>"


def score(
    puzzles: object,
    answers: object,
    *,
    by: str | None = None,
    summary: bool = False,
    **options: Unpack[AuditOptions],
) -> Scores:
    """Marks answers. Any valid completion is correct; an empty or malformed answer is not.

    Either `puzzles` is a set as for `audit` and `answers` is the name of its column of answers, or both are batches of
    the same length. An answer may be a grid in any layout or shape, or a reply whose final grid counts.

    The levels come from the ratings, or from the column that `by` names, which is much faster. `summary=True` keeps
    the totals alone, so that memory does not grow with a file.

    >>> score(["1..4..1..3..4..3"] * 2, ["1234341223414123", "1234341223414132"]).mistake.tolist()
    [None, 'changed_given']
    """
    if isinstance(answers, str):
        chosen = settings(options, AuditOptions, "native", answers)
        given = pieces(puzzles, "<puzzles>", {**options, "answers": answers})
        return Scores(*_native.score(given, chosen, answers, by, not summary))
    rows, table = _paired(computed(puzzles), computed(answers), options)
    chosen = settings({**options, "column": "puzzle"}, AuditOptions, "native", "answer")
    scores = Scores(*_native.score([Piece("<puzzles>", table)] if rows else [], chosen, "answer", by, not summary))
    if not summary:
        _restore_remarks(scores, rows)
    return scores


def _paired(puzzles: Any, answers: Any, options: Mapping[str, Any]) -> tuple[list[Any], Frame]:
    """The puzzles' rows, and a table of them beside their answers."""
    try:
        given = sort_out(puzzles, options)
    except ValueError:
        if frame_of(puzzles) is None:
            raise
        raise ValueError("for a table, answers must be the name of one of its columns") from None
    if not given.is_batch:
        answers = [answers]
    answers = as_array(answers) if offers(answers, "__array__") else listed(answers)
    if len(answers) != len(given.rows):
        raise ValueError(f"there are {len(given.rows)} puzzles but {len(answers)} answers")
    rows = [_opened(row, options) if isinstance(row, Document) else row for row in given.rows]
    return rows, Frame(["puzzle", "answer"], [list(map(_statement, rows)), list(map(as_text, answers))])


def _opened(file: Document, options: Mapping[str, Any]) -> Item:
    try:
        return _native.Board([file], settings(options, AuditOptions))
    except ValueError as error:
        return error


def _statement(row: Item) -> str:
    if isinstance(row, _native.Board):
        return row.statement()
    return "" if isinstance(row, Known | ValueError) else as_text(row)


def _restore_remarks(scores: Scores, rows: list[Item]) -> None:
    """What an earlier reading said of some puzzles, for which the table has no place."""
    unread = dict(scores.unread)
    for at, row in enumerate(rows):
        if isinstance(row, Known | ValueError):
            scores.errors[at] = str(row.error if isinstance(row, Known) else row)
        if isinstance(row, Known | _native.Board) and row.unread:
            unread[at] = tuple(row.unread)
    scores.unread = dict(sorted(unread.items()))
    scores._readings = {at: reading for at, row in enumerate(rows) if (reading := reading_of(row))}
