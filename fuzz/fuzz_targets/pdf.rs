//! Damaged PDFs. Input that starts with `%PDF-` is a whole file, and any other is the content of a page in a sound one, which
//! reaches the finder of grids far more often. Nothing may panic, hang or run away with memory, every record must name
//! its page, and no file may pass in silence.

#![no_main]

#[path = "../../tests/it/pdf/file.rs"]
#[allow(dead_code)]
mod file;

use libfuzzer_sys::fuzz_target;
use ninefold::{ReadOptions, RecordWriter};
use std::io::Cursor;

/// The reader turns a panic of hayro or of a decoder into an invalid record. One in our own code is still a crash.
fn abort_on_own_panics() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.location().is_none_or(|place| !place.file().contains("registry")) {
            abort(panic);
        }
    }));
}

fuzz_target!(init: abort_on_own_panics(), |data: &[u8]| {
    let bytes = if data.starts_with(b"%PDF-") { data.to_vec() } else { file::of_pages(&[data]) };
    let (mut writer, mut outcomes) = (RecordWriter::new(Vec::new()), 0);
    for outcome in ReadOptions::new().read("input", Cursor::new(bytes)).unwrap() {
        outcomes += 1;
        let message = match &outcome {
            Ok(record) => record.puzzle().err().map(ToString::to_string).unwrap_or_default(),
            Err(error) => error.to_string(),
        };
        assert!(!message.contains(char::is_control), "{message:?}");
        if let Ok(record) = outcome {
            assert_eq!(record.page(), Some(record.line()));
            writer.write(&record).unwrap();
        }
    }
    assert!(outcomes > 0);
});
