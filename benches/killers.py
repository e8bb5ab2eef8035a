#!/usr/bin/env python3
"""Times the making of 9x9 killers beside Solo, from Simon Tatham's collection, and prints a Markdown table with ratios.

Each figure is the CPU time of one whole process, divided by the puzzles that it made. ninefold runs on one thread and
cross-checks every puzzle. The two programs grade differently, so the last column has the levels that `rate` gives the
peer's puzzles.

    benches/killers.py --peer /usr/games/sgt-solo
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections import Counter

from variants import children_seconds

# Our options, and Solo's parameters: its default, then its grades trivial, basic and intermediate.
REQUESTS = [("", "3x3k"), ("--level easy", "3x3kdt"), ("--level medium", "3x3kdb"), ("--level hard", "3x3kdi")]


def made(command: list[str], count: int) -> tuple[float, str]:
    """The milliseconds for each puzzle, and the puzzles."""
    before = children_seconds()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if len(done.stdout.splitlines()) != count:
        sys.exit(f"{command[0]} did not make {count} puzzles\n{done.stderr}")
    return (children_seconds() - before) * 1000 / count, done.stdout


def levels(ninefold: str, puzzles: str) -> str:
    command = [ninefold, "rate", "--format", "jsonl"]
    rows = subprocess.run(command, input=puzzles, capture_output=True, text=True, check=False).stdout.splitlines()
    counts = Counter(json.loads(row).get("level") or "no level" for row in rows)
    return ", ".join(f"{count} {level}" for level, count in counts.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peer", required=True, type=shlex.split, help="Solo's command")
    parser.add_argument("--ninefold", default="target/release/ninefold", help="the binary to time")
    parser.add_argument("-n", "--count", default=200, type=int, help="how many puzzles for each row")
    args = parser.parse_args()

    print("| options | ms a killer | Solo's parameters | ms a killer | ratio | Solo's puzzles are |")
    print("| --- | ---: | --- | ---: | ---: | --- |")
    for options, parameters in REQUESTS:
        request = f"generate --variant killer --seed 1 -j 1 -n {args.count} {options}"
        ours, _ = made([args.ninefold, *request.split()], args.count)
        theirs, puzzles = made([*args.peer, "--generate", str(args.count), f"{parameters}#1"], args.count)
        cells = [options or "none", f"{ours:.1f}", parameters, f"{theirs:.1f}", f"{ours / theirs:.2f}"]
        print(f"| {' | '.join(cells)} | {levels(args.ninefold, puzzles)} |")


if __name__ == "__main__":
    main()
