//! Known puzzles written in every layout come back as they were, no single slip turns one into another in silence, and
//! a file is read in one way, however much of it there is.
//!
//! `NINEFOLD_SHOW` lists every failure, and not only the shortest of each layout.

use super::files::{File, HOLLOW, Random, file, how_many};
use super::*;

fn is_showing_all() -> bool {
    std::env::var("NINEFOLD_SHOW").is_ok()
}

/// Whether a command would end with status 0.
fn is_clean(outline: &[String]) -> bool {
    !outline.iter().any(|record| record == "!" || record == "error")
}

#[track_caller]
fn assert_none(failures: Vec<(&str, String)>) {
    let layouts = failures.iter().map(|(layout, _)| layout).counts();
    let sorted = failures.iter().sorted_by_key(|(layout, text)| (layout, text.len()));
    let shown = sorted.dedup_by(|one, other| one.0 == other.0 && !is_showing_all());
    assert!(
        failures.is_empty(),
        "{layouts:?}\n{}",
        shown.map(|(layout, text)| format!("--- {layout}\n{text:.2000}\n")).join("")
    );
}

/// Whether a sound file of that layout can really be read in two ways, as the fault says.
fn is_excused(layout: &str, fault: &str) -> bool {
    let is_edge_empty = ["more than one place", "do not show the size", "with an empty edge"];
    HOLLOW.contains(&layout) && is_edge_empty.iter().any(|cause| fault.contains(cause))
}

#[test]
fn what_is_written_reads_back_or_is_refused() {
    let mut misread = Vec::new();
    for seed in 0..how_many(1500) {
        let random = &mut Random(seed);
        let File { text, puzzles, layout, .. } = file(random, usize::MAX);
        let mut bytes = text.replace('\n', random.pick(&["\n", "\n", "\r\n"])).into_bytes();
        #[cfg(feature = "xlsx")]
        if layout.starts_with("sheet with")
            && random.below(3) == 0
            && text.lines().all(|line| line.matches(',').count() < 26)
        {
            bytes = super::sheets::workbooks::workbook(std::slice::from_ref(&text));
        }
        let reading = read(bytes);
        let outline = reading.outline();
        if outline.iter().any(|read| is_clean(std::slice::from_ref(read)) && !puzzles.contains(read))
            || is_clean(&outline) && outline != puzzles
        {
            misread.push((layout, format!("{outline:?}\n{text}")));
        } else if outline != puzzles && !reading.complaints().lines().all(|fault| is_excused(layout, fault)) {
            misread.push((layout, format!("{:.200}\n{text}", reading.complaints())));
        }
    }
    assert_none(misread);
}

/// The text with one character or line dropped, doubled, mistyped or joined to the next; and whether it was a line.
fn slip(text: &str, random: &mut Random) -> (String, bool) {
    let (at, mut lines) = (random.below(text.len()), text.split_inclusive('\n').collect_vec());
    let (before, line) = (&text[..at], random.below(lines.len()));
    match random.below(6) {
        0 => return (format!("{before}{}", &text[at + 1..]), false),
        1 => return (format!("{before}{}{}", &text[at..=at], &text[at..]), false),
        2 => {
            return (
                format!(
                    "{before}{}{}",
                    random.pick(&["0", "5", "9", ".", "O", "l", "z", "@", " ", ","]),
                    &text[at + 1..]
                ),
                false,
            );
        }
        3 => _ = lines.remove(line),
        4 => lines.insert(line, lines[line]),
        _ => lines[line] = lines[line].trim_end_matches('\n'),
    }
    (lines.concat(), true)
}

