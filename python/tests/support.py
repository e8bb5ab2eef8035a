import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

UNIQUE = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8"
MULTIPLE = "." * 3 + UNIQUE[3:]
CLASH = "3" + UNIQUE[1:]
SMALL = "1..4..1..3..4..3"
THREE = [UNIQUE, MULTIPLE, CLASH]
THREE_VERDICTS = ["unique", "multiple", "unsolvable"]
# Plain backtracking tries the last row last, and would need years to find that r9c9 has no digit left.
ENDLESS = "." * 8 + "9" + "." * 63 + "12345678."

COMMAND = Path(sys.executable).with_name("ninefold")


def cells(line):
    return np.array([0 if cell == "." else int(cell, 36) for cell in line], np.uint8)


def line(numbers):
    return "".join(np.base_repr(cell, 36) if cell else "." for cell in np.ravel(numbers))


def obeys(solution, givens):
    """Checks a classic 9x9 without ninefold."""
    grid, givens = np.reshape(solution, (9, 9)), np.reshape(givens, (9, 9))
    boxes = grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    is_full = (np.sort(np.vstack([grid, grid.T, boxes])) == np.arange(1, 10)).all()
    return is_full and ((givens == 0) | (givens == grid)).all()


def disguised(puzzle, seed):
    chance = np.random.default_rng(seed)
    rows, columns = ([3 * band + at for band in chance.permutation(3) for at in chance.permutation(3)] for _ in "rc")
    labels = np.array([0, *chance.permutation(9) + 1])
    return line(labels[cells(puzzle).reshape(9, 9).T[rows][:, columns]])


def run(*arguments, **options):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def rows(*arguments):
    ended = run(*arguments, "--format", "jsonl")
    assert ended.returncode in (0, 1), ended.stderr
    return [json.loads(row) for row in ended.stdout.splitlines()]


def command_line_audit(*arguments):
    return rows("audit", *arguments, "--summary")[0], rows("audit", *arguments)


def data(name):
    if "NINEFOLD_DATA" not in os.environ:
        pytest.skip("needs the reference data")
    return Path(os.environ["NINEFOLD_DATA"], name)
