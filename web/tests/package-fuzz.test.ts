// Fuzzing a small solver, as it is and with planted bugs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ninefold } from "./installed.js";
import { SMALL } from "./support.js";

const FOUR = { size: 4, count: 120 };

function sharesUnit(one: number, other: number): boolean {
  const units = (cell: number) => [cell >> 2, cell & 3, cell & 0b1010];
  return one !== other && units(one).some((unit, sort) => unit === units(other)[sort]);
}

function fits(cells: number[], cell: number): boolean {
  return cells.every((digit, other) => digit !== cells[cell] || !sharesUnit(cell, other));
}

function completions(cells: number[]): number[][] {
  const blank = cells.indexOf(0);
  if (blank < 0) return [cells];
  const tried = [1, 2, 3, 4].map((digit) => cells.with(blank, digit));
  return tried.filter((next) => fits(next, blank)).flatMap(completions);
}

function cellsOf(line: string): number[] {
  if (!/^[.1-4]{16}$/.test(line)) throw new SyntaxError("not a board");
  return [...line].map((symbol) => Number(symbol) || 0);
}

function solutions(line: string): number[][] {
  const cells = cellsOf(line);
  return cells.every((digit, cell) => digit === 0 || fits(cells, cell)) ? completions(cells) : [];
}

const solve = (line: string) => solutions(line)[0] ?? null;
const isRefusal = (thrown: unknown) => thrown instanceof SyntaxError;

test("a sound solver passes, under each claim, at once or by a promise", async () => {
  const solvers = {
    solve,
    count: async (line: string) => solutions(line).length,
    unique: (line: string) => solutions(line).length === 1,
    valid: (line: string) => cellsOf(line).every((digit, cell, cells) => digit === 0 || fits(cells, cell)),
  };
  for (const claims of ["solve", "count", "unique", "valid"] as const) {
    const { failures, totals } = await ninefold.fuzz(solvers[claims], { ...FOUR, claims, isRefusal });
    assert.deepEqual([failures, totals.right], [[], FOUR.count], claims);
  }
});

test("a throw is a crash unless it is said to be a refusal", async () => {
  const { failures } = await ninefold.fuzz(solve, FOUR);
  assert.deepEqual(
    failures.map(({ failure, verdict }) => [failure, verdict]),
    [["crash", "invalid"]],
  );
  assert.match(failures[0]?.answer ?? "", /not a board\n.*cellsOf/);
  assert.deepEqual((await ninefold.fuzz(solve, { ...FOUR, skip: ["malformed"] })).failures, []);
});

test("a wrong answer is shrunk, and its saved line shows it again", async () => {
  const trusting = (line: string) => completions(cellsOf(line))[0] ?? null;
  const { failures } = await ninefold.fuzz(trusting, { ...FOUR, isRefusal });
  assert.deepEqual(
    failures.map(({ failure }) => failure),
    ["wrong-solution"],
  );
  const [{ puzzle, original, saved, repeats } = assert.fail()] = failures;
  assert.ok(repeats && puzzle.replaceAll(".", "").length < original.replaceAll(".", "").length);
  const again = await ninefold.fuzz(trusting, { count: 0, saved: [saved], isRefusal });
  assert.deepEqual([again.failures[0]?.original, again.totals.boards], [puzzle, 1]);
});

test("an endless loop and a promise that never settles are hangs", async () => {
  const spin = () => {
    for (;;);
  };
  for (const hang of [spin, () => new Promise(() => {})]) {
    let restarts = 0;
    const solver = (line: string) => (line === ".".repeat(16) ? hang() : solve(line));
    const options = { count: 0, puzzles: [SMALL, ".".repeat(16)], patience: 0.5, restart: () => restarts++ };
    const { failures } = await ninefold.fuzz(solver, options);
    assert.deepEqual(
      failures.map(({ failure, puzzle }) => [failure, puzzle]),
      [["hang", ".".repeat(16)]],
    );
    assert.ok(restarts >= 2);
  }
});

test("a board comes in the form that is asked for, under the rules that are", async () => {
  const first = async (options: object) => {
    const boards: unknown[] = [];
    await ninefold.fuzz((board) => boards.push(board) && "gave-up", { count: 0, puzzles: SMALL, ...options });
    return boards[0];
  };
  assert.equal(await first({ as: "zeros" }), SMALL.replaceAll(".", "0"));
  assert.deepEqual(((await first({ as: "json" })) as number[][])[1], [0, 0, 1, 0]);
  assert.deepEqual(await first({ as: "json-object", rule: "diagonals" }), { givens: SMALL, diagonals: true });
});

test("bad options, and a solver that never answers, are errors", async () => {
  const refuses = (call: Promise<unknown>, message: RegExp) => assert.rejects(call, { name: "InputError", message });
  await refuses(
    ninefold.fuzz(() => "hello", FOUR),
    /no answer.*\nhello/s,
  );
  await refuses(ninefold.fuzz(solve, { claims: "rate" as never }), /not one of solve/);
  await refuses(ninefold.fuzz(solve, { patience: 0 }), /patience/);
  await refuses(ninefold.fuzz(solve, { skip: ["typos"] }), /typos/);
  await refuses(ninefold.fuzz(solve, { puzzles: [SMALL, ""] }), /:2: .*no puzzle/);
  await refuses(ninefold.fuzz(solve, { saved: ["{}"] }), /not a saved board/);
  await refuses(ninefold.fuzz(undefined as never), /must be a function/);
});
