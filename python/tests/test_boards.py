"""Overlapping grids, rectangles, the digit 0 and extra cells."""

import functools
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from support import SMALL, UNIQUE, cells, line, obeys, rows

import ninefold
from ninefold import Puzzle

CORNERS = {
    "samurai": [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)],
    "butterfly": [(0, 0), (0, 3), (3, 0), (3, 3)],
    "gattai8": [(0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24)],
}
FROM_ZERO = {"givens": "0..3..0..2..3..2", "digit_range": [0, 3]}
OBLONG = {"givens": ".23456456123231564564231", "dimensions": [4, 6]}
SHADED = {
    "givens": SMALL,
    "extra_cells": [{"name": "shade", "count": 2}],
    "extra_givens": "3.",
    "constraints": [{"type": "table", "cells": ["r1c2", "x2"], "allowed": [[2, 4]]}],
}
OTHER_BOARDS = [FROM_ZERO, OBLONG, SHADED]


@functools.cache
def planted(name):
    """A puzzle, its one solution and where cells exist. No unit has two blanks, so each is forced."""
    exists = np.zeros(np.max(CORNERS[name], axis=0) + 9, bool)
    for top, left in CORNERS[name]:
        exists[top : top + 9, left : left + 9] = True
    row, column = np.indices(exists.shape)
    solution = (3 * row + row // 3 + column) % 9 + 1
    solution[~exists] = 0
    assert all(obeys(solution[top : top + 9, left : left + 9], np.zeros(81)) for top, left in CORNERS[name])
    return np.where(solution == 5, 0, solution), solution, exists


@pytest.mark.parametrize("name", CORNERS)
def test_numbers_come_back_in_their_shape(name):
    givens, solution, exists = planted(name)
    canvases = [
        givens,
        np.where(exists, givens, -1),
        np.where(exists, givens, np.nan),
        np.ma.masked_where(~exists, givens),
    ]
    for given, expected in [*((canvas, solution) for canvas in canvases), (givens[exists], solution[exists])]:
        verdict = ninefold.verify(given, arrangement=name)
        assert (verdict.verdict, verdict.cross_checked) == ("unique", True)
        assert np.array_equal(verdict.solution, expected)
        batch = ninefold.verify(given[None].repeat(2, axis=0), arrangement=name)
        assert np.array_equal(batch.solution, [expected] * 2)
        assert batch[1] == verdict
    assert ninefold.solve(givens.tolist(), arrangement=name).solution == solution.tolist()
    assert ninefold.canon(givens, arrangement=name).shape == givens.shape


@pytest.mark.parametrize("name", CORNERS)
def test_overlapping_grids_are_explained_rated_and_hinted(name):
    givens, solution, _ = planted(name)
    assert np.array_equal(ninefold.explain(givens, arrangement=name).grid, solution)
    assert ninefold.rate(givens, arrangement=name).level == "easy"
    assert ninefold.hint(givens, arrangement=name).placement[1] == 5
    entries = solution.copy()
    entries[0, 4] = 6
    assert ninefold.hint(givens, entries=entries, arrangement=name).mistakes == ["r1c5"]


@pytest.mark.parametrize("name", CORNERS)
def test_every_kind_of_input_is_the_same_overlapping_puzzle(name):
    givens, solution, exists = planted(name)
    puzzle = Puzzle({"givens": line(givens[exists]), "arrangement": name})
    assert (puzzle.shape, puzzle.size, puzzle.clues) == (exists.shape, 9, np.count_nonzero(givens))
    assert np.array_equal(np.ma.getmaskarray(puzzle.to_numpy()), ~exists)
    assert np.array_equal(np.asarray(puzzle), givens)
    drawn = ["".join(text) for text in np.where(exists, np.reshape(list(line(givens)), givens.shape), " ")]
    kinds = [
        str(puzzle),
        puzzle,
        puzzle.to_numpy(),
        puzzle.to_numpy().tolist(),
        givens.tolist(),
        drawn,
        "\n".join(drawn),
    ]
    assert {Puzzle(kind, arrangement=name) for kind in kinds} == {pickle.loads(pickle.dumps(puzzle))}
    assert ninefold.solve([*kinds, None], arrangement=name).solution.tolist() == [line(solution[exists])] * 7 + [None]
    for given in (givens[None], [givens], [puzzle], pd.DataFrame({"puzzle": [str(puzzle)]})):
        assert ninefold.audit(given, arrangement=name).totals["unique"] == 1


@pytest.mark.parametrize("name", ["samurai", "butterfly"])
def test_a_square_canvas_is_never_taken_for_one_large_grid(name):
    givens, solution, exists = planted(name)
    assert np.array_equal(ninefold.verify(givens).solution, solution)
    assert np.array_equal(ninefold.verify(givens[None]).solution, solution[None])
    assert ninefold.verify([givens, np.where(exists & (givens > 0), givens, None).tolist()]).unique.all()


def test_answers_to_overlapping_grids_are_marked_in_any_shape():
    givens, solution, exists = planted("samurai")
    answers = [solution, solution[exists], line(solution[exists]), np.ma.masked_where(~exists, solution), givens]
    scores = ninefold.score([givens] * 5, answers, arrangement="samurai")
    assert scores.mistake.tolist() == [None, None, None, None, "incomplete"]


def test_what_does_not_fit_an_arrangement_is_refused_by_name():
    givens, _, exists = planted("samurai")
    batch = np.array([givens] * 3)
    batch[1, 0, 10], batch[2, 0, 0] = 7, 12
    errors = ninefold.verify(batch, arrangement="samurai").errors
    assert errors == {
        1: "r1c11 holds 7, but lies in a gap between the grids",
        2: "r1c1 holds 12, expected 1-9 or 0 for a blank",
    }
    named = pd.DataFrame([givens[exists]]).add_prefix("cell")
    for given, message in [(cells(UNIQUE), r"\(21, 21\) or \(369,\)"), (UNIQUE, "samurai"), (named, "row order")]:
        with pytest.raises(ValueError, match=message):
            ninefold.verify(given, arrangement="samurai")
    with pytest.raises(ValueError, match=r"ninja.*samurai"):
        ninefold.verify(givens, arrangement="ninja")
    with pytest.raises(ValueError, match="arrangement="):
        ninefold.verify(planted("gattai8")[0])
    with pytest.raises(ValueError, match="not samurai"):
        ninefold.fuzz(str, arrangement="samurai")


@pytest.mark.parametrize("board", OTHER_BOARDS)
def test_other_boards_match_the_command_and_survive_records_and_pickles(board, tmp_path):
    [row], verdict = rows("verify", json.dumps(board)), pickle.loads(pickle.dumps(ninefold.verify(board)))
    assert (verdict.verdict, list(verdict.solutions)) == ("unique", row["solutions"])
    assert list(verdict.extra) == row.get("extra", [])
    assert verdict.puzzle == Puzzle(verdict.puzzle.to_json()) == Puzzle(board)
    assert "<svg" in verdict._repr_html_()
    assert ninefold.count(board) == 1
    assert ninefold.candidates(board).candidates == rows("candidates", json.dumps(board))[0]["candidates"]
    assert ninefold.score([board], [verdict.solution]).correct.all()
    (tmp_path / "set.jsonl").write_text(2 * (json.dumps({**board, "solution": verdict.solution}) + "\n"))
    audit = ninefold.audit(ninefold.read(tmp_path / "set.jsonl"))
    assert audit.findings == rows("audit", tmp_path / "set.jsonl")
    assert Puzzle(audit.finding_table["puzzle"][0]) == Puzzle(board)


@pytest.mark.parametrize("board", OTHER_BOARDS)
def test_what_needs_a_usual_square_says_so(board):
    for function in (ninefold.explain, ninefold.rate, lambda board: ninefold.fuzz(str, [board])):
        with pytest.raises(ValueError, match="square"):
            function(board)
    assert list(ninefold.rate([SMALL, board]).errors) == [1]


def test_extra_cells_stand_beside_the_solution():
    batch = ninefold.solve([SMALL, SHADED])
    assert batch.extra == {1: {"shade": "34"}}
    assert batch.to_dict()["extra"] == [None, "shade=34"]
    free = ninefold.verify({**SHADED, "extra_givens": ".."})
    assert (free.verdict, free.differing, free.solutions[0]) == ("multiple", ("x1",), free.solutions[1])
    assert free.extra[0] != free.extra[1]


def test_an_array_has_the_shape_of_its_board_and_never_a_digit_0():
    assert Puzzle(OBLONG).to_numpy().tolist()[0] == [0, 2, 3, 4, 5, 6]
    assert (Puzzle(FROM_ZERO).clues, ninefold.solve(FROM_ZERO).solution) == (6, "0123230112303012")
    with pytest.raises(ValueError, match="digits 0 to 3"):
        Puzzle(FROM_ZERO).to_numpy()
