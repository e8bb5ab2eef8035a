// What the package makes of its arguments, and that what it gives back reads as the same puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { unzipSync } from "fflate";
import type { Constraint, InputError, NamedRule } from "../src/package/index.js";
import { ninefold } from "./installed.js";
import { CLASH, CYRILLIC, GIRAFFE, OPEN, SMALL, SOLUTION, SOUND } from "./support.js";

const numbersOf = (line: string) => [...line].map((symbol) => Number(symbol) || 0);

test("an argument that is changed after the call changes no result", async () => {
  const cells = numbersOf(SMALL);
  const bytes = Buffer.from(SMALL);
  const { buffer } = new TextEncoder().encode(SMALL);
  const [list, row] = [[SMALL], { quiz: SMALL }];
  const options = { rule: [] as NamedRule[] };
  const marks = { filled: "1234341223414123" };
  const calls = () =>
    Promise.all([
      ninefold.verify(cells),
      ninefold.count(bytes),
      ninefold.rate(buffer),
      ninefold.verify(SMALL, options),
      ninefold.verifyAll(list),
      ninefold.verifyAll([cells]),
      ninefold.countAll([row]),
      ninefold.read(bytes, options),
      ninefold.audit(bytes, options),
      ninefold.draw(cells, marks, options),
      ninefold.prove(cells, options),
      ninefold.generate(Object.assign(options, { seed: 1, size: 4 })),
    ]);
  const expected = await calls();
  const pending = calls();
  cells[1] = 1;
  bytes.write(CLASH);
  new Uint8Array(buffer).set(bytes);
  list[0] = row.quiz = marks.filled = CLASH;
  options.rule.push("anti-king");
  assert.deepEqual(await pending, expected);
});

test("bytes from another realm are a file, and other typed arrays are cells", async () => {
  const foreign = runInNewContext("Uint8Array.from(bytes)", { bytes: Buffer.from(SMALL) });
  assert.equal((await ninefold.verify(foreign)).puzzle, SMALL);
  assert.equal((await ninefold.verify(Int32Array.from(numbersOf(SMALL)) as never)).puzzle, SMALL);
});

test("something unread blocks the verdict, and says what the rest gives", async () => {
  const puzzle = JSON.stringify({ givens: SOUND, rules: GIRAFFE });
  const unread = [`"${GIRAFFE}"`];
  for (const job of [ninefold.verify, ninefold.count, ninefold.draw, ninefold.prove]) {
    await assert.rejects(job(puzzle), ({ fault, message }: InputError) => {
      assert.deepEqual([fault.unread, fault.verdict_as_read], [unread, "unique"]);
      assert.match(message, /give unique.*with the option ignoreUnread$/);
      return true;
    });
  }
  for (const batch of [puzzle, [puzzle], [{ quiz: SOUND, rules: GIRAFFE }]]) {
    const [row] = await ninefold.verifyAll(batch);
    assert.deepEqual([row?.verdict, row?.verdict_as_read, row?.unread], ["invalid", "unique", unread]);
    const { totals, withheld } = await ninefold.audit(batch);
    assert.deepEqual([totals.kept, withheld], [0, 1]);
  }
});

test("what is left unread on request travels with every result", async () => {
  const [puzzle, options] = [JSON.stringify({ givens: SOUND, rules: GIRAFFE }), { ignoreUnread: true }];
  const report = await ninefold.verify(puzzle, options);
  assert.deepEqual([report.verdict, report.unread], ["unique", [`"${GIRAFFE}"`]]);
  await assert.rejects(ninefold.verify(report), /giraffe/);
  assert.match((await ninefold.draw(puzzle, {}, options)).svg, /giraffe/);
  const files = Object.values(unzipSync(await ninefold.prove(puzzle, options)));
  assert.ok(files.some((file) => Buffer.from(file).includes(GIRAFFE)));
  const { totals, clean = "" } = await ninefold.audit(puzzle, options);
  assert.equal(totals.with_unread, 1);
  await assert.rejects(ninefold.verify(clean), /giraffe/);
});

test("a rule that a title names is added by its option", async () => {
  const titled = `Anti-knight Sudoku\n${SOUND}`;
  await assert.rejects(ninefold.verify(titled), /with the option rule: "anti-knight"$/);
  assert.equal((await ninefold.audit(titled)).rule, "anti-knight");
  assert.equal((await ninefold.verify(titled, { rule: "anti-knight" })).verdict, "unsolvable");
  const { constraints, diagonals } = await ninefold.verify(SOUND, { rule: ["anti-king", "diagonals"] });
  assert.deepEqual([constraints, diagonals], [[{ type: "anti-king" }], true]);
  await assert.rejects(ninefold.verify(SOUND, { rule: "knight" as never }), /not one of anti-knight/);
});

