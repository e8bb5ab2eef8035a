//! Overlapping grids in every way that they are written.

use super::{P, Q, drain, read, read_with};
use crate::support::data;
use itertools::{Itertools, iproduct};
use ninefold::internal::Setting;
use ninefold::{Arrangement, Cell, Form, Grid, Puzzle, PuzzleWriter, ReadOptions, RecordWriter, Verdict, verify};

/// A patterned solution with its digits and lines shuffled, of which about two cells in five are given.
fn sample(arrangement: Arrangement, seed: u64) -> (Puzzle, Grid) {
    let hash = |number: usize| xxhash_rust::xxh3::xxh3_64_with_seed(&(number as u64).to_le_bytes(), seed);
    let digits = (1..=9u8).sorted_by_key(|&digit| hash(5000 + usize::from(digit))).collect_vec();
    let moved = |line: usize, salt: usize| {
        (0..3).map(|at| line / 3 * 3 + at).sorted_by_key(|other| hash(salt + other)).nth(line % 3).unwrap()
    };
    let geometry = arrangement.geometry();
    let (mut givens, mut solution) = (Grid::blank(&geometry), Grid::blank(&geometry));
    for (index, cell) in geometry.cells().enumerate() {
        let (row, column) = (moved(cell.row(), 6000), moved(cell.column(), 7000));
        let digit = Some(digits[(row % 3 * 3 + row / 3 + column) % 9]);
        solution.put(cell, digit).unwrap();
        givens.put(cell, digit.filter(|_| hash(index) % 5 < 2)).unwrap();
    }
    (Puzzle::with_rules(givens, arrangement.rules()).unwrap(), solution)
}

fn rows(grid: &Grid, blank: &str, gap: &str, between: &str) -> Vec<String> {
    let geometry = grid.geometry();
    let sign = |cell: Cell| match (geometry.index(cell), grid.get(cell)) {
        (None, _) => gap.to_owned(),
        (_, digit) => digit.map_or(blank.to_owned(), |digit| digit.to_string()),
    };
    let row = |row: u8| (0..geometry.columns() as u8).map(|column| sign(Cell::new(row, column))).join(between);
    (0..geometry.rows() as u8).map(row).collect()
}

/// Each 9x9 as its line, in row order.
fn parts(grid: &Grid) -> Vec<String> {
    let digit = |row: usize, column: usize| grid.get(Cell::new(row as u8, column as u8)).unwrap_or(0);
    let part =
        |at: &Cell| iproduct!(0..9, 0..9).map(|(down, right)| digit(at.row() + down, at.column() + right)).join("");
    grid.geometry().corners().iter().map(part).collect()
}

/// Each way to write the grid, and whether that shows the arrangement by itself.
fn writings(grid: &Grid) -> Vec<(&'static str, String, bool)> {
    let (geometry, lines) = (grid.geometry(), |rows: Vec<String>| rows.join("\n") + "\n");
    let header = format!("{} {}\n", geometry.rows(), geometry.columns());
    let nested = |line: &String| super::nested(line, "0");
    let grids = parts(grid).iter().map(|line| super::grid(line, "0", "")).collect_vec();
    vec![
        ("marked gaps", lines(rows(grid, "0", ".", "")), true),
        ("starred gaps", lines(rows(grid, "-", "*", " ")), true),
        ("gaps like blanks", header + &lines(rows(grid, "-", "-", " ")), true),
        ("zeros", lines(rows(grid, "0", "0", "")), true),
        ("spaces", format!("Monday\r\n{}", rows(grid, ".", " ", "").join("\r\n")), true),
        ("bands", rows(grid, "0", ".", " ").chunks(3).map(|band| band.join("\n")).join("\n\n"), true),
        ("ruled", rows(grid, ".", " ", " ").chunks(3).map(|band| band.join("\n")).join("\n------+------\n"), true),
        ("ragged", lines(rows(grid, "*", "", "")), true),
        ("empty fields", lines(rows(grid, "", "", ",")), true),
        ("line", grid.to_string(), true),
        ("canvas on a line", rows(grid, "0", "0", "").concat(), true),
        ("table", format!("id,puzzle\nfirst,{grid}\n"), true),
        ("arrays", format!("[[{}]]", rows(grid, "0", "null", ",").join("],\n[")), true),
        ("strings", format!("{{\"puzzle\": [\"{}\"]}}", rows(grid, ".", " ", "").join("\", \"")), true),
        ("list of grids", format!("{{\"grids\": [{}]}}", parts(grid).iter().map(nested).join(",")), false),
        ("grids", grids.join("\n"), false),
        ("lines", lines(parts(grid)), false),
    ]
}

