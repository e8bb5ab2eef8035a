//! Random puzzles, written in every layout.

use super::*;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len())]
    }

    pub fn shuffled(&mut self, count: usize) -> Vec<usize> {
        (0..count).sorted_by_cached_key(|_| self.below(1 << 30)).collect()
    }

    /// A puzzle and its solution in line form. Some puzzles have an empty row or column.
    pub fn puzzle(&mut self, (tall, wide): (usize, usize)) -> (String, String) {
        let size = tall * wide;
        let mut order = |groups: usize, each: usize| {
            self.shuffled(groups)
                .into_iter()
                .flat_map(|group| self.shuffled(each).into_iter().map(move |at| group * each + at))
                .collect_vec()
        };
        let (rows, columns) = (order(wide, tall), order(tall, wide));
        let (digits, density) = (self.shuffled(size), if size < 9 { 45 } else { 25 } + self.below(25));
        let (empty_row, empty_column) = (self.below(6 * size), self.below(6 * size));
        let cell = |(row, column): (usize, usize)| {
            let digit = digits[(rows[row] % tall * wide + rows[row] / tall + columns[column]) % size] + 1;
            let symbol = char::from_digit(digit as u32, 36).unwrap().to_ascii_uppercase();
            let is_given = self.below(100) < density && row != empty_row && column != empty_column;
            (if is_given { symbol } else { '.' }, symbol)
        };
        let (puzzle, solution): (String, String) = (0..size).cartesian_product(0..size).map(cell).unzip();
        if puzzle.matches('.').count() + size > size * size { self.puzzle((tall, wide)) } else { (puzzle, solution) }
    }
}

pub struct File {
    pub text: String,
    pub puzzles: Vec<String>,
    pub layout: &'static str,
    pub is_by_line: bool,
}

/// Each record is one line, so that a file with a line more or less is well formed too.
#[rustfmt::skip]
const BY_LINE: [&str; 12] = [
    "lines", "lines with solutions", "lines with ids and comments", "lines of numbers", "table", "quoted table",
    "a column for each cell", "JSON Lines", "JSON arrays", "OpenSudoku", "strings in source code",
    "lines in turn with solutions",
];
const BY_ROW: [&str; 4] = ["grids", "numbered grids", "grids with solutions", "lists in source code"];
const NINE_ONLY: [&str; 5] =
    ["framed grids", "framed grids with spaces", "grids with pluses", "grids with hashes", "grids beside solutions"];
const ADORNED: [&str; 3] = ["LaTeX", "wrapped lists", "grids with notes"];
/// A blank is an empty cell.
pub const HOLLOW: [&str; 6] =
    ["web page", "Markdown", "sheet", "sheet with margins", "sheet with grids side by side", "sheet with titles"];

