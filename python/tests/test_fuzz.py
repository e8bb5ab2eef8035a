"""Fuzzing a function: planted bugs are found and shrunk, and a sound solver is blamed for nothing."""

import pickle
import sys
import threading
import time

import numpy as np
import pytest
from support import MULTIPLE, SMALL, UNIQUE, cells, run

import ninefold

QUICK = {"size": 4, "count": 80}


def checked(board):
    """The strict reading of a line, which raises `ValueError` for anything else."""
    if len(board) not in (16, 81) or set(board) - set(".123456789"[: int(len(board) ** 0.5) + 1]):
        raise ValueError("not a board")
    return cells(board)


def sound(board):
    return ninefold.solve(checked(board)).solution


def fills_in(rows):
    if any(not isinstance(cell, int) for row in rows for cell in row) or list(map(len, rows)) != [4] * 4:
        raise ValueError("not a board")
    solution = ninefold.solve(rows).solution
    rows[:] = solution or rows
    return solution is not None


@pytest.mark.parametrize(
    ("solver", "options"),
    [
        (sound, {"count": 60}),
        (lambda board: ninefold.solve(checked(board), diagonals=True).solution, {**QUICK, "rule": "diagonals"}),
        (fills_in, {**QUICK, "form": "json"}),
        (lambda board: ninefold.verify(checked(board)).verdict, {**QUICK, "claims": "unique"}),
        (lambda board: np.bool_(ninefold.verify(checked(board)) == "unique"), {**QUICK, "claims": "unique"}),
        (lambda board: ninefold.count(checked(board)), {**QUICK, "claims": "count"}),
        (lambda puzzle: ninefold.solve(puzzle).solution, {**QUICK, "form": "json-object", "skip": "malformed"}),
    ],
)
def test_a_sound_solver_passes(solver, options):
    result = ninefold.fuzz(solver, **options)
    assert result
    assert result.totals["right"] == result.totals["boards"] == options["count"]


def refuses_a_full_grid(board):
    return sound(board) if board.index(".") >= 0 else None


def trusts_a_full_grid(board):
    return board if checked(board).all() else sound(board)


def overflows_on_a_clash(board):
    solution = sound(board)
    return overflows(0) if solution is None else solution


def overflows(depth):
    return overflows(depth + 1)


def exits(board):
    solution = sound(board)
    return sys.exit(3) if solution is None else solution


@pytest.mark.parametrize(
    ("solver", "failure", "verdict"),
    [
        (refuses_a_full_grid, "wrong-verdict", "unique"),
        (trusts_a_full_grid, "wrong-solution", "unsolvable"),
        (overflows_on_a_clash, "crash", "unsolvable"),
        (exits, "crash", "unsolvable"),
        (lambda board: sound(board[:16]), "accepted-malformed", "invalid"),
        (lambda board: sound(board) if board[15] else None, "crash", "invalid"),
    ],
)
def test_a_planted_bug_is_found_once_or_twice_and_can_be_replayed(solver, failure, verdict):
    result = ninefold.fuzz(solver, **QUICK)
    assert not result
    assert len(result.failures) <= 2
    assert (failure, verdict, True) in {(it.failure, it.verdict, it.repeats) for it in result.failures}
    assert result.failures[0].reason in repr(result)
    assert pickle.loads(pickle.dumps(result)) == result == ninefold.fuzz(solver, **QUICK)
    again = ninefold.fuzz(solver, result.failures, count=0)
    assert again.totals["failed"] == len(result.failures)
    assert ninefold.fuzz(sound, result.failures, count=0)


def test_a_crash_is_shrunk_and_shows_the_solvers_own_line():
    def solver(rows):
        divmod(1, rows[0][0] - 3)
        return ninefold.solve(rows).solution

    [failure] = ninefold.fuzz(solver, form="json", skip="malformed", **QUICK).failures
    assert (failure.puzzle, failure.input[0]) == ("3" + "." * 15, [3, 0, 0, 0])
    assert "ZeroDivisionError" in failure.answer
    assert "_fuzz.py" not in failure.answer.replace("test_fuzz.py", "")


def test_only_the_errors_that_are_named_are_clean():
    assert {failure.failure for failure in ninefold.fuzz(sound, refuses=(), **QUICK).failures} == {"crash"}


def test_a_hang_is_found_and_leaves_no_thread_running():
    def solver(board):
        while board.startswith("11"):
            try:
                time.sleep(0.001)
            except Exception:
                continue
        return sound(board)

    before = threading.active_count()
    [failure] = ninefold.fuzz(solver, ["1134341223414123"], count=0, patience=0.5).failures
    assert (failure.failure, failure.puzzle[:2]) == ("hang", "11")
    assert failure.puzzle.count(".") > 8
    assert threading.active_count() == before


def test_saved_boards_pass_between_the_command_and_python(tmp_path):
    saved, own = tmp_path / "saved.jsonl", tmp_path / "own.jsonl"
    always_valid = ["--claims", "valid", "--size", 4, "--", "sh", "-c", "echo valid"]
    assert run("fuzz", "-n", 40, "--save", saved, *always_valid).returncode == 1
    result = ninefold.fuzz(lambda board: True, saved, claims="valid", count=0)
    assert result.totals["failed"] == len(saved.read_text().splitlines()) > 0
    own.write_text("".join(failure.saved + "\n" for failure in result.failures))
    assert run("fuzz", "-n", 0, own, *always_valid).returncode == 1


def test_inputs_come_first_and_set_the_size():
    seen = []
    ninefold.fuzz(lambda board: seen.append(board) or sound(board), [SMALL], count=3)
    assert (seen[0], len(seen[1])) == (SMALL, 16)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"solver": lambda board: object()}, "no answer"),
        ({"solver": lambda: None}, "takes 0 positional arguments"),
        ({"claims": "all"}, "solve, unique"),
        ({"form": "yaml"}, "json-flat"),
        ({"skip": "ugly"}, "ugly"),
        ({"patience": 0}, "patience"),
        ({"count": -1}, "count"),
        ({"size": 7}, "7"),
        ({"inputs": [UNIQUE, None]}, "<inputs>:2.*missing"),
        ({"inputs": [ninefold.Puzzle(MULTIPLE, rule="windoku")]}, "json-object"),
    ],
)
def test_what_cannot_be_fuzzed_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        ninefold.fuzz(**{"solver": sound, "count": 20, **arguments})
