"""Sets in memory keep all that a file would, and results leave as tables and pickles."""

import io
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import CLASH, MULTIPLE, SMALL, THREE, UNIQUE, cells, disguised, rows, run

import ninefold
from ninefold import Puzzle

SOLVED = ninefold.solve(UNIQUE).solution
WRONG = SOLVED[:79] + SOLVED[80] + SOLVED[79]
OTHER = str(ninefold.generate(seed=1)[0])
TABLE = pd.DataFrame(
    {
        "id": ["a", "b", "c", "d"],
        "puzzle": [UNIQUE, None, OTHER, disguised(UNIQUE, 1)],
        "solution": [WRONG, SOLVED, ninefold.solve(OTHER).solution, None],
    },
    index=[40, 30, 20, 10],
)
FOUND = [("a", "wrong_solution"), ("b", "invalid"), ("d", "isomorph")]
THERMO = {"givens": SMALL, "constraints": [{"type": "thermo", "cells": ["r1c1", "r1c2", "r1c3"]}]}
WITH_PROSE = {"givens": SMALL, "rules": "Digits along each snake add up to a prime."}


def found(audit):
    return [(finding.get("id"), finding["finding"]) for finding in audit.findings]


SETS = {
    "pandas": lambda path: TABLE,
    "pandas with ids as its index": lambda path: TABLE.set_index("id"),
    "polars": lambda path: pl.from_pandas(TABLE),
    "arrow": lambda path: pa.Table.from_pandas(TABLE, preserve_index=False),
    "dicts": lambda path: pl.from_pandas(TABLE).to_dicts(),
    "records": lambda path: ninefold.read(path),
    "pickled records": lambda path: pickle.loads(pickle.dumps(list(ninefold.read(path)))),
    "text file": lambda path: io.StringIO(path.read_text()),
    "binary file": lambda path: io.BytesIO(path.read_bytes()),
}


@pytest.mark.parametrize("kind", SETS)
def test_every_kind_of_set_keeps_its_ids_and_solutions(kind, tmp_path):
    TABLE.to_csv(tmp_path / "set.csv", index=False)
    audit = ninefold.audit(SETS[kind](tmp_path / "set.csv"))
    assert found(audit) == FOUND
    assert audit.keep.tolist() == [False, False, True, False]
    assert audit.finding_table["row"].tolist() == [0, 1, 3]


def test_lines_and_records_keep_a_wrong_or_malformed_solution(tmp_path):
    assert found(ninefold.audit([f"{UNIQUE},{WRONG}"])) == [(None, "wrong_solution")]
    path = tmp_path / "set.csv"
    path.write_text(f"puzzle,solution,clues\n{UNIQUE},{SOLVED[1:]},23\n{OTHER},{ninefold.solve(OTHER).solution},17\n")

    def places(audit):
        return [(finding["source"], finding["line"], finding["finding"]) for finding in audit.findings]

    assert len(places(ninefold.audit(path))) == 2
    assert places(ninefold.audit(ninefold.read(path))) == places(ninefold.audit(path))


def test_an_audit_joins_its_table():
    audit = ninefold.audit(TABLE, require="solutions,ids", suggest=True)
    assert TABLE[audit.keep].id.tolist() == ["c"]
    assert TABLE.join(audit.to_pandas()).loc[10, "findings"].split() == ["isomorph", "missing_solution"]
    with pytest.raises(ValueError, match=r"no column .quiz.*column="):
        ninefold.audit(TABLE, column="quiz")


@pytest.mark.parametrize("against", [[], (), iter([]), np.empty((0, 81)), TABLE[:0], [None], pd.Series([], dtype=str)])
def test_an_empty_other_set_passes_no_leak_check(against):
    with pytest.raises(ValueError, match="no leak could be found"):
        ninefold.audit([UNIQUE], against=against)


def test_a_solution_without_its_puzzle_is_no_puzzle():
    with pytest.raises(ValueError, match=r"puzzle|cells"):
        ninefold.verify("," + SOLVED)


