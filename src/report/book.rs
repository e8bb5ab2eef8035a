//! Records made into a book: each is verified and graded, and then they are put in order.

use super::job::reasoner;
use crate::audit::Grade;
use crate::draw::Booklet;
use crate::format::Record;
use crate::puzzle::{Grid, Puzzle};
use crate::verify::{Disagreement, Run, Verdict, Verifier};
use itertools::Itertools;

/// A book is made in memory, and nobody prints more.
const MOST_PUZZLES: usize = 10_000;
/// The contents must fit on one page.
const MOST_SECTIONS: usize = 12;
const UNGRADED: &str = "Ungraded";

/// Fills a [`Booklet`] from records, with verified solutions and with grades.
///
/// ```
/// use ninefold::{Book, Booklet, ReadOptions};
///
/// let table = "puzzle,difficulty\n1..4..1..3..4..3,tough\n.234341221434321,gentle\n";
/// let mut book = Book::new(Booklet::new("Two puzzles").trim("6x9in".parse()?)).sections(true);
/// for record in ReadOptions::new().read("table.csv", table.as_bytes())? {
///     assert_eq!(book.add(&record?)?, None);
/// }
/// let html = book.html()?;
/// assert!(html.find("gentle") < html.find("tough"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    booklet: Booklet,
    verifier: Verifier,
    run: Run,
    grading: Grading,
    has_sections: bool,
    entries: Vec<Entry>,
}

/// Where the grades of a [`Book`] come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grading {
    /// Each record's own [`Grade`], if it has one. A book with sections and no grade at all goes by the ratings.
    #[default]
    Labels,
    /// The column of this name, in any case.
    Column(String),
    /// The level of each puzzle's rating.
    Rating,
    /// Nowhere: no grade is printed.
    None,
}

/// Why a [`Book`] cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// It would have more than 10,000 puzzles.
    #[error("a booklet holds at most {MOST_PUZZLES} puzzles")]
    TooLong,
    /// It would have that many sections, which is more than 12.
    #[error("there are {0} different grades, but a book has at most {MOST_SECTIONS} sections; grade it by rating")]
    TooManySections(usize),
    /// No record has a grade in the column of that name.
    #[error("no record has a grade in a column named {0:?}")]
    NoGrades(String),
    /// The engines disagree about a puzzle.
    #[error(transparent)]
    Disagreement(#[from] Disagreement),
}

#[derive(Clone, Debug)]
struct Entry {
    title: String,
    grade: Option<Grade>,
    unread: Vec<String>,
    puzzle: Puzzle,
    /// Or the sentence that takes its place.
    solution: Result<Grid, &'static str>,
}

impl Book {
    /// A book with the title and the layout of this booklet, checked by the default [`Verifier`].
    pub fn new(booklet: Booklet) -> Self {
        Self {
            booklet,
            verifier: Verifier::new(),
            run: Verifier::new().run(),
            grading: Grading::default(),
            has_sections: false,
            entries: Vec::new(),
        }
    }

    /// Checks the puzzles with this verifier's engines and time limit.
    #[doc(hidden)]
    pub fn verifier(self, verifier: &Verifier) -> Self {
        Self { verifier: verifier.clone(), run: verifier.run(), ..self }
    }

    /// Where the grades of the records that are added next come from.
    pub fn grading(self, grading: Grading) -> Self {
        Self { grading, ..self }
    }

    /// Whether to sort the puzzles into a section for each grade, from easy to hard. Within a section they keep their
    /// order, and so do grades whose difficulty is unknown.
    pub fn sections(self, has_sections: bool) -> Self {
        Self { has_sections, ..self }
    }

