//! Other programs' links and strings: whatever is read is a puzzle that can be written, drawn and checked. Input that
//! is no link makes a board of any geometry instead.

#![no_main]

use arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;
use ninefold::{Picture, Puzzle, ReadOptions};
use ninefold_fuzz::general_board;

fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    // Damage to a packed link rarely leaves any JSON, so text that is JSON is packed here.
    let link = match (text.starts_with('{'), text.contains("formatVersion")) {
        (true, true) => format!("sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(&*text)),
        (true, false) => format!("f-puzzles.com/?load={}", lz_str::compress_to_base64(&*text)),
        (false, _) => text.into_owned(),
    };
    if !ninefold::internal::is_link(&link) {
        return general_board(&mut Unstructured::new(data)).iter().for_each(check);
    }
    let Ok(reader) = ReadOptions::new().ignore_unread(true).read("link", std::io::Cursor::new(link)) else { return };
    for record in reader.flatten() {
        record.puzzle().into_iter().for_each(check);
    }
});

fn check(puzzle: &Puzzle) {
    assert_eq!(&puzzle.to_json().parse::<Puzzle>().unwrap(), puzzle);
    assert!(Picture::new(puzzle).svg().ends_with("</svg>"));
    assert!(ninefold::clashes(puzzle).is_empty() || !ninefold::internal::is_solution(puzzle, puzzle.givens()));
}
