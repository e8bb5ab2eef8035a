import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { unzipSync } from "fflate";
import type { Note, Progress } from "../src/package/types.js";
import { ninefold, project } from "./installed.js";
import { CLASH, OPEN, SMALL, SOLUTION, SOUND } from "./support.js";

test("verify gives the command's object", async () => {
  assert.deepEqual(await ninefold.verify(SMALL), {
    source: "<argument>",
    line: 1,
    puzzle: SMALL,
    verdict: "unique",
    engines: ["native", "sat"],
    cross_checked: true,
    solutions: ["1234341223414123"],
  });
  assert.deepEqual((await ninefold.verify(CLASH)).conflict, ["r1c1", "r1c2"]);
  const [repair] = (await ninefold.verify(SOUND.replace("59", "55"), { suggest: true })).suggestions ?? [];
  assert.equal((await ninefold.verify(repair?.puzzle ?? "")).verdict, "unique");
});

test("a puzzle is text, numbers, rows, JSON or bytes", async () => {
  const numbers = [...SOUND].map((symbol) => Number(symbol) || 0);
  const rows = Array.from({ length: 9 }, (_, row) => numbers.slice(row * 9, row * 9 + 9));
  for (const puzzle of [SOUND, numbers, rows, { givens: SOUND }, gzipSync(SOUND)]) {
    assert.deepEqual((await ninefold.verify(puzzle)).solutions, [SOLUTION]);
  }
  assert.equal((await ninefold.verify(SOUND, { diagonals: true })).verdict, "unsolvable");
});

test("the other jobs answer", async () => {
  const counted = await ninefold.count(".".repeat(16));
  assert.deepEqual([counted.count, counted.exact], [288, true]);
  assert.equal((await ninefold.count(".".repeat(16), { limit: 5 })).exact, false);
  assert.deepEqual((await ninefold.candidates(OPEN)).candidates.slice(0, 4), [[1], [2, 3], [2, 3], [4]]);
  assert.ok((await ninefold.candidates(OPEN, { counts: true })).making_unique?.length);
  assert.ok((await ninefold.needless(SMALL)).givens.includes("r1c1"));
  assert.equal((await ninefold.rate(SOUND)).level, "hard");
  assert.equal((await ninefold.explain(SOUND)).grid, SOLUTION);
  assert.equal((await ninefold.explain(SOUND, { maxSteps: 2 })).steps.length, 2);
  assert.deepEqual((await ninefold.draw(SMALL, { wrong: ["r1c1"] })).rules, ["2x2 boxes"]);
  const manifest = unzipSync(await ninefold.prove(SOUND))["certificate.json"] ?? [];
  assert.ok(Buffer.from(manifest).includes(SOLUTION));
});

test("a seed generates what it does on the command line", async () => {
  const made = await ninefold.generate({ seed: 9, level: "hard", symmetry: "rotate180" });
  assert.deepEqual(made, [{ puzzle: SOUND, solution: SOLUTION, clues: 29, id: made[0].id, level: "hard" }]);
  assert.equal((await ninefold.generate({ size: 6, count: 3 })).length, 3);
});

test("one bad puzzle throws, and says where and why", async () => {
  const refuses = (call: Promise<unknown>, message: RegExp) => assert.rejects(call, { name: "InputError", message });
  await refuses(ninefold.verify(SOUND.replace("9", "@")), /column 2.*"@"/);
  await refuses(ninefold.verify(""), /no puzzle/);
  await refuses(ninefold.verify(`${SMALL}\n${SMALL}`), /second puzzle/);
  await refuses(ninefold.verify([Number.NaN, ...Array(15).fill(0)]), /NaN/);
  await refuses(ninefold.verify(1234 as never), /no puzzle/);
  await refuses(ninefold.verify(SMALL, { diagonal: true } as never), /unknown field `diagonal`/);
  await refuses(ninefold.verify(SMALL, { timeout: -1 }), /timeout/);
  await refuses(ninefold.verify(SMALL, { engines: [] }), /native, sat/);
  await refuses(ninefold.rate(OPEN), /more than one solution/);
  await refuses(ninefold.generate({ clues: [3, 3] }), /17/);
  await assert.rejects(ninefold.verify("nonsense"), ninefold.InputError);
});

