"""Times `ninefold.verify` of an array beside `ninefold verify --summary` of a file with the same puzzles.

The command runs inside this process, so that both are the same build and neither pays for starting Python.
The figures are the least of several runs, which take turns.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import ninefold
from ninefold import _native


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", help="a file of 9x9 puzzles, which is repeated to the wanted length")
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--engines", default="native,sat")
    parser.add_argument("--dtype", default="uint8")
    parser.add_argument("--repeat", type=int, default=5)
    arguments = parser.parse_args()
    boards = [record.puzzle.to_numpy() for record in ninefold.read(arguments.set) if record.puzzle]
    cells = np.resize(boards, (arguments.count, 81))
    array = cells.astype(arguments.dtype)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.txt")
        np.pad(cells + ord("0"), [(0, 0), (0, 1)], constant_values=ord("\n")).tofile(path)
        command = ["ninefold", "verify", "--summary", "--engines", arguments.engines, str(path)]
        works = [lambda: _native.command(command), lambda: ninefold.verify(array, engines=arguments.engines).verdict]
        least = np.min([[seconds(work) for work in works] for _ in range(arguments.repeat)], axis=0)
    for clock, (file, batch) in zip(["wall", "CPU"], least.T, strict=True):
        print(f"{clock}: command {file:.3f} s, array {batch:.3f} s ({batch / file:.2f}x)")


if __name__ == "__main__":
    main()
