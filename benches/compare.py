#!/usr/bin/env python3
"""Times ninefold beside other programs on the same puzzles, and prints a Markdown table with ratios.

Each set is a file of 9x9 puzzles, one a line. It is shuffled, randomly disguised and repeated to the wanted
length, so that no program gains from the order or the orientation in which a set was published. The figure is
the CPU time of the whole process for each puzzle: the least of several runs, which take turns.

    benches/compare.py --set top1465.txt:50000 \\
        --run 'ninefold=target/release/ninefold verify --engines native -j 1 --summary {}' \\
        --run 'peer=./peer {}'

A ratio is that program's time over the first program's.
"""

import argparse
import random
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def line_order(chance: random.Random) -> list[int]:
    return [band * 3 + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]


def disguise(puzzle: str, chance: random.Random) -> str:
    rows, columns = line_order(chance), line_order(chance)
    across, along = chance.choice([(9, 1), (1, 9)])
    moved = "".join([puzzle[row * across + column * along] for row in rows for column in columns])
    return moved.translate(str.maketrans("1234567890", "".join(chance.sample("123456789", 9)) + "."))


def write_set(source: Path, count: int, target: Path, chance: random.Random) -> None:
    lines = (line[:81] for line in source.read_text().splitlines())
    puzzles = [line for line in lines if len(line) == 81 and set(line) <= set(".0123456789")]
    if not puzzles:
        sys.exit(f"{source}: no line starts with a 9x9 puzzle")
    chance.shuffle(puzzles)
    with target.open("w") as out:
        out.writelines(disguise(puzzles[at % len(puzzles)], chance) + "\n" for at in range(count))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(command: str, puzzles: Path) -> float:
    words = [word.replace("{}", str(puzzles)) for word in shlex.split(command)]
    before = children_seconds()
    with puzzles.open() as stdin:
        ended = subprocess.run(words, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    # ninefold exits with 1 on a set whose puzzles are not all unique.
    if ended.returncode not in (0, 1):
        sys.exit(f"{command} ended with status {ended.returncode}:\n{ended.stderr.decode(errors='replace')}")
    return children_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set", action="append", required=True, metavar="FILE:COUNT")
    parser.add_argument("--run", action="append", required=True, metavar="NAME=COMMAND", help="{} is the file")
    parser.add_argument("--repeat", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    commands: dict[str, str] = dict(run.split("=", 1) for run in arguments.run)
    chance = random.Random(arguments.seed)

    print("| microseconds a puzzle | " + " | ".join(commands) + " |\n|" + " --- |" * (len(commands) + 1))
    with tempfile.TemporaryDirectory() as folder:
        for name, count in (entry.rsplit(":", 1) for entry in arguments.set):
            puzzles = Path(folder, "puzzles.txt")
            write_set(Path(name), int(count), puzzles, chance)
            turns = [[cpu_seconds(command, puzzles) for command in commands.values()] for _ in range(arguments.repeat)]
            first, *others = (min(times) * 1e6 / int(count) for times in zip(*turns, strict=True))
            cells = [f"{first:.2f}", *(f"{time:.2f} ({time / first:.1f}x)" for time in others)]
            print(f"| {Path(name).stem} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
