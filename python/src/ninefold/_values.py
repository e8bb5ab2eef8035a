"""Single values: which are missing, which are cells, and how a file would hold each."""

import json
import math
import uuid
from decimal import Decimal
from typing import Any

import numpy as np

from ._items import Known, Stated

SIZES = range(4, 26)
CELL_COUNTS = frozenset(size * size for size in SIZES)
_NUMBERS = (int, float, np.integer, np.floating)
# Longer bytes are a picture or the like, which no result repeats.
_LONGEST_BYTES = 64_000


def offers(given: object, *names: str) -> bool:
    """Whether its class has these attributes. A data frame itself has one for each column, whatever that is called."""
    return all(hasattr(type(given), name) for name in names)


def is_missing(value: object) -> bool:
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (isinstance(value, float | np.floating) and math.isnan(value))
    )


def is_number(kind: type) -> bool:
    return issubclass(kind, _NUMBERS) and kind is not bool


def is_cell(value: object) -> bool:
    return len(value) <= 2 if isinstance(value, str | bytes) else is_missing(value) or isinstance(value, _NUMBERS)


def as_texts(values: list[Any]) -> list[str]:
    """`as_text` of each, and far quicker for a column of text or of integers."""
    kinds = set(map(type, values))
    if kinds == {str}:
        return values
    if kinds == {int}:
        return list(map({number: str(number) for number in set(values)}.__getitem__, values))
    return list(map(as_text, values))


def as_text(value: Any) -> str:
    """A value as a file would hold it: nothing for a missing one, and JSON for a list."""
    if isinstance(value, str):
        return value
    if isinstance(value, Stated):
        item = value._item()
        if isinstance(item, Known):
            return item.error or ""
        return item.whole_json() if item.unread else item.statement()
    plain = _plain(value)
    if isinstance(plain, list | dict | bool):
        return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    return "" if plain is None else str(plain)


def _plain(value: Any) -> Any:
    """The value in the types of JSON."""
    if is_missing(value):
        return None
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind not in "Mmg":
        return value.tolist() if value.dtype.kind in "iu" else _plain(value.tolist())
    if isinstance(value, set | frozenset):
        return _plain(sorted(value, key=str))
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        # Structs of several kinds share all their keys, and each leaves those of the others null.
        return {str(key): _plain(item) for key, item in value.items() if not is_missing(item)}
    if isinstance(value, bytes):
        return _from_bytes(value)
    if isinstance(value, float):
        # A column with gaps holds its whole numbers as floats.
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if isinstance(value, Decimal):
        return format(value, "f")
    return value if isinstance(value, int) else str(value)


def _from_bytes(value: bytes) -> str | list[int]:
    """A byte for each cell, text, a UUID or hexadecimal, as from a Parquet file."""
    if len(value) in CELL_COUNTS and max(value) <= math.isqrt(len(value)):
        return list(value)
    try:
        if (text := value.decode()).isprintable() or len(value) != 16:
            return text
    except UnicodeDecodeError:
        pass
    if len(value) == 16:
        return str(uuid.UUID(bytes=value))
    return value.hex() if len(value) <= _LONGEST_BYTES else f"[{len(value)} bytes]"
