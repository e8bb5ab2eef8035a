//! A book to print.

use crate::cli::shared::terminal::place;
use crate::errors::{KEYWORDS, bad_value, disagreed};
use crate::feed::each_batch;
use crate::interrupt;
use crate::pieces::{Piece, load};
use crate::settings::Settings;
use ninefold::internal::{BookError, Grading, PrintError, SectionKey};
use ninefold::{Booklet, Record};
use pyo3::prelude::*;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Design {
    title: String,
    grades: Option<String>,
    sections: Vec<String>,
    order: Vec<String>,
    trim: Option<String>,
    gutter: Option<String>,
    per_page: Option<usize>,
}

impl Design {
    fn book(self) -> PyResult<ninefold::Book> {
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
        let keys = self.sections.iter().map(|key| key.parse::<SectionKey>().map_err(bad_value));
        let keys = keys.collect::<PyResult<Vec<_>>>()?;
        Ok(ninefold::Book::new(booklet).grading(grading).sections_by(&keys).order(&self.order))
    }
}

/// A book whose puzzles are verified, and which is not yet laid out.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Book {
    inner: ninefold::Book,
    settings: Py<Settings>,
    /// What is not fit to print.
    #[pyo3(get)]
    flaws: Vec<String>,
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python<'_>, pieces: Vec<Piece<'_>>, design: Design, settings: Py<Settings>) -> PyResult<Self> {
        let (inputs, book, mut flaws) = (load(pieces, settings.get())?, design.book()?, Vec::new());
        let inner = interrupt::run(py, settings.get(), |call| {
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
            Ok(book)
        })?;
        Ok(Self { inner, settings, flaws })
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        self.lay_out(py, ninefold::Book::html)
    }

    fn pdf(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.lay_out(py, ninefold::Book::pdf)
    }
}

impl Book {
    fn lay_out<T: Send>(&self, py: Python<'_>, write: fn(ninefold::Book) -> Result<T, BookError>) -> PyResult<T> {
        interrupt::run(py, self.settings.get(), |call| {
            write(self.inner.clone().verifier(&call.verifier)).map_err(failed)
        })
    }
}

fn failed(why: BookError) -> PyErr {
    match why {
        BookError::Disagreement(_) => disagreed(why),
        BookError::Print(PrintError::SmallType { .. }) => {
            bad_value(format!("{why}; choose a larger trim=, or accept it with per_page=1"))
        }
        _ => bad_value(why),
    }
}