def test_the_empty_rows_of_one_column_are_records(tmp_path):
    pd.DataFrame({"puzzle": [UNIQUE, None, OTHER]}).to_csv(tmp_path / "set.csv", index=False)
    assert ninefold.verify(ninefold.read(tmp_path / "set.csv")).verdict.tolist() == ["unique", "invalid", "unique"]


@pytest.mark.parametrize(
    "kind", [pa.array, pl.Series, lambda lists: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(lists)))]
)
def test_a_null_cell_of_a_list_is_a_blank_whatever_the_other_rows_hold(kind):
    gapped = [digit or None for digit in cells(UNIQUE).tolist()]
    assert ninefold.verify(kind([gapped, gapped])).verdict.tolist() == ["unique", "unique"]
    assert ninefold.verify(kind([gapped, None])).verdict.tolist() == ["unique", "invalid"]


def test_what_was_unread_goes_with_every_result():
    with pytest.raises(ValueError, match="ignore_unread=True"):
        ninefold.verify(WITH_PROSE)
    puzzle = pickle.loads(pickle.dumps(Puzzle(WITH_PROSE, ignore_unread=True)))
    assert puzzle.unread
    for function in (
        ninefold.verify,
        ninefold.count,
        ninefold.rate,
        ninefold.explain,
        ninefold.candidates,
        ninefold.needless,
    ):
        assert function(puzzle).unread == function(WITH_PROSE, ignore_unread=True).unread == puzzle.unread
    batch = ninefold.verify([SMALL, WITH_PROSE], ignore_unread=True)
    assert batch.unread == {1: puzzle.unread}
    assert batch.to_dict()["unread"] == [None, "; ".join(puzzle.unread)]


def test_links_are_puzzles_and_rule_options_drop_no_constraint():
    link = ".Thermo~R1C1~R1C2~R1C3"
    assert Puzzle(link).rules == ("3x3 boxes", "1 thermometer")
    assert ninefold.audit([link]).totals["multiple"] == 1
    for puzzle in (link, THERMO, Puzzle(THERMO)):
        enforced = " ".join(ninefold.verify(puzzle, diagonals=True).enforced)
        assert "1 thermometer" in enforced
        assert "diagonal" in enforced
    assert Puzzle(Puzzle(THERMO), box=(2, 2)) == Puzzle(THERMO)


def test_a_stated_solution_is_checked_and_ranks_the_suggestions():
    assert "r9c8 r9c9" in ninefold.verify({"puzzle": UNIQUE, "solution": WRONG}).warning
    moved = {"puzzle": UNIQUE.replace(".395.", ".39.5"), "solution": SOLVED}
    assert ninefold.verify(moved, suggest=True).suggestions[0].puzzle == Puzzle(UNIQUE)
    mended = (
        ninefold.verify("1..4........4..3", suggest=True, symmetry="rotate180").suggestions[0].puzzle.to_numpy() > 0
    )
    assert (mended == mended[::-1, ::-1]).all()


def test_a_batch_gives_varisat_its_share():
    assert np.flatnonzero(ninefold.verify([UNIQUE] * 300, threads=3).by_varisat).tolist() == list(range(101))


def test_scores_match_the_command(tmp_path):
    table = pd.DataFrame({"puzzle": [UNIQUE] * 4 + ["x"], "solution": SOLVED, "reply": [SOLVED, WRONG, None, "no", ""]})
    table.to_csv(tmp_path / "run.csv", index=False)
    [expected] = rows("score", "--answers", "reply", "--summary", tmp_path / "run.csv")
    for given in ((table, "reply"), (tmp_path / "run.csv", "reply"), (table.puzzle, table.reply)):
        result = ninefold.score(*given)
        assert result.totals == expected
        assert result.mark.tolist() == ["correct", "wrong", "missing", "wrong", "unmarked"]
    flat = ninefold.score(table, "reply", summary=True)
    assert (len(flat), flat.totals) == (0, expected)
    with pytest.raises(ValueError, match=r"no column .answer.*answers"):
        ninefold.score(table, "answer")


