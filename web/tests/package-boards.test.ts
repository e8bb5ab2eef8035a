import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { FROM_ZERO, lineOf, SAMURAI, SAMURAI_OR_OTHER, SAMURAI_SOLUTION } from "./boards.js";
import { ninefold } from "./installed.js";

test("each job answers on a Samurai, or says why not", async () => {
  const report = await ninefold.verify(SAMURAI);
  assert.deepEqual([report.arrangement, report.solutions, report.cross_checked], ["samurai", [SAMURAI_SOLUTION], true]);
  const [record] = await ninefold.read([report]);
  assert.deepEqual(record?.puzzle, { givens: lineOf(SAMURAI), arrangement: "samurai" });
  assert.deepEqual([record.shape?.rows, record.shape?.cells.length, record.shape?.cells[9]], [21, 369, "r1c13"]);
  assert.equal((await ninefold.count(SAMURAI)).count, 1);
  assert.equal((await ninefold.candidates(SAMURAI)).candidates.join(""), SAMURAI_SOLUTION);
  assert.equal((await ninefold.audit([SAMURAI, SAMURAI])).totals.duplicates, 1);
  const { svg } = await ninefold.draw(SAMURAI, { filled: SAMURAI_SOLUTION });
  assert.equal(svg.match(/<text /g)?.length, 369);
  assert.ok(Buffer.from(unzipSync(await ninefold.prove(SAMURAI))["certificate.json"] ?? []).includes(SAMURAI_SOLUTION));

  assert.equal((await ninefold.explain(SAMURAI)).grid, SAMURAI_SOLUTION);
  assert.equal((await ninefold.rate(SAMURAI)).level, "easy");
  await assert.rejects(ninefold.generate({ arrangement: "samurai" } as never), /cannot be made/);
  await assert.rejects(
    ninefold.fuzz(() => null, { puzzles: [SAMURAI] }),
    /only a square Sudoku/,
  );
});

test("an arrangement that the text leaves open is asked for", async () => {
  await assert.rejects(ninefold.verify(SAMURAI_OR_OTHER), /samurai.*with the option arrangement$/);
  const { arrangement, verdict } = await ninefold.verify(SAMURAI_OR_OTHER, { arrangement: "windmill" });
  assert.deepEqual([arrangement, verdict], ["windmill", "multiple"]);
});

test("a link with the digit 0 and an extra cell is solved, and reads back", async () => {
  const report = await ninefold.verify(FROM_ZERO);
  assert.deepEqual([report.puzzle, report.solutions, report.extra], ["01.1..", ["012120"], [{ VS: "0" }]]);
  const [[linked], [again]] = [await ninefold.read(FROM_ZERO), await ninefold.read(JSON.stringify(report))];
  assert.deepEqual(again?.puzzle, linked?.puzzle);
  assert.deepEqual([linked?.shape?.digits, linked?.shape?.cells.at(-1)], [[0, 2], "x1"]);
  await assert.rejects(ninefold.draw(FROM_ZERO, { filled: "0121" }), /in the marks, there are 4 cells/);
});
