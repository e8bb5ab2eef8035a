//! Records made into a book: each is verified and graded, and then they are put in order.

use super::job::reasoner;
use super::sections::{Heading, SectionKey, in_order, printed_name};
use crate::audit::Grade;
#[cfg(feature = "pdf")]
use crate::draw::PrintError;
use crate::draw::{Booklet, can_be_played_from_print};
use crate::format::Record;
use crate::prose::kind_name;
use crate::puzzle::{Grid, Puzzle};
use crate::verify::{Disagreement, Run, Verdict, Verifier};
use itertools::Itertools;

/// A book is made in memory, and nobody prints more.
const MOST_PUZZLES: usize = 10_000;
/// More grades than this are scores, and each would have a section of a puzzle or two.
const MOST_GRADES: usize = 12;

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
/// assert!(html.find("Gentle") < html.find("Tough"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    booklet: Booklet,
    verifier: Verifier,
    run: Run,
    grading: Grading,
    sections: Vec<SectionKey>,
    order: Vec<String>,
    has_ids: bool,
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
    /// It would have a section for each of that many grades, which is more than 12.
    #[error("there are {0} different grades, but a book has sections for at most {MOST_GRADES}; grade it by rating")]
    TooManySections(usize),
    /// No record has a grade in the column of that name.
    #[error("no record has a grade in a column named {0:?}")]
    NoGrades(String),
    /// The order names something that no section goes by.
    #[error("the order names {name:?}, but the sections go by: {}", .known.join(", "))]
    NotInBook {
        /// As it was given.
        name: String,
        /// The names that the order may have.
        known: Vec<String>,
    },
    /// A PDF would have a puzzle that is not fit to print.
    #[error("no PDF is made, since puzzle {place} of the input is not fit to print. {why}")]
    Unfit {
        /// Where the first such puzzle stands among those that were added, from 1.
        place: usize,
        /// What [`Book::add`] said of it.
        why: &'static str,
    },
    /// It cannot be a PDF.
    #[cfg(feature = "pdf")]
    #[error(transparent)]
    Print(#[from] PrintError),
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
    /// Why it is not fit to print.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a PDF is refused for it"))]
    flaw: Option<&'static str>,
}

