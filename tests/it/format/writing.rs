//! Whatever is written reads back the same, whole or in parts.

use super::*;
use crate::support::seeded;
use ninefold::{Cage, Cell, Constraint, Digits, Form, Grid, Puzzle, PuzzleWriter, RecordWriter, Rules};
use proptest::prelude::*;

fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let shapes = prop::sample::select(vec![(2, 2), (2, 3), (3, 2), (4, 2), (3, 3), (3, 3), (3, 4), (4, 4), (5, 5)]);
    (shapes, 0..=100u8, prop::collection::vec(any::<(u8, u8)>(), 625), 0..40u8).prop_map(
        |((rows, columns), density, noise, variant)| {
            let size = rows * columns;
            let noise = &noise[..size * size];
            let cells =
                noise.iter().map(|&(chance, digit)| if chance % 100 < density { digit % size as u8 + 1 } else { 0 });
            let has = |bit: u8| variant < 16 && variant & bit != 0;
            let regions = (0..size * size).map(|index| (index + 1) % (size * size) / size).collect_vec();
            let mut rules = if has(1) { Rules::jigsaw(&regions) } else { Rules::boxes(rows, columns) }.unwrap();
            if has(2) {
                rules = rules.with_constraints(crate::boards::DIAGONALS[usize::from(density % 3)].to_vec()).unwrap();
            }
            if has(4) {
                rules = rules
                    .with_constraints([Constraint::Cage(Cage::new(density.into(), [Cell::new(0, 1), Cell::new(1, 1)]))])
                    .unwrap();
            }
            if has(8) {
                let marks = noise.iter().map(|&(mask, _)| {
                    (1..=size as u8).filter(|digit| mask >> (digit % 8) & 1 == 1).collect::<Digits>()
                });
                rules = rules.with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap();
            }
            Puzzle::with_rules(Grid::from_cells(&cells.collect_vec()).unwrap(), rules).unwrap()
        },
    )
}

fn written(form: Form, puzzles: &[&Puzzle]) -> String {
    let mut writer = PuzzleWriter::new(Vec::new(), form);
    puzzles.iter().for_each(|puzzle| writer.write(puzzle).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(150) })]

    #[test]
    fn every_form_reads_back(puzzles in prop::collection::vec(any_puzzle(), 1..4)) {
        for form in [Form::Line, Form::Grid, Form::Numbers, Form::Json, Form::JsonFlat, Form::JsonNested, Form::Csv, Form::Marks] {
            let (kept, lost): (Vec<&Puzzle>, Vec<&Puzzle>) = puzzles.iter().partition(|puzzle| form.would_lose(puzzle).is_none());
            assert!(lost.iter().all(|puzzle| PuzzleWriter::new(Vec::new(), form).write(puzzle).is_err()));
            // Marks are written less those that the givens rule out, so they come back as fewer.
            let kept = kept.into_iter().filter(|puzzle| form != Form::Marks || puzzle.rules().constraints().iter().all(|rule| rule.name() != "marks")).collect_vec();
            let text = written(form, &kept);
            let reading = read(&text);
            let back = reading.records.iter().filter_map(|record| record.puzzle().ok()).collect_vec();
            assert!(back == kept && reading.records.len() == kept.len(), "{form:?}\n{text:.1500}\n{}", reading.complaints());
        }
    }
}

#[test]
fn a_row_with_no_candidate_left_reads_back() {
    let puzzle = crate::support::puzzle("....123434124321");
    let text = written(Form::Marks, &[&puzzle]);
    assert!(text.contains("none none | none none"), "{text}");
    assert_eq!(read(text).outline(), [puzzle.to_string()]);
}

#[test]
fn a_full_grid_that_looks_like_a_map_is_not_its_own_regions() {
    let puzzle = crate::support::puzzle("1111142114134434");
    assert_eq!(read(written(Form::Csv, &[&puzzle])).outline(), [puzzle.to_string()]);
}

#[test]
fn marks_that_neighbours_share_are_no_map_of_cages() {
    let marks = "134 2 134 34\n1234 12 123 12\n13 3 1234 1234\n1234 1234 1234 1234\n";
    assert_eq!(read(marks).outline(), [".2.......3......"]);
}

