//! A set as a PDF book.

use crate::failure::Failure;
use crate::input::{Batch, Intake, no_puzzle};
use crate::settings::{Settings, parsed};
use js_sys::Function;
use ninefold::internal::{BookError, Grading};
use ninefold::{Book, Booklet, Record};
use wasm_bindgen::prelude::*;

const MOST_PER_PAGE: usize = 12;

/// It fails at a puzzle that is not fit to print, since bytes leave no room for a warning.
#[wasm_bindgen]
pub fn book(batch: Batch, settings: &str, on_note: &Function) -> Result<Vec<u8>, Failure> {
    let settings = Settings::from_json(settings)?;
    let (mut book, mut is_empty) = (start(&settings)?, true);
    Intake::new(&settings, on_note)?.for_each_batch(batch, usize::MAX, |records| {
        is_empty = false;
        records.iter().try_for_each(|record| add(&mut book, record))
    })?;
    if is_empty { Err(no_puzzle()) } else { Ok(book.pdf()?) }
}

fn start(settings: &Settings) -> Result<Book, Failure> {
    let mut booklet = Booklet::new(settings.title.as_deref().unwrap_or("Sudoku"));
    if let Some(puzzles) = settings.per_page {
        if !(1..=MOST_PER_PAGE).contains(&puzzles) {
            return Err(Failure::input(format!("a page takes 1 to {MOST_PER_PAGE} puzzles")));
        }
        booklet = booklet.per_page(puzzles);
    }
    if let Some(trim) = &settings.trim {
        booklet = booklet.trim(parsed(trim)?);
    }
    if let Some(gutter) = &settings.gutter {
        booklet = booklet.gutter(parsed(gutter)?);
    }
    let keys = settings.sections_by.iter().map(|key| parsed(key)).collect::<Result<Vec<_>, _>>()?;
    let grading = if settings.rate { Grading::Rating } else { Grading::Labels };
    Ok(Book::new(booklet).verifier(&settings.verifier()?).grading(grading).sections_by(&keys).order(&settings.order))
}

fn add(book: &mut Book, record: &Record) -> Result<(), Failure> {
    let Some(flaw) = book.add(record)? else { return Ok(()) };
    let why = record.puzzle().map_or_else(ToString::to_string, |_| flaw.to_owned());
    Err(Failure::input(format!("{}:{}: the puzzle is not fit to print. {why}", record.source(), record.line())))
}

impl From<BookError> for Failure {
    fn from(error: BookError) -> Self {
        match error {
            BookError::Disagreement(disagreement) => disagreement.into(),
            other => Self::input(other),
        }
    }
}
