//! A book to print.

use crate::cli::shared::terminal::place;
use crate::errors::{KEYWORDS, bad_value, disagreed};
use crate::interrupt;
use crate::pieces::{Piece, each_batch, load};
use crate::settings::Settings;
use ninefold::internal::{BookError, Grading};
use ninefold::{Book, Booklet, Record};
use pyo3::prelude::*;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Design {
    title: String,
    grades: Option<String>,
    sections: bool,
    trim: Option<String>,
    gutter: Option<String>,
    per_page: Option<usize>,
}

impl Design {
    fn book(self) -> PyResult<Book> {
        let mut booklet = self.per_page.into_iter().fold(Booklet::new(&self.title), Booklet::per_page);
        if let Some(trim) = &self.trim {
            booklet = booklet.trim(trim.parse().map_err(bad_value)?);
        }
        if let Some(gutter) = &self.gutter {
            booklet = booklet.gutter(gutter.parse().map_err(bad_value)?);
        }
        let grading = match self.grades.as_deref() {
            None => Grading::Labels,
            Some("rating") => Grading::Rating,
            Some("none") => Grading::None,
            Some(column) => Grading::Column(column.into()),
        };
        Ok(Book::new(booklet).grading(grading).sections(self.sections))
    }
}

/// The page, and what is not fit to print.
#[pyfunction]
pub fn book(
    py: Python<'_>,
    pieces: Vec<Piece<'_>>,
    design: Design,
    settings: &Settings,
) -> PyResult<(String, Vec<String>)> {
    let (inputs, book, mut flaws) = (load(pieces, settings)?, design.book()?, Vec::new());
    interrupt::run(py, settings, |call| {
        let mut book = book.verifier(&call.verifier);
        let add = |records: Vec<Record>| {
            for record in &records {
                let flaw = match record.puzzle() {
                    Ok(_) => book.add(record).map_err(failed)?.map(str::to_owned),
                    Err(invalid) => Some(format!("It is left out: {}", KEYWORDS.invalid(invalid))),
                };
                flaws.extend(flaw.map(|flaw| format!("{}: {flaw}", place(record))));
                call.proceed()?;
            }
            Ok(())
        };
        each_batch(call, inputs, |_, records| Ok(records), add)?;
        Ok((book.html().map_err(failed)?, flaws))
    })
}

fn failed(why: BookError) -> PyErr {
    if matches!(why, BookError::Disagreement(_)) { disagreed(why) } else { bad_value(why) }
}