test("bytes that are not UTF-8 need their encoding, and a string has none", async () => {
  await assert.rejects(ninefold.verify(CYRILLIC), /not UTF-8.*with the option charset$/);
  const charset = "windows-1251";
  assert.equal((await ninefold.verify(CYRILLIC, { charset })).id, "Утро");
  assert.equal((await ninefold.verify(`id,puzzle\nУтро,${SOUND}`, { charset })).id, "Утро");
  await assert.rejects(ninefold.verify(CYRILLIC, { charset: "klingon" }), /no known encoding/);
});

test("objects are one table, which reads as its CSV does", async () => {
  const when = new Date("2024-05-06T07:08:09Z");
  const rows = [
    { id: 9007199254740993n, start: undefined, end: SOLUTION, when, variant: null },
    { id: 2, start: SOUND, end: SOLUTION, when, variant: "anti-knight" },
    { id: 3, start: SOUND, end: SOLUTION, when },
  ];
  const csv = `id,start,end,when,variant
9007199254740993,,${SOLUTION},${when.toISOString()},
2,${SOUND},${SOLUTION},${when.toISOString()},anti-knight
3,${SOUND},${SOLUTION},${when.toISOString()},
`;
  // The CSV's lines are one further on, for its header.
  const essence = (row: object) => ({ ...row, line: 0, error: "", error_at: null });
  const verified = await ninefold.verifyAll(rows);
  assert.deepEqual(verified.map(essence), (await ninefold.verifyAll(csv)).map(essence));
  const outcomes = verified.map(({ line, verdict }) => `${line} ${verdict}`);
  assert.deepEqual(outcomes, ["1 invalid", "2 unsolvable", "3 unique"]);
  const { totals, clean } = await ninefold.audit(rows);
  assert.deepEqual([totals.kept, clean], [1, (await ninefold.audit(csv)).clean]);
});

test("a row with no puzzle is invalid, whatever it lacks, and keeps its place", async () => {
  const sound = { givens: SOUND, solution: SOLUTION };
  for (const lacking of [{ solution: SOLUTION }, { givens: undefined, solution: SOLUTION }, {}, null]) {
    const rows = await ninefold.verifyAll([lacking, sound, lacking, sound, lacking] as object[]);
    const verdicts = rows.map((row) => row.verdict);
    assert.deepEqual(verdicts, ["invalid", "unique", "invalid", "unique", "invalid"], JSON.stringify(lacking));
  }
  await assert.rejects(ninefold.verify({ puzzle: undefined, solution: SOLUTION } as never), ninefold.InputError);
});

test("objects in a puzzle's own form are each read by themselves", async () => {
  const grid = [0, 4, 8, 12].map((at) => numbersOf(SMALL.slice(at, at + 4)).map((value) => ({ value, given: true })));
  const [knights] = await ninefold.verifyAll([{ size: 4, grid, antiknight: true }]);
  assert.deepEqual([knights?.puzzle, knights?.constraints], [SMALL, [{ type: "anti-knight" }]]);
  const mixed = await ninefold.verifyAll([{ givens: SMALL }, { puzzle: OPEN }]);
  assert.deepEqual(
    mixed.map(({ puzzle }) => puzzle),
    [SMALL, OPEN],
  );
  const { findings } = await ninefold.audit([SMALL, SOUND, SMALL]);
  assert.deepEqual(
    findings.map(({ line, finding }) => [line, finding]),
    [[3, "duplicate"]],
  );
});

test("a generated puzzle reads back with its rules", async () => {
  const rules = { box: [3, 2] as [number, number], diagonals: true };
  const made = await ninefold.generate({ ...rules, seed: 1, count: 2 });
  const records = await ninefold.read(made);
  assert.deepEqual(
    records.map(({ puzzle }) => puzzle),
    made.map(({ puzzle }) => ({ givens: puzzle, ...rules })),
  );
  assert.equal((await ninefold.audit(records)).totals.kept, 2);
  for (const one of made) assert.deepEqual((await ninefold.verify(one)).solutions, [one.solution]);
});

test("a report and a repair read back with their rules", async () => {
  const thermo = { type: "thermo", cells: ["r1c1", "r1c2", "r1c3"] } satisfies Constraint;
  const puzzle = { givens: SMALL, constraints: [thermo] };
  const { verify, count, candidates, needless, rate, explain } = ninefold;
  for (const job of [verify, count, candidates, needless, rate, explain]) {
    const report = await job(puzzle);
    for (const batch of [[report, report], JSON.stringify(report)]) {
      const [record] = await ninefold.read(batch);
      assert.deepEqual(record?.puzzle, puzzle, `${job.name}: ${record?.error}`);
    }
  }
  const { suggestions = [] } = await verify({ ...puzzle, givens: "...4.....3......" }, { suggest: true });
  assert.ok(suggestions.length > 0);
  for (const repair of suggestions) {
    const { verdict, constraints } = await verify(repair.puzzle);
    assert.deepEqual([verdict, constraints], ["unique", [thermo]]);
  }
});