    /// Verifies and adds the record's puzzle. If that is not fit to print, it is added with a sentence in place of its
    /// solution, which is returned too. A record that is not a board is left out.
    pub fn add(&mut self, record: &Record) -> Result<Option<&'static str>, BookError> {
        let Ok(puzzle) = record.puzzle() else { return Ok(Some("It is not a board.")) };
        if self.entries.len() == MOST_PUZZLES {
            return Err(BookError::TooLong);
        }
        let solution = match self.run.next_batch([puzzle]).verify(puzzle)?.into_verdict() {
            Verdict::Unique(solution) => Ok(solution),
            Verdict::Multiple(..) => Err("It has several solutions."),
            Verdict::Unsolvable => Err("It has no solution."),
            Verdict::Undecided(_) => Err("It could not be decided in time."),
        };
        let grade = match &self.grading {
            Grading::Labels => Grade::of(record),
            Grading::Column(wanted) => {
                let is_wanted =
                    |(name, _): &(String, String)| name.trim().to_lowercase() == wanted.trim().to_lowercase();
                record.fields().into_iter().find(is_wanted).and_then(|(_, text)| Grade::new(&text))
            }
            Grading::Rating | Grading::None => None,
        };
        let flaw = solution.as_ref().err().copied();
        let (title, unread) = (record.id().unwrap_or_default(), record.unread().to_vec());
        self.entries.push(Entry { title, grade, unread, puzzle: puzzle.clone(), solution });
        Ok(flaw)
    }

    /// The whole document, which needs no other file.
    pub fn html(mut self) -> Result<String, BookError> {
        let has_no_grade = self.entries.iter().all(|entry| entry.grade.is_none());
        let rate = |entry: &mut Entry| entry.rate(&self.verifier);
        match self.grading {
            Grading::Column(name) if has_no_grade => return Err(BookError::NoGrades(name)),
            Grading::Labels if has_no_grade && self.has_sections => self.entries.iter_mut().for_each(rate),
            Grading::Rating => self.entries.iter_mut().for_each(rate),
            Grading::Labels | Grading::Column(_) | Grading::None => {}
        }
        if !self.has_sections {
            self.entries.iter().for_each(|entry| entry.print_in(&mut self.booklet));
            return Ok(self.booklet.html());
        }
        let grades = self.entries.iter().filter_map(|entry| entry.grade.as_ref());
        let mut grades = grades.fold(Vec::new(), |mut seen, grade| {
            seen.extend((!seen.contains(&grade)).then_some(grade));
            seen
        });
        if grades.len() > MOST_SECTIONS {
            return Err(BookError::TooManySections(grades.len()));
        }
        grades.sort_by_key(|grade| (!grade.is_ranked(), grade.is_ranked().then_some(*grade)));
        for grade in grades.into_iter().map(Some).chain([None]) {
            let entries = self.entries.iter().filter(|entry| entry.grade.as_ref() == grade).collect_vec();
            if !entries.is_empty() {
                self.booklet.start_section(&grade.map_or(UNGRADED.to_owned(), printed_name));
            }
            entries.into_iter().for_each(|entry| entry.print_in(&mut self.booklet));
        }
        Ok(self.booklet.html())
    }
}

/// A bare number would be taken for that of a page or a puzzle.
fn printed_name(grade: &Grade) -> String {
    let name = grade.to_string();
    if name.parse::<f64>().is_ok() { format!("Level {name}") } else { name }
}

impl Entry {
    fn rate(&mut self, verifier: &Verifier) {
        let rating = self.solution.is_ok().then(|| reasoner(verifier).rate(&self.puzzle).ok()).flatten();
        // Off the scale, techniques that run out may only mean that they make no use of the puzzle's rules.
        let rating = rating.filter(|rating| rating.is_on_scale() || !rating.is_beyond());
        self.grade = rating.and_then(|rating| Grade::new(rating.level().name()));
    }

    fn print_in(&self, booklet: &mut Booklet) {
        let grade = self.grade.as_ref().map(printed_name).unwrap_or_default();
        booklet.add_graded(&self.title, &grade, &self.unread, &self.puzzle, self.solution.as_ref().map_err(|why| *why));
    }
}
