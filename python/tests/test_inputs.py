"""All that people pass, and how one puzzle is told from a batch."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support import SMALL, THREE, THREE_VERDICTS, UNIQUE, cells, line

import ninefold
from ninefold import Puzzle

FLAT = cells(UNIQUE)
SQUARE = FLAT.reshape(9, 9)
ROWS = [UNIQUE[at : at + 9] for at in range(0, 81, 9)]
BATCH = np.array([cells(puzzle) for puzzle in THREE])
SOLVED = cells(ninefold.solve(UNIQUE).solution)

ONE = {
    "line": UNIQUE,
    "zeros": UNIQUE.replace(".", "0"),
    "bytes": UNIQUE.encode(),
    "grid text": "\n".join(ROWS),
    "row strings": ROWS,
    "characters": list(UNIQUE),
    "nested characters": [list(row) for row in ROWS],
    "flat list": FLAT.tolist(),
    "nested list": SQUARE.tolist(),
    "tuples": tuple(map(tuple, SQUARE.tolist())),
    "list of arrays": list(SQUARE),
    "none for blank": [[cell or None for cell in row] for row in SQUARE.tolist()],
    "flat array": FLAT,
    "square array": SQUARE,
    "column-major": np.asfortranarray(SQUARE),
    "character array": np.array(list(UNIQUE)).reshape(9, 9),
    "object array": SQUARE.astype(object),
    "masked": np.ma.masked_array(SOLVED, FLAT == 0),
    "table": pd.DataFrame(SQUARE),
    "table row": pd.DataFrame(BATCH).iloc[0],
    "dict": {"givens": SQUARE},
    "puzzle": Puzzle(UNIQUE),
    "arrow scalar": pa.array([UNIQUE])[0],
}

WIDE = np.zeros((6, 162), np.int32)
WIDE[::2, ::2] = BATCH
MANY = {
    "list": THREE,
    "generator": (puzzle for puzzle in THREE),
    "mixed list": [SQUARE, BATCH[1].tolist(), Puzzle(THREE[2])],
    "flat lists": BATCH.tolist(),
    "nested lists": BATCH.reshape(3, 9, 9).tolist(),
    "squares": BATCH.reshape(3, 9, 9),
    "strided": WIDE[::2, ::2],
    "reversed": BATCH[::-1].copy()[::-1],
    "column-major": np.asfortranarray(BATCH),
    "read-only": np.frombuffer(BATCH.tobytes(), np.uint8).reshape(3, 81),
    "unaligned": np.frombuffer(b"x" + BATCH.astype(np.int64).tobytes(), np.int64, offset=1).reshape(3, 81),
    "text array": np.array(THREE),
    "bytes array": np.array(THREE, "S"),
    "character array": np.array([list(puzzle) for puzzle in THREE]),
    "table": pd.DataFrame(BATCH),
    "nullable table": pd.DataFrame(BATCH).astype("Int64"),
    "arrow lists": pa.array(BATCH.tolist()),
    **{dtype: BATCH.astype(dtype) for dtype in [*"bBhHiIlLqQefd", ">i4", ">f8"]},
}

GAPPED = [UNIQUE, None, THREE[1], "", THREE[2]]
COLUMNS = {
    "list": GAPPED,
    **{dtype: pd.Series(GAPPED, dtype=dtype) for dtype in ["object", "string", "string[pyarrow]", "category"]},
    "indexed": pd.Series(GAPPED, index=[9, 7, 5, 3, 1]),
    "arrow": pa.array(GAPPED),
    "sliced": pa.array(["x", *GAPPED])[1:],
    "large": pa.array(GAPPED, pa.large_string()),
    "chunked": pa.chunked_array([GAPPED[:2], GAPPED[2:]]),
    "dictionary": pa.array(GAPPED).dictionary_encode(),
    "chunked dictionary": pa.chunked_array([GAPPED[:2], GAPPED[2:]]).dictionary_encode(),
}


@pytest.mark.parametrize("name", ONE)
def test_one_puzzle(name):
    assert ninefold.verify(ONE[name]).puzzle == Puzzle(UNIQUE)


@pytest.mark.parametrize("name", MANY)
def test_batch(name):
    result = ninefold.verify(MANY[name])
    assert result.verdict.tolist() == THREE_VERDICTS
    assert [str(row.puzzle) for row in result] == THREE


@pytest.mark.parametrize("name", COLUMNS)
def test_gaps_in_a_column_are_invalid_rows(name):
    result = ninefold.verify(COLUMNS[name])
    assert result.verdict.tolist() == ["unique", "invalid", "multiple", "invalid", "unsolvable"]
    assert result.errors[1] == "the value is missing"


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("u1", 10), ("u1", 255), ("i1", -1), ("i2", 259), ("i8", -253), ("u8", 2**32 + 3), ("f8", 3.5), ("f4", np.nan)],
)
def test_a_value_that_is_no_digit_is_never_wrapped_or_rounded(dtype, value):
    batch = np.array([FLAT] * 3, dtype)
    batch[1, 10] = value
    result = ninefold.verify(batch)
    assert result.verdict.tolist() == ["unique", "invalid", "unique"]
    assert result.errors[1].lower().startswith(f"r2c2 holds {value},")
    assert not result.solution[1].any()
    for one in (batch[1], batch[1].tolist()):
        with pytest.raises(ValueError, match="r2c2 holds"):
            ninefold.verify(one)


@pytest.mark.parametrize(
    "empty", [[], np.empty((0, 81)), np.empty((0, 9, 9), int), np.array([]), pd.Series([], dtype=str)]
)
@pytest.mark.parametrize("function", [ninefold.verify, ninefold.solve, ninefold.count, ninefold.rate, ninefold.canon])
def test_empty_batch(function, empty):
    result = function(empty)
    assert (len(result), len(np.asarray(result)), len(result.to_pandas())) == (0, 0, 0)


@pytest.mark.parametrize("length", [1, 4, 9, 16, 25, 81])
def test_the_length_of_a_batch_does_not_make_it_one_puzzle(length):
    for batch in ([UNIQUE] * length, np.array([FLAT] * length), [FLAT.tolist()] * length, [SQUARE] * length):
        assert ninefold.solve(batch).totals["unique"] == length
    assert ninefold.solve([None] * length).totals["invalid"] == length
    assert ninefold.solve(pd.Series([SMALL] * length)).totals["unique"] == length


@pytest.mark.parametrize("kind", [int, float])
def test_a_column_that_was_read_as_numbers_says_so_in_every_row(kind):
    result = ninefold.verify(pd.Series([kind(UNIQUE.replace(".", "0"))] * 81))
    assert result.invalid.all()
    assert "dtype=str" in result.errors[80]


def test_sixteen_by_sixteen_is_refused_only_where_it_could_be_sixteen_small_puzzles():
    small = np.array([cells(SMALL)] * 16)
    for ambiguous in (small, small.tolist(), [SMALL] * 16):
        with pytest.raises(ValueError, match="one 16x16 or sixteen 4x4"):
            ninefold.verify(ambiguous)
    assert ninefold.verify(small.reshape(16, 4, 4)).totals["unique"] == 16
    assert ninefold.verify(small.ravel(), box=(4, 4)).verdict == "unsolvable"
    large = np.diag(np.arange(1, 17))
    assert str(Puzzle(large)) == str(Puzzle(large.tolist())) == line(large)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (UNIQUE[1:], "80 cells, expected 81"),
        (UNIQUE[:40] + "@" + UNIQUE[41:], "r5c5"),
        (f"{UNIQUE}\n{UNIQUE}", "a second puzzle"),
        ("", "no puzzle found"),
        ("\ud800" + UNIQUE[1:], "Unicode"),
        (None, "missing"),
        (int(UNIQUE.replace(".", "0")), "as text"),
        (object(), "not a kind of puzzle"),
        (FLAT[1:].tolist(), "80 cells"),
        ([10**400, *FLAT[1:].tolist()], "a number"),
        ([*SQUARE[:8].tolist(), [0] * 8], "row 9 has 8 cells"),
        (SQUARE[:8].tolist(), "there are 8 rows"),
        (SQUARE[:8], r"shape \(8, 9\)"),
        (np.zeros((2, 9, 9, 9)), "shape"),
        (np.zeros((7, 7)), "7"),
        (SQUARE > 0, "bool"),
        ((SQUARE > 0).tolist(), "r1c1|false"),
        (SQUARE.astype(complex), "complex"),
        ({"givens": UNIQUE, "thermometers": [["r1c1", "r1c2"]]}, "thermometers"),
        (pd.DataFrame({"puzzle": THREE, "id": THREE}), "the column of puzzles"),
    ],
)
def test_bad_input_raises_alone_and_is_invalid_in_a_batch(bad, message):
    with pytest.raises(ValueError, match=message) as raised:
        ninefold.verify(bad)
    result = ninefold.verify([UNIQUE, bad, UNIQUE])
    assert result.verdict.tolist() == ["unique", "invalid", "unique"]
    assert result.errors == {1: str(raised.value)}


def test_rule_options_reach_every_kind_of_input():
    for puzzle in (UNIQUE, FLAT, SQUARE.tolist(), Puzzle(UNIQUE), {"givens": UNIQUE}):
        assert ninefold.verify(puzzle, diagonals=True).verdict == "unsolvable"
        assert ninefold.verify([puzzle], diagonals=True).verdict.tolist() == ["unsolvable"]
    upright = ninefold.generate(box=(3, 2), seed=1)
    for puzzle in (str(upright[0]), upright.givens[0], Puzzle(upright.givens[0], box=(2, 3))):
        assert ninefold.verify(puzzle, box=(3, 2)).puzzle == upright[0]
    assert ninefold.verify(["w..z..w..y..z..y"], symbols="wxyz")[0].puzzle == Puzzle(SMALL)
    with pytest.raises(ValueError, match="do not fit"):
        ninefold.verify(BATCH, box=(2, 3))


@pytest.mark.parametrize(
    "options",
    [
        {"engines": "magic"},
        {"engines": []},
        {"timeout": 0},
        {"threads": -1},
        {"sample": 2},
        {"seed": -1},
        {"symbols": "aa"},
    ],
)
def test_a_bad_option_is_not_a_bad_row(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        ninefold.verify(THREE, **options)


def test_an_option_of_another_function_is_refused():
    with pytest.raises(TypeError, match="column"):
        ninefold.verify(THREE, column="puzzle")
