"""Whole sets: files, open files, data frames, and batches with all that stands beside their puzzles."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._files import Piece, files, held
from ._frames import computed, frame_of
from ._items import Stated
from ._shapes import sort_out
from ._values import offers

# Enough to tell a list of names from a list of puzzles.
_HEAD = 100


def pieces(given: Any, name: str, options: Mapping[str, Any], must_exist: bool = True) -> list[Piece]:
    """A piece for each file, or one under that name for what is in memory."""
    given = computed(given)
    if (frame := frame_of(given)) is not None:
        return [Piece(name, frame)] if frame.height else []
    if (file := held(given, name)) is not None:
        return [file]
    given = listed(given._as_set() if offers(given, "_as_set") else given)
    if _are_paths(given, options):
        return files(given, must_exist)
    rows = sort_out(_with_details(given, options.get("answers")), options).rows
    return [Piece(name, rows)] if len(rows) else []


def listed(given: Any) -> Any:
    """A list in place of an iterable that might be used up."""
    is_whole = isinstance(given, str | bytes | Mapping) or offers(given, "__array__")
    return list(given) if isinstance(given, Iterable) and not is_whole else given


def _with_details(given: Any, answers: str | None) -> Any:
    if isinstance(given, list):
        return [item._details(answers) if isinstance(item, Stated) else item for item in given]
    return given._details(answers) if isinstance(given, Stated) else given


def _are_paths(given: object, options: Mapping[str, Any]) -> bool:
    """Strings are paths if one of them names a file, or none of them is a puzzle or a link."""
    if isinstance(given, str | os.PathLike):
        given = [given]
    if not isinstance(given, list) or not all(isinstance(item, str | os.PathLike) for item in given):
        return False
    head = given[:_HEAD]
    if any(isinstance(item, os.PathLike) or os.path.lexists(item) for item in head):
        return True
    rule_options = {key: options[key] for key in ("box", "arrangement", "symbols") if options.get(key) is not None}
    _, remarks = _native.canon_rows(head, _native.Settings(threads=1, ignore_unread=True, **rule_options))
    return len(remarks["errors"]) == len(head) and not any(map(_native.is_link, head))
