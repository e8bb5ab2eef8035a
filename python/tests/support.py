import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import ninefold

UNIQUE = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8"
MULTIPLE = "." * 3 + UNIQUE[3:]
CLASH = "3" + UNIQUE[1:]
SMALL = "1..4..1..3..4..3"
THREE = [UNIQUE, MULTIPLE, CLASH]
THREE_VERDICTS = ["unique", "multiple", "unsolvable"]
# Plain backtracking tries the last row last, and would need years to find that r9c9 has no digit left.
ENDLESS = "." * 8 + "9" + "." * 63 + "12345678."

COMMAND = Path(sys.executable).with_name("ninefold")


def cells(line):
    return np.array([0 if cell == "." else int(cell, 36) for cell in line], np.uint8)


def line(numbers):
    return "".join(np.base_repr(cell, 36) if cell else "." for cell in np.ravel(numbers))


def obeys(solution, givens):
    """Checks a classic 9x9 without ninefold."""
    grid, givens = np.reshape(solution, (9, 9)), np.reshape(givens, (9, 9))
    boxes = grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    is_full = (np.sort(np.vstack([grid, grid.T, boxes])) == np.arange(1, 10)).all()
    return is_full and ((givens == 0) | (givens == grid)).all()


def disguised(puzzle, seed):
    chance = np.random.default_rng(seed)
    rows, columns = ([3 * band + at for band in chance.permutation(3) for at in chance.permutation(3)] for _ in "rc")
    labels = np.array([0, *chance.permutation(9) + 1])
    return line(labels[cells(puzzle).reshape(9, 9).T[rows][:, columns]])


def photo(puzzle, form="PNG", blot=None):
    """The bytes of a picture of a 9x9. `blot` is the index of a cell that ink has run over."""
    image = Image.new("L", (400, 400), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(28)
    for step in range(10):
        at, width = 20 + 40 * step, 1 if step % 3 else 3
        draw.line([(at, 20), (at, 380)], "black", width)
        draw.line([(20, at), (380, at)], "black", width)
    for index, digit in enumerate(puzzle):
        x, y = 40 + 40 * (index % 9), 40 + 40 * (index // 9)
        draw.text((x, y), digit.strip("."), "black", font, "mm")
        if index == blot:
            draw.ellipse([x - 8, y - 11, x + 8, y + 11], "black")
    file = io.BytesIO()
    image.save(file, form)
    return file.getvalue()


def pdf_of(grids):
    """A PDF with one numbered 9x9 on each page, written without ninefold."""

    def page(number, grid):
        steps = [(0.5 if step % 3 else 2, 100 + 30 * step) for step in range(10)]
        lines = [f"{width} w {at} 100 m {at} 370 l 100 {at} m 370 {at} l S" for width, at in steps]
        texts = [(110 + at % 9 * 30, 349 - at // 9 * 30, digit) for at, digit in enumerate(grid) if digit != "."]
        ink = "\n".join(
            lines + [f"BT /F 18 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in [(100, 380, f"No. {number}"), *texts]]
        )
        return [
            f"<</Type/Page/Parent 2 0 R/Contents {2 * number + 2} 0 R>>",
            f"<</Length {len(ink)}>>stream\n{ink}\nendstream",
        ]

    kids = " ".join(f"{2 * at + 3} 0 R" for at in range(len(grids)))
    shared = "/MediaBox[0 0 470 470]/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(grids)}{shared}>>"]
    objects += [part for number, grid in enumerate(grids, 1) for part in page(number, grid)]
    file, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{file}{index}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n".encode()


def halves(folder):
    """The paths of a PDF of three puzzles and of one of their answers, and those answers. The second has a misprint."""
    puzzles = [
        UNIQUE,
        "3............2.7.9.56.4.3....56.........9.27.....52...8.1..3.2..2...54.......8..1",
        ".......5316.57.....2..91......4....22.....7.87..8...1.....542.7....1..6...6......",
    ]
    answers = ninefold.solve(np.array(list(map(cells, puzzles)))).solution
    answers[1, 1] = answers[1, 1] % 9 + 1
    paths, lines = [folder / "first.pdf", folder / "second.pdf"], list(map(line, answers))
    paths[0].write_bytes(pdf_of(puzzles))
    paths[1].write_bytes(pdf_of(lines))
    return paths, lines


def run(*arguments, **options):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def rows(*arguments):
    ended = run(*arguments, "--format", "jsonl")
    assert ended.returncode in (0, 1), ended.stderr
    return [json.loads(row) for row in ended.stdout.splitlines()]


def command_line_audit(*arguments):
    return rows("audit", *arguments, "--summary")[0], rows("audit", *arguments)


def data(name):
    if "NINEFOLD_DATA" not in os.environ:
        pytest.skip("needs the reference data")
    return Path(os.environ["NINEFOLD_DATA"], name)