/// The file of this seed, with no more than its first `most` puzzles.
pub fn file(random: &mut Random, most: usize) -> File {
    let layout = random.pick(&[&BY_LINE[..], &BY_ROW, &NINE_ONLY, &ADORNED, &HOLLOW].concat());
    let is_nine = NINE_ONLY.contains(&layout);
    let shape = if is_nine {
        (3, 3)
    } else {
        random.pick(&[(3, 3), (3, 3), (3, 3), (3, 3), (3, 3), (2, 2), (2, 3), (3, 4), (4, 4)])
    };
    let (size, count) =
        (shape.0 * shape.1, 1 + random.below(if layout == "sheet with grids side by side" { 2 } else { 5 }));
    let mut pairs = (0..count).map(|_| random.puzzle(shape)).collect_vec();
    pairs.truncate(most);
    let blank = random.pick(&[".", "0", ".", "0", "_", "*", "-"]);
    let title = random.pick(&["", "", "Our puzzles\n", "# A set\n", "Week 12, easy ones\n\n"]);
    let (gap, between) = (random.pick(&["\n", "\n\n"]), random.pick(&["", " ", ",", "\t"]));
    let (delimiter, margin, above) = (random.pick(&[",", ";", "\t"]), random.below(4), random.below(4));
    let each = |write: &dyn Fn(&str, &str, usize) -> String, between: &str| {
        pairs.iter().zip(1..).map(|((puzzle, solution), number)| write(puzzle, solution, number)).join(between)
    };
    let line = |puzzle: &str| puzzle.replace('.', blank);
    let numbers = |puzzle: &str, blank: &str| {
        let cells =
            puzzle.chars().map(|c| c.to_digit(36).map_or(blank.into(), |digit| digit.to_string())).collect_vec();
        cells.chunks(size).map(|row| row.join(",")).collect_vec()
    };
    let matrix = |puzzle: &str, between: &str| format!("[[{}]]", numbers(puzzle, "0").join(between));
    let rule = "+-------+-------+-------+";
    let framed =
        |puzzle: &str, blank: &str| format!("{rule}\n{}{rule}\n", drawn(puzzle, blank, " ", ["| ", " | ", " |"], rule));
    let sheet = |rows: Vec<String>| {
        let empty = ",".repeat(margin + rows[0].matches(',').count()) + "\n";
        empty.repeat(above) + &rows.iter().map(|row| format!("{}{row}\n", ",".repeat(margin))).join("")
    };
    let text = match layout {
        "lines" => title.to_owned() + &each(&|p, _, _| line(p) + "\n", ""),
        "lines with solutions" => title.to_owned() + &each(&|p, s, _| format!("{} {s}\n", line(p)), ""),
        "lines with ids and comments" => each(&|p, _, n| format!("a{n}f3 {} 2.{n} # easy\n", line(p)), ""),
        "lines of numbers" => each(&|p, _, _| numbers(p, "0").join(",").replace(',', " ") + "\n", ""),
        "table" => {
            format!("{title}id,puzzle,solution,level\n{}", each(&|p, s, n| format!("{n},{},{s},easy\n", line(p)), ""))
                .replace(',', delimiter)
        }
        "quoted table" => {
            format!("puzzle,note\n{}", each(&|p, _, n| format!("\"{}\",\"day {n}; a, b\"\n", line(p)), ""))
        }
        "a column for each cell" => format!(
            "{}\n{}",
            (1..=size * size).map(|n| format!("c{n}")).join(","),
            each(&|p, _, _| numbers(p, "0").join(",") + "\n", "")
        ),
        "JSON Lines" => {
            each(&|p, s, n| format!("{{\"id\":{n},\"puzzle\":\"{}\",\"solution\":\"{s}\"}}\n", line(p)), "")
        }
        "JSON arrays" => format!(
            "{{\"puzzles\":[\n{}\n]}}",
            each(&|p, _, n| format!("{{\"name\":\"p{n}\",\"grid\":{}}}", matrix(p, "],[")), ",\n")
        ),
        "OpenSudoku" => format!(
            "<opensudoku>\n{}</opensudoku>\n",
            each(&|p, _, _| format!("<game data=\"{}\"/>\n", p.replace('.', "0")), "")
        ),
        "strings in source code" => {
            format!("const bank = [\n{}];\nexport default bank;\n", each(&|p, _, _| format!("  '{}',\n", line(p)), ""))
        }
        "lines in turn with solutions" => each(&|p, s, _| format!("{}\n{s}\n", line(p)), ""),
        "grids" => title.to_owned() + &each(&|p, _, _| grid(p, blank, between), gap),
        "numbered grids" => each(&|p, _, n| format!("Grid {n:02}\n{}", grid(p, blank, between)), ""),
        "grids with solutions" => {
            each(&|p, s, n| format!("Puzzle {n}\n{}\nSolution {n}\n{}", grid(p, blank, " "), grid(s, "", " ")), gap)
        }
        "lists in source code" => each(&|p, _, n| format!("board{n} = {}\n", matrix(p, "],\n  [")), gap),
        "web page" => each(
            &|p, _, _| {
                format!(
                    "<table>\n<tr><td>{}</td></tr>\n</table>\n",
                    numbers(p, "").join("</td></tr>\n<tr><td>").replace(',', "</td><td>")
                )
            },
            "",
        ),
        "framed grids" => title.to_owned() + &each(&|p, _, _| framed(p, blank), gap),
        "framed grids with spaces" => each(&|p, _, _| framed(p, " "), gap),
        "grids with pluses" => {
            each(&|p, _, _| drawn(p, if size == 9 { "+" } else { "." }, " ", ["", "  ", ""], ""), "\n\n")
        }
        "grids with hashes" => each(&|p, _, _| grid(p, "#", between), gap),
        "grids beside solutions" => each(
            &|p, s, _| rows(p, ".", " ").iter().zip(rows(s, "", " ")).map(|(p, s)| format!("{p}    {s}\n")).join(""),
            gap,
        ),
        "LaTeX" => each(
            &|p, _, _| {
                format!("\\begin{{sudoku}}\n|{}|.\n\\end{{sudoku}}\n", numbers(p, " ").join("|.\n|").replace(',', "|"))
            },
            gap,
        ),
        "wrapped lists" => each(
            &|p, _, n| {
                format!(
                    "const p{n} = [\n{}];\n",
                    flat(p, "0", ",").split(',').chunks(31).into_iter().map(|mut row| row.join(", ") + ",\n").join("")
                )
            },
            gap,
        ),
        "grids with notes" => each(
            &|p, _, _| {
                rows(p, ".", " ")
                    .iter()
                    .zip(["   Level: easy", "", "   by Ann"].iter().chain([""].iter().cycle()))
                    .map(|(row, note)| format!("{row}{note}\n"))
                    .join("")
            },
            gap,
        ),
        "Markdown" => each(
            &|p, _, _| {
                format!(
                    "|{}\n|{}\n|{}|\n",
                    "   |".repeat(size),
                    "---|".repeat(size),
                    numbers(p, " ").join("|\n|").replace(',', "|")
                )
            },
            gap,
        ),
        "sheet" => each(&|p, _, _| numbers(p, "").join("\n").replace(',', delimiter) + "\n", gap),
        "sheet with margins" => sheet(numbers(&pairs[0].0, "")),
        "sheet with grids side by side" => {
            sheet((0..size).map(|row| each(&|p, _, _| numbers(p, "")[row].clone(), ",,")).collect())
        }
        "sheet with titles" => {
            each(&|p, _, n| format!("Puzzle {n}{}\n{}\n", ",".repeat(size - 1), numbers(p, "").join("\n")), "")
        }
        _ => unreachable!("{layout} is listed, but has no writer"),
    };
    let puzzles = pairs
        .into_iter()
        .map(|(puzzle, _)| puzzle)
        .take(if layout == "sheet with margins" { 1 } else { count })
        .collect();
    File { text, puzzles, layout, is_by_line: BY_LINE.contains(&layout) || layout == "wrapped lists" && size == 4 }
}

/// How many cases a test makes: `usual`, times `NINEFOLD_ROUNDS`.
pub fn how_many(usual: u64) -> u64 {
    usual * std::env::var("NINEFOLD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}