fn files() -> Vec<String> {
    let all = [Q, P, &R[1..], R, P];
    let each =
        |write: &dyn Fn((&str, usize)) -> String, between: &str| all.into_iter().zip(1..).map(write).join(between);
    let grids = [grid(Q, "0", ""), grid(P, "0", ""), grid(R, "0", "")[1..].into(), grid(R, "0", "")];
    vec![
        format!("# ours\r\n{}\r\n", each(&|(p, n)| format!("{p} {n}.5"), "\r\n")),
        each(&|(p, n)| format!("Puzzle {n}\n{p}"), "\n"),
        format!("Our set\nid;puzzle;note\n{}\n", each(&|(p, n)| format!("{n};{p};\"a\n{Q}\""), "\n")),
        grids.iter().zip(1..).map(|(grid, n)| format!("Grid {n}\n{grid}")).join(""),
        format!("3 2\n{}", [grid(&patterned(3, 2), ".", "")].iter().cycle().take(3).join("\n")),
        format!("{{\"puzzles\": [{}]}}", each(&|(p, n)| format!("{{\"id\": {n},\n \"puzzle\": \"{p}\"}}"), ",\n")),
        format!("{{{}}}", each(&|(p, n)| format!("\"p{n}\": \"{p}\""), ",\n")),
        format!(
            "{{\"diagonals\": true, \"puzzles\": [\"{P}\", \"{Q}\"], \"solutions\": [\"{SOLVED}\", \"{SOLVED}\"]}}"
        ),
        each(&|(p, n)| format!("{{\"id\": {n}, \"puzzle\": \"{p}\"}}"), "\n"),
        format!("<opensudoku>\n{}</opensudoku>", each(&|(p, n)| format!("<game id='{n}' data='{p}'/>"), "\n")),
    ]
}

#[test]
fn any_subset_of_records_is_a_file_of_the_same_layout() {
    let essence =
        |record: &Record| (record.puzzle().ok().cloned(), record.id(), record.fields(), record.stated_solution());
    for file in files() {
        let records = read(&file).records;
        assert!(records.len() > 1, "{file}");
        for subset in records.iter().powerset().skip(1) {
            let mut writer = RecordWriter::new(Vec::new());
            subset.iter().for_each(|record| writer.write(record).unwrap());
            let text = String::from_utf8(writer.finish().unwrap()).unwrap();
            let boxed = text.contains("# box");
            let differs = |(back, record): (&Record, &&Record)| {
                if boxed { back.puzzle() != record.puzzle() } else { essence(back) != essence(record) }
            };
            let back = read(&text).records;
            assert!(back.len() == subset.len() && !back.iter().zip(&subset).any(differs), "{text}");
            assert!(!text.starts_with('[') || serde_json::from_str::<serde_json::Value>(&text).is_ok(), "{text}");
        }
    }
}

#[test]
fn all_the_records_of_lines_or_a_table_are_the_file_again() {
    for file in [&files()[0], &files()[2]] {
        let mut writer = RecordWriter::new(Vec::new());
        read(file).records.iter().for_each(|record| writer.write(record).unwrap());
        assert!(writer.write(&read(&files()[5]).records[0]).is_err());
        assert_eq!(&String::from_utf8(writer.finish().unwrap()).unwrap(), file);
    }
}

#[test]
fn the_parts_of_a_file_are_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set");
    let places = |options: ReadOptions| {
        let reading = drain(options.open(&path).unwrap());
        assert!(reading.error.is_none());
        reading
            .records
            .iter()
            .map(|record| (record.line(), record.text().to_owned(), record.puzzle().cloned().map_err(Clone::clone)))
            .collect_vec()
    };
    for file in files().into_iter().chain([format!("{P}\r\n{Q}\r\n").repeat(2000)]) {
        std::fs::write(&path, &file).unwrap();
        for count in [1, 2, 3, 7] {
            let parts = (0..count).map(|index| places(ReadOptions::new().part(index, count))).collect_vec();
            assert!(parts.concat() == places(ReadOptions::new()), "{count} parts of {file:.300}");
            assert!(file.len() < 10_000 || parts.iter().all(|part| part.len().abs_diff(4000 / count) <= 1));
        }
    }
    std::fs::write(&path, zstd::encode_all(format!("{P}\n{Q}\n").as_bytes(), 1).unwrap()).unwrap();
    assert_eq!([0, 1].map(|index| places(ReadOptions::new().part(index, 2)).len()), [2, 0]);
}