test("running out of time is a verdict of verify, and an error of count", async () => {
  const hurried = { timeout: 1e-6 };
  assert.equal((await ninefold.verify(".".repeat(625), hurried)).verdict, "undecided");
  await assert.rejects(ninefold.count(".".repeat(625), hurried), ninefold.TimeoutError);
});

test("in a batch a bad puzzle is a row, and hides no other", async () => {
  const rows = await ninefold.verifyAll([SMALL, "", OPEN, null as never, SMALL.replace("4", "@"), 7 as never, CLASH]);
  const verdicts = rows.map((row) => row.verdict);
  assert.deepEqual(verdicts, ["unique", "invalid", "multiple", "invalid", "invalid", "invalid", "unsolvable"]);
  assert.ok(rows.every((row) => (row.verdict === "invalid") === (row.error !== undefined)));
  const [rated, unrated] = await ninefold.rateAll(`${SOUND}\n${OPEN}\n`);
  assert.deepEqual([rated?.level, unrated?.line, unrated?.verdict], ["hard", 2, "multiple"]);
});

test("a long batch keeps its order", async () => {
  const puzzles = Array.from({ length: 5000 }, (_, index) => (index % 7 === 0 ? OPEN : SMALL));
  for (const batch of [puzzles, puzzles.join("\n")]) {
    const counted = (await ninefold.countAll(batch)).map((row) => (row.count === 1 ? SMALL : OPEN));
    assert.deepEqual(counted, puzzles);
  }
});

test("a file is read and audited", async () => {
  const file = readFileSync("../examples/puzzles/audit.csv");
  const notes: Note[] = [];
  const records = await ninefold.read(file, { name: "audit.csv", onNote: (note) => notes.push(note) });
  assert.deepEqual([records.length, records[0]?.source, records[0]?.id], [24, "audit.csv", "No. 1"]);
  assert.match(notes[0]?.text ?? "", /table/);

  const steps: Progress[] = [];
  const { totals, findings, clean = "" } = await ninefold.audit(file, { onProgress: (step) => steps.push(step) });
  assert.deepEqual([totals.total, totals.kept, steps.at(-1)?.records], [24, 19, 24]);
  assert.ok(findings.some(({ finding }) => finding === "isomorph"));
  const again = await ninefold.audit(clean);
  assert.deepEqual([again.totals.total, again.findings], [19, []]);
});

test("what a callback throws comes back as it is, and harms no later call", async () => {
  const enough = new RangeError("enough");
  const onProgress = () => {
    throw enough;
  };
  await assert.rejects(ninefold.audit(`${SMALL}\n${OPEN}`, { onProgress }), enough);
  assert.equal((await ninefold.verify(SMALL)).verdict, "unique");
});

test("a user's TypeScript is checked against the types, and its bundle runs", () => {
  const source = `import { fuzz, generate, verify, verifyAll, type Verdict } from "ninefold";
    const verdict: Verdict = (await verify("${SMALL}")).verdict;
    // @ts-expect-error
    verdict === "solved";
    const again = await verify((await generate())[0]);
    const [row] = await verifyAll([{ day: new Date(), quiz: again.puzzle }]);
    const { totals } = await fuzz((rows) => rows.length && "gave-up", { as: "json", count: 3 });
    // @ts-expect-error
    () => fuzz((rows: number[][]) => rows);
    console.log(verdict, again.verdict, row?.verdict, totals.gave_up);`;
  writeFileSync(join(project, "app.ts"), source);
  const flags = [
    "--noEmit",
    "--strict",
    "--noUncheckedIndexedAccess",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "app.ts",
  ];
  const checked = spawnSync(resolve("node_modules/.bin/tsc"), flags, { cwd: project, encoding: "utf8" });
  assert.deepEqual([checked.stdout, checked.status], ["", 0]);

  const outfile = join(project, "bundle.js");
  buildSync({ entryPoints: [join(project, "app.ts")], bundle: true, format: "esm", platform: "browser", outfile });
  assert.equal(execFileSync(process.execPath, [outfile], { encoding: "utf8" }), "unique unique unique 3\n");
});
