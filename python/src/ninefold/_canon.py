"""Canonical forms."""

from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import Batch
from ._options import Options, settings
from ._puzzle import Many, One
from ._shapes import Input, sort_out


class CanonicalForms(Batch[Any]):
    """The canonical forms of a batch. `batch[i]` is one of them, or `None` for a row that is invalid."""

    _COLUMNS = ("canonical", "invalid", "error")

    canonical: NDArray[Any]
    """For an array of numbers, `uint8` of the same shape with zeros for an invalid row; else text with `None`."""
    invalid: NDArray[np.bool_]
    """Whether each row is not a board."""

    def __init__(self, given: Input, chosen: _native.Settings) -> None:
        forms, remarks = _native.canon_rows(given.rows, chosen)
        super().__init__(len(given.rows), remarks)
        self.canonical = given.grids(forms)
        self.invalid = np.zeros(len(self), bool)
        self.invalid[list(self.errors)] = True

    def _row(self, index: int) -> Any:
        return None if self.invalid[index] else self.canonical[index]


@overload
def canon(puzzles: One, **options: Unpack[Options]) -> str: ...  # type: ignore[overload-overlap]
@overload
def canon(puzzles: NDArray[Any], **options: Unpack[Options]) -> NDArray[np.uint8] | CanonicalForms: ...
@overload
def canon(puzzles: Many, **options: Unpack[Options]) -> CanonicalForms: ...
@overload
def canon(puzzles: object, **options: Unpack[Options]) -> Any: ...
def canon(puzzles: object, **options: Unpack[Options]) -> Any:
    """The one form that a puzzle shares with all its disguises. Takes what `verify` takes.

    For a classic 9x9 that is the minlex form; other puzzles are only relabelled, and those whose rules tell digits
    apart stay as they are. Numbers give numbers of the same shape, and all else gives a line, or JSON where
    a line would lose a rule. A batch gives `CanonicalForms`.

    >>> canon("4..1..4..2..1..2")
    '1..2..1..3..2..3'
    """
    given = sort_out(puzzles, options)
    forms = CanonicalForms(given, settings(options, Options))
    if given.is_batch:
        return forms
    if forms.errors:
        raise ValueError(forms.errors[0])
    return forms[0].tolist() if given.as_list else forms[0]
