// PDFs of 9x9 grids, written without ninefold.

/** The cells are 30 points, and the grid starts at (100, 100). A letter from `a` stands for a digit with no character. */
function drawn(grid: string): string {
  const rules = Array.from({ length: 10 }, (_, step) => {
    const at = 100 + 30 * step;
    return `${step % 3 ? 0.5 : 2} w ${at} 100 m ${at} 370 l 100 ${at} m 370 ${at} l S`;
  });
  const digit = (sign: string, at: number) =>
    sign === "." ? "" : `BT /F 18 Tf ${110 + (at % 9) * 30} ${349 - Math.floor(at / 9) * 30} Td (${sign}) Tj ET`;
  return [...rules, ...[...grid].map(digit)].join("\n");
}

/** A page for each grid. The instructions in `ink` are added to the last. */
export function pdfOf(grids: string[], ink = ""): Buffer {
  const stream = (data: string) => `<</Length ${data.length}>>stream\n${data}\nendstream`;
  const codes = "/Encoding<</Differences[97/one/two/three/four/five/six/seven/eight/nine]>>/ToUnicode 3 0 R";
  const font = `<</Type/Font/Subtype/Type1/BaseFont/Helvetica${codes}>>`;
  const ranges = "2 beginbfrange <31> <39> <0031> <61> <69> <e001> endbfrange";
  const kids = grids.map((_, at) => `${2 * at + 4} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${kids}]/Count ${grids.length}/MediaBox[0 0 470 470]/Resources<</Font<</F${font}>>>>>>`,
    stream(`begincmap 1 begincodespacerange <00> <ff> endcodespacerange ${ranges} endcmap`),
    ...grids.flatMap((grid, at) => [
      `<</Type/Page/Parent 2 0 R/Contents ${2 * at + 5} 0 R>>`,
      stream(`${drawn(grid)}\n${at === grids.length - 1 ? ink : ""}`),
    ]),
  ];
  let [file, index] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [at, object] of objects.entries()) {
    index += `${`${file.length}`.padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + index + trailer);
}
