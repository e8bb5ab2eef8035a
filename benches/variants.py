#!/usr/bin/env python3
"""Times ninefold beside another variant solver on one corpus, and prints Markdown tables with ratios.

The corpus is JSON Lines. Each object has a `name`, a puzzle in any form under `text`, its `verdict`, the same puzzle as
an Interactive Sudoku Solver string under `iss`, and the guesses that this solver needs under `iss_guesses`. Those that
are marked `beyond_the_list` are left out.

The peer's command gets one such string a line on standard input. For each it prints a line with the number of
solutions, up to 2, and the CPU seconds that it spent. So it can leave out its start and warm up first.

ninefold's totals are the CPU time of one whole process for each group, reading included: plain `verify`, which
cross-checks and says why a puzzle has no solution, and the native engine's verdicts alone, which is what the peer
gives. Last, `candidates` is timed, one process each, on a seeded sample of the unique puzzles whose `origin` is
`published`, each without one clue.

    benches/variants.py corpus.jsonl --peer 'node driver.mjs'
"""

import argparse
import json
import random
import resource
import shlex
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

VERDICTS = ["unsolvable", "unique", "multiple"]
GUESSES_OF_A_HARD_PUZZLE = 1000
DRAFTS = 100
NATIVE = ["--engines", "native"]
BOARD_KEYS = {"givens", "box", "regions", "diagonals", "marks", "cages", "constraints"}


@dataclass
class Case:
    name: str
    puzzle: str
    verdict: str
    peer_text: str
    is_hard: bool
    is_published: bool
    peer_seconds: float = 0.0


def as_json(binary: str, text: str) -> str:
    command = [binary, "convert", "--to", "json", "--ignore-unread", "-"]
    puzzle = json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout)
    puzzle = puzzle[0] if isinstance(puzzle, list) else puzzle
    return json.dumps({key: value for key, value in puzzle.items() if key in BOARD_KEYS})


def read_corpus(binary: str, path: Path) -> list[Case]:
    return [
        Case(
            name=row["name"],
            puzzle=as_json(binary, row["text"]),
            verdict=row["verdict"],
            peer_text=row["iss"],
            is_hard=row["iss_guesses"] >= GUESSES_OF_A_HARD_PUZZLE,
            is_published=row["origin"] == "published",
        )
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
        if not row.get("beyond_the_list")
    ]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def output_lines(command: list[str], lines: list[str]) -> list[str]:
    done = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, text=True, check=False)
    output = done.stdout.splitlines()
    if len(output) != (1 if "--summary" in command else len(lines)):
        sys.exit(f"{command[0]} answered {len(output)} of {len(lines)} puzzles\n{done.stderr}")
    return output


def expect(case: Case, program: str, verdict: str) -> None:
    if verdict != case.verdict:
        sys.exit(f"{case.name}: {program} says {verdict}, and the corpus {case.verdict}")


def time_peer(command: list[str], cases: list[Case]) -> None:
    for case, line in zip(cases, output_lines(command, [case.peer_text for case in cases]), strict=True):
        count, seconds = line.split()
        expect(case, "the peer", VERDICTS[int(count)])
        case.peer_seconds = float(seconds)


def run_ninefold(binary: str, job: list[str], puzzles: list[str]) -> tuple[list[str], float]:
    start = children_seconds()
    lines = output_lines([binary, *job, "-j", "1", "--format", "jsonl", "-"], puzzles)
    return lines, children_seconds() - start


def time_native(binary: str, cases: list[Case]) -> float:
    return run_ninefold(binary, ["verify", "--summary", *NATIVE], [case.puzzle for case in cases])[1]


def time_default(binary: str, cases: list[Case]) -> float:
    lines, seconds = run_ninefold(binary, ["verify"], [case.puzzle for case in cases])
    rows = [json.loads(line) for line in lines]
    for case, row in zip(cases, rows, strict=True):
        expect(case, "ninefold", row["verdict"])
    reasons = [row["reason"] for row in rows if row["verdict"] == "unsolvable"]
    print(
        f"{sum(row['cross_checked'] for row in rows)} of {len(rows)} are cross-checked. Of {len(reasons)} conflicts, "
        f"{sum('cut short' in reason for reason in reasons)} may have a given to spare, and "
        f"{sum('some or all' in reason for reason in reasons)} say that they may have a constraint to spare.\n"
    )
    return seconds


def without_a_clue(text: str, chance: random.Random) -> str:
    puzzle = json.loads(text)
    clues = [(row, at) for row in puzzle["givens"] for at, digit in enumerate(row) if digit]
    clues += [(puzzle[key], at) for key in ["cages", "constraints"] for at in range(len(puzzle.get(key, [])))]
    if clues:
        holder, at = chance.choice(clues)
        if isinstance(holder[at], int):
            holder[at] = 0
        else:
            del holder[at]
    return json.dumps(puzzle)


def time_candidates(binary: str, cases: list[Case]) -> None:
    chance = random.Random(0)
    published = [case for case in cases if case.is_published and case.verdict == "unique"]
    drafts = [without_a_clue(case.puzzle, chance) for case in chance.sample(published, min(DRAFTS, len(published)))]
    runs = [run_ninefold(binary, ["candidates", *NATIVE], [draft]) for draft in drafts]
    if runs:
        milliseconds = [seconds * 1000 for _, seconds in runs]
        unfinished = sum(not json.loads(lines[0])["finished"] for lines, _ in runs)
        print(
            f"`candidates` on {len(runs)} drafts: {statistics.median(milliseconds):.1f} ms at the median, "
            f"{max(milliseconds):,.0f} ms at most, {unfinished} unfinished"
        )


def print_table(heading: str, rows: list[tuple[str, float, float]]) -> None:
    print(f"| {heading} | ninefold | peer | peer / ninefold |\n| --- | --- | --- | --- |")
    for name, ours, theirs in rows:
        print(f"| {name} | {ours * 1000:,.0f} ms | {theirs * 1000:,.0f} ms | {theirs / ours:.2f} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peer", required=True, type=shlex.split, help="the peer's command")
    parser.add_argument("--ninefold", default="target/release/ninefold", help="the binary to time")
    arguments = parser.parse_args()

    cases = read_corpus(arguments.ninefold, arguments.corpus)
    time_peer(arguments.peer, cases)
    hard = [case for case in cases if case.is_hard]
    groups = {"hard": hard, "others": [case for case in cases if not case.is_hard]}
    totals = [
        (f"{len(group)} {name}{note}", timer(arguments.ninefold, group), sum(case.peer_seconds for case in group))
        for note, timer in [("", time_default), (", native verdicts alone", time_native)]
        for name, group in groups.items()
        if group
    ]
    print_table("puzzles", totals)
    time_candidates(arguments.ninefold, cases)


if __name__ == "__main__":
    main()