#[test]
fn one_slip_is_reported_or_leaves_a_sound_file() {
    let mut misread = Vec::new();
    for seed in 0..how_many(1500) {
        let random = &mut Random(seed + (1 << 32));
        let File { text, puzzles, layout, is_by_line } = file(random, usize::MAX);
        let (slipped, is_line) = slip(&text, random);
        let reading = read(&slipped);
        let outline = reading.outline();
        if !is_clean(&outline) || outline.iter().sorted().eq(puzzles.iter().sorted()) {
            continue;
        }
        let differing = outline.concat().chars().zip(puzzles.concat().chars()).filter(|(a, b)| a != b).count();
        let is_retyped = !is_line && outline.concat().len() == puzzles.concat().len() && differing <= 1;
        let lines_added = slipped.lines().count() as isize - text.lines().count() as isize;
        let is_other_list = is_by_line
            && is_line
            && outline.iter().all(|read| puzzles.contains(read))
            && slipped.len().abs_diff(text.len()) > 1
            && outline.len() as isize - puzzles.len() as isize == lines_added;
        // On a sheet, a row that is lost or doubled beside an empty one leaves a grid with other empty rows.
        let has_empty_row = text.lines().any(|line| line.len() > 2 && !line.contains(|c: char| c.is_ascii_digit()));
        let is_other_sheet = HOLLOW.contains(&layout) && is_line && has_empty_row && outline.len() == puzzles.len();
        // Without its puzzle, a file's only solution is a full grid like any other.
        let is_bare_solution = layout == "lines in turn with solutions" && puzzles.len() <= 2 && is_line;
        // A row of dashes above or below a whole grid is a border.
        let is_bordered = is_line
            && lines_added == 1
            && text.lines().any(|line| line.contains('-') && line.chars().all(|c| "-, \t".contains(c)));
        // With a doubled row, an empty one or one of few digits can pass for a border or a heading. The clash is reported.
        let clashes = |record: &Record| record.puzzle().is_ok_and(|puzzle| !ninefold::clashes(puzzle).is_empty());
        let is_clash = lines_added == 1 && outline.len() == puzzles.len() && reading.records.iter().any(clashes);
        let is_other_file = is_bordered || is_retyped || is_other_list || is_other_sheet || is_bare_solution;
        if !(is_other_file || is_clash) {
            let at = text.bytes().zip(slipped.bytes()).take_while(|(sound, slipped)| sound == slipped).count();
            let marked = format!("{}⟦⟧{}", &slipped[..at], &slipped[at..]);
            let sizes = outline.iter().map(|read| read.len().isqrt()).collect_vec();
            misread.push((layout, format!("{} written, and read as sizes {sizes:?}\n{marked}", puzzles.len())));
        }
    }
    assert_none(misread);
}

fn in_batches(text: &str, wanted: usize) -> Vec<String> {
    let (mut reader, mut records) =
        (ReadOptions::new().read("input", Cursor::new(text.to_owned())).unwrap(), Vec::new());
    let error = loop {
        let before = records.len();
        match reader.read_batch(&mut records, wanted) {
            Ok(()) if records.len() > before => {}
            end => break end.err(),
        }
    };
    Reading { records, error, remarks: Vec::new() }.outline()
}

#[test]
fn a_file_is_read_in_one_way_at_every_length_and_batch_size() {
    let mut misread = Vec::new();
    for seed in (0..how_many(120)).map(|seed| seed + (2 << 32)) {
        let random = &mut Random(seed);
        let File { text, puzzles, layout, .. } = file(random, usize::MAX);
        let whole = read(&text).outline();
        for most in 1..puzzles.len() {
            let start = read(file(&mut Random(seed), most).text).outline();
            if is_clean(&start) && is_clean(&whole) && start != whole[..most] {
                misread.push((layout, format!("its first {most} records are read as {start:?}\n{text}")));
            }
        }
        // Long enough to pass the head that settles the dialect, and with a slip wherever it falls.
        let long = slip(&text.repeat(random.pick(&[1, 1, 1, 1, 1, 2, 2, 3, 9, 70_000 / text.len()])), random).0;
        if ![1, 7, usize::MAX].iter().map(|&wanted| in_batches(&long, wanted)).all_equal() {
            misread.push((layout, format!("the batch size changes its records\n{long}")));
        }
    }
    assert_none(misread);
}

#[test]
fn no_board_among_lines_vanishes_at_any_length() {
    let wrong = format!("11{}", &SOLVED[2..]);
    for seed in 0..how_many(200) {
        let random = &mut Random(seed);
        let lines = (0..12).map(|_| random.pick(&[P, P, Q, SOLVED, SOLVED, &wrong, &P[1..]])).collect_vec();
        for length in 1..=lines.len() {
            let reading = read(lines[..length].join("\n"));
            let boards = reading.records.iter().map(|record| 1 + record.stated_solution().iter().len()).sum::<usize>();
            assert!(reading.error.is_some() || boards == length, "{}", lines[..length].join("\n"));
        }
    }
}
