//! Bytes from JavaScript to records.

use crate::failure::{Failure, option_name};
use crate::settings::Settings;
use js_sys::Function;
use ninefold::internal::{Note, Row, RowFormat};
use ninefold::{ReadOptions, Reader, Record};
use serde_json::json;
use std::io::Cursor;
use wasm_bindgen::prelude::*;

/// What the command line calls a puzzle that is given as an argument.
const UNNAMED: &str = "<argument>";
/// Enough records to fill the SIMD lanes many times over, and few enough that their JSON stays small.
pub const BATCH: usize = 2048;

/// How one call reads its input, and whom it tells about that.
pub struct Intake<'a> {
    pub name: &'a str,
    pub options: ReadOptions,
    on_note: &'a Function,
}

impl<'a> Intake<'a> {
    pub fn new(settings: &'a Settings, on_note: &'a Function) -> Result<Self, Failure> {
        Ok(Self { name: settings.name.as_deref().unwrap_or(UNNAMED), options: settings.reading()?, on_note })
    }

    pub fn tell(&self, note: &Note) -> Result<(), Failure> {
        let note =
            json!({"text": note.to_string(), "warning": note.is_warning(), "option": option_name(note.setting())});
        send(self.on_note, &note.to_string())
    }

    /// The one record of a text, which need not be a board.
    pub fn only_record(&self, bytes: Vec<u8>) -> Result<Record, Failure> {
        let mut reader = self.open(bytes)?;
        let (first, second) = (reader.next().transpose()?, reader.next().transpose()?);
        if let Some(second) = second {
            let line = second.line();
            return Err(Failure::input(format!("a second puzzle starts on line {line}, but one was expected")));
        }
        self.tell_notes(&mut reader)?;
        first.ok_or_else(no_puzzle)
    }

    /// Hands over the first `most` records of a file, a batch at a time.
    pub fn for_each_batch(
        &self,
        bytes: Vec<u8>,
        most: usize,
        mut take: impl FnMut(&[Record]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (mut reader, mut total) = (self.open(bytes)?, 0);
        while total < most {
            let mut records = Vec::new();
            reader.read_batch(&mut records, BATCH.min(most - total))?;
            self.tell_notes(&mut reader)?;
            if records.is_empty() {
                break;
            }
            records.truncate(most - total);
            total += records.len();
            take(&records)?;
        }
        if total == 0 { Err(no_puzzle()) } else { Ok(()) }
    }

    fn open(&self, bytes: Vec<u8>) -> Result<Reader, Failure> {
        Ok(self.options.read(self.name, Cursor::new(bytes))?)
    }

    fn tell_notes(&self, reader: &mut Reader) -> Result<(), Failure> {
        reader.take_notes().iter().try_for_each(|note| self.tell(note))
    }
}

pub fn no_puzzle() -> Failure {
    Failure::input("no puzzle found")
}

/// Calls JavaScript back with a text.
pub fn send(callback: &Function, text: &str) -> Result<(), Failure> {
    callback.call1(&JsValue::NULL, &text.into())?;
    Ok(())
}

/// Sends the records of a file to `on_lines` as JSON Lines, up to the option `limit`.
#[wasm_bindgen]
pub fn read(bytes: Vec<u8>, settings: &str, on_note: &Function, on_lines: &Function) -> Result<(), Failure> {
    let settings = Settings::from_json(settings)?;
    let most = settings.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
    Intake::new(&settings, on_note)?.for_each_batch(bytes, most.max(1), |records| {
        let mut lines = Vec::new();
        records.iter().for_each(|record| write_record(record, &mut lines));
        send(on_lines, &String::from_utf8_lossy(&lines))
    })
}

fn write_record(record: &Record, out: &mut Vec<u8>) {
    let mut row = Row::new(RowFormat::Json, &[], out);
    row.text("source", record.source());
    row.number("line", record.line());
    if let Some(id) = record.id() {
        row.text("id", &id);
    }
    match record.puzzle() {
        Ok(puzzle) => {
            let form = serde_json::value::RawValue::from_string(puzzle.to_json());
            row.json("puzzle", &form.expect("a puzzle's JSON form is JSON"));
        }
        Err(invalid) => row.text("error", &invalid.to_string()),
    }
    if let Some(Ok(solution)) = record.stated_solution() {
        row.grid("stated_solution", &solution);
    }
    row.json("fields", &serde_json::Value::from_iter(record.fields()));
    row.unread(record);
    row.end();
}
