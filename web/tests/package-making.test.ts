// Making puzzles and books, and playing by hints.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { CellName } from "../src/package/types.js";
import { ninefold } from "./installed.js";
import { CLASH, OPEN, SMALL, SOUND } from "./support.js";
import { workbook } from "./workbook.js";

test("generate takes a variant, a rating and a technique", async () => {
  const [killer] = await ninefold.generate({ seed: 1, variant: "killer", level: "easy", size: 6 });
  assert.ok(killer.cages?.length);
  assert.deepEqual([killer.level, (await ninefold.rate(killer)).level], ["easy", "easy"]);
  const [samurai] = await ninefold.generate({ seed: 1, variant: "samurai", level: "easy" });
  assert.deepEqual((await ninefold.verify(samurai)).solutions, [samurai.solution]);

  const { er } = await ninefold.rate((await ninefold.generate({ seed: 1, rating: [2.6, 3] }))[0]);
  assert.ok(er !== null && er >= 2.6 && er <= 3);
  const { techniques } = await ninefold.rate((await ninefold.generate({ seed: 1, technique: "x-wing" }))[0]);
  assert.ok(techniques.includes("x-wing"));
  await assert.rejects(ninefold.generate({ rating: [2.55, 3] }), { name: "InputError", message: /tenths/ });
});

test("hints finish a game, and name a wrong entry and a wrong note", async () => {
  const entries: Partial<Record<CellName, number>> = {};
  for (const _ of SMALL.match(/\./g) ?? []) {
    const { placement, steps } = await ninefold.hint({ givens: SMALL, entries });
    assert.ok(placement && steps?.length && !(placement.cell in entries));
    entries[placement.cell] = placement.digit;
  }
  assert.equal((await ninefold.hint({ givens: SMALL, entries })).solved, true);

  const wrong = { givens: SMALL, entries: { r1c2: 3 }, notes: { r1c3: [2] } };
  assert.deepEqual((await ninefold.hint(wrong)).mistakes, ["r1c2", "r1c3"]);
  const [mistaken, refused] = await ninefold.hintAll([wrong, OPEN]);
  assert.deepEqual([mistaken?.mistakes, refused?.verdict], [["r1c2", "r1c3"], "multiple"]);
  await assert.rejects(ninefold.hint(OPEN), { name: "InputError", message: /more than one solution/ });
});

test("a saved game counts as its givens, unless it is resumed or hinted", async () => {
  const game = SOUND.replace("59.", "59+8");
  assert.equal((await ninefold.verify(game)).verdict, "unique");
  assert.equal((await ninefold.verify(game, { resume: true })).verdict, "unsolvable");
  assert.deepEqual((await ninefold.hint(game)).mistakes, ["r1c3"]);
});

test("an audit finds what has leaked from another set, and names repeats by id", async () => {
  const set = [SOUND, SMALL, SMALL].map((puzzle, index) => ({ id: `no${index}`, day: `day${index}`, puzzle }));
  const { findings } = await ninefold.audit(set, {
    against: workbook([["puzzle"], [SOUND]]),
    idColumn: "day",
  });
  const told = findings.map(({ id, finding, same_as }) => [id, finding, same_as?.id]);
  assert.deepEqual(told, [
    ["day0", "leaked", undefined],
    ["day2", "duplicate", "day1"],
  ]);
  assert.deepEqual((await ninefold.audit(set)).columns, ["id", "day"]);
  await assert.rejects(ninefold.audit(set, { against: [] }), { name: "InputError", message: /no leak/ });
  await assert.rejects(ninefold.audit(set, { idColumn: "week" }), { name: "InputError", message: /"week"/ });
});

test("a workbook's grids stay grids in its clean copy", async () => {
  const grid = (line: string) => (line.replaceAll(".", "0").match(/.{9}/g) ?? []).map((row) => [...row]);
  const turned = [...SOUND].reverse().join("");
  const [other] = await ninefold.generate({ seed: 1 });
  const rows = [["Été"], ...grid(SOUND), [], ["Turned"], ...grid(turned), [], ["Other"], ...grid(other.puzzle)];
  const records = await ninefold.read((await ninefold.audit(workbook(rows))).workbook ?? "");
  assert.deepEqual(
    records.map(({ id, puzzle }) => [id, puzzle?.givens]),
    [
      ["Été", SOUND],
      ["Other", other.puzzle],
    ],
  );
});

test("a book is a PDF, and holds no puzzle that is unfit to print", async () => {
  const pdf = await ninefold.book([SOUND, SMALL], { title: "Two", trim: "a5", sectionsBy: ["kind"] });
  assert.equal(Buffer.from(pdf.subarray(0, 5)).toString(), "%PDF-");
  await assert.rejects(ninefold.book([SOUND, CLASH]), { name: "InputError", message: /:2: .*no solution/ });
  await assert.rejects(ninefold.book([]), { name: "InputError", message: /no puzzle/ });
});