def test_arrays_of_answers_are_scored():
    made = ninefold.generate(3, seed=2)
    answers = made.solution.astype(np.float32)
    answers[1] = made.givens[1]
    for puzzles in (made, made.givens):
        assert ninefold.score(puzzles, answers).mistake.tolist() == [None, "incomplete", None]
    with pytest.raises(ValueError, match="3 puzzles but 2 answers"):
        ninefold.score(made, answers[:2])


def test_a_book_is_that_of_the_command(tmp_path):
    table = pd.DataFrame({"id": ["a", "b"], "puzzle": [UNIQUE, OTHER], "difficulty": ["tough", "gentle"]})
    table.to_csv(tmp_path / "set.csv", index=False)
    expected = run("convert", "--to", "html", "--sections", "--trim", "6x9in", tmp_path / "set.csv").stdout
    assert ninefold.book(table, sections=True, trim="6x9in").to_html() == expected
    with pytest.warns(ninefold.ReadWarning, match="several solutions"):
        assert len(ninefold.book([UNIQUE, MULTIPLE]).flaws) == 1


SQUARES = np.array([cells(puzzle).reshape(9, 9) for puzzle in THREE])
RESULTS = {
    "verify text": lambda: ninefold.verify([CLASH, None, UNIQUE]),
    "verify squares": lambda: ninefold.verify(SQUARES),
    "solve rows": lambda: ninefold.solve(SQUARES.reshape(3, 81)),
    "count": lambda: ninefold.count(THREE),
    "rate": lambda: ninefold.rate(THREE[::-1]),
    "canon": lambda: ninefold.canon(SQUARES),
    "generate": lambda: ninefold.generate(2, seed=1),
    "score": lambda: ninefold.score(THREE, [SOLVED, None, "x"]),
    "audit": lambda: ninefold.audit(TABLE),
    "findings": lambda: ninefold.audit(TABLE, suggest=True).finding_table,
    "no findings": lambda: ninefold.audit([UNIQUE]).finding_table,
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_pickled_results_table_writes_to_parquet(name, tmp_path):
    result = pickle.loads(pickle.dumps(RESULTS[name]()))
    result.to_pandas().to_parquet(tmp_path / "pandas.parquet")
    result.to_polars().write_parquet(tmp_path / "polars.parquet")
    first, values = next(iter(result.to_dict().items()))
    for file in ("pandas.parquet", "polars.parquet"):
        back = (
            pl.read_parquet(tmp_path / file)[first].fill_nan(None)
            if name == "rate"
            else pl.read_parquet(tmp_path / file)[first]
        )
        assert back.to_list() == [None if value != value else value for value in values]


def test_pickled_results_still_diagnose_and_draw():
    batch = pickle.loads(pickle.dumps(ninefold.verify(SQUARES, engines=iter(["native", "sat"]))))
    assert batch[2].conflict == ("r1c1", "r1c2")
    explanation = ninefold.explain(SMALL)
    back = pickle.loads(pickle.dumps(explanation))
    assert (back.to_html(), back.steps[1].to_svg()) == (explanation.to_html(), explanation.steps[1].to_svg())
    for result in (ninefold.count(SMALL), ninefold.rate(SMALL), ninefold.needless(SMALL), ninefold.candidates(SMALL)):
        assert pickle.loads(pickle.dumps(result)) == result


def test_mypy_sees_the_types_of_batches_and_verdicts(tmp_path):
    (tmp_path / "user.py").write_text("""
from typing import Literal, assert_type
import ninefold
lines = ["1..4..1..3..4..3"]
assert_type(ninefold.verify(lines), ninefold.Verdicts)
assert_type(ninefold.count(ninefold.read("set.txt")), ninefold.Counts)
assert_type(ninefold.rate(lines)[0], ninefold.Rating | None)
assert_type(ninefold.verify(lines[0]).verdict, Literal["unique", "multiple", "unsolvable", "invalid", "undecided"])
""")
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "user.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout
