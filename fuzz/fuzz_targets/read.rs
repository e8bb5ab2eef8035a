//! Any bytes, into detection or into the reader that the first byte picks. Nothing may panic, every error must point
//! into its snippet, and every record must bear being looked at and written back.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold::{Invalid, ReadOptions, RecordWriter};
use std::io::Cursor;

fn options(selector: u8) -> ReadOptions {
    let options = ReadOptions::new();
    let layout = |name: &str| ReadOptions::new().layout(name.parse().unwrap());
    match selector {
        b'l' => layout("line"),
        b'g' => layout("grid"),
        b'c' => layout("csv"),
        b'j' => layout("json"),
        b'x' => layout("xml"),
        b'm' => layout("marks"),
        b'b' => options.box_shape(3, 2),
        b's' => options.symbols("WORD"),
        b'k' => options.column("puzzle"),
        b'd' => options.diagonals(true),
        _ => options,
    }
}

fn check_place(invalid: &Invalid) {
    assert!(!invalid.to_string().contains(char::is_control), "{invalid:?}");
    if let Some((text, span)) = invalid.snippet() {
        assert!(text.get(span).is_some(), "{invalid:?}");
    }
}

fuzz_target!(|data: &[u8]| {
    let Some((&selector, bytes)) = data.split_first() else { return };
    let mut reader = options(selector).read("input", Cursor::new(bytes.to_vec())).unwrap();
    let mut writer = RecordWriter::new(Vec::new());
    let (mut outcomes, mut last) = (0, (String::new(), 0));
    // Compressed input can hold any number of records.
    for outcome in reader.by_ref().take(1000) {
        outcomes += 1;
        let Ok(record) = outcome else { continue };
        assert!(record.source() != last.0 || record.line() >= last.1, "records are out of order");
        last = (record.source().into(), record.line());
        record.puzzle().err().into_iter().for_each(check_place);
        record.stated_solution().and_then(Result::err).iter().for_each(check_place);
        let _ = (record.id(), record.fields(), record.stated_clues());
        // Only the sheets of a workbook can differ in layout.
        assert!(writer.write(&record).is_ok() || record.source() != "input");
    }
    assert!(outcomes > 0, "input without a puzzle must be an error");
    writer.finish().unwrap();
});
