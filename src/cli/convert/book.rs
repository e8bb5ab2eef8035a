//! The options of `convert --to html` and `--to pdf`.

use crate::cli::shared::status::Failure;
use ninefold::internal::{BookError, Grading, Gutter, SectionKey, Trim};
use ninefold::{Book, Booklet, Verifier};

#[derive(clap::Args)]
#[command(next_help_heading = "Book (--to pdf or html)")]
pub struct BookArgs {
    /// Puzzles on each page [default: as many as leave room to write]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    per_page: Option<u8>,
    /// The page size: 6x9in, 129x198mm, a4, a5, a6, b5 or letter [default: one that fits A4 and Letter]
    #[arg(long, value_name = "SIZE")]
    trim: Option<Trim>,
    /// Widen the inner margin by this much for the binding, as in 0.375in or 10mm
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Gutter>,
    /// Sort the puzzles into a section for each grade, after a page of contents
    #[arg(long, group = "sectioning")]
    sections: bool,
    /// The same with a section for each kind of puzzle, or for each grade within each kind: kind, or kind,grade
    #[arg(long, value_name = "KEYS", value_delimiter = ',', group = "sectioning")]
    sections_by: Vec<SectionKey>,
    /// The kinds and grades whose sections come first, as in 6x6,classic,killer [default: kinds as in the input, grades
    /// from easy to hard]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "sectioning")]
    order: Vec<String>,
    /// Print the grades in this column [default: one named like difficulty, level, grade, rating or stars]
    #[arg(long, value_name = "NAME", group = "grading")]
    grade_column: Option<String>,
    /// Grade the puzzles by their rating, from easy to diabolical
    #[arg(long, group = "grading")]
    rate: bool,
    /// Print no grades
    #[arg(long, group = "grading", conflicts_with = "sections")]
    no_grades: bool,
    /// Print each puzzle's number without its id
    #[arg(long)]
    no_ids: bool,
}

impl BookArgs {
    /// Whether an option was given that no other form could honour.
    pub fn shapes_a_book(&self) -> bool {
        self.trim.is_some()
            || self.gutter.is_some()
            || self.no_ids
            || !self.section_keys().is_empty()
            || self.grading() != Grading::default()
    }

    pub fn start(&self, title: &str, verifier: &Verifier) -> Result<Book, Failure> {
        if self.no_grades && self.sections_by.contains(&SectionKey::Grade) {
            return Err(Failure::new("sections by grade cannot be used with --no-grades"));
        }
        let mut booklet = Booklet::new(title).gutter(self.gutter.unwrap_or_default());
        if let Some(puzzles) = self.per_page {
            booklet = booklet.per_page(puzzles.into());
        }
        if let Some(trim) = self.trim {
            booklet = booklet.trim(trim);
        }
        let book = Book::new(booklet).verifier(verifier).grading(self.grading()).ids(!self.no_ids);
        Ok(book.sections_by(self.section_keys()).order(&self.order))
    }

    fn section_keys(&self) -> &[SectionKey] {
        if self.sections { &[SectionKey::Grade] } else { &self.sections_by }
    }

    fn grading(&self) -> Grading {
        match &self.grade_column {
            Some(name) => Grading::Column(name.clone()),
            None if self.rate => Grading::Rating,
            None if self.no_grades => Grading::None,
            None => Grading::Labels,
        }
    }
}

impl From<BookError> for Failure {
    fn from(error: BookError) -> Self {
        match error {
            BookError::Disagreement(disagreement) => disagreement.into(),
            BookError::TooManySections(_) => Self::new(format!("{error} with --rate")),
            #[cfg(feature = "pdf")]
            BookError::Print(ninefold::internal::PrintError::SmallType { .. }) => {
                Self::new(format!("{error}; choose a larger --trim, or accept it with --per-page 1"))
            }
            other => Self::new(other),
        }
    }
}
