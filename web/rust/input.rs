//! What JavaScript hands over, as records.

use crate::failure::Failure;
use crate::settings::Settings;
use js_sys::Function;
use ninefold::internal::Note;
use ninefold::{ReadError, ReadOptions, Reader, Record};
use std::io::Cursor;
use wasm_bindgen::prelude::*;

/// What the command line calls a puzzle that is given as an argument.
const UNNAMED: &str = "<argument>";
/// Enough records to fill the SIMD lanes many times over, and few enough that their JSON stays small.
const BATCH: usize = 2048;

/// Any number of puzzles.
#[wasm_bindgen]
pub struct Batch(pub(crate) Content);

pub enum Content {
    /// Puzzles that are each read by themselves.
    List(Vec<String>),
    Whole(Whole),
}

/// What one reader takes.
pub enum Whole {
    File(Vec<u8>),
    Table { columns: Vec<String>, rows: Vec<Vec<String>> },
}

#[wasm_bindgen]
impl Batch {
    pub fn file(bytes: Vec<u8>) -> Self {
        Self(Content::Whole(Whole::File(bytes)))
    }

    pub fn list(texts: Vec<String>) -> Self {
        Self(Content::List(texts))
    }

    /// The values come row by row.
    pub fn table(columns: Vec<String>, values: Vec<String>) -> Self {
        let rows = values.chunks(columns.len().max(1)).map(<[String]>::to_vec).collect();
        Self(Content::Whole(Whole::Table { columns, rows }))
    }
}

impl Whole {
    pub fn open(self, name: &str, options: &ReadOptions) -> Result<Reader, ReadError> {
        match self {
            Self::File(bytes) => options.read(name, Cursor::new(bytes)),
            Self::Table { columns, rows } => options.read_rows(name, columns, Box::new(rows.into_iter())),
        }
    }
}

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
        send(self.on_note, &note.to_string())
    }

    /// The one record of a text, which need not be a board.
    pub fn only_record(&self, bytes: Vec<u8>) -> Result<Record, Failure> {
        let mut reader = Whole::File(bytes).open(self.name, &self.options)?;
        let (first, second) = (reader.next().transpose()?, reader.next().transpose()?);
        if let Some(second) = second {
            let line = second.line();
            return Err(Failure::input(format!("a second puzzle starts on line {line}, but one was expected")));
        }
        self.tell_notes(&mut reader)?;
        first.ok_or_else(no_puzzle)
    }

    /// A record for each text whatever it holds, with its place in the list as its line.
    pub fn listed(&self, name: &str, texts: Vec<String>) -> impl Iterator<Item = Result<Record, Failure>> {
        (1..).zip(texts).map(move |(place, text)| {
            let refused = |failure: Failure| failure.into_message().map(|why| Record::new(Err(why)));
            Ok(self.only_record(text.into_bytes()).or_else(refused)?.placed(name, place))
        })
    }

    /// Hands over the first `most` records, some at a time. A file must have one, but a list may be empty.
    pub fn for_each_batch(
        &self,
        batch: Batch,
        most: usize,
        mut take: impl FnMut(&[Record]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let whole = match batch.0 {
            Content::Whole(whole) => whole,
            Content::List(texts) => {
                let mut records = self.listed(self.name, texts).take(most).peekable();
                while records.peek().is_some() {
                    take(&records.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>()?)?;
                }
                return Ok(());
            }
        };
        let (mut reader, mut total) = (whole.open(self.name, &self.options)?, 0);
        while total < most {
            let mut records = Vec::new();
            reader.read_batch(&mut records, BATCH.min(most - total))?;
            self.tell_notes(&mut reader)?;
            if records.is_empty() {
                break;
            }
            total += records.len();
            take(&records)?;
        }
        if total == 0 { Err(no_puzzle()) } else { Ok(()) }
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