impl Book {
    /// A book with the title and the layout of this booklet, checked by the default [`Verifier`].
    pub fn new(booklet: Booklet) -> Self {
        Self {
            booklet,
            verifier: Verifier::new(),
            run: Verifier::new().run(),
            grading: Grading::default(),
            sections: Vec::new(),
            order: Vec::new(),
            has_ids: true,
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

    /// Whether the records that are added next have their ids printed beside their numbers, as by default.
    pub fn ids(self, has_ids: bool) -> Self {
        Self { has_ids, ..self }
    }

    /// Whether to sort the puzzles into a section for each grade, from easy to hard. Within a section they keep their
    /// order, and so do grades whose difficulty is unknown.
    pub fn sections(self, has_sections: bool) -> Self {
        self.sections_by(if has_sections { &[SectionKey::Grade] } else { &[] })
    }

    /// Sorts the puzzles into sections by the first key, and within those by the next.
    pub fn sections_by(self, keys: &[SectionKey]) -> Self {
        let different = keys.iter().enumerate().filter(|&(at, key)| !keys[..at].contains(key));
        Self { sections: different.map(|(_, &key)| key).collect(), ..self }
    }

    /// The kinds and grades whose sections come first, in this order, such as `["6x6", "killer", "hard"]`.
    pub fn order(self, names: &[impl AsRef<str>]) -> Self {
        Self { order: names.iter().map(|name| name.as_ref().to_owned()).collect(), ..self }
    }

    /// Verifies and adds the record's puzzle. If that is not fit to print, it is added with a sentence in place of its
    /// solution, which is returned too. So is a sentence if its rules cannot all be printed. A record that is not a board
    /// is left out.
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
        let is_playable = can_be_played_from_print(puzzle.rules());
        let flaw =
            solution.as_ref().err().copied().or((!is_playable).then_some("Its rules are more than a page can state."));
        let (title, unread) = (record.id().filter(|_| self.has_ids).unwrap_or_default(), record.unread().to_vec());
        self.entries.push(Entry { title, grade, unread, puzzle: puzzle.clone(), solution, flaw });
        Ok(flaw)
    }

    /// The whole document, which needs no other file.
    pub fn html(self) -> Result<String, BookError> {
        Ok(self.into_booklet()?.html())
    }

    /// The same pages as a PDF: see [`Booklet::pdf`]. A PDF goes to the printer as it is, so it is refused if a puzzle is
    /// not fit to print.
    #[cfg(feature = "pdf")]
    pub fn pdf(self) -> Result<Vec<u8>, BookError> {
        if let Some((place, why)) = (1..).zip(&self.entries).find_map(|(place, entry)| Some((place, entry.flaw?))) {
            return Err(BookError::Unfit { place, why });
        }
        Ok(self.into_booklet()?.pdf()?)
    }

    fn into_booklet(mut self) -> Result<Booklet, BookError> {
        self.grade()?;
        let headings = |&key: &SectionKey| in_order(self.entries.iter().map(|entry| entry.heading(key)), &self.order);
        let levels = self.sections.iter().map(headings).collect_vec();
        let grades = levels.iter().flatten().filter(|heading| matches!(heading, Heading::Grade(Some(_)))).count();
        if grades > MOST_GRADES {
            return Err(BookError::TooManySections(grades));
        }
        if let Some(name) = self.order.iter().find(|name| !levels.iter().flatten().any(|known| known.is_called(name))) {
            let known = levels.iter().flatten().map(Heading::to_string).collect();
            return Err(BookError::NotInBook { name: name.clone(), known });
        }
        // A section is known by the place of its heading on each level.
        let section = |entry: &Entry| -> Vec<usize> {
            let headings = self.sections.iter().map(|&key| entry.heading(key));
            headings.zip(&levels).filter_map(|(own, level)| level.iter().position(|heading| *heading == own)).collect()
        };
        let mut sections = self.entries.iter().into_group_map_by(|entry| section(entry));
        for places in sections.keys().cloned().sorted() {
            let headings = places.iter().zip(&levels).map(|(&place, level)| &level[place]);
            let mut headings = headings.filter(|heading| levels.len() == 1 || **heading != Heading::Grade(None));
            if !levels.is_empty() {
                self.booklet.start_section(&headings.join(" – "));
            }
            for entry in sections.remove(&places).unwrap_or_default() {
                entry.print_in(&mut self.booklet);
            }
        }
        Ok(self.booklet)
    }

    /// Rates the puzzles if that is where their grades come from.
    fn grade(&mut self) -> Result<(), BookError> {
        let has_no_grade = self.entries.iter().all(|entry| entry.grade.is_none());
        let is_rated = match &self.grading {
            Grading::Column(name) if has_no_grade => return Err(BookError::NoGrades(name.clone())),
            Grading::Labels => has_no_grade && self.sections.contains(&SectionKey::Grade),
            Grading::Rating => true,
            Grading::Column(_) | Grading::None => false,
        };
        if is_rated {
            self.entries.iter_mut().for_each(|entry| entry.rate(&self.verifier));
        }
        Ok(())
    }
}

impl Entry {
    fn rate(&mut self, verifier: &Verifier) {
        let rating = self.solution.is_ok().then(|| reasoner(verifier).rate(&self.puzzle).ok()).flatten();
        self.grade = rating.and_then(|rating| Grade::new(rating.level().name()));
    }

    fn heading(&self, key: SectionKey) -> Heading {
        match key {
            SectionKey::Kind => Heading::Kind(kind_name(self.puzzle.rules())),
            SectionKey::Grade => Heading::Grade(self.grade.clone()),
        }
    }

    fn print_in(&self, booklet: &mut Booklet) {
        let grade = self.grade.as_ref().map(printed_name).unwrap_or_default();
        booklet.add_graded(&self.title, &grade, &self.unread, &self.puzzle, self.solution.as_ref().map_err(|why| *why));
    }
}