fn puzzles(options: &ReadOptions, text: &str) -> Result<Vec<Puzzle>, String> {
    let reading = read_with(options, text);
    let complaints = reading.complaints();
    let all = reading.records.iter().flat_map(|record| record.puzzle().cloned());
    if complaints.is_empty() { Ok(all.collect()) } else { Err(complaints) }
}

#[test]
fn each_arrangement_reads_from_each_form() {
    let mut failures = Vec::new();
    for (seed, arrangement) in (0..).zip(Arrangement::ALL) {
        let (puzzle, _) = sample(arrangement, seed);
        for (form, text, is_shown) in writings(puzzle.givens()) {
            let named = Some(ReadOptions::new().arrangement(arrangement));
            for options in named.into_iter().chain(is_shown.then(ReadOptions::new)) {
                let read = puzzles(&options, &text);
                let twice = puzzles(&options, &format!("{text}\n\n{text}"));
                if read != Ok(vec![puzzle.clone()]) || twice != Ok(vec![puzzle.clone(); 2]) {
                    failures.push(format!("{arrangement} as {form}: {:.200}", format!("{:?}", read.and(twice))));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_is_written_reads_back_among_classic_puzzles() {
    let empty = |it: Arrangement| Puzzle::with_rules(Grid::blank(&it.geometry()), it.rules()).unwrap();
    let three = |it: Arrangement| [sample(it, 1).0, empty(it), P.parse().unwrap()];
    let all = Arrangement::ALL.into_iter().flat_map(three).collect_vec();
    for form in [Form::Line, Form::Grid, Form::Json, Form::JsonFlat, Form::JsonNested, Form::Csv] {
        let mut writer = PuzzleWriter::new(Vec::new(), form);
        all.iter().for_each(|puzzle| writer.write(puzzle).unwrap());
        let text = String::from_utf8(writer.finish().unwrap()).unwrap();
        assert_eq!(puzzles(&ReadOptions::new(), &text).as_ref(), Ok(&all), "{form:?}");
    }
    for form in [Form::Numbers, Form::Marks] {
        let refusal = PuzzleWriter::new(Vec::new(), form).write(&all[0]).unwrap_err();
        assert!(refusal.to_string().contains("overlapping grids"), "{refusal}");
    }
}

#[test]
fn a_copy_of_a_record_needs_no_option() {
    let (puzzle, _) = sample(Arrangement::TwodokuNe, 2);
    for (form, text, _) in writings(puzzle.givens()) {
        let mut writer = RecordWriter::new(Vec::new());
        let reading = read_with(&ReadOptions::new().arrangement(Arrangement::TwodokuNe), text);
        reading.records.iter().for_each(|record| writer.write(record).unwrap());
        let copy = String::from_utf8(writer.finish().unwrap()).unwrap();
        assert_eq!(puzzles(&ReadOptions::new(), &copy), Ok(vec![puzzle.clone()]), "{form}");
    }
}

#[test]
fn separate_grids_are_placed_by_their_shared_cells_or_their_labels() {
    let (puzzle, _) = sample(Arrangement::Samurai, 3);
    let (parts, unaided) = (parts(puzzle.givens()), ReadOptions::new());
    for order in [[0, 1, 2, 3, 4], [2, 0, 1, 3, 4], [0, 1, 3, 4, 2]] {
        let lines = order.map(|at| parts[at].as_str());
        for text in [format!("# Samurai\n{}\n", lines.join("\n")), format!("{lines:?}")] {
            assert_eq!(puzzles(&unaided, &text), Ok(vec![puzzle.clone()]), "{text}");
        }
    }
    let labelled = [("SE", 4), ("top_left", 0), ("centre", 2), ("bottomLeft", 3), ("ne", 1)];
    let object = labelled.map(|(label, at)| format!("{label:?}: {:?}", parts[at])).join(",");
    assert_eq!(puzzles(&unaided, &format!("{{{object}}}")), Ok(vec![puzzle]));
    assert_eq!(read(format!("[{P:?}, {Q:?}]")).outline(), [P, Q]);
}

#[test]
fn solutions_are_read_on_the_board_of_their_puzzle() {
    for arrangement in [Arrangement::Samurai, Arrangement::Butterfly] {
        let (puzzle, solution) = sample(arrangement, 4);
        let canvas = |grid: &Grid| rows(grid, ".", " ", " ").join("\n");
        let pairs = parts(puzzle.givens()).into_iter().zip(parts(&solution));
        for text in [
            format!("{puzzle} {solution}"),
            format!("puzzle,solution\n{puzzle},{solution}\n"),
            format!("{}\n\nSolution\n{}\n", canvas(puzzle.givens()), canvas(&solution)),
            format!("[{}]", pairs.map(|(a, b)| format!("{{\"puzzle\": {a:?}, \"solution\": {b:?}}}")).join(",")),
        ] {
            let records = read(&text).records;
            let read = records.iter().map(|it| (it.puzzle().cloned().ok(), it.stated_solution())).collect_vec();
            assert_eq!(read, [(Some(puzzle.clone()), Some(Ok(solution.clone())))], "{text}");
        }
    }
}

#[test]
fn slips_are_errors_that_say_where() {
    let (puzzle, solution) = sample(Arrangement::Samurai, 5);
    let named = ReadOptions::new().arrangement(Arrangement::Samurai);
    let (mut in_gap, mut short) = (rows(puzzle.givens(), "0", "0", ""), rows(puzzle.givens(), "0", "", ""));
    in_gap[1].replace_range(10..11, "5");
    short[3].pop();
    let mut disagreeing = parts(&solution);
    let other = if disagreeing[2].starts_with('1') { "2" } else { "1" };
    disagreeing[2].replace_range(..1, other);
    for (lines, words) in [
        (in_gap, "line 2, column 11: r2c11 holds 5, but lies in a gap"),
        (short, "row 4 has 17 cells, expected 18"),
        (disagreeing, "the shared cell r7c7 holds"),
        (parts(puzzle.givens())[..4].to_vec(), "expected the 5 grids of samurai"),
    ] {
        let complaints = puzzles(&named, &lines.join("\n")).unwrap_err();
        assert!(complaints.contains(words), "{complaints}");
    }
}

#[test]
fn what_leaves_the_arrangement_open_is_refused_with_the_option() {
    let blank = |it: Arrangement| Grid::blank(&it.geometry());
    let mut apart = sample(Arrangement::Butterfly, 6).0.givens().clone();
    let corners = iproduct!(0..3, 9..12).flat_map(|(near, far)| [Cell::new(near, far), Cell::new(far, near)]);
    corners.for_each(|cell| apart.put(cell, None).unwrap());
    for text in [
        blank(Arrangement::Twodoku).to_string(),
        rows(&apart, "0", "0", " ").join("\n"),
        format!("# Twodoku\n{}", parts(&blank(Arrangement::Twodoku)).join("\n")),
    ] {
        let settings = read(&text).records.iter().map(|it| it.puzzle().err()?.setting()).dedup().collect_vec();
        assert_eq!(settings, [Some(Setting::Arrangement)], "{text}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn other_peoples_files_get_their_verdicts() {
    // Without the file's name, too little in these says that their grids overlap.
    const UNLINKED: [&str; 3] =
        ["twodoku-ga-hard_twodoku_2.json", "graafg-samurai-sudoku.txt", "niktheslik-samurai.txt"];
    let index = std::fs::read_to_string(data("overlapping/INDEX.tsv")).unwrap();
    for row in index.lines().skip(1) {
        let (file, _, layout, verdict, solution) = row.split('\t').next_tuple().unwrap();
        let text = std::fs::read_to_string(data(&format!("overlapping/{file}"))).unwrap();
        let under_its_name = drain(ReadOptions::new().read(file, std::io::Cursor::new(text.clone())).unwrap());
        // The clueless puzzles have a scattered tenth grid, and no arrangement.
        let Ok(arrangement) = layout.parse() else {
            assert!(layout.starts_with("clueless") && under_its_name.outline() == ["!"], "{file}");
            continue;
        };
        let named = puzzles(&ReadOptions::new().arrangement(arrangement), &text);
        let Ok([puzzle]) = named.as_deref() else { panic!("{file}: {named:?}") };
        let found = verify(puzzle).unwrap();
        assert_eq!(found.name(), verdict, "{file}");
        assert!(!matches!(found, Verdict::Unique(found) if found.to_string() != solution), "{file}");
        assert_eq!(under_its_name.records.iter().map(|it| it.puzzle()).collect_vec(), [Ok(puzzle)], "{file}");
        assert!(UNLINKED.contains(&file) || puzzles(&ReadOptions::new(), &text) == named, "{file}");
    }
}
